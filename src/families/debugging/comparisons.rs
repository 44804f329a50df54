//! Assertions that compare tensors element by element.

use super::assertion::{Message, assertion, prefix};
use super::check::{Check, all, named};
use crate::api::prelude::*;
use crate::families::graphs::dependencies::group;
use crate::families::math::comparisons::{EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL, NOT_EQUAL};

pub static FUNCTIONS: Functions = functions![
    Debugging: assert_equal, assert_none_equal, assert_less, assert_less_equal, assert_greater, assert_greater_equal,
    assert_positive, assert_negative, assert_non_negative, assert_non_positive, assert_near
];

/// Fails unless x == y for every element.
///
/// ```python
/// tf.debugging.assert_equal([2, 2], 2)  # None
/// ```
#[function("debugging.assert_equal", "assert_equal", returns = Type::Object("Operation"))]
fn assert_equal(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("1.0")] y: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    // TensorFlow opens a scope of this name for the next test alone, and so the check's own has a suffix.
    drop(name_scope(&name, "assert_equal")?);
    // As in TensorFlow, a tensor equals itself even where it holds NaN.
    if matches!((x.0, y.0), (Value::Tensor(x), Value::Tensor(y)) if x.id() == y.id()) {
        return group(&Value::List(Vec::new()), name.or("assert_equal"));
    }
    Check { op: &EQUAL, symbol: "==", message: &message, summarize, name: name.or("assert_equal") }
        .between(&x, &y)
}

/// Fails unless x != y for every element.
///
/// ```python
/// tf.debugging.assert_none_equal([1, 2], 3)  # None
/// ```
#[function("debugging.assert_none_equal", returns = Type::Object("Operation"))]
fn assert_none_equal(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("100.0")] y: TensorLike,
    summarize: Option<i64>,
    #[default(None)] message: Message,
    name: Name,
) -> Result<Value> {
    Check { op: &NOT_EQUAL, symbol: "!=", message: &message, summarize, name: name.or("assert_none_equal") }
        .between(&x, &y)
}

/// Fails unless x < y for every element.
///
/// ```python
/// tf.debugging.assert_less([1, 2], 3)  # None
/// ```
#[function("debugging.assert_less", "assert_less", returns = Type::Object("Operation"))]
fn assert_less(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("100.0")] y: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check { op: &LESS, symbol: "<", message: &message, summarize, name: name.or("assert_less") }
        .between(&x, &y)
}

/// Fails unless x <= y for every element.
///
/// ```python
/// tf.debugging.assert_less_equal([1, 2], 2)  # None
/// ```
#[function("debugging.assert_less_equal", returns = Type::Object("Operation"))]
fn assert_less_equal(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("100.0")] y: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check { op: &LESS_EQUAL, symbol: "<=", message: &message, summarize, name: name.or("assert_less_equal") }
        .between(&x, &y)
}

/// Fails unless x > y for every element.
///
/// ```python
/// tf.debugging.assert_greater([1, 2], 0)  # None
/// ```
#[function("debugging.assert_greater", "assert_greater", returns = Type::Object("Operation"))]
fn assert_greater(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("-100.0")] y: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check { op: &GREATER, symbol: ">", message: &message, summarize, name: name.or("assert_greater") }
        .between(&x, &y)
}

/// Fails unless x >= y for every element.
///
/// ```python
/// tf.debugging.assert_greater_equal([1, 2], 1)  # None
/// ```
#[function("debugging.assert_greater_equal", returns = Type::Object("Operation"))]
fn assert_greater_equal(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("-100.0")] y: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check {
        op: &GREATER_EQUAL,
        symbol: ">=",
        message: &message,
        summarize,
        name: name.or("assert_greater_equal"),
    }
    .between(&x, &y)
}

/// Fails unless x > 0 for every element.
///
/// ```python
/// tf.debugging.assert_positive([1, 2])  # None
/// ```
#[function("debugging.assert_positive", returns = Type::Object("Operation"))]
fn assert_positive(
    #[start("[1.0]")] x: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check { op: &GREATER, symbol: ">", message: &message, summarize, name: name.or("assert_positive") }
        .against_zero(&x)
}

/// Fails unless x < 0 for every element.
///
/// ```python
/// tf.debugging.assert_negative([-1, -2])  # None
/// ```
#[function("debugging.assert_negative", returns = Type::Object("Operation"))]
fn assert_negative(
    #[start("[-1.0]")] x: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check { op: &LESS, symbol: "<", message: &message, summarize, name: name.or("assert_negative") }
        .against_zero(&x)
}

/// Fails unless x >= 0 for every element.
///
/// ```python
/// tf.debugging.assert_non_negative([0, 1])  # None
/// ```
#[function("debugging.assert_non_negative", returns = Type::Object("Operation"))]
fn assert_non_negative(
    #[start("[1.0]")] x: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check {
        op: &GREATER_EQUAL,
        symbol: ">=",
        message: &message,
        summarize,
        name: name.or("assert_non_negative"),
    }
    .against_zero(&x)
}

/// Fails unless x <= 0 for every element.
///
/// ```python
/// tf.debugging.assert_non_positive([0, -1])  # None
/// ```
#[function("debugging.assert_non_positive", returns = Type::Object("Operation"))]
fn assert_non_positive(
    #[start("[-1.0]")] x: TensorLike,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    Check {
        op: &LESS_EQUAL,
        symbol: "<=",
        message: &message,
        summarize,
        name: name.or("assert_non_positive"),
    }
    .against_zero(&x)
}

/// Fails unless |x - y| < atol + rtol * |y| for every element. Both default to ten times the dtype's epsilon.
///
/// ```python
/// tf.debugging.assert_near([1.0, 2.0], [1.0, 2.01], atol=0.1)  # None
/// ```
#[function("debugging.assert_near", returns = Type::Object("Operation"))]
fn assert_near(
    #[start("[1.0, 1.0]")] x: TensorLike,
    #[start("1.0")] y: TensorLike,
    rtol: Option<TensorLike>,
    atol: Option<TensorLike>,
    #[default(None)] message: Message,
    summarize: Option<i64>,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "assert_near")?;
    let x = x.tensor_beside(&y, "x")?;
    let (y, real) = (y.tensor_as(x.dtype(), "y")?, x.dtype().real());
    let epsilon = match real {
        DType::Float16 => 2.0_f64.powi(-10),
        DType::Float32 => f32::EPSILON.into(),
        DType::Float64 => f64::EPSILON,
        _ => bail!(Value, "data type <class 'numpy.{real}'> not inexact"),
    };
    let tolerance = |given: Option<TensorLike>, name| {
        given.map_or(&(10.0 * epsilon).into(), |it| it.0).tensor_as(real, name)
    };
    let (rtol, atol) = (tolerance(rtol, "rtol")?, tolerance(atol, "atol")?);
    let is_near = (term(&x) - term(&y)).abs().less(term(&atol) + term(&rtol) * term(&y).abs());
    let [rtol, atol] = [rtol, atol].map(|tolerance| Value::from(tolerance).str());
    let heading = format!("x and y not equal to tolerance rtol = {rtol}, atol = {atol}");
    let data = [vec![prefix(&message).into(), heading.into()], named("x", &x), named("y", &y)].concat();
    assertion(&all(is_near)?.into(), &data, summarize, "")
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn a_failure_says_where() {
        check(
            "debugging.assert_less",
            &[
                ("[1, 2], 3", "None"),
                ("[1, 5], [2, 3]", "InvalidArgumentError: first 1 different values:\n[[1]]"),
            ],
        );
    }
}
