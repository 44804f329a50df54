//! Changing a tensor's dtype.

use crate::api::prelude::*;
use crate::families::tensors::bitcast::{BITCAST, BITCAST_DTYPES, Bitcast};
use crate::families::tensors::cast::{CAST, Cast};
use crate::op::Types;
use crate::runtime::check_dtype_attr;

pub static FUNCTIONS: &[Function] = &[
    define(
        "cast|dtypes.cast(x, dtype: dtype, name=None)",
        "Converts to another dtype, rounding, truncating or wrapping as needed.",
        |args| cast(&args[0], args[1].dtype()?, &args[2]),
    ),
    define("bitcast(input, type: dtype, name=None)", "Reads the same bytes as another dtype.", bitcast),
    define("compat.v1.to_float(x, name='ToFloat')", "Casts to float32.", |args| {
        cast(&args[0], DType::Float32, &args[1])
    }),
    define("compat.v1.to_double(x, name='ToDouble')", "Casts to float64.", |args| {
        cast(&args[0], DType::Float64, &args[1])
    }),
    define("compat.v1.to_int32(x, name='ToInt32')", "Casts to int32.", |args| {
        cast(&args[0], DType::Int32, &args[1])
    }),
    define("compat.v1.to_int64(x, name='ToInt64')", "Casts to int64.", |args| {
        cast(&args[0], DType::Int64, &args[1])
    }),
    define("compat.v1.to_bfloat16(x, name='ToBFloat16')", "Casts to bfloat16.", |args| {
        cast(&args[0], DType::BFloat16, &args[1])
    }),
];

/// JavaScript's numbers are doubles, and nothing of them is lost before a cast.
pub fn cast_source(x: &Value, name: &str) -> Result<Tensor> {
    x.convert(if x.has_plain_numbers() { Want::Preferably(DType::Float64) } else { Want::Any }, name)
}

fn bitcast(args: &Args) -> Result<Value> {
    static TARGETS: Types = Types::of("type", BITCAST_DTYPES);
    let [input, dtype, name] = args.take();
    let dtype = dtype.dtype()?;
    check_dtype_attr(&BITCAST, &TARGETS, dtype)?;
    Ok(call_op(&BITCAST, &[input], Bitcast { dtype }, name.name()?)?.into())
}

fn cast(x: &Value, dtype: DType, name: &Value) -> Result<Value> {
    if matches!(x, Value::Tensor(tensor) if tensor.dtype() == dtype) {
        return Ok(x.clone());
    }
    let scope = name_scope(name.name()?, "Cast")?;
    let x = cast_source(x, "x")?;
    if x.dtype() == dtype {
        return Ok(x.into());
    }
    Ok(apply(&CAST, &[&x], Cast { dtype }, &scope.name)?.into())
}
