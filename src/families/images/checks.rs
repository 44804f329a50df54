//! What the functions on images ask of their arguments.

use crate::api::prelude::*;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::elementwise::BOOL;
use crate::op::{ANY, Call, Setting, Term, Types, attributes};
use crate::tensor::shape::joined;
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
    image.provided_that(has_pixels, "inner 3 dims of 'image.shape' must be > 0.").tensor()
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

impl Setting for &'static str {}

attributes! { Condition { message: &'static str } }

/// Hands its input on, unless some element of the condition is false. The error shows the integers of `data`.
static ASSERT: Op<Condition> =
    Op::mapping("Assert", &[("input", &ANY), ("condition", &BOOL), ("data*", &Types::index("D"))], assert)
        .with_gradient(|backward, input| if input == 0 { backward.grad() } else { backward.nothing() });

fn assert(call: &Call<Condition>) -> Result<Array> {
    if !call.array(1).bytes().contains(&0) {
        return Ok(call.array(0).clone());
    }
    let message = call.attrs.message;
    let mut text = match call.node {
        Some(_) => format!("assertion failed: [{message}]"),
        None => format!(
            "Expected 'tf.Tensor(False, shape=(), dtype=bool)' to be true. Summarized data: b'{message}'"
        ),
    };
    for input in 2..call.inputs.len() {
        let values = call.per_axis(input)?;
        text += &match call.node {
            Some(_) => format!(" [{}]", joined(&values, " ", "")),
            None => format!("\n{}", joined(&values, ", ", "")),
        };
    }
    bail!(InvalidArgument, "{text}")
}

impl Term {
    pub(super) fn provided_that(self, condition: Term, message: &'static str) -> Term {
        self.provided_that_showing(condition, message, &[])
    }

    pub(super) fn provided_that_showing(self, condition: Term, message: &'static str, data: &[Term]) -> Term {
        self.apply(&ASSERT, &[&[condition], data].concat(), Condition { message })
    }
}
