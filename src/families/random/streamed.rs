//! Random numbers that follow from the global seed and from each op's own.

use super::distributions::{NORMAL, TRUNCATED_NORMAL};
use super::request::{Request, Source};
use crate::api::prelude::*;
use crate::families::tracing::symbolic::{AS_BOOL, not_allowed_in_graph};
use crate::runtime::set_global_seed;

pub static FUNCTIONS: Functions = functions![Random: set_seed, uniform, normal, truncated_normal];

/// Makes the random numbers that follow the same on every run.
///
/// ```python
/// tf.random.set_seed(42)
/// tf.random.uniform([2])  # [0.66456, 0.44101]
/// tf.random.set_seed(42)
/// tf.random.uniform([2])  # [0.66456, 0.44101]
/// ```
#[function(
    "random.set_seed",
    "compat.v1.set_random_seed",
    "compat.v1.random.set_random_seed",
    nature = Nature::Random
)]
fn set_seed(#[start("42")] seed: Integer) -> Result<()> {
    if matches!(seed.0, Value::Tensor(seed) if seed.array().is_none()) {
        return Err(not_allowed_in_graph(AS_BOOL));
    }
    set_global_seed(seed.seed()?);
    Ok(())
}

/// Random numbers from minval up to maxval, all equally likely.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.uniform([3])  # [0.16513, 0.90148, 0.63097]
/// ```
#[function("random.uniform", "compat.v1.random_uniform", nature = Nature::Random, step = "noise")]
fn uniform(
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0)]
    #[start("0")]
    minval: TensorLike,
    #[start("1")] maxval: Unchecked<Option<TensorLike>>,
    #[default(DType::Float32)] dtype: DType,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Stream(&seed), shape: &shape, dtype, name: &name }.uniform(&minval, &maxval)
}

/// Random numbers from a normal distribution.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.normal([3])  # [-1.1012, 1.5458, 0.38364]
/// ```
#[function("random.normal", "compat.v1.random_normal", nature = Nature::Random, step = "noise")]
fn normal(
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0.0)]
    #[start("0")]
    mean: TensorLike,
    #[default(1.0)]
    #[start("1")]
    stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Stream(&seed), shape: &shape, dtype, name: &name }
        .normal(&NORMAL, &mean, &stddev)
}

/// Normal random numbers within two standard deviations of the mean.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.truncated_normal([3])  # [-1.1012, 1.5458, 0.38364]
/// ```
#[function("random.truncated_normal", "compat.v1.truncated_normal", nature = Nature::Random, step = "noise")]
fn truncated_normal(
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0.0)]
    #[start("0")]
    mean: TensorLike,
    #[default(1.0)]
    #[start("1")]
    stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Stream(&seed), shape: &shape, dtype, name: &name }.normal(
        &TRUNCATED_NORMAL,
        &mean,
        &stddev,
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check("random.uniform", &[("[2], 0, None, 'int32'", "ValueError: Must specify maxval")]);
        check("random.normal", &[("[2], 3.0, 0.0", "float32 [3.0, 3.0]")]);
        check("random.truncated_normal", &[("[1], 3.0, 0.0", "float32 [3.0]")]);
    }
}
