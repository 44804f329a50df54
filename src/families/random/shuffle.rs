//! A random order.

use tensorpad_kernels::random::{self as kernels, Philox};

use super::algorithm::AlgorithmLike;
use super::stateless::require_philox;
use crate::api::prelude::*;
use crate::op::streams::{Kind, Seeding, Stream};
use crate::op::{Call, Compute, Effect, Gradient, Types, like_input};
use crate::runtime::seeding;

pub static FUNCTIONS: Functions = functions![Random: shuffle, stateless_shuffle];

/// Puts the entries of the first axis in a random order.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.shuffle([1, 2, 3, 4])  # [3, 2, 4, 1]
/// ```
#[function("random.shuffle", "compat.v1.random_shuffle", nature = Nature::Random)]
fn shuffle(value: TensorLike, seed: Unchecked<Option<Integer>>, name: Name) -> Result<Tensor> {
    call_op(&SHUFFLE, &[&value], seeding(seed.seed()?), &name)
}

/// Puts the entries of the first axis in an order that depends only on a pair of seeds.
///
/// ```python
/// tf.random.experimental.stateless_shuffle([1, 2, 3, 4], [1, 2])  # [1, 4, 3, 2]
/// ```
#[function("random.experimental.stateless_shuffle", nature = Nature::Random)]
fn stateless_shuffle(
    value: TensorLike,
    #[start("[1, 2]")] seed: Indices,
    #[default("auto_select")] alg: AlgorithmLike,
    name: Name,
) -> Result<Tensor> {
    require_philox(&alg)?;
    apply(&STATELESS_SHUFFLE, &[&value.tensor("value")?, &seed.tensor("seed")?], (), &name)
}

static ROWS: Types = Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource");

pub static SHUFFLE: Op<Seeding> = Op {
    name: "RandomShuffle",
    inputs: &[("value", &ROWS)],
    compute: Compute::One { infer: like_input, kernel },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

static STATELESS_SHUFFLE: Op =
    Op::pure("StatelessShuffle", &[("value", &ROWS), ("seed", &Types::index("Tseed"))], like_input, |call| {
        match *call.array(1).ints()? {
            [first, second] if call.array(1).rank() == 1 => {
                shuffled(call.array(0), &mut Philox::stateless([first, second]))
            }
            _ => bail!(InvalidArgument, "seed must have shape [2], not {}", call.shape(1)),
        }
    })
    .gradient(Gradient::Unregistered);

fn kernel(call: &Call<Seeding>) -> Result<Array> {
    let stream = Stream { kind: Kind::Shuffle, dtype: DType::Float32, seeding: *call.attrs };
    let mut philox = stream.position(call)?;
    let output = shuffled(call.array(0), &mut philox)?;
    stream.advance(call, philox)?;
    Ok(output)
}

fn shuffled(value: &Array, philox: &mut Philox) -> Result<Array> {
    if value.len() <= 1 {
        return Ok(value.clone());
    }
    let mut order = Vec::new();
    order.try_reserve_exact(value.shape()[0] as usize)?;
    order.extend(0..value.shape()[0] as u32);
    kernels::shuffle(philox, &mut order);
    value.rearranged(value.shape().to_vec(), &mut |out| {
        tensorpad_kernels::gather_rows(out.len() / order.len(), value.bytes(), &order, out);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check("random.shuffle", &[("[[1, 2], [1, 2]]", "int32 [[1, 2], [1, 2]]"), ("7", "int32 7")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("random.shuffle", &[("[None, 2]", "", "(None, 2)")]);
    }
}
