//! Cutting a box out of an image, and putting an image into a larger one.

use super::checks::{Batch, require_pixels, with_pixels, wrong_rank};
use super::lengths::Length::{self, Plain};
use crate::api::prelude::*;
use crate::families::array::pad::PAD;
use crate::families::tensors::shape_checks::state_shape;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::UNKNOWN;

pub static FUNCTIONS: Functions =
    functions![Images: central_crop, crop_to_bounding_box, pad_to_bounding_box, resize_with_crop_or_pad];

/// The middle of an image, with this fraction of its height and width.
///
/// ```python
/// tf.image.central_crop(tf.zeros([8, 4, 3]), 0.5).shape  # [4, 2, 3]
/// ```
#[function("image.central_crop", step = "cropped")]
fn central_crop(image: TensorLike, #[start("0.5")] central_fraction: Unchecked<f64>) -> Result<Tensor> {
    let _scope = name_scope("", "central_crop")?;
    let image = image.tensor("image")?;
    let (known, is_float32) = match &*central_fraction {
        Value::Tensor(tensor) => {
            let value = tensor.static_value().map(Array::floats).transpose()?;
            (value.and_then(|value| value.first().copied()), tensor.dtype() == DType::Float32)
        }
        Value::Variable(_) => (None, false),
        _ => (Some(central_fraction.checked()?), false),
    };
    match known {
        Some(1.0) => return Ok(image),
        Some(fraction) if !(fraction > 0.0 && fraction < 1.0) => {
            bail!(Value, "central_fraction must be within (0, 1]")
        }
        _ => require_pixels(&image)?,
    }
    let Some(rank @ (3 | 4)) = image.rank() else {
        let rank = Value::from(image.rank()).repr();
        let error =
            error!(Value, "`image` should either be a Tensor with rank = 3 or rank = 4. Had rank = {rank}.");
        return Err(wrong_rank(error, image.shape(), Some(4)));
    };
    let margin = |side: &Length| match (side, known) {
        // NumPy's arithmetic, which TensorFlow uses here, keeps the fraction's dtype.
        (&Plain(side), Some(fraction)) if is_float32 => {
            Ok(Plain(((side as f32 - side as f32 * fraction as f32) / 2.0) as i64))
        }
        (&Plain(side), Some(fraction)) => Ok(Plain(((side as f64 - side as f64 * fraction) / 2.0) as i64)),
        _ => {
            let side = side.term()?.cast(DType::Float64);
            let kept = side.clone() * term(&central_fraction.tensor("")?).cast(DType::Float64);
            ((side - kept) / 2.0).cast(DType::Int32).tensor().map(Length::Tensor)
        }
    };
    let [height, width] = Length::sides(&image)?;
    let (top, left) = (margin(&height)?, margin(&width)?);
    let size = [height.minus(&top.plus(&top)?)?, width.minus(&left.plus(&left)?)?];
    let from = 4 - rank;
    let begin = Length::vector(&[&Plain(0), &top, &left, &Plain(0)][from..])?;
    let lengths = Length::vector(&[&Plain(-1), &size[0], &size[1], &Plain(-1)][from..])?;
    with_sides(term(&image).slice(begin, lengths).tensor()?, &image, &size)
}

/// The box of a size whose top left corner is at an offset.
///
/// ```python
/// tf.image.crop_to_bounding_box([[[1], [2], [3]], [[4], [5], [6]]], 1, 1, 1, 2)  # [[[5], [6]]]
/// ```
#[function("image.crop_to_bounding_box", step = "cropped")]
fn crop_to_bounding_box(
    image: TensorLike,
    #[start("0")] offset_height: Integer,
    #[start("0")] offset_width: Integer,
    #[start("2")] target_height: Integer,
    #[start("2")] target_width: Integer,
) -> Result<Tensor> {
    let _scope = name_scope("", "crop_to_bounding_box")?;
    let batch = Batch::of(&image.tensor("image")?)?;
    let (offset, size) = (pair(&offset_height, &offset_width)?, pair(&target_height, &target_width)?);
    batch.restore(cropped(&batch.images, &offset, &size)?)
}

/// Puts an image at an offset in a larger one of zeros.
///
/// ```python
/// tf.image.pad_to_bounding_box([[[7]]], 0, 1, 2, 2)  # [[[0], [7]], [[0], [0]]]
/// ```
#[function("image.pad_to_bounding_box", step = "padded")]
fn pad_to_bounding_box(
    image: TensorLike,
    #[start("1")] offset_height: Integer,
    #[start("1")] offset_width: Integer,
    #[start("6")] target_height: Integer,
    #[start("6")] target_width: Integer,
) -> Result<Tensor> {
    let _scope = name_scope("", "pad_to_bounding_box")?;
    let batch = Batch::of(&image.tensor("image")?)?;
    let (offset, size) = (pair(&offset_height, &offset_width)?, pair(&target_height, &target_width)?);
    batch.restore(padded(&batch.images, &offset, &size)?)
}

