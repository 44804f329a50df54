//! What the element-wise functions of one tensor share. As in TensorFlow, their complex gradients are the
//! conjugates of their derivatives.

use crate::op::{Backward, Inputs, Term, Types};

pub const SIGNED_DTYPES: &str =
    "bfloat16, half, float, double, int8, int16, int32, int64, complex64, complex128";

pub static INEXACT: Inputs =
    &[("x", &Types::of("T", "bfloat16, half, float, double, complex64, complex128"))];

/// TensorFlow multiplies by the reciprocal, which rounds twice.
pub fn grad_over(backward: &Backward, divisor: Term) -> Term {
    backward.grad() * divisor.reciprocal()
}
