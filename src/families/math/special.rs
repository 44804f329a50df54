//! The error function, and the logarithm of the gamma function with its derivatives.

use std::f64::consts::FRAC_2_SQRT_PI;

use tensorpad_kernels::{Binary, Unary};

use crate::api::prelude::*;
use crate::op::elementwise::{FLOATS, map, zip};
use crate::op::{Backward, Term, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: erf, erfc, lgamma, digamma, polygamma];

/// The Gauss error function of each element.
///
/// ```python
/// tf.math.erf([0.0, 1.0])  # [0.0, 0.8427]
/// ```
#[function("math.erf", "compat.v1.erf")]
fn erf(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ERF, &[&x], (), &name)
}

/// 1 - erf(x), accurate for a large x.
///
/// ```python
/// tf.math.erfc([0.0, 1.0])  # [1.0, 0.1573]
/// ```
#[function("math.erfc", "compat.v1.erfc")]
fn erfc(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ERFC, &[&x], (), &name)
}

/// The logarithm of the gamma function's magnitude. For a whole number n, that is log((n - 1)!).
///
/// ```python
/// tf.math.lgamma([1.0, 4.0])  # [0.0, 1.7918]
/// ```
#[function("math.lgamma", "compat.v1.lgamma")]
fn lgamma(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LGAMMA, &[&x], (), &name)
}

/// The derivative of lgamma at each element.
///
/// ```python
/// tf.math.digamma([1.0, 4.0])  # [-0.57722, 1.2561]
/// ```
#[function("math.digamma", "compat.v1.digamma")]
fn digamma(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&DIGAMMA, &[&x], (), &name)
}

/// The derivative of order a of digamma, at x.
///
/// ```python
/// tf.math.polygamma(1.0, [1.0, 2.0])  # [1.6449, 0.64493]
/// ```
#[function("math.polygamma", "compat.v1.polygamma", nature = Nature::Broadcasts)]
fn polygamma(a: TensorLike, x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&POLYGAMMA, &[&a, &x], (), &name)
}

pub static ERF: Op = Op::mapping("Erf", &[("x", &FLOATS)], |call| map(call, Unary::Erf))
    .with_gradient(|backward, _| bell(backward, FRAC_2_SQRT_PI));

pub static ERFC: Op = Op::mapping("Erfc", &[("x", &FLOATS)], |call| map(call, Unary::Erfc))
    .with_gradient(|backward, _| bell(backward, -FRAC_2_SQRT_PI));

fn bell(backward: &Backward, height: f64) -> Term {
    backward.grad() * height * (-backward.input(0).square()).exp()
}

static GAMMA_FLOATS: Types = Types::of("T", "bfloat16, half, float, double").without_kernel("bfloat16");

pub static LGAMMA: Op = Op::mapping("Lgamma", &[("x", &GAMMA_FLOATS)], |call| map(call, Unary::Lgamma))
    .with_gradient(|backward, _| backward.grad() * backward.input(0).unary(&DIGAMMA));

static DIGAMMA: Op = Op::mapping("Digamma", &[("x", &GAMMA_FLOATS)], |call| map(call, Unary::Digamma))
    .with_gradient(|backward, _| {
        backward.grad() * backward.input(0).scalar(1.0).binary(&POLYGAMMA, backward.input(0))
    });

static WIDE: Types = Types::of("T", "float, double");

static POLYGAMMA: Op =
    Op::zipping("Polygamma", &[("a", &WIDE), ("x", &WIDE)], |call| zip(call, Binary::Polygamma))
        .with_gradient(|backward, input| match input {
            0 => backward.nothing(),
            _ => {
                let next = (backward.input(0) + 1.0).binary(&POLYGAMMA, backward.input(1));
                backward.summed_to(1, next * backward.grad())
            }
        });

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn poles_and_gradients() {
        check("math.lgamma", &[("[0.0, -1.0, 1.0]", "float32 [inf, inf, 0.0]")]);
        check("math.digamma", &[("[0.0, -1.0]", "float32 [nan, nan]")]);
        for name in ["math.erf", "math.erfc", "math.lgamma", "math.digamma"] {
            check_gradient(name, "[-1.5, 0.25, 20.0]");
        }
    }
}