/// Gives an image a size by cutting off its edges, or by adding zeros around it.
///
/// ```python
/// tf.image.resize_with_crop_or_pad([[[1], [2], [3]]], 3, 1)  # [[[0]], [[2]], [[0]]]
/// ```
#[function("image.resize_with_crop_or_pad", "compat.v1.image.resize_image_with_crop_or_pad", step = "fitted")]
fn resize_with_crop_or_pad(
    image: TensorLike,
    #[start("2")] target_height: Integer,
    #[start("6")] target_width: Integer,
) -> Result<Tensor> {
    let _scope = name_scope("", "resize_image_with_crop_or_pad")?;
    let batch = Batch::of(&image.tensor("image")?)?;
    let size = pair(&target_height, &target_width)?;
    let images = with_positive_target(with_pixels(&batch.images)?, &size)?;
    let sides = Length::sides(&images)?;
    let each = |rule: fn(&Length, &Length) -> Result<Length>,
                left: &[Length; 2],
                right: &[Length; 2]|
     -> Result<_> { Ok([rule(&left[0], &right[0])?, rule(&left[1], &right[1])?]) };
    let middle = {
        let _scope = name_scope("", "crop_to_bounding_box")?;
        cropped(
            &images,
            &each(Length::margin_around, &sides, &size)?,
            &each(Length::at_most, &sides, &size)?,
        )?
    };
    let fitted = {
        let _scope = name_scope("", "pad_to_bounding_box")?;
        padded(&middle, &each(Length::margin_around, &size, &sides)?, &size)?
    };
    // TensorFlow makes the image wait for its checks, and each target that is a tensor, and last the result.
    let earlier = 1 + size.iter().filter(|side| matches!(side, Length::Tensor(_))).count();
    batch.restore(apply(&IDENTITY, &[&fitted], (), &format!("control_dependency_{earlier}"))?)
}

pub(super) fn pair(height: &Value, width: &Value) -> Result<[Length; 2]> {
    Ok([Length::of(height)?, Length::of(width)?])
}

pub(super) fn with_positive_target(images: Tensor, [height, width]: &[Length; 2]) -> Result<Tensor> {
    height.require(1, width.require(1, images, "target_width must be > 0.")?, "target_height must be > 0.")
}

fn cropped(images: &Tensor, [top, left]: &[Length; 2], size: &[Length; 2]) -> Result<Tensor> {
    let [height, width] = Length::sides(images)?;
    let mut checked = with_pixels(images)?;
    checked = left.require(0, checked, "offset_width must be >= 0.")?;
    checked = top.require(0, checked, "offset_height must be >= 0.")?;
    checked = with_positive_target(checked, size)?;
    checked = width.minus(&size[1].plus(left)?)?.require(0, checked, "width must be >= target + offset.")?;
    checked = height.minus(&size[0].plus(top)?)?.require(0, checked, "height must be >= target + offset.")?;
    let begin = Length::vector(&[&Plain(0), top, left, &Plain(0)])?;
    let lengths = Length::vector(&[&Plain(-1), &size[0], &size[1], &Plain(-1)])?;
    with_sides(term(&checked).slice(begin, lengths).tensor()?, images, size)
}

pub(super) fn padded(images: &Tensor, [top, left]: &[Length; 2], size: &[Length; 2]) -> Result<Tensor> {
    let [height, width] = Length::sides(images)?;
    let (bottom, right) = (size[0].minus(top)?.minus(&height)?, size[1].minus(left)?.minus(&width)?);
    let mut checked = with_pixels(images)?;
    checked = top.require(0, checked, "offset_height must be >= 0")?;
    checked = left.require(0, checked, "offset_width must be >= 0")?;
    checked = right.require(0, checked, "width must be <= target - offset")?;
    checked = bottom.require(0, checked, "height must be <= target - offset")?;
    let none = &Plain(0);
    let paddings = Length::vector(&[none, none, top, &bottom, left, &right, none, none])?;
    let paddings = paddings.clone().reshape(paddings.ints(&[4, 2]));
    with_sides(term(&checked).binary(&PAD, paddings).tensor()?, images, size)
}

/// Tells a graph that `result` is like `image`, but for its height and width.
fn with_sides(result: Tensor, image: &Tensor, [height, width]: &[Length; 2]) -> Result<Tensor> {
    let shape = image.shape();
    let dims = [shape.dim(-4), height.known(), width.known(), shape.dim(-1)].map(|dim| dim.max(UNKNOWN));
    state_shape(&result, &dims[usize::from(shape.rank() == Some(3))..].into())?;
    Ok(result)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn a_box_must_fit() {
        check(
            "image.crop_to_bounding_box",
            &[("[[[1]]], 0, 1, 1, 1", "ValueError: width must be >= target")],
        );
        check(
            "image.pad_to_bounding_box",
            &[("[[[1]]], 1, 0, 1, 1", "ValueError: height must be <= target")],
        );
    }

    #[test]
    fn a_graph_knows_the_target_size() {
        check_inferred(
            "image.resize_with_crop_or_pad",
            &[("[None, None, None, 3]", "4, 5", "(None, 4, 5, 3)")],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("image.resize_with_crop_or_pad", "[[[1.0], [2.0], [3.0]]], 2, 2");
    }
}
