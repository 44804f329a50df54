//! Hyperbolic functions and their inverses. `tanh` is among the activations.

use tensorpad_kernels::Unary;

use super::one_operand::{INEXACT, grad_over};
use crate::api::prelude::*;
use crate::op::elementwise::map;

pub static FUNCTIONS: Functions = functions![Arithmetic: sinh, cosh, asinh, acosh, atanh];

/// The hyperbolic sine of each element.
///
/// ```python
/// tf.sinh([0.0, 1.0])  # [0.0, 1.1752]
/// ```
#[function("sinh", "math.sinh")]
fn sinh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SINH, &[&x], (), &name)
}

/// The hyperbolic cosine of each element.
///
/// ```python
/// tf.cosh([0.0, 1.0])  # [1.0, 1.5431]
/// ```
#[function("cosh", "math.cosh")]
fn cosh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&COSH, &[&x], (), &name)
}

/// The inverse hyperbolic sine of each element.
///
/// ```python
/// tf.asinh([0.0, 1.0])  # [0.0, 0.88137]
/// ```
#[function("asinh", "math.asinh")]
fn asinh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ASINH, &[&x], (), &name)
}

/// The inverse hyperbolic cosine of each element.
///
/// ```python
/// tf.acosh([1.0, 2.0])  # [0.0, 1.317]
/// ```
#[function("acosh", "math.acosh")]
fn acosh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ACOSH, &[&x], (), &name)
}

/// The inverse hyperbolic tangent of each element.
///
/// ```python
/// tf.atanh([0.0, 0.5])  # [0.0, 0.54931]
/// ```
#[function("atanh", "math.atanh")]
fn atanh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ATANH, &[&x], (), &name)
}

static SINH: Op = Op::mapping("Sinh", INEXACT, |call| map(call, Unary::Sinh))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&COSH));

static COSH: Op = Op::mapping("Cosh", INEXACT, |call| map(call, Unary::Cosh))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&SINH));

static ASINH: Op = Op::mapping("Asinh", INEXACT, |call| map(call, Unary::Asinh))
    .with_gradient(|backward, _| backward.grad() / backward.output(0).conj().unary(&COSH));

static ACOSH: Op = Op::mapping("Acosh", INEXACT, |call| map(call, Unary::Acosh))
    .with_gradient(|backward, _| backward.grad() / backward.output(0).conj().unary(&SINH));

static ATANH: Op = Op::mapping("Atanh", INEXACT, |call| map(call, Unary::Atanh))
    .with_gradient(|backward, _| grad_over(backward, 1.0 - backward.conj_input(0).square()));

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_gradients() {
        check("acosh", &[("[1.0, 0.5]", "float32 [0.0, nan]")]);
        check("atanh", &[("[-1.0, 1.0]", "float32 [-inf, inf]")]);
        ["sinh", "cosh", "asinh", "atanh"].iter().for_each(|name| check_gradient(name, "[-0.5, 0.25]"));
        check_gradient("acosh", "[1.5, 3.0]");
    }
}
