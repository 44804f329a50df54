//! What the functions on images ask of their arguments.

use crate::api::prelude::*;
use crate::families::debugging::assertion::assertion;
use crate::families::math::over::Over;
use crate::families::math::reduce::ALL;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::Term;
use crate::runtime::Node;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::{Error, PartialShape};

pub const AXES_HINT: &str = "An image is [height, width, channels], and a batch has one more axis in front. A grey image needs a last axis of 1.";

pub fn wrong_rank(error: Error, shape: PartialShape, most: Option<usize>) -> Error {
    error.at(Fault::RequiredRank { shape, least: 3, most }).hint(AXES_HINT)
}

/// Refuses what is known to have fewer than three axes, or no pixels.
pub fn require_pixels(image: &Tensor) -> Result<()> {
    let shape = image.shape();
    match shape.dims() {
        Some(dims) if dims.len() < 3 => {
            let error =
                error!(Value, "'image' (shape {}) must be at least three-dimensional.", shape.python());
            Err(wrong_rank(error, shape, None))
        }
        Some(dims) if dims[dims.len() - 3..].contains(&0) => {
            bail!(Value, "inner 3 dims of 'image.shape' must be > 0: {}", shape.python())
        }
        _ => Ok(()),
    }
}

/// `gap` follows the shape in the message, where one of TensorFlow's has no space.
pub fn require_three_or_four_axes(image: &Tensor, gap: &str) -> Result<()> {
    if matches!(image.rank(), None | Some(3 | 4)) {
        return Ok(());
    }
    let shape = image.shape();
    let error = error!(Value, "'image' (shape {}){gap}must have either 3 or 4 dimensions.", shape.python());
    Err(wrong_rank(error, shape, Some(4)))
}

/// [`require_pixels`], now or else when the graph runs.
pub fn with_pixels(image: &Tensor) -> Result<Tensor> {
    require_pixels(image)?;
    if image.shape().full().is_some() {
        return Ok(image.clone());
    }
    let image = term(image);
    let has_pixels = image.shape().between(-3, None).greater(image.int(0));
    image.provided_that(has_pixels, "inner 3 dims of 'image.shape' must be > 0.", &[]).tensor()
}

/// One image or several, as a batch. An image of unknown rank counts as one.
pub struct Batch {
    pub images: Tensor,
    is_one: bool,
}

impl Batch {
    pub fn of(image: &Tensor) -> Result<Batch> {
        require_three_or_four_axes(image, " ")?;
        let is_one = image.rank() != Some(4);
        let images = if is_one { term(image).expand_dims(0).tensor()? } else { image.clone() };
        state_shape(&images, &PartialShape::of_rank(4))?;
        Ok(Batch { images, is_one })
    }

    /// A result of four axes, with as many as the argument had.
    pub fn restore(&self, result: Tensor) -> Result<Tensor> {
        if self.is_one { term(&result).squeeze(&[0]).tensor() } else { Ok(result) }
    }
}

impl Term {
    /// This term, unless some element of the condition is false. The error shows the message and `data`.
    pub(super) fn provided_that(self, condition: Term, message: &str, data: &[Value]) -> Term {
        self.and_then(|value| {
            let holds = Over::new(None, false).of_term(&ALL, condition).tensor()?;
            let check = assertion(&holds.into(), &[&[message.into()], data].concat(), Some(-1), "")?;
            let waited_for = context().building().zip(check.as_object::<Node>());
            let _waiting = waited_for.map(|(graph, check)| graph.waiting_for(&[check.index]));
            Ok(value.apply_as("checked", &IDENTITY, &[], ()))
        })
    }
}
