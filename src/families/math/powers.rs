//! Powers, roots and reciprocals, element by element.

use tensorpad_kernels::{Binary, Unary};

use super::one_operand::{INEXACT, SIGNED_DTYPES};
use crate::api::prelude::*;
use crate::op::elementwise::{combine, map, pair, zip};
use crate::op::{ANY, Backward, Call, Lanewise, Term, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: pow, square, sqrt, rsqrt, reciprocal];

/// Raises x to the power y, element by element.
///
/// ```python
/// tf.pow([2, 3], [3, 2])  # [8, 9]
/// ```
#[function("pow", "math.pow", nature = Nature::Broadcasts)]
fn pow(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&POW, &[&x, &y], (), &name)
}

/// The square of each element.
///
/// ```python
/// tf.square([-2, 3])  # [4, 9]
/// ```
#[function("square", "math.square")]
fn square(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SQUARE, &[&x], (), &name)
}

/// The square root of each element.
///
/// ```python
/// tf.sqrt([4.0, 2.0])  # [2.0, 1.4142]
/// ```
#[function("sqrt", "math.sqrt")]
fn sqrt(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SQRT, &[&x], (), &name)
}

/// One over the square root of each element.
///
/// ```python
/// tf.math.rsqrt([4.0, 0.25])  # [0.5, 2.0]
/// ```
#[function("math.rsqrt", "compat.v1.rsqrt")]
fn rsqrt(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&RSQRT, &[&x], (), &name)
}

/// One over each element.
///
/// ```python
/// tf.math.reciprocal([2.0, 0.25])  # [0.5, 4.0]
/// ```
#[function("math.reciprocal", "compat.v1.reciprocal")]
fn reciprocal(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&RECIPROCAL, &[&x], (), &name)
}

static POWERS: Types =
    Types::of("T", "bfloat16, float, half, double, int8, int16, int32, int64, complex64, complex128");

pub static POW: Op =
    Op::zipping("Pow", &pair(&POWERS), |call| zip(call, Binary::Pow)).with_gradient(power_gradient);

fn power_gradient(backward: &Backward, input: usize) -> Term {
    let (grad, x) = (backward.grad(), backward.conj_input(0));
    if input == 0 {
        let y = backward.conj_input(1);
        return backward.summed_to(0, grad * y.clone() * x.pow(y - 1.0));
    }
    // Where the base has no logarithm, the exponent's gradient is taken as zero.
    let (zero, one) = (x.scalar(0.0), x.scalar(1.0));
    let has_log = if x.is_complex() { x.clone().not_equal(zero) } else { x.clone().greater(zero) };
    backward.summed_to(1, grad * backward.output(0).conj() * has_log.select(x, one).log())
}

static SQUARABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, int8, int16, int32, int64, uint8, uint16, uint32, uint64, complex64, \
     complex128",
);

pub static SQUARE: Op = Op::mapping("Square", &[("x", &SQUARABLE)], |call| map(call, Unary::Square))
    .lanewise(Lanewise::Map(Unary::Square))
    .with_gradient(|backward, _| backward.grad() * (backward.conj_input(0) * 2.0));

pub static SQRT: Op = Op::mapping("Sqrt", INEXACT, |call| map(call, Unary::Sqrt))
    .lanewise(Lanewise::Map(Unary::Sqrt))
    .with_gradient(|backward, _| guarded(backward, backward.grad() * 0.5 / backward.output(0).conj()));

pub static RSQRT: Op = Op::mapping("Rsqrt", INEXACT, rsqrt_kernel).with_gradient(|backward, _| {
    guarded(backward, backward.grad() * backward.output(0).conj() * -0.5 * backward.output(0).conj().square())
});

/// In half precision, TensorFlow rounds the root first, in a tensor too short for its vector loop.
fn rsqrt_kernel(call: &Call) -> Result<Array> {
    if !matches!(call.dtype(0), DType::Float16 | DType::BFloat16) || call.array(0).len() >= 8 {
        return map(call, Unary::Rsqrt);
    }
    combine(&Array::number(call.dtype(0), 1.0)?, &map(call, Unary::Sqrt)?, Binary::Div)
}

static INVERTIBLE: Types = Types::of("T", SIGNED_DTYPES).without_kernel("int8, int16, int32, int64");

pub static RECIPROCAL: Op = Op::mapping("Reciprocal", &[("x", &INVERTIBLE)], reciprocal_kernel)
    .with_gradient(|backward, _| guarded(backward, -backward.grad() * backward.output(0).conj().square()));

/// A complex64 reciprocal rounds as a quotient does.
fn reciprocal_kernel(call: &Call) -> Result<Array> {
    match call.dtype(0) {
        DType::Complex64 => combine(&Array::number(DType::Complex64, 1.0)?, call.array(0), Binary::Div),
        _ => map(call, Unary::Reciprocal),
    }
}

/// Makes a gradient zero wherever the upstream one is, even at a pole. The second order is unaffected.
fn guarded(backward: &Backward, gradient: Term) -> Term {
    static GUARD: Op = Op::zipping("GuardGrad", &pair(&ANY), |call| zip(call, Binary::Mask))
        .with_gradient(|backward, input| if input == 0 { backward.grad() } else { backward.nothing() });
    gradient.binary(&GUARD, backward.grad())
}

impl Term {
    pub fn pow(self, exponent: Term) -> Term {
        self.binary(&POW, exponent)
    }

    pub fn square(self) -> Term {
        self.unary(&SQUARE)
    }

    pub fn sqrt(self) -> Term {
        self.unary(&SQRT)
    }

    pub fn reciprocal(self) -> Term {
        self.unary(&RECIPROCAL)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "pow",
            &[
                ("[2, 3], [3, 0]", "int32 [8, 1]"),
                ("2, -1", "InvalidArgumentError: Integers to negative integer powers"),
            ],
        );
        check("square", &[("[-2, 3]", "int32 [4, 9]")]);
        check("sqrt", &[("2.25", "float32 1.5")]);
        check("math.rsqrt", &[("4.0", "float32 0.5")]);
        check("math.reciprocal", &[("-4.0", "float32 -0.25")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("pow", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("pow", "[1.5, 2.0], [2.0, -0.5]");
        check_gradient("square", "[0.5, 2.0]");
        check_gradient("sqrt", "[0.5, 2.0]");
        check_gradient("math.rsqrt", "[0.5, 2.0]");
        check_gradient("math.reciprocal", "[0.5, 2.0]");
    }
}
