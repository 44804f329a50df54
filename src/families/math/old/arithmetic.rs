//! Element-wise arithmetic on two or more tensors.

use crate::api::prelude::*;
use crate::families::math::arithmetic::*;
use crate::families::strings::ADD_STRINGS;
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: &[Function] = &[
    define("add|math.add(x, y, name=None)", "Adds element by element, with broadcasting.", |args| {
        named(args, add)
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
    define("truediv|math.truediv(x, y, name=None)", "Divides as Python's `/` does.", |args| {
        named(args, true_divide)
    }),
    define(
        "python compat.v1.div(x, y, name=None)",
        "Divides as Python 2 does: integers give the floor.",
        |args| {
            named(args, |x, y, name| {
                let scope = name_scope(name, "div")?;
                let x = x.tensor("x")?;
                let y = y.tensor_as(x.dtype(), "y")?;
                let has_fractions = x.dtype().is_floating() || x.dtype().is_complex();
                apply(if has_fractions { &REAL_DIV } else { &FLOOR_DIV }, &[&x, &y], (), &scope.name)
            })
        },
    ),
    define(
        "math.divide_no_nan|compat.v1.div_no_nan(x, y, name=None)",
        "Divides, and gives 0 where the divisor is 0.",
        |args| named(args, divide_no_nan),
    ),
    define(
        "math.floordiv|compat.v1.floordiv(x, y, name=None)",
        "Divides and rounds down, as Python's `//` does.",
        |args| {
            named(args, |x, y, name| {
                call_op(&FLOOR_DIV, &[x, y], (), if name.is_empty() { "floordiv" } else { name })
            })
        },
    ),
    define(
        "math.floormod|math.mod|compat.v1.floormod|compat.v1.mod(x, y, name=None)",
        "The remainder with the divisor's sign, as from Python's `%`.",
        |args| binary(&FLOOR_MOD, args),
    ),
    define("pow|math.pow(x, y, name=None)", "Raises x to the power y, element by element.", |args| {
        binary(&POW, args)
    }),
    define("maximum|math.maximum(x, y, name=None)", "The greater of each pair of elements.", |args| {
        binary(&MAXIMUM, args)
    }),
    define("minimum|math.minimum(x, y, name=None)", "The lesser of each pair of elements.", |args| {
        binary(&MINIMUM, args)
    }),
    define(
        "math.squared_difference|compat.v1.squared_difference(x, y, name=None)",
        "The square of x - y, element by element.",
        |args| binary(&SQUARED_DIFFERENCE, args),
    ),
    define("atan2|math.atan2(y, x, name=None)", "The angle of each point (x, y), in radians.", |args| {
        binary(&ATAN2, args)
    }),
    define("add_n|math.add_n(inputs: tensors, name=None)", "Adds a list of tensors of one shape.", add_n),
];

/// A function of `x`, `y` and `name` that is just one op.
pub fn binary(op: &'static Op, args: &Args) -> Result<Value> {
    let [x, y, name] = args.take();
    Ok(call_op(op, &[x, y], (), name.name()?)?.into())
}

/// A function of `x`, `y` and `name` that an operator shares.
pub fn named(args: &Args, function: fn(&Value, &Value, &str) -> Result<Tensor>) -> Result<Value> {
    let [x, y, name] = args.take();
    Ok(function(x, y, name.name()?)?.into())
}

/// Converts `x`, and then `y` to its dtype if it can take that.
fn operands(x: &Value, y: &Value) -> Result<[Tensor; 2]> {
    let x = x.tensor_beside(y, "x")?;
    let y = y.tensor_like(x.dtype(), "y")?;
    Ok([x, y])
}

/// `x`, which must take the dtype of `y` if only that is a tensor.
pub fn following(x: &Value, y: &Value, name: &str) -> Result<Value> {
    match y.tensor_dtype() {
        Some(dtype) if !x.is_tensor() => Ok(x.tensor_as(dtype, name)?.into()),
        _ => Ok(x.clone()),
    }
}

pub fn add(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Add")?;
    let [x, y] = operands(x, y)?;
    apply(if x.dtype() == DType::String { &ADD_STRINGS } else { &ADD }, &[&x, &y], (), &scope.name)
}

fn divide(args: &Args) -> Result<Value> {
    let [x, y, name] = args.take();
    let x = match (name, y.is_tensor()) {
        (Value::None, true) => following(x, y, "")?,
        (Value::None, false) => x.tensor("")?.into(),
        _ => x.clone(),
    };
    Ok(true_divide(&x, y, name.name()?)?.into())
}

pub fn true_divide(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "truediv")?;
    quotient(&REAL_DIV, "__truediv__", x, y, &scope.name)
}

fn divide_no_nan(x: &Value, y: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "div_no_nan")?;
    quotient(&DIV_NO_NAN, "tf.math.divide_no_nan", &following(x, y, "x")?, y, &scope.name)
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

fn add_n(args: &Args) -> Result<Value> {
    let [inputs, name] = args.take();
    let tensors = match (inputs.items(), inputs.as_array()) {
        (Some(items), _) => {
            let leader =
                items.iter().find(|item| item.inner_tensor_dtype().is_some()).unwrap_or(&Value::None);
            items.iter().map(|item| item.tensor_beside(leader, "")).collect::<Result<Vec<_>>>()?
        }
        (_, Some(array)) if array.rank() > 0 => inputs.rows()?,
        _ => Vec::new(),
    };
    let op = match &tensors[..] {
        [] => bail!(
            Value,
            "Inputs must be an iterable of at least one Tensor/IndexedSlices with the same dtype and shape."
        ),
        [only] if name.is_none() => return Ok(only.clone().into()),
        [_] => &IDENTITY,
        _ => &ADD_N,
    };
    Ok(apply(op, &tensors.iter().collect::<Vec<_>>(), (), name.name()?)?.into())
}
