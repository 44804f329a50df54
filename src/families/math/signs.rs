//! Signs and magnitudes.

use tensorpad_kernels::Unary;

use super::complex::COMPLEX_ABS;
use super::division::DIV_NO_NAN;
use super::one_operand::SIGNED_DTYPES;
use crate::api::prelude::*;
use crate::op::elementwise::map;
use crate::op::{Inputs, Lanewise, Term, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: negative, abs, sign];

/// Negates each element.
///
/// ```python
/// tf.negative([1, -2])  # [-1, 2]
/// ```
#[function("negative", "math.negative")]
fn negative(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&NEG, &[&x], (), &name)
}

/// The magnitude of each element.
///
/// ```python
/// tf.abs([-3, 4])  # [3, 4]
/// ```
#[function("abs", "math.abs")]
fn abs(x: TensorLike, name: Name) -> Result<Tensor> {
    magnitude(&x, &name)
}

pub fn magnitude(x: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Abs")?;
    let x = x.tensor("x")?;
    apply(if x.dtype().is_complex() { &COMPLEX_ABS } else { &ABS }, &[&x], (), &scope.name)
}

/// The sign of each element: -1, 0 or 1.
///
/// ```python
/// tf.sign([-3, 0, 4])  # [-1, 0, 1]
/// ```
#[function("sign", "math.sign")]
fn sign(x: TensorLike, name: Name) -> Result<Tensor> {
    let x = term(&x.tensor("")?);
    let sign = if x.is_complex() {
        x.clone().apply_as(&name, &DIV_NO_NAN, &[x.clone().abs().cast_like(&x)], ())
    } else {
        x.apply_as(&name, &SIGN, &[], ())
    };
    sign.tensor()
}

static SIGNED: Inputs = &[("x", &Types::of("T", SIGNED_DTYPES))];

pub static NEG: Op = Op::mapping("Neg", SIGNED, |call| map(call, Unary::Neg))
    .lanewise(Lanewise::Map(Unary::Neg))
    .with_gradient(|backward, _| -backward.grad());

static SIGNED_REAL: Inputs =
    &[("x", &Types::of("T", "bfloat16, half, float, double, int8, int16, int32, int64"))];

pub static ABS: Op = Op::mapping("Abs", SIGNED_REAL, |call| map(call, Unary::Abs))
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&SIGN));

pub static SIGN: Op = Op::mapping("Sign", SIGNED, |call| map(call, Unary::Sign))
    .with_gradient(|backward, _| backward.input(0).zeros_like());

impl std::ops::Neg for Term {
    type Output = Term;

    fn neg(self) -> Term {
        self.unary(&NEG)
    }
}

impl Term {
    /// Real, also for a complex term.
    pub fn abs(self) -> Term {
        let op = if self.is_complex() { &COMPLEX_ABS } else { &ABS };
        self.unary(op)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("negative", &[("[1, -2]", "int32 [-1, 2]")]);
        check(
            "abs",
            &[
                ("[-3, 4]", "int32 [3, 4]"),
                ("True", "InvalidArgumentError: not in the list of allowed values"),
            ],
        );
        check("sign", &[("[-3, 0, 4]", "int32 [-1, 0, 1]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("abs", &[("[None, 2]", "", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("negative", "[-1.5, 2.0]");
        check_gradient("abs", "[-1.5, 2.0]");
        check_gradient("sign", "[-1.5, 2.0]");
    }
}
