//! Drawing classes by their logits.

use tensorpad_kernels::random::{self as kernels, Philox};

use super::distributions::{Draw, SEED, check_seed_shape, seeded};
use crate::api::prelude::*;
use crate::op::streams::{Kind, Stream};
use crate::op::{Call, Compute, Effect, Gradient, Types};
use crate::runtime::seeding;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Random: categorical, stateless_categorical];

/// Draws classes for each row of logits, with the probabilities that its softmax gives.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.categorical([[0.0, 1.0, 2.0]], 5)  # [[1, 0, 2, 2, 1]]
/// ```
#[function("random.categorical", nature = Nature::Random)]
fn categorical(
    #[start("[[0.0, 1.0, 2.0]]")] logits: TensorLike,
    #[start("5")] num_samples: Integer,
    dtype: Option<DType>,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "categorical")?;
    let logits = logits.tensor("logits")?.into();
    let attrs = Draw { dtype: class_dtype(dtype)?, seeding: Some(seeding(seed.seed()?)) };
    call_op(&MULTINOMIAL, &[&logits, &num_samples], attrs, "")
}

/// Classes drawn by their logits, which depend only on a pair of seeds.
///
/// ```python
/// tf.random.stateless_categorical([[0.0, 1.0, 2.0]], 5, [1, 2])  # [[2, 2, 1, 2, 2]]
/// ```
#[function("random.stateless_categorical", nature = Nature::Random)]
fn stateless_categorical(
    #[start("[[0.0, 1.0, 2.0]]")] logits: TensorLike,
    #[start("5")] num_samples: Integer,
    #[start("[1, 2]")] seed: Indices,
    #[default(DType::Int64)] dtype: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "stateless_categorical")?;
    let logits = logits.tensor("logits")?.into();
    let attrs = Draw { dtype: class_dtype(dtype)?, seeding: None };
    call_op(&STATELESS_MULTINOMIAL, &[&logits, &num_samples, &seed], attrs, "")
}

fn class_dtype(asked: Option<DType>) -> Result<DType> {
    match asked.unwrap_or(DType::Int64) {
        dtype @ (DType::Int32 | DType::Int64) => Ok(dtype),
        dtype => bail!(
            Value,
            "Argument `dtype` got invalid value <dtype: '{dtype}'>. Accepted dtypes are (tf.int32, tf.int64)."
        ),
    }
}

static LOGITS: Types =
    Types::of("T", "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64")
        .without_kernel("int32, uint8, int16, int8, int64, uint16, uint32, uint64");

static COUNT: Types = Types::exactly(DType::Int32);

static MULTINOMIAL: Op<Draw> = Op {
    name: "Multinomial",
    inputs: &[("logits", &LOGITS), ("num_samples", &COUNT)],
    compute: Compute::One { infer, kernel: streamed },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

static STATELESS_MULTINOMIAL: Op<Draw> = Op::pure(
    "StatelessMultinomial",
    &[("logits", &LOGITS), ("num_samples", &COUNT), ("seed", &SEED)],
    |call| check_seed_shape(call, 2).and_then(|()| infer(call)),
    |call| draw(call, seeded(call, 2)?),
)
.without_gradient();

fn infer(call: &Call<Draw>) -> Result<Spec> {
    let rows = call.shape(0).with_rank(2)?[0];
    call.shape(1).with_rank(0)?;
    Ok(Spec::new(call.attrs.dtype, vec![rows, call.static_dimension(1)?]))
}

fn streamed(call: &Call<Draw>) -> Result<Array> {
    let stream = Stream {
        kind: Kind::Categorical,
        dtype: call.attrs.dtype,
        seeding: call.attrs.seeding.unwrap_or_default(),
    };
    let mut philox = stream.position(call)?;
    let drawn = draw(call, philox)?;
    if let [rows @ (1..), count @ (1..)] = *drawn.shape() {
        // TensorFlow reserves two words for each sample, in whole blocks for each row.
        philox.reserve(2 * rows as usize * (count as usize).next_multiple_of(4));
    }
    stream.advance(call, philox).map(|()| drawn)
}

fn draw(call: &Call<Draw>, philox: Philox) -> Result<Array> {
    call.check_rank(0, 2, Some(2), "logits should be a matrix, got shape {shape}")?;
    let count = call.scalar_int(1, "num_samples should be a scalar, got shape {shape}")?;
    let (rows, classes) = (call.shape(0).dim(0), call.shape(0).dim(1));
    if count < 0 {
        bail!(InvalidArgument, "num_samples should be non-negative, got {count}");
    }
    if classes == 0 {
        bail!(InvalidArgument, "num_classes should be positive, got 0");
    }
    let drawn = Array::build(DType::Int64, vec![rows, count], |out| {
        kernels::categorical(
            philox,
            &mut call.array(0).floats()?,
            classes as usize,
            bytemuck::cast_slice_mut(out),
        );
        Ok(())
    })?;
    drawn.cast(call.attrs.dtype)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn only_finite_logits_are_drawn() {
        let logits = "[[-1e999, 0.0, 1e999], [-1e999, -1e999, -1e999]], 2, [1, 2]";
        check("random.stateless_categorical", &[(logits, "int64 [[1, 1], [3, 3]]")]);
        check_inferred("random.categorical", &[("None", "3", "(None, 3)")]);
    }
}
