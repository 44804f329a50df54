//! Colours as hue, saturation and value. A hue is a share of the way round from red, by green and blue, to red.

use super::colours::{as_floats, converted};
use crate::api::prelude::*;
use crate::op::{Call, Gradient, Inputs, Types, like_input};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Images: rgb_to_hsv, hsv_to_rgb, adjust_hue, adjust_saturation];

/// The hue, saturation and value of red, green and blue pixels.
///
/// ```python
/// tf.image.rgb_to_hsv([[0.0, 0.5, 0.5]])  # [[0.5, 1.0, 0.5]]
/// ```
#[function("image.rgb_to_hsv", step = "hsv")]
fn rgb_to_hsv(#[start("[[0.0, 0.5, 0.5]]")] images: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&TO_HSV, &[&images], (), &name)
}

/// The red, green and blue of pixels that have a hue, a saturation and a value.
///
/// ```python
/// tf.image.hsv_to_rgb([[0.5, 1.0, 0.5]])  # [[0.0, 0.5, 0.5]]
/// ```
#[function("image.hsv_to_rgb", step = "rgb")]
fn hsv_to_rgb(#[start("[[0.5, 1.0, 0.5]]")] images: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&TO_RGB, &[&images], (), &name)
}

/// Turns each pixel's hue by `delta` of a whole turn.
///
/// ```python
/// tf.image.adjust_hue([[[1.0, 0.0, 0.0]]], 0.5)  # [[[0.0, 1.0, 1.0]]]
/// ```
#[function("image.adjust_hue", step = "tinted")]
pub(super) fn adjust_hue(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.5")] delta: TensorLike,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "adjust_hue")?;
    if context().building().is_none() && delta.float("delta")?.abs() > 1.0 {
        bail!(Value, "delta must be in the interval [-1, 1]");
    }
    adjusted(&ADJUST_HUE, &image, &delta)
}

/// Multiplies each pixel's saturation by a factor, up to a saturation of 1.
///
/// ```python
/// tf.image.adjust_saturation([[[1.0, 0.0, 0.0]]], 0.5)  # [[[1.0, 0.5, 0.5]]]
/// ```
#[function("image.adjust_saturation", step = "saturated")]
pub(super) fn adjust_saturation(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.5")] saturation_factor: TensorLike,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "adjust_saturation")?;
    adjusted(&ADJUST_SATURATION, &image, &saturation_factor)
}

fn adjusted(op: &'static Op, image: &Value, amount: &Value) -> Result<Tensor> {
    let image = image.tensor("image")?;
    converted(&call_op(op, &[&as_floats(&image)?.into(), amount], (), "")?, image.dtype(), false, "")
}

static FLOATS: Types = Types::of("T", "half, bfloat16, float, double");
static IMAGES: Inputs = &[("images", &FLOATS)];

static TO_HSV: Op =
    Op::pure("RGBToHSV", IMAGES, infer_conversion, |call| convert(call, &|_, rgb| hsv_of(rgb)))
        .with_gradient(|backward, _| backward.input(0).binary(&TO_HSV_GRAD, backward.grad()));

static TO_HSV_GRAD: Op = Op::mapping("RGBToHSVGrad", &[("images", &FLOATS), ("grads", &FLOATS)], |call| {
    call.merged_shape()?;
    let grads = call.array(1).floats()?;
    convert(call, &|index, rgb| hsv_slopes(rgb, grads.as_chunks().0[index]))
})
.gradient(Gradient::Unregistered);

static TO_RGB: Op =
    Op::pure("HSVToRGB", IMAGES, infer_conversion, |call| convert(call, &|_, hsv| rgb_of(hsv)))
        .without_gradient();

static NARROW: Types = Types::of("T", "half, float").without_kernel("half");
static AMOUNT: Types = Types::exactly(DType::Float32);

static ADJUST_HUE: Op =
    Op::pure("AdjustHue", &[("images", &NARROW), ("delta", &AMOUNT)], infer_adjustment, |call| {
        adjust(call, "delta must be scalar: {shape}", &|rgb, delta| {
            let (most, least) = extremes(rgb);
            let hue = (hsv_of(rgb)[0] + delta).rem_euclid(1.0);
            purest(hue).map(|share| rgb[least] + share * (rgb[most] - rgb[least]))
        })
    })
    .gradient(Gradient::Unregistered);

