//! Joining tensors along a new axis, and taking one apart. The runtime has the ops, since it stacks lists itself.

use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::runtime::builtin::pack::{PACK, Pack, UNPACK, Unpack};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Joining: stack, unstack];

/// Joins tensors of one shape along a new axis.
///
/// ```python
/// tf.stack([[1, 2], [3, 4]], axis=1)  # [[1, 3], [2, 4]]
/// ```
#[function]
fn stack(values: TensorsLike, #[default(0)] axis: i64, #[default("stack")] name: Name) -> Result<Tensor> {
    stacked(&values, axis, &name)
}

/// Takes a tensor apart along an axis, which the parts lack.
///
/// ```python
/// first, second = tf.unstack([[1, 2], [3, 4]], axis=1)
/// second  # [2, 4]
/// ```
#[function]
fn unstack(
    value: TensorLike,
    num: Option<i64>,
    #[default(0)] axis: i64,
    #[default("unstack")] name: Name,
) -> Result<Vec<Tensor>> {
    let value = value.tensor("")?;
    let count = match num {
        Some(num) => num,
        None => {
            check_axis(&value.shape(), axis, 0)?;
            match value.shape().dim(axis) {
                UNKNOWN => bail!(Value, "Cannot infer argument `num` from shape {}", value.shape().python()),
                length => length,
            }
        }
    };
    let attrs = Unpack { num: count, axis };
    call_op_all(&UNPACK, &[&value.into()], attrs, &name)
}

pub(super) fn stacked(values: &Value, axis: i64, name: &str) -> Result<Tensor> {
    if axis == 0 {
        match values.tensor(name) {
            Err(error) if error.is_type_or_value() => {}
            converted => return converted,
        }
    }
    match values.items() {
        Some([]) => bail!(Index, "list index out of range"),
        Some([first, ..]) => check_axis(&first.tensor(name)?.shape(), axis, 1)?,
        None => {}
    }
    // Eagerly, a tensor or an array is the list of its rows.
    let rows = match values.as_array() {
        Some(array) if context().is_eager() && array.rank() > 0 => {
            check_axis(&array.spec().shape, axis, 0)?;
            Value::list(values.rows()?)
        }
        _ => values.clone(),
    };
    call_op(&PACK, &[&rows], Pack { axis }, name)
}

/// Refuses an axis that a shape lacks, even with `added` more axes.
fn check_axis(shape: &PartialShape, axis: i64, added: usize) -> Result<()> {
    match shape.rank().map(|rank| rank + added) {
        Some(rank) if resolve_axis(axis, rank).is_none() => {
            Err(error!(Value, "Argument `axis` = {axis} not in range [{}, {rank})", -(rank as i64))
                .at(Fault::Axis { shape: shape.clone(), axis }))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn the_new_axis_may_come_last() {
        check(
            "stack",
            &[
                ("[[1, 2], [3, 4]], -1", "int32 [[1, 3], [2, 4]]"),
                ("[[1], [2]], 2", "ValueError: not in range [-2, 2)"),
            ],
        );
    }

    #[test]
    fn the_parts_lack_the_axis() {
        check("unstack", &[("[[1, 2], [3, 4]]", "int32 [1, 2]; int32 [3, 4]")]);
    }

    #[test]
    fn the_count_must_be_known() {
        check_inferred(
            "unstack",
            &[
                ("[None, 3]", "2", "(3,); (3,)"),
                ("[None, 3]", "None", "ValueError: Cannot infer argument `num`"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("unstack", "[[1.0, 2.0], [3.0, 4.0]], None, 1");
    }
}
