//! What the element-wise functions of two tensors share.

use crate::api::prelude::*;
use crate::op::{Applied, Backward, Term, Types};

/// Converts `x`, and then `y` to its dtype if it can take that.
pub fn operands(x: &Value, y: &Value) -> Result<[Tensor; 2]> {
    let x = x.tensor_beside(y, "x")?;
    let y = y.tensor_like(x.dtype(), "y")?;
    Ok([x, y])
}

/// `x`, which must take the dtype of `y` if only that is a tensor.
pub fn following(x: &Value, y: &Value, name: &str) -> Result<Value> {
    match y.tensor_dtype() {
        Some(dtype) if !x.is_tensor() => Ok(x.tensor_as(dtype, name)?.into()),
        _ => Ok(x.clone()),
    }
}

pub const FACTOR_DTYPES: &str = "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, uint32, uint64, \
                             int64, complex64, complex128";

pub static FACTORS: Types = Types::of("T", FACTOR_DTYPES);

impl Applied<'_> {
    /// An input as the gradient of a holomorphic function uses it.
    pub fn conj_input(&self, index: usize) -> Term {
        self.input(index).conj()
    }

    /// The gradient of a broadcast input, given that of its stretched form.
    pub fn summed_to(&self, index: usize, gradient: Term) -> Term {
        gradient.unbroadcast(&self.input(index))
    }
}

pub fn difference_gradient(backward: &Backward, input: usize, grad: Term) -> Term {
    backward.summed_to(input, if input == 0 { grad } else { -grad })
}
