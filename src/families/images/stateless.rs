//! The random changes of images, from a seed that the call gives. The same seed always gives the same change.

use super::random::{brightness, contrast, crop, hue, random_flip, saturation};
use super::turns::{HEIGHT, WIDTH};
use crate::api::prelude::*;
use crate::families::random::request::Source::Stateless;

pub static FUNCTIONS: Functions = functions![Images: flip_left_right, flip_up_down, random_crop, random_brightness, random_contrast, random_hue, random_saturation];

/// Mirrors each image from left to right, for half of all seeds.
///
/// ```python
/// tf.image.stateless_random_flip_left_right([[[1], [2]]], [2, 3])  # [[[2], [1]]]
/// ```
#[function("image.stateless_random_flip_left_right", step = "flipped")]
fn flip_left_right(image: TensorLike, #[start("[2, 3]")] seed: Indices) -> Result<Tensor> {
    random_flip(&image, WIDTH, Stateless(&seed), "stateless_random_flip_left_right")
}

/// Turns each image upside down, for half of all seeds.
///
/// ```python
/// tf.image.stateless_random_flip_up_down([[[1]], [[2]]], [2, 3])  # [[[2]], [[1]]]
/// ```
#[function("image.stateless_random_flip_up_down", step = "flipped")]
fn flip_up_down(image: TensorLike, #[start("[2, 3]")] seed: Indices) -> Result<Tensor> {
    random_flip(&image, HEIGHT, Stateless(&seed), "stateless_random_flip_up_down")
}

/// A block of this size, from a place that the seed chooses.
///
/// ```python
/// tf.image.stateless_random_crop(tf.zeros([8, 8, 3]), [2, 5, 3], [1, 2]).shape  # [2, 5, 3]
/// ```
#[function("image.stateless_random_crop", step = "cropped")]
fn random_crop(
    value: TensorLike,
    size: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    name: Name,
) -> Result<Tensor> {
    crop(&value, &size, Stateless(&seed), &name)
}

/// Adds a number from `-max_delta` up to `max_delta`, which the seed chooses.
///
/// ```python
/// tf.image.stateless_random_brightness([[[1.0]]], 0.2, [1, 2])  # [[[1.13762]]]
/// ```
#[function("image.stateless_random_brightness", step = "brighter")]
fn random_brightness(
    image: TensorLike,
    #[start("0.2")] max_delta: Unchecked<f64>,
    #[start("[1, 2]")] seed: Indices,
) -> Result<Tensor> {
    brightness(image, &max_delta, Stateless(&seed))
}

/// Adjusts the contrast by a factor from `lower` up to `upper`, which the seed chooses.
///
/// ```python
/// tf.image.stateless_random_contrast([[[0.0], [2.0]]], 0.0, 1.0, [1, 2])  # [[[0.15594], [1.84406]]]
/// ```
#[function("image.stateless_random_contrast", step = "contrasted")]
fn random_contrast(
    image: TensorLike,
    #[start("0.5")] lower: f64,
    #[start("1.5")] upper: f64,
    #[start("[1, 2]")] seed: Indices,
) -> Result<Tensor> {
    contrast(image, lower, upper, Stateless(&seed))
}

/// Turns the hue by a share of a turn from `-max_delta` up to `max_delta`, which the seed chooses.
///
/// ```python
/// tf.image.stateless_random_hue([[[1.0, 0.0, 0.0]]], 0.1, [1, 2])  # [[[1.0, 0.41287, 0.0]]]
/// ```
#[function("image.stateless_random_hue", step = "tinted")]
fn random_hue(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.2")] max_delta: f64,
    #[start("[1, 2]")] seed: Indices,
) -> Result<Tensor> {
    hue(image, max_delta, Stateless(&seed))
}

/// Adjusts the saturation by a factor from `lower` up to `upper`, which the seed chooses.
///
/// ```python
/// tf.image.stateless_random_saturation([[[1.0, 0.0, 0.0]]], 0.0, 1.0, [1, 2])  # [[[1.0, 0.15594, 0.15594]]]
/// ```
#[function("image.stateless_random_saturation", step = "saturated")]
fn random_saturation(
    #[start("[[[1.0, 0.0, 0.0]]]")] image: TensorLike,
    #[start("0.5")] lower: f64,
    #[start("1.5")] upper: f64,
    #[start("[1, 2]")] seed: Indices,
) -> Result<Tensor> {
    saturation(image, lower, upper, Stateless(&seed))
}
