//! Short ways through the commonest calls, where binding and converting the arguments would take longer
//! than the op. A shortcut gives what the function would, or nothing: then the function runs after all,
//! and words any error.

use super::prelude::*;
use crate::ops::arithmetic::{ADD, MUL, SUB};
use crate::ops::reshape::reshaped;

#[derive(Clone, Copy)]
pub enum Shortcut {
    /// A function that is one op when it is given two eager tensors.
    Binary(&'static Op),
    /// `reshape` of an eager tensor to a list of whole numbers.
    Reshape,
}

impl Shortcut {
    pub fn of(function: &str) -> Option<Shortcut> {
        Some(match function {
            "add" => Shortcut::Binary(&ADD),
            "subtract" => Shortcut::Binary(&SUB),
            "multiply" => Shortcut::Binary(&MUL),
            "reshape" => Shortcut::Reshape,
            _ => return None,
        })
    }

    pub fn with_tensor(self, x: &Tensor, y: &Tensor) -> Option<Tensor> {
        match self {
            Shortcut::Binary(op) if context().is_eager() => apply(op, &[x, y], &[], "").ok(),
            _ => None,
        }
    }

    pub fn with_integers(self, x: &Tensor, integers: Vec<i64>) -> Option<Tensor> {
        // A tape would have to record the shape as a tensor.
        let is_unobserved = context().is_eager() && context().tapes.borrow().is_empty();
        match self {
            Shortcut::Reshape if is_unobserved => Some(reshaped(x.array()?, integers).ok()?.into()),
            _ => None,
        }
    }
}
