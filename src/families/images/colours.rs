//! Changing the values of pixels. Floats run from 0 to 1, and integers from 0 to their dtype's greatest.

use tensorpad_kernels::Binary;

use super::checks::{AXES_HINT, with_pixels};
use crate::api::prelude::*;
use crate::families::array::tile::TILE;
use crate::families::linalg::tensordot::tensordot;
use crate::families::math::arithmetic::{ADD, MUL};
use crate::families::math::clipping::saturate_cast;
use crate::families::math::division::REAL_DIV;
use crate::families::math::over::Over;
use crate::families::math::powers::RSQRT;
use crate::families::math::reduce::{MEAN, PROD};
use crate::families::math::statistics::reduce_std;
use crate::families::tensors::cast::{CAST, Cast};
use crate::families::tensors::shape_checks::state_shape;
use crate::op::elementwise::combine;
use crate::op::{Call, Gradient, Term, Types};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Spec;
use crate::tensor::shape::product;

pub static FUNCTIONS: Functions = functions![
    Images: convert_image_dtype,
    rgb_to_grayscale,
    grayscale_to_rgb,
    adjust_brightness,
    adjust_contrast,
    per_image_standardization
];

/// Converts to another dtype, and scales so that white stays white.
///
/// ```python
/// tf.image.convert_image_dtype(tf.constant([0, 51, 255], tf.uint8), tf.float32)  # [0.0, 0.2, 1.0]
/// ```
#[function("image.convert_image_dtype", step = "converted")]
fn convert_image_dtype(
    image: TensorLike,
    dtype: DType,
    #[default(false)] saturate: bool,
    name: Name,
) -> Result<Tensor> {
    converted(&image.tensor("image")?, dtype, saturate, &name)
}

pub(super) fn converted(image: &Tensor, dtype: DType, saturates: bool, name: &str) -> Result<Tensor> {
    let is_real = |dtype: &DType| dtype.is_floating() || dtype.is_integer();
    for (actual, subject) in [(dtype, "dtype"), (image.dtype(), "image dtype")] {
        if !is_real(&actual) {
            let allowed = DType::ALL.into_iter().filter(is_real).collect();
            return Err(error!(Attribute, "{subject} must be either floating point or integer")
                .at(Fault::DTypeRefused { actual, allowed }));
        }
    }
    if dtype == image.dtype() {
        return apply(&IDENTITY, &[image], (), name);
    }
    let scope = name_scope(name, "convert_image")?;
    let cast = |values: Term, saturates: bool, name: &str| match saturates {
        true => values.with(
            values.get().and_then(|it| saturate_cast(TensorLike(&it.clone().into()), dtype, Name(name))),
        ),
        false => values.apply_as(name, &CAST, &[], Cast { dtype }),
    };
    let scaled =
        |values: Term, factor: f64| values.clone().apply_as(&scope.name, &MUL, &[values.scalar(factor)], ());
    // One more than an integer dtype's greatest value.
    let levels = |dtype: DType| {
        let bits = 8 * dtype.width() - usize::from(!dtype.is_unsigned());
        dtype.is_integer().then(|| 2.0 * (1_u64 << (bits - 1)) as f64)
    };
    let values = term(image);
    match (levels(image.dtype()), levels(dtype)) {
        (Some(own), Some(new)) if own > new => {
            cast(values.clone().floor_div(values.scalar(own / new)), saturates, &scope.name)
        }
        (Some(own), Some(new)) => scaled(cast(values, saturates, ""), new / own),
        (Some(own), None) => scaled(cast(values, false, ""), 1.0 / (own - 1.0)),
        (None, Some(new)) => cast(values * (new - 0.5), saturates, &scope.name),
        (None, None) => cast(values, false, &scope.name),
    }
    .tensor()
}

