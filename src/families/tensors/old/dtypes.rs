//! Facts about dtypes.

use crate::api::prelude::*;
use crate::tensor::Scalar;

pub static FUNCTIONS: &[Function] = &[
    define(
        "as_dtype|dtypes.as_dtype(type_value: dtype) -> dtype",
        "The dtype that a name stands for.",
        |args| Ok(args[0].dtype()?.into()),
    ),
    define("python internal core.dtypes() -> any", "", |_| Ok(Value::list(DType::ALL.map(facts)))),
    define("python internal DType.min(self: dtype) -> any", "", |args| Ok(range(args, "minimum")?.0.into())),
    define("python internal DType.max(self: dtype) -> any", "", |args| Ok(range(args, "maximum")?.1.into())),
    define("python internal DType.limits(self: dtype) -> any", "", |args| {
        let brightest = match args[0].dtype()? {
            DType::Bool => Value::Bool(true),
            DType::Float32 | DType::Float64 => Value::Int(1),
            dtype if dtype.is_integer() => range(args, "maximum")?.1.into(),
            dtype => bail!(Value, "<dtype: '{dtype}'> does not have defined limits."),
        };
        Ok(Value::Tuple(vec![Value::Int(0), brightest]))
    }),
    define("python internal DType.real_dtype(self: dtype) -> dtype", "", |args| {
        Ok(args[0].dtype()?.real().into())
    }),
];

fn range(args: &Args, end: &str) -> Result<(Scalar, Scalar)> {
    let dtype = args[0].dtype()?;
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
