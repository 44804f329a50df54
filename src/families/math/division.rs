//! Quotients and remainders, element by element.

use tensorpad_kernels::{Binary, Failure};

use super::two_operands::{FACTOR_DTYPES, FACTORS, following, operands};
use crate::api::prelude::*;
use crate::op::elementwise::{pair, stretched_pair, zip};
use crate::op::{Backward, Call, Gradient, Lanewise, Term, Types};
use crate::tensor::Error;

pub static FUNCTIONS: Functions =
    functions![Arithmetic: divide, truediv, div, divide_no_nan, floordiv, floormod, truncatemod];

/// Divides element by element. Integers give floats.
///
/// ```python
/// tf.divide([1, 6], 4)  # [0.25, 1.5]
/// ```
#[function("divide", "math.divide", nature = Nature::Broadcasts)]
fn divide(x: TensorLike, y: TensorLike, name: Unchecked<Name>) -> Result<Tensor> {
    let x = match (name.is_none(), y.is_tensor()) {
        (true, true) => following(&x, &y, "")?,
        (true, false) => x.tensor("")?.into(),
        _ => x.0.clone(),
    };
    true_divide(&x, &y, &name.checked()?)
}

/// Divides as Python's `/` does.
///
/// ```python
/// tf.truediv([7, -7], 2)  # [3.5, -3.5]
/// ```
#[function("truediv", "math.truediv", nature = Nature::Broadcasts)]
fn truediv(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    true_divide(&x, &y, &name)
}

/// Divides as Python 2 does: integers give the floor.
///
/// ```python
/// tf.compat.v1.div([7, -7], 2)  # [3, -4]
/// ```
#[function("compat.v1.div", python)]
fn div(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "div")?;
    let x = x.tensor("x")?;
    let y = y.tensor_as(x.dtype(), "y")?;
    let has_fractions = x.dtype().is_floating() || x.dtype().is_complex();
    apply(if has_fractions { &REAL_DIV } else { &FLOOR_DIV }, &[&x, &y], (), &scope.name)
}

/// Divides, and gives 0 where the divisor is 0.
///
/// ```python
/// tf.math.divide_no_nan([3.0, 3.0], [2.0, 0.0])  # [1.5, 0.0]
/// ```
#[function("math.divide_no_nan", "compat.v1.div_no_nan", nature = Nature::Broadcasts)]
fn divide_no_nan(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "div_no_nan")?;
    quotient(&DIV_NO_NAN, "tf.math.divide_no_nan", &following(&x, &y, "x")?, &y, &scope.name)
}

/// Divides and rounds down, as Python's `//` does.
///
/// ```python
/// tf.math.floordiv([7, -7], 2)  # [3, -4]
/// ```
#[function("math.floordiv", "compat.v1.floordiv", nature = Nature::Broadcasts)]
fn floordiv(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&FLOOR_DIV, &[&x, &y], (), name.or("floordiv"))
}

/// The remainder with the divisor's sign, as from Python's `%`.
///
/// ```python
/// tf.math.floormod([7, -7], 3)  # [1, 2]
/// ```
#[function("math.floormod", "math.mod", "compat.v1.floormod", "compat.v1.mod", nature = Nature::Broadcasts)]
fn floormod(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&FLOOR_MOD, &[&x, &y], (), &name)
}

/// The remainder of x / y that has the sign of x, as in C.
///
/// ```python
/// tf.truncatemod([7, -7], 3)  # [1, -1]
/// ```
#[function("truncatemod", nature = Nature::Broadcasts)]
fn truncatemod(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&TRUNCATE_MOD, &[&x, &y], (), &name)
}

pub fn true_divide(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "truediv")?;
    quotient(&REAL_DIV, "__truediv__", x, y, &scope.name)
}

/// Integers divide to a float that holds them.
pub fn quotient_dtype(dtype: DType) -> DType {
    match dtype.width() {
        _ if !dtype.is_integer() => dtype,
        ..=2 => DType::Float32,
        _ => DType::Float64,
    }
}

