//! Giving images another height and width.

use super::boxes::{padded, pair, with_positive_target};
use super::checks::{Batch, with_pixels, wrong_rank};
use super::lengths::Length;
use super::resize_ops::{Sampling, op_for};
use super::sampling::Method;
use crate::api::prelude::*;
use crate::families::math::rounding::{FLOOR, ROUND};
use crate::op::{Term, Word};

pub static FUNCTIONS: Functions = functions![Images: resize, resize_with_pad];

/// Stretches or shrinks an image, or each of a batch, to a height and width. Only `nearest` keeps the dtype.
///
/// ```python
/// tf.image.resize([[[0], [4]]], [1, 4])  # [[[0.0], [1.0], [3.0], [4.0]]]
/// tf.image.resize([[[0], [4]]], [1, 4], method="nearest")  # [[[0], [0], [4], [4]]]
/// ```
#[function("image.resize", step = "resized")]
fn resize(
    images: TensorLike,
    #[start("[8, 8]")] size: ShapeLike,
    #[default("bilinear")]
    #[start("bilinear")]
    method: Unchecked<Method>,
    #[default(false)] preserve_aspect_ratio: bool,
    #[default(false)] antialias: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "resize")?;
    let images = images.tensor("images")?;
    match images.rank() {
        None => {
            return Err(error!(Value, "'images' contains no shape.")
                .hint("State its rank with set_shape, or decode it with expand_animations=False."));
        }
        Some(3 | 4) => {}
        _ => {
            return Err(wrong_rank(
                error!(Value, "'images' must have either 3 or 4 dimensions."),
                images.shape(),
                Some(4),
            ));
        }
    }
    let batch = Batch::of(&images)?;
    let mut size = size.tensor_as(DType::Int32, "size").map_err(|error| match error.is_type_or_value() {
        true => error.reworded(error!(Value, "'size' must be a 1-D int32 Tensor")),
        false => error,
    })?;
    if !size.shape().is_compatible_with(&vec![2].into()) {
        bail!(Value, "'size' must be a 1-D Tensor of 2 elements: new_height, new_width");
    }
    if preserve_aspect_ratio {
        let sides = float_sides(&batch.images)?;
        let factors = term(&size).cast(DType::Float32) / sides.clone();
        let factor = factors.clone().at(0).minimum(factors.at(1));
        size = (factor * sides).unary(&ROUND).cast(DType::Int32).tensor()?;
    }
    batch.restore(resized(&batch.images, &size, &method, antialias)?)
}

/// Resizes an image as far as it fits a height and width without distortion, and fills the rest with zeros.
///
/// ```python
/// tf.image.resize_with_pad([[[5.0]]], 1, 3)  # [[[0.0], [5.0], [0.0]]]
/// ```
#[function("image.resize_with_pad", step = "fitted")]
fn resize_with_pad(
    image: TensorLike,
    #[start("4")] target_height: Integer,
    #[start("8")] target_width: Integer,
    #[default("bilinear")] method: Unchecked<Method>,
    #[default(false)] antialias: bool,
) -> Result<Tensor> {
    let _scope = name_scope("", "resize_image_with_pad")?;
    let batch = Batch::of(&image.tensor("image")?)?;
    let size = pair(&target_height, &target_width)?;
    let images = with_positive_target(with_pixels(&batch.images)?, &size)?;
    let (sides, target) =
        (float_sides(&images)?, Length::vector(&[&size[0], &size[1]])?.cast(DType::Float32));
    let ratios = sides.clone() / target.clone();
    let fitted = sides / ratios.clone().at(0).maximum(ratios.at(1));
    let whole = |lengths: Term| lengths.unary(&FLOOR).cast(DType::Int32);
    let margins = whole((target - fitted.clone()) / 2.0).maximum(fitted.int(0));
    let offset = [Length::Tensor(margins.clone().at(0).tensor()?), Length::Tensor(margins.at(1).tensor()?)];
    let inner = resized(&images, whole(fitted).get()?, &method, antialias)?;
    let result = {
        let _scope = name_scope("", "pad_to_bounding_box")?;
        padded(&inner, &offset, &size)?
    };
    batch.restore(result)
}

fn float_sides(images: &Tensor) -> Result<Term> {
    let [height, width] = Length::sides(images)?;
    Ok(Length::vector(&[&height, &width])?.cast(DType::Float32))
}

fn resized(images: &Tensor, size: &Tensor, method: &Value, antialias: bool) -> Result<Tensor> {
    let Some(method) = method.as_text().and_then(Method::parse) else {
        return Err(error!(Value, "Resize method is not implemented: {}", method.str()).hint(
            "Choose bilinear, nearest, bicubic, area, lanczos3, lanczos5, gaussian or mitchellcubic.",
        ));
    };
    let sampling = Sampling { method, antialias };
    apply(op_for(&sampling), &[images, size], sampling, "")
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "image.resize",
            &[
                ("[[[1], [2], [3], [6]]], [1, 2], 'area'", "float32 [[[1.5], [4.5]]]"),
                ("[[[1], [3]]], [1, 1], 'bilinear', False, True", "float32 [[[2.0]]]"),
                ("[[[1]]], [0, 1]", "InvalidArgumentError: output dimensions must be positive"),
                ("[[[1]]], [100000, 100000], 'lanczos3'", "ResourceExhaustedError: OOM"),
                ("[[1]], [1, 1]", "ValueError: either 3 or 4 dimensions"),
            ],
        );
        check_inferred("image.resize", &[("[None, None, None, 3]", "[4, 5]", "(None, 4, 5, 3)")]);
        check_gradient("image.resize", "[[[1.0], [2.0]], [[3.0], [4.0]]], [3, 5], 'nearest'");
    }
}
