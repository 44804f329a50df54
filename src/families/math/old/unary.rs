//! Element-wise functions of one tensor.

use crate::api::prelude::*;
use crate::families::math::arithmetic::DIV_NO_NAN;
use crate::families::math::complex::COMPLEX_ABS;
use crate::families::math::unary::*;

pub static FUNCTIONS: &[Function] = &[
    define("negative|math.negative(x, name=None)", "Negates each element.", |args| unary(&NEG, args)),
    define("abs|math.abs(x, name=None)", "The magnitude of each element.", |args| {
        Ok(abs(&args[0], args[1].name()?)?.into())
    }),
    define("sign|math.sign(x, name=None)", "The sign of each element: -1, 0 or 1.", sign),
    define("square|math.square(x, name=None)", "The square of each element.", |args| unary(&SQUARE, args)),
    define("sqrt|math.sqrt(x, name=None)", "The square root of each element.", |args| unary(&SQRT, args)),
    define("math.rsqrt|compat.v1.rsqrt(x, name=None)", "One over the square root of each element.", |args| {
        unary(&RSQRT, args)
    }),
    define("math.reciprocal|compat.v1.reciprocal(x, name=None)", "One over each element.", |args| {
        unary(&RECIPROCAL, args)
    }),
    define("exp|math.exp(x, name=None)", "e to the power of each element.", |args| unary(&EXP, args)),
    define("math.expm1|compat.v1.expm1(x, name=None)", "exp(x) - 1, accurate near 0.", |args| {
        unary(&EXPM1, args)
    }),
    define("math.log|compat.v1.log(x, name=None)", "The natural logarithm of each element.", |args| {
        unary(&LOG, args)
    }),
    define("math.log1p|compat.v1.log1p(x, name=None)", "log(1 + x), accurate near 0.", |args| {
        unary(&LOG1P, args)
    }),
    define("sin|math.sin(x, name=None)", "The sine of each element.", |args| unary(&SIN, args)),
    define("cos|math.cos(x, name=None)", "The cosine of each element.", |args| unary(&COS, args)),
    define("tan|math.tan(x, name=None)", "The tangent of each element.", |args| unary(&TAN, args)),
    define("asin|math.asin(x, name=None)", "The inverse sine of each element.", |args| unary(&ASIN, args)),
    define("acos|math.acos(x, name=None)", "The inverse cosine of each element.", |args| unary(&ACOS, args)),
    define("atan|math.atan(x, name=None)", "The inverse tangent of each element.", |args| unary(&ATAN, args)),
    define("tanh|math.tanh|nn.tanh(x, name=None)", "The hyperbolic tangent of each element.", |args| {
        unary(&TANH, args)
    }),
    define(
        "sigmoid|math.sigmoid|nn.sigmoid(x, name=None)",
        "1 / (1 + exp(-x)), which lies between 0 and 1.",
        |args| unary(&SIGMOID, args),
    ),
    define("nn.relu(features, name=None)", "Replaces each negative element by 0.", |args| unary(&RELU, args)),
    define("nn.softplus|math.softplus(features, name=None)", "log(1 + exp(x)), a smooth relu.", |args| {
        unary(&SOFTPLUS, args)
    }),
    define("floor|math.floor(x, name=None)", "Rounds each element down.", |args| unary(&FLOOR, args)),
    define("math.ceil|compat.v1.ceil(x, name=None)", "Rounds each element up.", |args| unary(&CEIL, args)),
    define(
        "round|math.round(x, name=None)",
        "Rounds each element. Halves go to the even neighbour.",
        |args| {
            let x = args[0].tensor("x")?;
            Ok(if x.dtype().is_integer() { x } else { apply(&ROUND, &[&x], (), args[1].name()?)? }.into())
        },
    ),
];

/// A function of `x` and `name` that is just one op.
pub fn unary(op: &'static Op, args: &Args) -> Result<Value> {
    let [x, name] = args.take();
    Ok(call_op(op, &[x], (), name.name()?)?.into())
}

pub fn abs(x: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Abs")?;
    let x = x.tensor("x")?;
    apply(if x.dtype().is_complex() { &COMPLEX_ABS } else { &ABS }, &[&x], (), &scope.name)
}

fn sign(args: &Args) -> Result<Value> {
    let (x, name) = (term(&args[0].tensor("")?), args[1].name()?);
    let sign = if x.is_complex() {
        x.clone().apply_as(name, &DIV_NO_NAN, &[x.clone().abs().cast_like(&x)], ())
    } else {
        x.apply_as(name, &SIGN, &[], ())
    };
    Ok(sign.tensor()?.into())
}
