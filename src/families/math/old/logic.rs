//! Comparisons and boolean logic.

use super::arithmetic::{binary, named};
use super::unary::unary;
use crate::api::prelude::*;
use crate::families::math::logic::*;

pub static FUNCTIONS: &[Function] = &[
    define("equal|math.equal(x, y, name=None)", "Whether x == y, element by element.", |args| {
        binary(&EQUAL, args)
    }),
    define("not_equal|math.not_equal(x, y, name=None)", "Whether x != y, element by element.", |args| {
        binary(&NOT_EQUAL, args)
    }),
    define("less|math.less(x, y, name=None)", "Whether x < y, element by element.", |args| {
        binary(&LESS, args)
    }),
    define("less_equal|math.less_equal(x, y, name=None)", "Whether x <= y, element by element.", |args| {
        binary(&LESS_EQUAL, args)
    }),
    define("greater|math.greater(x, y, name=None)", "Whether x > y, element by element.", |args| {
        binary(&GREATER, args)
    }),
    define(
        "greater_equal|math.greater_equal(x, y, name=None)",
        "Whether x >= y, element by element.",
        |args| binary(&GREATER_EQUAL, args),
    ),
    define(
        "logical_and|math.logical_and(x, y, name=None)",
        "Whether both are true, element by element.",
        |args| binary(&LOGICAL_AND, args),
    ),
    define(
        "logical_or|math.logical_or(x, y, name=None)",
        "Whether either is true, element by element.",
        |args| binary(&LOGICAL_OR, args),
    ),
    define(
        "math.logical_xor|compat.v1.logical_xor(x, y, name='LogicalXor')",
        "Whether just one is true, element by element.",
        |args| named(args, logical_xor),
    ),
    define("logical_not|math.logical_not(x, name=None)", "Whether each element is false.", |args| {
        unary(&LOGICAL_NOT, args)
    }),
    define(
        "math.is_nan|compat.v1.is_nan|compat.v1.debugging.is_nan(x, name=None)",
        "Whether each element is NaN.",
        |args| unary(&IS_NAN, args),
    ),
    define(
        "math.is_inf|compat.v1.is_inf|compat.v1.debugging.is_inf(x, name=None)",
        "Whether each element is infinite.",
        |args| unary(&IS_INF, args),
    ),
    define(
        "math.is_finite|compat.v1.is_finite|compat.v1.debugging.is_finite(x, name=None)",
        "Whether each element is neither infinite nor NaN.",
        |args| unary(&IS_FINITE, args),
    ),
];

pub fn logical_xor(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let either = call_op(&LOGICAL_OR, &[x, y], (), "")?;
    let not_both = apply(&LOGICAL_NOT, &[&call_op(&LOGICAL_AND, &[x, y], (), "")?], (), "")?;
    apply(&LOGICAL_AND, &[&either, &not_both], (), name)
}
