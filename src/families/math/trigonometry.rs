//! Functions of angles in radians, and their inverses.

use tensorpad_kernels::{Binary, Unary};

use super::one_operand::{INEXACT, grad_over};
use super::two_operands::difference_gradient;
use crate::api::prelude::*;
use crate::op::elementwise::{FLOATS, map, zip};
use crate::op::{Backward, Term};

pub static FUNCTIONS: Functions = functions![Arithmetic: sin, cos, tan, asin, acos, atan, atan2];

/// The sine of each element.
///
/// ```python
/// tf.sin([0.0, 1.0])  # [0.0, 0.84147]
/// ```
#[function("sin", "math.sin")]
fn sin(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SIN, &[&x], (), &name)
}

/// The cosine of each element.
///
/// ```python
/// tf.cos([0.0, 1.0])  # [1.0, 0.5403]
/// ```
#[function("cos", "math.cos")]
fn cos(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&COS, &[&x], (), &name)
}

/// The tangent of each element.
///
/// ```python
/// tf.tan([0.0, 1.0])  # [0.0, 1.5574]
/// ```
#[function("tan", "math.tan")]
fn tan(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&TAN, &[&x], (), &name)
}

/// The inverse sine of each element.
///
/// ```python
/// tf.asin([0.0, 1.0])  # [0.0, 1.5708]
/// ```
#[function("asin", "math.asin")]
fn asin(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ASIN, &[&x], (), &name)
}

/// The inverse cosine of each element.
///
/// ```python
/// tf.acos([0.0, 1.0])  # [1.5708, 0.0]
/// ```
#[function("acos", "math.acos")]
fn acos(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ACOS, &[&x], (), &name)
}

/// The inverse tangent of each element.
///
/// ```python
/// tf.atan([0.0, 1.0])  # [0.0, 0.7854]
/// ```
#[function("atan", "math.atan")]
fn atan(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ATAN, &[&x], (), &name)
}

/// The angle of each point (x, y), in radians.
///
/// ```python
/// tf.atan2([1.0, 1.0], [1.0, -1.0])  # [0.7854, 2.3562]
/// ```
#[function("atan2", "math.atan2", nature = Nature::Broadcasts)]
fn atan2(y: TensorLike, x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ATAN2, &[&y, &x], (), &name)
}

pub static SIN: Op = Op::mapping("Sin", INEXACT, |call| map(call, Unary::Sin))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&COS));

pub static COS: Op = Op::mapping("Cos", INEXACT, |call| map(call, Unary::Cos))
    .with_gradient(|backward, _| -backward.grad() * backward.conj_input(0).unary(&SIN));

pub static TAN: Op = Op::mapping("Tan", INEXACT, |call| map(call, Unary::Tan))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&COS).reciprocal().square());

pub static ASIN: Op =
    Op::mapping("Asin", INEXACT, |call| map(call, Unary::Asin)).with_gradient(arcsine_gradient);

pub static ACOS: Op = Op::mapping("Acos", INEXACT, |call| map(call, Unary::Acos))
    .with_gradient(|backward, input| -arcsine_gradient(backward, input));

fn arcsine_gradient(backward: &Backward, _: usize) -> Term {
    grad_over(backward, (1.0 - backward.conj_input(0).square()).sqrt())
}

pub static ATAN: Op = Op::mapping("Atan", INEXACT, |call| map(call, Unary::Atan))
    .with_gradient(|backward, _| grad_over(backward, backward.conj_input(0).square() + 1.0));

pub static ATAN2: Op =
    Op::zipping("Atan2", &[("y", &FLOATS), ("x", &FLOATS)], |call| zip(call, Binary::Atan2)).with_gradient(
        |backward, input| {
            let scaled = backward.grad() / (backward.input(0).square() + backward.input(1).square());
            difference_gradient(backward, input, backward.input(1 - input) * scaled)
        },
    );

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "sin",
            &[("0.0", "float32 0.0"), ("True", "InvalidArgumentError: not in the list of allowed values")],
        );
        check("cos", &[("0.0", "float32 1.0")]);
        check("tan", &[("0.0", "float32 0.0")]);
        check("asin", &[("0.0", "float32 0.0")]);
        check("acos", &[("1.0", "float32 0.0")]);
        check("atan", &[("0.0", "float32 0.0")]);
        check("atan2", &[("0.0, 2.0", "float32 0.0")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("sin", &[("[None, 2]", "", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("sin", "[-0.5, 0.25]");
        check_gradient("cos", "[-0.5, 0.25]");
        check_gradient("tan", "[-0.5, 0.25]");
        check_gradient("asin", "[-0.5, 0.25]");
        check_gradient("acos", "[-0.5, 0.25]");
        check_gradient("atan", "[-0.5, 0.25]");
        check_gradient("atan2", "[1.0, -2.0], -0.5");
    }
}
