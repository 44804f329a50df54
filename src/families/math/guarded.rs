//! Products and quotients that are 0 wherever one operand is, even if the other is infinite or NaN. As in
//! TensorFlow, their complex gradients are not conjugated.

use tensorpad_kernels::{Binary, Unary};

use crate::api::prelude::*;
use crate::op::elementwise::{combine, map_to, pair, zip};
use crate::op::{Backward, Call, Term, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: multiply_no_nan, xlogy, xlog1py, xdivy];

/// Multiplies, and gives 0 where y is 0, even if x is infinite or NaN.
///
/// ```python
/// tf.math.multiply_no_nan([3.0, float("inf")], [2.0, 0.0])  # [6.0, 0.0]
/// ```
#[function("math.multiply_no_nan", nature = Nature::Broadcasts)]
fn multiply_no_nan(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "multiply_no_nan")?;
    let x = x.tensor_beside(&y, "x")?;
    apply(&MUL_NO_NAN, &[&x, &y.tensor_as(x.dtype(), "y")?], (), &scope.name)
}

/// x * log(y), and 0 where x is 0.
///
/// ```python
/// tf.math.xlogy([2.0, 0.0], [10.0, 0.0])  # [4.6052, 0.0]
/// ```
#[function("math.xlogy", nature = Nature::Broadcasts)]
fn xlogy(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&XLOGY, &[&x, &y], (), &name)
}

/// x * log(1 + y), and 0 where x is 0.
///
/// ```python
/// tf.math.xlog1py([2.0, 0.0], [9.0, -1.0])  # [4.6052, 0.0]
/// ```
#[function("math.xlog1py", nature = Nature::Broadcasts)]
fn xlog1py(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "xlog1py")?;
    call_op(&XLOG1PY, &[&x, &y], (), "")
}

/// x / y, and 0 where x is 0.
///
/// ```python
/// tf.math.xdivy([3.0, 0.0], [2.0, 0.0])  # [1.5, 0.0]
/// ```
#[function("math.xdivy", nature = Nature::Broadcasts)]
fn xdivy(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "xdivy")?;
    call_op(&XDIVY, &[&x, &y], (), "")
}

static FACTORS: Types = Types::of("T", "bfloat16, half, float, double, complex64, complex128");

static HALF_FIRST: Types = Types::of("T", "half, bfloat16, float, double, complex64, complex128");

pub static MUL_NO_NAN: Op =
    Op::zipping("MulNoNan", &pair(&FACTORS), |call| guarded(call, 1, zip(call, Binary::Mul)?)).with_gradient(
        |backward, input| {
            let mut factors = [backward.input(0), backward.input(1)];
            factors[input] = backward.grad();
            let [x, y] = factors;
            backward.summed_to(input, x.binary(&MUL_NO_NAN, y))
        },
    );

pub static XLOGY: Op = Op::zipping("Xlogy", &pair(&HALF_FIRST), |call| times(call, Unary::Log))
    .with_gradient(|backward, input| gradient(backward, input, &XLOGY, |x, y| x.binary(&XDIVY, y)));

static XLOG1PY: Op = Op::zipping("Xlog1py", &pair(&HALF_FIRST), |call| times(call, Unary::Log1p))
    .with_gradient(|backward, input| gradient(backward, input, &XLOG1PY, |x, y| x.binary(&XDIVY, y + 1.0)));

static XDIVY: Op = Op::zipping("Xdivy", &pair(&HALF_FIRST), |call| guarded(call, 0, zip(call, Binary::Div)?))
    .with_gradient(|backward, input| {
        gradient(backward, input, &XDIVY, |x, y| (-x).binary(&XDIVY, y.square()))
    });

/// The result, with zeros where an input has them.
fn guarded(call: &Call, input: usize, result: Array) -> Result<Array> {
    combine(&result, call.array(input), Binary::Mask)
}

fn times(call: &Call, logarithm: Unary) -> Result<Array> {
    let logarithms = map_to(call.dtype(1), call.array(1), logarithm)?;
    guarded(call, 0, combine(call.array(0), &logarithms, Binary::Mul)?)
}

/// For an op that is linear in `x`, and has this slope in `y`.
fn gradient(backward: &Backward, input: usize, op: &'static Op, in_y: fn(Term, Term) -> Term) -> Term {
    let (x, y) = (backward.input(0), backward.input(1));
    let slope = match input {
        0 => x.clone().not_equal(x.scalar(0.0)).cast_like(&x).binary(op, y),
        _ => in_y(x, y),
    };
    backward.summed_to(input, slope * backward.grad())
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn zero_wins() {
        check("math.multiply_no_nan", &[("[1e999, 0.0], [0.0, 1e999]", "float32 [0.0, nan]")]);
        for name in ["math.xlogy", "math.xlog1py", "math.xdivy"] {
            check(name, &[("0.0, [0.0, -1.0]", "float32 [0.0, 0.0]")]);
            check_gradient(name, "[[1.5], [-2.0]], [0.5, 3.0]");
        }
        check_gradient("math.multiply_no_nan", "[[1.5], [-2.0]], [0.5, 3.0]");
    }
}
