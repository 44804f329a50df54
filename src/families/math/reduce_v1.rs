//! TensorFlow 1's reductions, whose arguments have two names each.

use super::over::Over;
use super::reduce::{ALL, ANY_OF, MAX, MEAN, MIN, PROD, SUM};
use super::statistics::{log_sum_exp, nonzero_count};
use crate::api::attributes::renamed;
use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![Reductions: reduce_sum, reduce_mean, reduce_prod, reduce_max, reduce_min, reduce_all, reduce_any, reduce_logsumexp, count_nonzero];

type OlderAxes<'a> = Unchecked<'a, Option<Indices<'a>>>;
type OlderFlag<'a> = Unchecked<'a, Option<bool>>;

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_sum([[1, 2], [3, 4]], reduction_indices=1)  # [3, 7]
/// ```
#[function("compat.v1.reduce_sum", "compat.v1.math.reduce_sum", python)]
fn reduce_sum(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&SUM, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_mean([[1.0, 2.0], [3.0, 6.0]], reduction_indices=1)  # [1.5, 4.5]
/// ```
#[function("compat.v1.reduce_mean", "compat.v1.math.reduce_mean", python)]
fn reduce_mean(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&MEAN, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_prod([[1, 2], [3, 4]], reduction_indices=1)  # [2, 12]
/// ```
#[function("compat.v1.reduce_prod", "compat.v1.math.reduce_prod", python)]
fn reduce_prod(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&PROD, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_max([[1, 2], [3, 4]], reduction_indices=1)  # [2, 4]
/// ```
#[function("compat.v1.reduce_max", "compat.v1.math.reduce_max", python)]
fn reduce_max(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&MAX, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_min([[1, 2], [3, 4]], reduction_indices=1)  # [1, 3]
/// ```
#[function("compat.v1.reduce_min", "compat.v1.math.reduce_min", python)]
fn reduce_min(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&MIN, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_all([[True, False], [True, True]], reduction_indices=1)  # [False, True]
/// ```
#[function("compat.v1.reduce_all", "compat.v1.math.reduce_all", python)]
fn reduce_all(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&ALL, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_any([[True, False], [True, True]], reduction_indices=1)  # [True, True]
/// ```
#[function("compat.v1.reduce_any", "compat.v1.math.reduce_any", python)]
fn reduce_any(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    over([&axis, &reduction_indices], [&keepdims, &keep_dims])?.reduce(&ANY_OF, &input_tensor, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.reduce_logsumexp([[1.0, 2.0], [3.0, 6.0]], reduction_indices=1)  # [2.3133, 6.0486]
/// ```
#[function("compat.v1.reduce_logsumexp", "compat.v1.math.reduce_logsumexp", python)]
fn reduce_logsumexp(
    input_tensor: TensorLike,
    axis: OlderAxes,
    keepdims: OlderFlag,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
) -> Result<Tensor> {
    log_sum_exp(&input_tensor, over([&axis, &reduction_indices], [&keepdims, &keep_dims])?, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.count_nonzero([[0, 5], [3, 4]], reduction_indices=1)  # [1, 2]
/// ```
#[function("compat.v1.count_nonzero", "compat.v1.math.count_nonzero", python)]
fn count_nonzero(
    input_tensor: Unchecked<Option<TensorLike>>,
    axis: OlderAxes,
    keepdims: OlderFlag,
    #[default(DType::Int64)] dtype: DType,
    name: Name,
    reduction_indices: OlderAxes,
    keep_dims: OlderFlag,
    input: Unchecked<Option<TensorLike>>,
) -> Result<Tensor> {
    let input = renamed(("input", &input), ("input_tensor", Some(&input_tensor)))?;
    nonzero_count(input, over([&axis, &reduction_indices], [&keepdims, &keep_dims])?, dtype, &name)
}

/// Each pair is an argument under its newer name and under its older one.
fn over<'a>(axis: [&'a Value; 2], keeps: [&Value; 2]) -> Result<Over<'a>> {
    let axis = renamed(("axis", axis[0]), ("reduction_indices", Some(axis[1])))?;
    Ok(Over { axis, keeps: renamed(("keepdims", keeps[0]), ("keep_dims", Some(keeps[1])))?.flag() })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "compat.v1.reduce_sum",
            &[
                ("[[1, 2], [3, 4]], None, None, None, 1, True", "int32 [[3], [7]]"),
                ("[[1, 2], [3, 4]], 0, None, None, 1", "ValueError: Cannot specify both"),
            ],
        );
    }
}
