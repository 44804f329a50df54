//! Rules of shape that inference and kernels share.

use std::fmt;

use crate::api::prelude::*;
use crate::tensor::{Error, ErrorClass, PartialShape, UNKNOWN};

/// Who works out a shape. Inference and the kernel share one rule here, and differ in their words.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Inference,
    Kernel,
}

impl Stage {
    /// `error` as it is for inference, or its fault in the kernel's words.
    pub fn words(self, error: Error, in_kernel: fmt::Arguments) -> Error {
        match self {
            Stage::Inference => error,
            Stage::Kernel => error.reworded(Error::new(ErrorClass::InvalidArgument, in_kernel)),
        }
    }

    /// [`words`](Self::words) for the outcome of a check.
    pub fn check(self, outcome: Result<()>, in_kernel: fmt::Arguments) -> Result<()> {
        outcome.map_err(|error| self.words(error, in_kernel))
    }
}

/// The length of two axes that must agree. A negative axis counts from the end.
pub fn same_length(
    left: &PartialShape,
    left_axis: i64,
    right: &PartialShape,
    right_axis: i64,
) -> Result<i64> {
    let (a, b) = (left.dim(left_axis), right.dim(right_axis));
    if a == b || a == UNKNOWN || b == UNKNOWN {
        return Ok(a.max(b));
    }
    let from_start =
        |shape: &PartialShape, axis: i64| axis.rem_euclid(shape.rank().unwrap_or(1) as i64) as usize;
    let (left_axis, right_axis) = (from_start(left, left_axis), from_start(right, right_axis));
    let fault = Fault::Dimension { left: left.clone(), right: right.clone(), left_axis, right_axis };
    Err(error!(Value, "Dimensions must be equal, but are {a} and {b}").at(fault))
}

/// A shape with `tail` in place of its last `dropped` axes, which it must have if its rank is known.
pub fn with_tail(shape: &PartialShape, dropped: usize, tail: &[i64]) -> PartialShape {
    PartialShape(shape.dims().map(|dims| [&dims[..dims.len() - dropped], tail].concat()))
}

pub fn require_rank(shape: &PartialShape, least: usize, name: &str, stage: Stage) -> Result<()> {
    let outcome = shape.require_rank(least, None);
    stage.check(outcome, format_args!("{name} must be at least {least}-dim, received shape: {shape}"))
}
