//! Changing images at random, to make more of them.

use super::checks::{require_three_or_four_axes, with_pixels};
use super::colours::{adjust_brightness, adjust_contrast};
use super::hues::{adjust_hue, adjust_saturation};
use super::turns::{HEIGHT, WIDTH, named_as_branch};
use crate::api::prelude::*;
use crate::families::array::slice::SLICE;
use crate::families::math::arithmetic::ADD;
use crate::families::math::division::FLOOR_MOD;
use crate::families::math::rounding::ROUND;
use crate::families::random::request::{Request, Source};
use crate::op::Term;
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: Functions = functions![Images: random_flip_left_right, random_flip_up_down, random_crop, random_brightness, random_contrast, random_hue, random_saturation];

/// Mirrors each image from left to right, one time in two.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_flip_left_right([[[1], [2]]])  # [[[2], [1]]]
/// ```
#[function("image.random_flip_left_right", nature = Nature::Random, step = "flipped")]
fn random_flip_left_right(
    image: TensorLike,
    #[start("")] seed: Unchecked<Option<Integer>>,
) -> Result<Tensor> {
    random_flip(&image, WIDTH, Source::Stream(&seed), "random_flip_left_right")
}

/// Turns each image upside down, one time in two.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_flip_up_down([[[1]], [[2]]])  # [[[2]], [[1]]]
/// ```
#[function("image.random_flip_up_down", nature = Nature::Random, step = "flipped")]
fn random_flip_up_down(image: TensorLike, #[start("")] seed: Unchecked<Option<Integer>>) -> Result<Tensor> {
    random_flip(&image, HEIGHT, Source::Stream(&seed), "random_flip_up_down")
}

/// A block of this size, from a random place. `size` has a length for every axis.
///
/// ```python
/// tf.image.random_crop(tf.zeros([8, 8, 3]), [2, 5, 3]).shape  # [2, 5, 3]
/// ```
#[function("image.random_crop", "compat.v1.random_crop", nature = Nature::Random, step = "cropped")]
fn random_crop(
    value: TensorLike,
    size: ShapeLike,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    crop(&value, &size, Source::Stream(&seed), &name)
}

/// Adds one random number from `-max_delta` up to `max_delta`, on the scale where white is 1.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_brightness([[[0.5]]], 0.2)  # [[[0.36605]]]
/// ```
#[function("image.random_brightness", nature = Nature::Random, step = "brighter")]
fn random_brightness(
    image: TensorLike,
    #[start("0.2")] max_delta: Unchecked<f64>,
    #[start("")] seed: Unchecked<Option<Integer>>,
) -> Result<Tensor> {
    brightness(image, &max_delta, Source::Stream(&seed))
}

/// Adjusts the contrast by one random factor from `lower` up to `upper`.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_contrast([[[0.0], [2.0]]], 0.0, 1.0)  # [[[0.83487], [1.16513]]]
/// ```
#[function("image.random_contrast", nature = Nature::Random, step = "contrasted")]
fn random_contrast(
    image: TensorLike,
    #[start("0.5")] lower: f64,
    #[start("1.5")] upper: f64,
    #[start("")] seed: Unchecked<Option<Integer>>,
) -> Result<Tensor> {
    contrast(image, lower, upper, Source::Stream(&seed))
}

/// Turns the hue by one random share of a turn from `-max_delta` up to `max_delta`.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_hue([[[1.0, 0.0, 0.0]]], 0.1)  # [[[1.0, 0.0, 0.40184]]]
/// ```
#[function("image.random_hue", nature = Nature::Random, step = "tinted")]
fn random_hue(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.2")] max_delta: f64,
    #[start("")] seed: Unchecked<Option<Integer>>,
) -> Result<Tensor> {
    hue(image, max_delta, Source::Stream(&seed))
}

/// Adjusts the saturation by one random factor from `lower` up to `upper`.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.image.random_saturation([[[1.0, 0.0, 0.0]]], 0.0, 1.0)  # [[[1.0, 0.83487, 0.83487]]]
/// ```
#[function("image.random_saturation", nature = Nature::Random, step = "saturated")]
fn random_saturation(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.5")] lower: f64,
    #[start("1.5")] upper: f64,
    #[start("")] seed: Unchecked<Option<Integer>>,
) -> Result<Tensor> {
    saturation(image, lower, upper, Source::Stream(&seed))
}