static ADJUST_SATURATION: Op =
    Op::pure("AdjustSaturation", &[("images", &NARROW), ("scale", &AMOUNT)], infer_adjustment, |call| {
        adjust(call, "scale must be scalar: {shape}", &|rgb, scale| {
            let [hue, saturation, value] = hsv_of(rgb);
            rgb_of([hue, (saturation * scale).clamp(0.0, 1.0), value])
        })
    })
    .gradient(Gradient::Unregistered);

fn infer_conversion(call: &Call) -> Result<Spec> {
    let mut shape = call.shape(0);
    shape.require_rank(1, None)?;
    if let Some(channels) = shape.0.as_mut().and_then(|dims| dims.last_mut()) {
        if ![3, UNKNOWN].contains(channels) {
            bail!(Value, "Dimension must be 3 but is {channels}");
        }
        *channels = 3;
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn infer_adjustment(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(3, None)?;
    like_input(call)
}

type Pixel = [f64; 3];

/// `change` is given each pixel's index too.
fn convert(call: &Call, change: &dyn Fn(usize, Pixel) -> Pixel) -> Result<Array> {
    call.check_rank(0, 1, None, "input must be at least 1D{shape}")?;
    let (images, channels) = (call.array(0), call.shape(0).dim(-1));
    if channels != 3 {
        bail!(FailedPrecondition, "input must have 3 channels but input only has {channels} channels.");
    }
    let mut values = images.floats()?;
    for (index, pixel) in values.as_chunks_mut().0.iter_mut().enumerate() {
        *pixel = change(index, *pixel);
    }
    Array::from_floats(images.dtype(), images.shape().to_vec(), &values)
}

fn adjust(call: &Call, not_scalar: &str, change: &dyn Fn(Pixel, f64) -> Pixel) -> Result<Array> {
    call.check_rank(0, 3, None, "input must be at least 3-D, got shape{shape}")?;
    call.check_rank(1, 0, Some(0), not_scalar)?;
    let (amount, channels) = (call.array(1).floats()?[0], call.shape(0).dim(-1));
    if channels != 3 {
        bail!(InvalidArgument, "input must have 3 channels but instead has {channels} channels.");
    }
    convert(call, &|_, rgb| change(rgb, amount))
}

/// The first of the greatest channels, and the last of the least.
fn extremes(rgb: Pixel) -> (usize, usize) {
    (1..3).fold((0, 0), |(most, least), at| {
        (if rgb[at] > rgb[most] { at } else { most }, if rgb[at] <= rgb[least] { at } else { least })
    })
}

fn hsv_of(rgb: Pixel) -> Pixel {
    let (most, least) = extremes(rgb);
    let (value, range) = (rgb[most], rgb[most] - rgb[least]);
    let lean = rgb[(most + 1) % 3] - rgb[(most + 2) % 3];
    let hue = if range > 0.0 { (lean / range + 2.0 * most as f64) / 6.0 } else { 0.0 };
    [if hue < 0.0 { hue + 1.0 } else { hue }, if value > 0.0 { range / value } else { 0.0 }, value]
}

fn hsv_slopes(rgb: Pixel, [of_hue, of_saturation, of_value]: Pixel) -> Pixel {
    let (most, least) = extremes(rgb);
    let (value, range, next, previous) = (rgb[most], rgb[most] - rgb[least], (most + 1) % 3, (most + 2) % 3);
    let mut slopes = [0.0; 3];
    slopes[most] = of_value;
    if value > 0.0 {
        slopes[most] += of_saturation * rgb[least] / (value * value);
        slopes[least] -= of_saturation / value;
    }
    if range > 0.0 {
        let of_lean = of_hue / (6.0 * range);
        let of_range = -of_lean * (rgb[next] - rgb[previous]) / range;
        for (channel, slope) in [(next, of_lean), (previous, -of_lean), (most, of_range), (least, -of_range)]
        {
            slopes[channel] += slope;
        }
    }
    slopes
}

/// The brightest and most saturated colour of a hue.
fn purest(hue: f64) -> Pixel {
    let distance = |sixths: f64| (6.0 * hue - sixths).abs();
    [distance(3.0) - 1.0, 2.0 - distance(2.0), 2.0 - distance(4.0)].map(|share| share.clamp(0.0, 1.0))
}

fn rgb_of([hue, saturation, value]: Pixel) -> Pixel {
    purest(hue).map(|share| (1.0 - saturation + saturation * share) * value)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn grey_has_no_hue() {
        check("image.rgb_to_hsv", &[("[0.5, 0.5, 0.5]", "float32 [0.0, 0.0, 0.5]")]);
        check_gradient("image.rgb_to_hsv", "[[0.1, 0.9, 0.4], [0.8, 0.2, 0.5]]");
    }
}