fn quotient(op: &'static Op, function: &str, x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let [x, y] = operands(x, y)?;
    let dtype = match (x.dtype(), y.dtype()) {
        (expected, actual) if expected != actual => {
            return Err(error!(
                Type,
                "`x` and `y` must have the same dtype, got tf.{expected} != tf.{actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual }));
        }
        (dtype, _) if FACTORS.allows(dtype) => quotient_dtype(dtype),
        (actual, _) => {
            return Err(error!(
                Type,
                "Invalid dtype tf.{actual} in {function}. Expected one of {{tf.uint8, tf.int8, tf.uint16, tf.int16, \
                 tf.uint32, tf.int32, tf.uint64, tf.int64, tf.bfloat16, tf.float16, tf.float32, tf.float64, \
                 tf.complex64, tf.complex128}}."
            )
            .at(Fault::DTypeRefused { actual, allowed: FACTORS.usable() }));
        }
    };
    term(&x).cast(dtype).apply_as(name, op, &[term(&y).cast(dtype)], ()).tensor()
}

static DIVISIBLE: Types =
    Types::of("T", FACTOR_DTYPES).without_kernel("uint8, int8, uint16, int16, int32, uint32, uint64, int64");

pub static REAL_DIV: Op = Op::zipping("RealDiv", &pair(&DIVISIBLE), |call| zip(call, Binary::Div))
    .lanewise(Lanewise::Zip(Binary::Div))
    .with_gradient(|backward, input| quotient_gradient(&REAL_DIV, backward, input));

static INEXACT: Types = Types::of("T", "half, float, bfloat16, double, complex64, complex128");

pub static DIV_NO_NAN: Op = Op::zipping("DivNoNan", &pair(&INEXACT), |call| zip(call, Binary::DivNoNan))
    .with_gradient(|backward, input| quotient_gradient(&DIV_NO_NAN, backward, input));

fn quotient_gradient(divide: &'static Op, backward: &Backward, input: usize) -> Term {
    let (grad, y) = (backward.grad(), backward.conj_input(1));
    let over_y = |term: Term| term.binary(divide, y.clone());
    backward.summed_to(
        input,
        if input == 0 { over_y(grad) } else { grad * over_y(over_y(-backward.conj_input(0))) },
    )
}

static FLOORABLE: Types = Types::of("T", FACTOR_DTYPES).without_kernel("complex64, complex128");

pub static FLOOR_DIV: Op =
    Op::zipping("FloorDiv", &pair(&FLOORABLE), |call| zip(call, Binary::FloorDiv)).without_gradient();

static WITH_REMAINDER: Types =
    Types::of("T", "int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, half, float, double");

pub static FLOOR_MOD: Op =
    Op::zipping("FloorMod", &pair(&WITH_REMAINDER), |call| zip(call, Binary::FloorMod)).with_gradient(
        |backward, input| {
            let quotient = || backward.input(0).floor_div(backward.input(1));
            backward
                .summed_to(input, if input == 0 { backward.grad() } else { backward.grad() * -quotient() })
        },
    );

static TRUNCATABLE: Types =
    Types::of("T", "int32, int64, bfloat16, half, float, double").without_kernel("bfloat16, half");

static TRUNCATE_MOD: Op =
    Op::zipping("TruncateMod", &pair(&TRUNCATABLE), truncated_remainders).gradient(Gradient::Unregistered);

fn truncated_remainders(call: &Call) -> Result<Array> {
    let [x, y] = stretched_pair(call)?;
    if x.dtype().is_floating() {
        let mut rests = x.floats()?;
        rests.iter_mut().zip(y.floats()?).for_each(|(rest, divisor)| *rest %= divisor);
        return Array::from_floats(x.dtype(), x.shape().to_vec(), &rests);
    }
    let (mut rests, divisors) = (x.ints()?, y.ints()?);
    if divisors.contains(&0) {
        return Err(Error::from(Failure::DivisionByZero));
    }
    rests.iter_mut().zip(divisors).for_each(|(rest, divisor)| *rest = rest.wrapping_rem(divisor));
    Array::from_ints(x.dtype(), x.shape().to_vec(), &rests)
}

impl Term {
    pub fn floor_div(self, divisor: Term) -> Term {
        self.binary(&FLOOR_DIV, divisor)
    }

    /// Zero where the divisor is.
    pub fn div_no_nan(self, divisor: Term) -> Term {
        self.binary(&DIV_NO_NAN, divisor)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("divide", &[("[1, 3], 2", "float64 [0.5, 1.5]")]);
        check("truediv", &[("True, True", "TypeError: Invalid dtype tf.bool")]);
        check("math.divide_no_nan", &[("[3.0, 3.0], [2.0, 0.0]", "float32 [1.5, 0.0]")]);
        check(
            "math.floordiv",
            &[("[7, -7], 2", "int32 [3, -4]"), ("1, 0", "InvalidArgumentError: Integer division by zero")],
        );
        check("math.floormod", &[("[7, -7], [-3, 3]", "int32 [-2, 2]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("divide", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("divide", "[[1.3], [2.2]], [0.5, 3.0]");
        check_gradient("math.divide_no_nan", "[[1.3], [2.2]], [0.5, 3.0]");
        check_gradient("math.floormod", "[[1.3], [2.2]], [0.5, 3.0]");
    }
}
