//! A random order.

use tensorpad_kernels::random as kernels;

use crate::api::prelude::*;
use crate::op::streams::{Kind, Seeding, Stream};
use crate::op::{Call, Compute, Effect, Gradient, Types, like_input};
use crate::runtime::seeding;

pub static FUNCTIONS: Functions = functions![Random: shuffle];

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

pub static SHUFFLE: Op<Seeding> = Op {
    name: "RandomShuffle",
    inputs: &[("value", &Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource"))],
    compute: Compute::One { infer: like_input, kernel },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn kernel(call: &Call<Seeding>) -> Result<Array> {
    let value = call.array(0);
    if value.len() <= 1 {
        return Ok(value.clone());
    }
    let stream = Stream { kind: Kind::Shuffle, dtype: DType::Float32, seeding: *call.attrs };
    let mut philox = stream.position(call)?;
    let mut order = Vec::new();
    order.try_reserve_exact(value.shape()[0] as usize)?;
    order.extend(0..value.shape()[0] as u32);
    kernels::shuffle(&mut philox, &mut order);
    let output = value.rearranged(value.shape().to_vec(), &mut |out| {
        tensorpad_kernels::gather_rows(out.len() / order.len(), value.bytes(), &order, out);
        Ok(())
    })?;
    stream.advance(call, philox)?;
    Ok(output)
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