pub(super) fn crop(value: &Value, size: &Value, source: Source, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "random_crop")?;
    let (value, size) = (term(&value.tensor("value")?), term(&size.tensor_as(DType::Int32, "size")?));
    let shape = value.shape();
    let shown = [shape.get()?.clone().into(), size.get()?.clone().into()];
    let fits = shape.clone().greater_equal(size.clone());
    let shape = shape.provided_that(fits, "Need value.shape >= size, got ", &shown);
    let room = shape.clone() - size.clone() + shape.int(1);
    let bounds: [&Value; 2] = [&0_i64.into(), &i64::from(i32::MAX).into()];
    let offset = uniform(&shape.shape().tensor()?.into(), DType::Int32, bounds, source)?;
    value.apply_as(&scope.name, &SLICE, &[offset.binary(&FLOOR_MOD, room), size], ()).tensor()
}

pub(super) fn brightness(image: TensorLike, max_delta: &Value, source: Source) -> Result<Tensor> {
    let least: Value = match max_delta {
        Value::Tensor(tensor) if tensor.symbol().is_some() => (-term(tensor)).tensor()?.into(),
        _ => match max_delta.float("max_delta")? {
            ..0.0 => bail!(Value, "max_delta must be non-negative."),
            most => (-most).into(),
        },
    };
    let delta = uniform(&Value::List(Vec::new()), DType::Float32, [&least, max_delta], source)?;
    adjust_brightness(image, TensorLike(&delta.tensor()?.into()))
}

pub(super) fn contrast(image: TensorLike, lower: f64, upper: f64, source: Source) -> Result<Tensor> {
    adjust_contrast(image, TensorLike(&factor(lower, upper, source)?))
}

pub(super) fn saturation(image: TensorLike, lower: f64, upper: f64, source: Source) -> Result<Tensor> {
    adjust_saturation(image, TensorLike(&factor(lower, upper, source)?), Name(""))
}

pub(super) fn hue(image: TensorLike, max_delta: f64, source: Source) -> Result<Tensor> {
    if max_delta > 0.5 {
        bail!(Value, "max_delta must be <= 0.5.");
    }
    if max_delta < 0.0 {
        bail!(Value, "max_delta must be non-negative.");
    }
    adjust_hue(image, TensorLike(&number(-max_delta, max_delta, source)?), Name(""))
}

fn factor(lower: f64, upper: f64, source: Source) -> Result<Value> {
    if upper <= lower {
        bail!(Value, "upper must be > lower.");
    }
    if lower < 0.0 {
        bail!(Value, "lower must be non-negative.");
    }
    number(lower, upper, source)
}

fn number(least: f64, most: f64, source: Source) -> Result<Value> {
    Ok(uniform(&Value::List(Vec::new()), DType::Float32, [&least.into(), &most.into()], source)?
        .tensor()?
        .into())
}

fn uniform(shape: &Value, dtype: DType, [least, most]: [&Value; 2], source: Source) -> Result<Term> {
    Ok(term(&Request { source, shape, dtype, name: "" }.uniform(least, most)?))
}

pub(super) fn random_flip(image: &Value, axis: i64, source: Source, name: &str) -> Result<Tensor> {
    let _scope = name_scope("", name)?;
    let checked = with_pixels(&image.tensor("image")?)?;
    require_three_or_four_axes(&checked, " ")?;
    let image = term(&checked);
    let one_each = image.shape().between(0, Some(-3)).concat(&[image.ints(&[1, 1, 1])], 0);
    let drawn = uniform(&one_each.tensor()?.into(), DType::Float32, [&0_i64.into(), &1.0.into()], source)?;
    let flipped = image.clone().reverse(image.ints(&[axis]));
    // TensorFlow flips one image for a low number, and those of a batch for a high one.
    let (is_low, is_high) = (drawn.clone().less(drawn.scalar(0.5)), drawn.clone().greater(drawn.scalar(0.5)));
    let result = match checked.rank() {
        Some(3) => is_low.select(flipped, image).apply_as("Identity", &IDENTITY, &[], ()),
        Some(_) => {
            let flips = drawn.unary(&ROUND).cast_like(&image);
            (flips.clone() * flipped).apply_as("add", &ADD, &[(1.0 - flips) * image], ())
        }
        None => image.shape().size().equal(image.int(3)).select(is_low, is_high).select(flipped, image),
    };
    named_as_branch(result, &checked)
}
