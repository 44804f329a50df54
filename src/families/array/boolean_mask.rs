//! Keeping the elements that a mask marks.

use super::arguments::constant_axis;
use super::select::WHERE;
use crate::api::prelude::*;
use crate::families::tensors::shape_checks::require_compatible;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Indexing: boolean_mask, boolean_mask_v1];

/// The elements or slices where the mask holds, along one axis.
///
/// ```python
/// tf.boolean_mask([1, 2, 3], [True, False, True])  # [1, 3]
/// ```
#[function]
pub fn boolean_mask(
    tensor: TensorLike,
    mask: TensorLike,
    axis: Option<Integer>,
    #[default("boolean_mask")] name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "boolean_mask")?;
    let (tensor, mask) = (tensor.tensor("tensor")?, mask.tensor("mask")?);
    let span = match mask.rank() {
        Some(0) => bail!(Value, "mask cannot be scalar."),
        Some(rank) => rank as i64,
        None => bail!(
            Value,
            "Number of mask dimensions must be specified, even if some dimensions are None.  E.g. shape=[None] is \
             ok, but shape=None is not."
        ),
    };
    let axis = axis.as_deref().map_or(Ok(0), constant_axis)?;
    let end = axis.saturating_add(span);
    if let Some(dims) = tensor.shape().dims() {
        let rank = dims.len() as i64;
        let [from, to] =
            [axis, end].map(|bound| (bound + if bound < 0 { rank } else { 0 }).max(0).min(rank) as usize);
        let covered = PartialShape::from(dims.get(from..to).unwrap_or_default());
        require_compatible(&covered, &mask.shape(), &mask.shape().into())?;
    }
    let (tensor, shape) = (term(&tensor), term(&tensor).shape());
    let length =
        (axis..end).skip(1).fold(shape.clone().at(axis), |length, axis| length * shape.clone().at(axis));
    let merged =
        shape.clone().between(0, Some(axis)).concat(&[length.expand_dims(0), shape.between(end, None)], 0);
    let positions = term(&mask).reshape(tensor.ints(&[-1])).unary(&WHERE).squeeze(&[1]);
    tensor.reshape(merged).gather(positions, axis, 0).tensor()
}

/// The elements or slices where the mask holds, along one axis.
///
/// ```python
/// tf.compat.v1.boolean_mask([[1, 2], [3, 4]], [False, True])  # [[3, 4]]
/// ```
#[function("compat.v1.boolean_mask", python)]
fn boolean_mask_v1(
    tensor: TensorLike,
    mask: TensorLike,
    #[default("boolean_mask")] name: Name,
    axis: Option<Integer>,
) -> Result<Tensor> {
    boolean_mask(tensor, mask, axis, name)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn the_mask_fits_its_axes() {
        check(
            "boolean_mask",
            &[
                ("[[1, 2], [3, 4]], [False, True], 1", "int32 [[2], [4]]"),
                ("[1, 2], [True]", "ValueError: are incompatible"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("boolean_mask", "[1.0, 2.0, 3.0], [True, False, True]");
    }
}
