//! The functions that reduce groups of rows. Their ops are in `segments.rs`.

use super::division::true_divide;
use super::segments::*;
use crate::api::prelude::*;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![Reductions:
    segment_sum, segment_mean, segment_prod, segment_max, segment_min, unsorted_segment_sum, unsorted_segment_mean,
    unsorted_segment_sqrt_n, unsorted_segment_prod, unsorted_segment_max, unsorted_segment_min
];

/// The sum of each run of rows that share an id. The ids must be sorted.
///
/// ```python
/// tf.math.segment_sum([1.0, 2.0, 3.0, 4.0], [0, 0, 1, 1])  # [3.0, 7.0]
/// ```
#[function("math.segment_sum", "compat.v1.segment_sum")]
fn segment_sum(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 0, 1, 1]")] segment_ids: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SEGMENT_SUM, &[&data, &segment_ids], (), &name)
}

/// The mean of each run of rows that share an id. The ids must be sorted.
///
/// ```python
/// tf.math.segment_mean([1.0, 2.0, 3.0, 4.0], [0, 0, 1, 1])  # [1.5, 3.5]
/// ```
#[function("math.segment_mean", "compat.v1.segment_mean")]
fn segment_mean(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 0, 1, 1]")] segment_ids: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SEGMENT_MEAN, &[&data, &segment_ids], (), &name)
}

/// The product of each run of rows that share an id. The ids must be sorted.
///
/// ```python
/// tf.math.segment_prod([1.0, 2.0, 3.0, 4.0], [0, 0, 1, 1])  # [2.0, 12.0]
/// ```
#[function("math.segment_prod", "compat.v1.segment_prod")]
fn segment_prod(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 0, 1, 1]")] segment_ids: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SEGMENT_PROD, &[&data, &segment_ids], (), &name)
}

/// The maximum of each run of rows that share an id. The ids must be sorted.
///
/// ```python
/// tf.math.segment_max([1.0, 2.0, 3.0, 4.0], [0, 0, 1, 1])  # [2.0, 4.0]
/// ```
#[function("math.segment_max", "compat.v1.segment_max")]
fn segment_max(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 0, 1, 1]")] segment_ids: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SEGMENT_MAX, &[&data, &segment_ids], (), &name)
}

/// The minimum of each run of rows that share an id. The ids must be sorted.
///
/// ```python
/// tf.math.segment_min([1.0, 2.0, 3.0, 4.0], [0, 0, 1, 1])  # [1.0, 3.0]
/// ```
#[function("math.segment_min", "compat.v1.segment_min")]
fn segment_min(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 0, 1, 1]")] segment_ids: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SEGMENT_MIN, &[&data, &segment_ids], (), &name)
}

/// The sum of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_sum([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [4.0, 6.0]
/// ```
#[function("math.unsorted_segment_sum", "compat.v1.unsorted_segment_sum")]
fn unsorted_segment_sum(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    call_op(&UNSORTED_SEGMENT_SUM, &[&data, &segment_ids, &num_segments], (), &name)
}

/// The mean of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_mean([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [2.0, 3.0]
/// ```
#[function("math.unsorted_segment_mean", "compat.v1.unsorted_segment_mean")]
fn unsorted_segment_mean(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "UnsortedSegmentMean")?;
    divided_sums(&data, &segment_ids, &num_segments, |sizes| sizes)
}

/// The sum, over the root of the number, of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_sqrt_n([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [2.8284, 4.2426]
/// ```
#[function("math.unsorted_segment_sqrt_n", "compat.v1.unsorted_segment_sqrt_n")]
fn unsorted_segment_sqrt_n(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "UnsortedSegmentSqrtN")?;
    divided_sums(&data, &segment_ids, &num_segments, Term::sqrt)
}

/// The product of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_prod([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [3.0, 8.0]
/// ```
#[function("math.unsorted_segment_prod", "compat.v1.unsorted_segment_prod")]
fn unsorted_segment_prod(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    call_op(&UNSORTED_SEGMENT_PROD, &[&data, &segment_ids, &num_segments], (), &name)
}

/// The maximum of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_max([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [3.0, 4.0]
/// ```
#[function("math.unsorted_segment_max", "compat.v1.unsorted_segment_max")]
fn unsorted_segment_max(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    call_op(&UNSORTED_SEGMENT_MAX, &[&data, &segment_ids, &num_segments], (), &name)
}

/// The minimum of the rows that share each id. Rows with a negative id are left out.
///
/// ```python
/// tf.math.unsorted_segment_min([1.0, 2.0, 3.0, 4.0], [0, 1, 0, 1], 2)  # [1.0, 2.0]
/// ```
#[function("math.unsorted_segment_min", "compat.v1.unsorted_segment_min")]
fn unsorted_segment_min(
    #[start("[1.0, 2.0, 3.0, 4.0]")] data: TensorLike,
    #[start("[0, 1, 0, 1]")] segment_ids: Indices,
    #[start("2")] num_segments: Integer,
    name: Name,
) -> Result<Tensor> {
    call_op(&UNSORTED_SEGMENT_MIN, &[&data, &segment_ids, &num_segments], (), &name)
}

/// Divides each segment's sum by a function of its size, which counts as 1 for an empty one.
fn divided_sums(data: &Value, ids: &Value, count: &Value, divisor: fn(Term) -> Term) -> Result<Tensor> {
    let (data, ids, count) = (term(&data.tensor("")?), term(&ids.tensor("")?), term(&count.tensor("")?));
    let sum = |rows: Term| rows.unsorted_segment(&UNSORTED_SEGMENT_SUM, ids.clone(), count.clone());
    let sizes = divisor(sum(data.clone().ones_like()).maximum(data.scalar(1.0))).tensor()?;
    true_divide(&sum(data).tensor()?.into(), &sizes.into(), "")
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn empty_segments_and_wrong_ids() {
        check("math.segment_max", &[("[-1, -2], [1, 1]", "int32 [0, -1]")]);
        check("math.segment_prod", &[("[2, 3], [1, 1]", "int32 [1, 6]")]);
        check("math.segment_mean", &[("[1, 2, -4, 1], [1, 1, 3, 3]", "int32 [0, 1, 0, -1]")]);
        check(
            "math.segment_sum",
            &[("[1, 2], [1, 0]", "InvalidArgumentError: segment ids are not increasing")],
        );
        check("math.unsorted_segment_max", &[("[5, 6], [1, -1], 2", "int32 [-2147483648, 5]")]);
        check(
            "math.unsorted_segment_sum",
            &[("[5, 6], [1, 2], 2", "InvalidArgumentError: segment_ids[1] = 2 is out of range [0, 2)")],
        );
    }

    #[test]
    fn shapes_and_gradients() {
        check_inferred("math.unsorted_segment_sum", &[("[None, 3]", "[0, 1], 4", "(4, 3)")]);
        for kind in ["sum", "mean", "prod", "max", "min"] {
            let data = "[[1.0, 0.0], [2.0, 0.5], [-1.0, 3.0], [1.5, 2.5]]";
            check_gradient(&format!("math.segment_{kind}"), &format!("{data}, [0, 0, 2, 2]"));
            check_gradient(&format!("math.unsorted_segment_{kind}"), &format!("{data}, [1, 1, -1, 0], 2"));
        }
    }
}
