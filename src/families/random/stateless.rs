//! Random numbers that depend only on their arguments.

use super::algorithm::{Algorithm, AlgorithmLike};
use super::distributions::{NORMAL, TRUNCATED_NORMAL};
use super::request::{Request, Source};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions =
    functions![Random: stateless_uniform, stateless_normal, stateless_truncated_normal, split, fold_in];

/// Uniform numbers that depend only on a pair of seeds.
///
/// ```python
/// tf.random.stateless_uniform([3], [1, 2])  # [0.84406, 0.19205, 0.99622]
/// ```
#[function("random.stateless_uniform", nature = Nature::Random)]
fn stateless_uniform(
    shape: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    #[default(0)] minval: TensorLike,
    maxval: Unchecked<Option<TensorLike>>,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
    #[default("auto_select")] alg: AlgorithmLike,
) -> Result<Tensor> {
    require_philox(&alg)?;
    Request { source: Source::Stateless(&seed), shape: &shape, dtype, name: &name }.uniform(&minval, &maxval)
}

/// Normal numbers that depend only on a pair of seeds.
///
/// ```python
/// tf.random.stateless_normal([3], [1, 2])  # [0.54411, 0.20738, 0.073564]
/// ```
#[function("random.stateless_normal", nature = Nature::Random)]
fn stateless_normal(
    shape: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    #[default(0.0)] mean: TensorLike,
    #[default(1.0)] stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
    #[default("auto_select")] alg: AlgorithmLike,
) -> Result<Tensor> {
    require_philox(&alg)?;
    Request { source: Source::Stateless(&seed), shape: &shape, dtype, name: &name }
        .normal(&NORMAL, &mean, &stddev)
}

/// Truncated normal numbers that depend only on a pair of seeds.
///
/// ```python
/// tf.random.stateless_truncated_normal([3], [1, 2])  # [0.54411, 0.20738, 0.073564]
/// ```
#[function("random.stateless_truncated_normal", nature = Nature::Random)]
fn stateless_truncated_normal(
    shape: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    #[default(0.0)] mean: TensorLike,
    #[default(1.0)] stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
    #[default("auto_select")] alg: AlgorithmLike,
) -> Result<Tensor> {
    require_philox(&alg)?;
    Request { source: Source::Stateless(&seed), shape: &shape, dtype, name: &name }.normal(
        &TRUNCATED_NORMAL,
        &mean,
        &stddev,
    )
}

/// Several new pairs of seeds, made from one.
///
/// ```python
/// tf.random.split([1, 2])  # [[1105988140, 1738052849], [-335576002, 370444179]]
/// ```
#[function("random.split", "random.experimental.stateless_split", nature = Nature::Random)]
fn split(
    #[start("[1, 2]")] seed: Indices,
    #[default(2)] num: Integer,
    #[default("auto_select")] alg: AlgorithmLike,
) -> Result<Tensor> {
    let seed = seed.tensor("")?;
    let (dtype, shape) = (seed.dtype(), Value::List(vec![num.0.clone(), Value::Int(2)]));
    any_integers(&shape, &seed.into(), dtype, &alg)
}

/// A new pair of seeds, made from a pair and an integer.
///
/// ```python
/// tf.random.fold_in([1, 2], 3)  # [1105988140, 3]
/// ```
#[function("random.fold_in", "random.experimental.stateless_fold_in", nature = Nature::Random)]
fn fold_in(
    #[start("[1, 2]")] seed: Indices,
    #[start("3")] data: Integer,
    #[default("auto_select")] alg: AlgorithmLike,
) -> Result<Tensor> {
    let data = data.tensor("")?;
    let first = any_integers(&Value::List(Vec::new()), &seed, data.dtype(), &alg)?;
    Value::list([first, data]).tensor("stack")
}

fn any_integers(shape: &Value, seed: &Value, dtype: DType, algorithm: &Value) -> Result<Tensor> {
    require_philox(algorithm)?;
    Request { source: Source::Stateless(seed), shape, dtype, name: "" }.uniform(&Value::None, &Value::None)
}

pub fn require_philox(algorithm: &Value) -> Result<()> {
    if Algorithm::read(algorithm)? == Algorithm::ThreeFry {
        return Err(error!(
            InvalidArgument,
            "counter must be a vector with length at least 2; got shape: [1]. (Note that batched counters are not \
             supported yet.)"
        )
        .hint("ThreeFry runs only under XLA. Use 'philox'."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "random.stateless_uniform",
            &[
                ("[2], [1, 2], 4, 5, 'int64'", "int64 [4, 4]"),
                ("[2], [1, 2], 0, None, 'int32'", "ValueError: must be both None or not None"),
            ],
        );
        check(
            "random.stateless_normal",
            &[("[1], [1, 2], 0.0, 1.0, 'float32', None, 'other'", "ValueError: unsupported value other")],
        );
    }
}
