//! Exponentials and logarithms.

use tensorpad_kernels::Unary;

use super::one_operand::{INEXACT, grad_over};
use crate::api::prelude::*;
use crate::op::Lanewise;
use crate::op::Term;
use crate::op::elementwise::map;

pub static FUNCTIONS: Functions = functions![Arithmetic: exp, expm1, log, log1p];

/// e to the power of each element.
///
/// ```python
/// tf.exp([0.0, 1.0])  # [1.0, 2.7183]
/// ```
#[function("exp", "math.exp")]
fn exp(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&EXP, &[&x], (), &name)
}

/// exp(x) - 1, accurate near 0.
///
/// ```python
/// tf.math.expm1([0.0, 1.0])  # [0.0, 1.7183]
/// ```
#[function("math.expm1", "compat.v1.expm1")]
fn expm1(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&EXPM1, &[&x], (), &name)
}

/// The natural logarithm of each element.
///
/// ```python
/// tf.math.log([1.0, 10.0])  # [0.0, 2.3026]
/// ```
#[function("math.log", "compat.v1.log")]
fn log(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LOG, &[&x], (), &name)
}

/// log(1 + x), accurate near 0.
///
/// ```python
/// tf.math.log1p([0.0, 1.0])  # [0.0, 0.69315]
/// ```
#[function("math.log1p", "compat.v1.log1p")]
fn log1p(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&LOG1P, &[&x], (), &name)
}

pub static EXP: Op = Op::mapping("Exp", INEXACT, |call| map(call, Unary::Exp))
    .lanewise(Lanewise::Map(Unary::Exp))
    .with_gradient(|backward, _| backward.grad() * backward.output(0).conj());

pub static EXPM1: Op = Op::mapping("Expm1", INEXACT, |call| map(call, Unary::Expm1))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).exp());

pub static LOG: Op = Op::mapping("Log", INEXACT, |call| map(call, Unary::Log))
    .lanewise(Lanewise::Map(Unary::Log))
    .with_gradient(|backward, _| grad_over(backward, backward.conj_input(0)));

pub static LOG1P: Op = Op::mapping("Log1p", INEXACT, |call| map(call, Unary::Log1p))
    .with_gradient(|backward, _| grad_over(backward, backward.conj_input(0) + 1.0));

impl Term {
    pub fn exp(self) -> Term {
        self.unary(&EXP)
    }

    pub fn log(self) -> Term {
        self.unary(&LOG)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "exp",
            &[("0.0", "float32 1.0"), ("True", "InvalidArgumentError: not in the list of allowed values")],
        );
        check("math.expm1", &[("0.0", "float32 0.0")]);
        check("math.log", &[("1.0", "float32 0.0")]);
        check("math.log1p", &[("0.0", "float32 0.0")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("exp", &[("[None, 2]", "", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("exp", "[0.5, 2.0]");
        check_gradient("math.expm1", "[0.5, 2.0]");
        check_gradient("math.log", "[0.5, 2.0]");
        check_gradient("math.log1p", "[0.5, 2.0]");
    }
}