/// The brightness of red, green and blue pixels, as one channel.
///
/// ```python
/// tf.image.rgb_to_grayscale([[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]])  # [[[0.2989], [0.587]]]
/// ```
#[function("image.rgb_to_grayscale", step = "grey")]
fn rgb_to_grayscale(images: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "rgb_to_grayscale")?;
    let images = images.tensor("images")?;
    let floats = converted(&images, DType::Float32, false, "")?.into();
    let (weights, axes) = (Value::list([0.2989, 0.587, 0.114]), Value::list([-1_i64, -1]));
    let grey = tensordot(TensorLike(&floats), TensorLike(&weights), Indices(&axes), Name(""))
        .map_err(|error| error.hint("The last axis must hold three channels: red, green and blue."))?;
    converted(term(&grey).expand_dims(-1).get()?, images.dtype(), false, &scope.name)
}

/// Repeats the only channel as red, green and blue.
///
/// ```python
/// tf.image.grayscale_to_rgb(tf.constant([[[1], [2]]]))  # [[[1, 1, 1], [2, 2, 2]]]
/// ```
#[function("image.grayscale_to_rgb", nature = Nature::Moves, step = "rgb")]
fn grayscale_to_rgb(images: TensorLike, name: Name) -> Result<Tensor> {
    const ONE_CHANNEL: &str = "Last dimension of a grayscale image should be size 1.";
    let scope = name_scope(&name, "grayscale_to_rgb")?;
    let mut images = term(&images.tensor("images")?);
    let mut shape = images.get()?.shape();
    match shape.full() {
        _ if shape.rank().is_some_and(|rank| rank < 2) => {
            return Err(error!(
                Value,
                "A grayscale image (shape {}) must be at least two-dimensional.",
                shape.python()
            )
            .at(Fault::RequiredRank { shape, least: 2, most: None }));
        }
        Some([.., 1]) => {}
        Some(_) => return Err(error!(Value, "{ONE_CHANNEL}").hint(AXES_HINT)),
        None => {
            images =
                images.clone().provided_that(images.shape().at(-1).equal(images.int(1)), ONE_CHANNEL, &[])
        }
    }
    let multiples = images.shape().between(0, Some(-1)).ones_like().concat(&[images.ints(&[3])], 0);
    let rgb = images.apply_as(&scope.name, &TILE, &[multiples], ()).tensor()?;
    shape.0.iter_mut().flatten().rev().take(1).for_each(|channels| *channels = 3);
    state_shape(&rgb, &shape).map(|()| rgb)
}

/// Adds `delta` to each value, on the scale where white is 1.
///
/// ```python
/// tf.image.adjust_brightness([[[0.1], [0.5]]], 0.25)  # [[[0.35], [0.75]]]
/// ```
#[function("image.adjust_brightness", step = "brighter")]
pub(super) fn adjust_brightness(image: TensorLike, #[start("0.2")] delta: TensorLike) -> Result<Tensor> {
    let scope = name_scope("", "adjust_brightness")?;
    through_floats(&image.tensor("image")?, &|floats| {
        let delta = term(&delta.tensor("x")?).cast(floats.dtype());
        term(floats).apply_as(&scope.name, &ADD, &[delta], ()).tensor()
    })
}

/// Multiplies each value's distance from its channel's mean by a factor.
///
/// ```python
/// tf.image.adjust_contrast([[[0.4], [0.6]]], 2.0)  # [[[0.3], [0.7]]]
/// ```
#[function("image.adjust_contrast", step = "contrasted")]
pub(super) fn adjust_contrast(
    images: TensorLike,
    #[start("2.0")] contrast_factor: TensorLike,
) -> Result<Tensor> {
    let scope = name_scope("", "adjust_contrast")?;
    through_floats(&images.tensor("images")?, &|floats| {
        call_op(&ADJUST_CONTRAST, &[&floats.clone().into(), &contrast_factor], (), &scope.name)
    })
}

