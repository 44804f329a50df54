//! Running totals along one axis, and the position of its extreme.

use super::over::axis_operand;
use super::reductions::OLDER_NAMES;
use crate::api::attributes::renamed;
use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::families::math::scan::{ARG_MAX, ARG_MIN, CUMPROD, CUMSUM, Cumulative, Position};
use crate::op::Types;
use crate::runtime::check_dtype_attr;

pub static FUNCTIONS: &[Function] = &[
    define(
        "argmax|math.argmax(input, axis: indices = None, output_type: dtype = tf.int64, name=None)",
        "The index of the first greatest element along an axis, by default axis 0.",
        |args| position(&ARG_MAX, args),
    ),
    define(
        "argmin|math.argmin(input, axis: indices = None, output_type: dtype = tf.int64, name=None)",
        "The index of the first least element along an axis, by default axis 0.",
        |args| position(&ARG_MIN, args),
    ),
    define(
        "python compat.v1.argmax|compat.v1.math.argmax(input, axis=None, name=None, dimension=None, \
         output_type=tf.int64)",
        OLDER_NAMES,
        |args| position(&ARG_MAX, args),
    ),
    define(
        "python compat.v1.argmin|compat.v1.math.argmin(input, axis=None, name=None, dimension=None, \
         output_type=tf.int64)",
        OLDER_NAMES,
        |args| position(&ARG_MIN, args),
    ),
    define(
        "cumsum|math.cumsum(x, axis: indices = 0, exclusive: bool = False, reverse: bool = False, name=None)",
        "The running sum along an axis.",
        |args| scan(&CUMSUM, args),
    ),
    define(
        "math.cumprod|compat.v1.cumprod(x, axis: indices = 0, exclusive: bool = False, reverse: bool = False, \
         name=None)",
        "The running product along an axis.",
        |args| scan(&CUMPROD, args),
    ),
];

static MAX_POSITIONS: Types = Types::of("output_type", "int16, uint16, int32, int64");
static MIN_POSITIONS: Types = Types::index("output_type");

fn position(op: &'static Op<Position>, args: &Args) -> Result<Value> {
    let (axis, dtype, name) = match &args[1..] {
        [axis, name, dimension, dtype] => {
            (renamed(("axis", axis), ("dimension", Some(dimension)))?, dtype, name)
        }
        _ => (&args[1], &args[2], &args[3]),
    };
    let axis = axis.given().unwrap_or(&Value::Int(0));
    let (axis, allowed) = if std::ptr::eq(op, &ARG_MAX) {
        (integer_axis(axis)?, &MAX_POSITIONS)
    } else {
        (axis_operand(axis)?.clone(), &MIN_POSITIONS)
    };
    let dtype = dtype.optional_dtype()?.unwrap_or(DType::Int64);
    check_dtype_attr(op, allowed, dtype)?;
    Ok(call_op(op, &[&args[0], &axis], Position { output_type: dtype }, name.name()?)?.into())
}

/// `argmax` alone checks its axis before the op does, and widens a narrow one.
fn integer_axis(axis: &Value) -> Result<Value> {
    match (axis, axis.tensor_dtype()) {
        (Value::Int(_) | Value::Bool(_) | Value::Array(_, Origin::Typed), _)
        | (_, Some(DType::Int32 | DType::Int64)) => Ok(axis.clone()),
        (_, Some(dtype)) if dtype.is_integer() && dtype.width() <= 2 => {
            Ok(term(&axis.tensor("")?).cast(DType::Int32).tensor()?.into())
        }
        (_, Some(dtype)) => bail!(Type, "axis tensor dtypes <dtype: '{dtype}'> is not supported"),
        (Value::Array(array, _), _) => bail!(Type, "axis tensor dtypes {} is not supported", array.dtype()),
        _ => bail!(Type, "axis must be int or Tensor with integer datatype"),
    }
}

fn scan(op: &'static Op<Cumulative>, args: &Args) -> Result<Value> {
    let [x, axis, exclusive, reverse, name] = args.take();
    let attrs =
        Cumulative { exclusive: exclusive.bool_attr("exclusive")?, reverse: reverse.bool_attr("reverse")? };
    Ok(call_op(op, &[x, axis_operand(axis)?], attrs, name.name()?)?.into())
}
