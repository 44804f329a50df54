//! Facts about dtypes.

use crate::api::prelude::*;
use crate::tensor::Scalar;

pub static FUNCTIONS: Functions = functions![Dtypes: as_dtype, dtypes, min, max, limits, real_dtype];

/// The dtype that a name stands for.
///
/// ```python
/// tf.as_dtype("int64")  # "int64"
/// ```
#[function("as_dtype", "dtypes.as_dtype")]
fn as_dtype(type_value: DType) -> DType {
    type_value
}

#[function("core.dtypes", internal, python)]
fn dtypes() -> Value {
    Value::list(DType::ALL.map(facts))
}

#[function("DType.min", internal, python)]
fn min(this: DType) -> Result<Value> {
    Ok(range(this, "minimum")?.0.into())
}

#[function("DType.max", internal, python)]
fn max(this: DType) -> Result<Value> {
    Ok(range(this, "maximum")?.1.into())
}

#[function("DType.limits", internal, python)]
fn limits(this: DType) -> Result<Value> {
    let brightest = match this {
        DType::Bool => Value::Bool(true),
        DType::Float32 | DType::Float64 => Value::Int(1),
        _ if this.is_integer() => max(this)?,
        _ => bail!(Value, "<dtype: '{this}'> does not have defined limits."),
    };
    Ok(Value::Tuple(vec![Value::Int(0), brightest]))
}

#[function("DType.real_dtype", internal, python)]
fn real_dtype(this: DType) -> DType {
    this.real()
}

fn range(dtype: DType, end: &str) -> Result<(Scalar, Scalar)> {
    let kind = if dtype.is_quantized() { "quantized type" } else { "type" };
    let refusal =
        || error!(Type, "Cannot find {end} value of <dtype: '{dtype}'> with {kind} <dtype: '{dtype}'>.");
    dtype.limits().filter(|_| !dtype.is_quantized()).ok_or_else(refusal)
}

fn facts(dtype: DType) -> Value {
    Value::dict(vec![
        ("name", dtype.name().into()),
        ("as_datatype_enum", (dtype as i64).into()),
        ("size", if matches!(dtype, DType::String | DType::Resource) { 0 } else { dtype.width() }.into()),
        ("is_floating", dtype.is_floating().into()),
        ("is_integer", dtype.is_integer().into()),
        ("is_unsigned", dtype.is_unsigned().into()),
        ("is_complex", dtype.is_complex().into()),
        ("is_quantized", dtype.is_quantized().into()),
        ("is_bool", (dtype == DType::Bool).into()),
        ("is_numeric", dtype.is_numeric().into()),
        ("is_numpy_compatible", (dtype != DType::Resource).into()),
    ])
}

impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Value {
        match scalar {
            Scalar::Bool(flag) => Value::Bool(flag),
            Scalar::Int(int) => Value::Int(int),
            Scalar::UInt(int) => int.try_into().map_or(Value::UInt(int), Value::Int),
            Scalar::Float(float) => Value::Float(float),
            Scalar::Complex(real, imaginary) => Value::Complex(real, imaginary),
            Scalar::Bytes(bytes) => Value::Bytes(bytes),
        }
    }
}
