//! Element-wise arithmetic.

use super::prelude::*;
use crate::ops::arithmetic::{ADD, ADD_STRINGS, MUL, REAL_DIV, SUB};

pub static FUNCTIONS: &[Function] = &[
    define("add|math.add(x, y, name=None)", "Adds element by element, with broadcasting.", |args| {
        Ok(add(&args[0], &args[1], args[2].name()?)?.into())
    }),
    define(
        "subtract|math.subtract(x, y, name=None)",
        "Subtracts element by element, with broadcasting.",
        |args| binary(&SUB, args),
    ),
    define(
        "multiply|math.multiply(x, y, name=None)",
        "Multiplies element by element, with broadcasting.",
        |args| binary(&MUL, args),
    ),
    define(
        "divide|math.divide(x, y, name=None)",
        "Divides element by element. Integers give floats.",
        divide,
    ),
];

/// A function of `x`, `y` and `name` that is just one op.
pub fn binary(op: &'static Op, args: &Args) -> Result<Value> {
    let [x, y, name] = args.take();
    Ok(call_op(op, &[x, y], &[], name.name()?)?.into())
}

/// The left operand of a function that converts it first. JavaScript's numbers follow the right one.
fn left_operand(x: &Value, y: &Value) -> Result<Tensor> {
    x.convert(y.tensor_dtype().filter(|_| x.has_plain_numbers()).map_or(Want::Any, Want::Preferably), "x")
}

pub fn add(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Add")?;
    let x = left_operand(x, y)?;
    let y = y.tensor_like(x.dtype(), "y")?;
    apply(if x.dtype() == DType::String { &ADD_STRINGS } else { &ADD }, &[&x, &y], &[], &scope.name)
}

fn divide(args: &Args) -> Result<Value> {
    let [x, y, name] = args.take();
    let x = &match y.tensor_dtype() {
        dtype if name.is_none() && !x.is_tensor() => x.convert(dtype.into(), "")?.into(),
        _ => x.clone(),
    };
    Ok(true_divide(x, y, name.name()?)?.into())
}

pub fn true_divide(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "truediv")?;
    let x = left_operand(x, y)?;
    let y = y.tensor_like(x.dtype(), "y")?;
    let dtype = match (x.dtype(), y.dtype()) {
        (expected, actual) if expected != actual => {
            return Err(error!(
                Type,
                "`x` and `y` must have the same dtype, got tf.{expected} != tf.{actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual }));
        }
        (dtype, _) if dtype.is_integer() && dtype.width() <= 2 => DType::Float32,
        (dtype, _) if dtype.is_integer() => DType::Float64,
        (dtype, _) if dtype.is_floating() || dtype.is_complex() => dtype,
        (actual, _) => {
            return Err(error!(
                Type,
                "Invalid dtype tf.{actual} in __truediv__. Expected one of {{tf.uint8, tf.int8, tf.uint16, tf.int16, \
                 tf.uint32, tf.int32, tf.uint64, tf.int64, tf.bfloat16, tf.float16, tf.float32, tf.float64, \
                 tf.complex64, tf.complex128}}."
            )
            .at(Fault::DTypeRefused { actual, allowed: MUL.inputs[0].1.usable() }));
        }
    };
    term(&x).cast(dtype).apply_as(&scope.name, &REAL_DIV, &[term(&y).cast(dtype)], &[]).tensor()
}
