//! Short ways through the commonest calls, where binding and converting the arguments would take longer
//! than the op. A shortcut gives what the function would, or nothing: then the function runs after all,
//! and words any error.

use tensorpad_kernels::{self as kernels, Binary, Element};

use crate::op::Op;
use crate::runtime::{apply, context, is_unobserved};
use crate::tensor::{Array, DType, Result, Tensor};

#[derive(Clone, Copy)]
pub enum Shortcut {
    /// A function that is one op when it is given two eager tensors, and what that op computes.
    Binary(&'static Op, Binary),
    /// What a function gives for two eager tensors, where that takes no choices.
    Pair(fn(&Tensor, &Tensor) -> Option<Tensor>),
    /// A function of an eager tensor and a list of whole numbers, then its name, and what its kernel computes.
    WithIntegers(fn(&Array, Vec<i64>) -> Result<Array>),
}

impl Shortcut {
    pub fn with_tensor(self, x: &Tensor, y: &Tensor) -> Option<Tensor> {
        let (op, function) = match self {
            Shortcut::Binary(op, function) => (op, function),
            Shortcut::Pair(function) if context().is_eager() => return function(x, y),
            _ => return None,
        };
        let (left, right) = (x.array()?, y.array()?);
        let are_alike = left.dtype() == DType::Float32
            && right.dtype() == DType::Float32
            && left.shape() == right.shape();
        if !(are_alike && is_unobserved()) {
            return if context().is_eager() { apply(op, &[x, y], (), "").ok() } else { None };
        }
        // There is nothing to check, broadcast or record.
        left.alike(|out| kernels::pairwise(function, Element::F32, [left.bytes(), right.bytes()], out).ok())
            .map(Tensor::from)
    }

    pub fn with_integers(self, x: &Tensor, integers: Vec<i64>) -> Option<Tensor> {
        match self {
            // A tape would have to record the numbers as a tensor.
            Shortcut::WithIntegers(kernel) if is_unobserved() => {
                Some(kernel(x.array()?, integers).ok()?.into())
            }
            _ => None,
        }
    }
}