/// Shifts and scales each image to a mean of 0 and a variance of 1.
///
/// ```python
/// tf.image.per_image_standardization([[[2], [6]]])  # [[[-1.0], [1.0]]]
/// ```
#[function("image.per_image_standardization", step = "standardized")]
fn per_image_standardization(image: TensorLike) -> Result<Tensor> {
    let scope = name_scope("", "per_image_standardization")?;
    let image = term(&with_pixels(&image.tensor("image")?)?).cast(DType::Float32);
    let axes = Value::list([-1_i64, -2, -3]);
    let mean = Over { axis: &axes, keeps: true }.of_term(&MEAN, image.clone());
    let deviation =
        reduce_std(TensorLike(&image.get()?.clone().into()), Some(Indices(&axes)), true, Name(""))?;
    // A uniform image would divide by zero.
    let least =
        image.shape().between(-3, None).reduce(&PROD, image.int(0), false).cast(DType::Float32).unary(&RSQRT);
    (image - mean).apply_as(&scope.name, &REAL_DIV, &[term(&deviation).maximum(least)], ()).tensor()
}

/// Adjusts an image as floats, and gives it its dtype back.
fn through_floats(image: &Tensor, adjust: &dyn Fn(&Tensor) -> Result<Tensor>) -> Result<Tensor> {
    converted(&adjust(&as_floats(image)?)?, image.dtype(), true, "")
}

pub(super) fn as_floats(image: &Tensor) -> Result<Tensor> {
    match image.dtype() {
        DType::Float16 | DType::Float32 => Ok(image.clone()),
        _ => converted(image, DType::Float32, false, ""),
    }
}

static ADJUST_CONTRAST: Op = Op::pure(
    "AdjustContrastv2",
    &[
        ("images", &Types::of("T", "half, float").without_kernel("half")),
        ("contrast_factor", &Types::exactly(DType::Float32)),
    ],
    |call| {
        call.shape(1).with_rank(0)?;
        call.shape(0).require_rank(3, None)?;
        Ok(Spec::new(call.dtype(0), call.shape(0)))
    },
    contrast,
)
.gradient(Gradient::Unregistered);

fn contrast(call: &Call) -> Result<Array> {
    call.check_rank(0, 3, None, "input must be at least 3-D, got shape{shape}")?;
    call.check_rank(1, 0, Some(0), "contrast_factor must be scalar: {shape}")?;
    let images = call.array(0);
    if images.is_empty() {
        return Ok(images.clone());
    }
    let means = channel_means(images)?;
    let distances = combine(&combine(images, &means, Binary::Sub)?, call.array(1), Binary::Mul)?;
    combine(&distances, &means, Binary::Add)
}

/// Adds the second half of the pixels to the first, again and again. In any other order than TensorFlow's, the
/// last bit could move a whole level once the image is integers again.
fn channel_means(images: &Array) -> Result<Array> {
    let (leading, sides) = images.shape().split_at(images.rank() - 3);
    let (pixels, channels) = (product(&sides[..2]), sides[2] as usize);
    let mut sums: Vec<f32> = Vec::new();
    sums.try_reserve_exact(pixels * channels)?;
    Array::build(DType::Float32, [leading, &[1, 1, sides[2]]].concat(), |out| {
        let means = bytemuck::cast_slice_mut::<u8, f32>(out).chunks_exact_mut(channels);
        for (means, image) in means.zip(images.elements().chunks_exact(pixels * channels)) {
            sums.clear();
            sums.extend_from_slice(image);
            while sums.len() > channels {
                let kept = (sums.len() / channels).div_ceil(2) * channels;
                let (first, second) = sums.split_at_mut(kept);
                first.iter_mut().zip(second).for_each(|(sum, part)| *sum += *part);
                sums.truncate(kept);
            }
            means.iter_mut().zip(&sums).for_each(|(mean, sum)| *mean = sum * (1.0 / pixels as f32));
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn white_stays_white() {
        check(
            "image.convert_image_dtype",
            &[
                ("[0.0, 0.5, 1.0], 'uint8'", "uint8 [0, 127, 255]"),
                ("[-1.0, 2.0], 'uint8', True", "uint8 [0, 255]"),
                ("[2147483647], 'uint16'", "uint16 [65535]"),
                ("[True], 'uint8'", "AttributeError: image dtype must be"),
            ],
        );
    }
}
