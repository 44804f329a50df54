//! Values as Python prints them.

use super::{Class, Origin, Value};
use crate::format;
use crate::tensor::shape::joined;

impl Value {
    /// Python's `repr`.
    pub fn repr(&self) -> String {
        match self {
            Value::None => "None".into(),
            Value::Bool(value) => if *value { "True" } else { "False" }.into(),
            Value::Int(value) | Value::BigInt(value) => value.to_string(),
            Value::UInt(value) => value.to_string(),
            Value::Number(_) if let Some(whole) = self.as_int() => whole.to_string(),
            Value::HugeInt(value) | Value::Float(value) | Value::Number(value) => format::float_repr(*value),
            Value::Complex(real, imaginary) => format::complex_repr(*real, *imaginary),
            Value::Text(text) => format::text_repr(text),
            Value::Bytes(bytes) => format::bytes_repr(bytes),
            Value::List(items) => format!("[{}]", listed(items)),
            Value::Tuple(items) => format!("({}{})", listed(items), if items.len() == 1 { "," } else { "" }),
            Value::Dict(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{}: {}", key.repr(), value.repr()));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
            Value::Record(class, fields) => format!("{class}({})", fields.repr()),
            Value::Array(array, Origin::NumPyScalar) => format!("np.{}({})", array.dtype(), self.str()),
            Value::Array(array, _) => format::numpy_repr(array),
            Value::DType(dtype) => format!("tf.{dtype}"),
            Value::Shape(shape) => match shape.dims() {
                Some(dims) => format!("TensorShape([{}])", joined(dims, ", ", "None")),
                None => "TensorShape(None)".into(),
            },
            Value::Slice(parts) => format!("slice({})", listed(&parts[..])),
            Value::Ellipsis => "Ellipsis".into(),
            Value::Foreign(_, printed) => printed.to_string(),
            Value::Callable(callable) => callable.printed.to_string(),
            #[cfg(target_arch = "wasm32")]
            Value::Host(_) => "<object>".into(),
            Value::Tensor(tensor) => format::tensor_repr(tensor),
            Value::Variable(variable) => variable.repr(),
            Value::Object(object) => object.repr(),
        }
    }

    /// Python's `str`.
    pub fn str(&self) -> String {
        match self {
            Value::Text(text) => text.to_string(),
            Value::Array(array, _) => format::numpy_str(array),
            Value::DType(dtype) => format!("<dtype: '{dtype}'>"),
            Value::Shape(shape) => shape.python(),
            Value::Tensor(tensor) => format::tensor_str(tensor),
            Value::Object(object) => object.str(),
            _ => self.repr(),
        }
    }

    /// The name of the value's Python class.
    pub fn type_name(&self) -> &str {
        match self {
            Value::None => "NoneType",
            Value::Bool(_) => "bool",
            Value::Int(_) | Value::UInt(_) | Value::HugeInt(_) | Value::BigInt(_) => "int",
            Value::Float(_) => "float",
            Value::Number(_) => "number",
            Value::Complex(..) => "complex",
            Value::Text(_) => "str",
            Value::Bytes(_) => "bytes",
            Value::List(_) => "list",
            Value::Tuple(_) => "tuple",
            Value::Dict(_) => "dict",
            Value::Record(class, _) => class,
            Value::Array(array, Origin::NumPyScalar) => array.dtype().name(),
            Value::Array(..) => "ndarray",
            Value::DType(_) => "DType",
            Value::Shape(_) => "TensorShape",
            Value::Slice(_) => "slice",
            Value::Ellipsis => "ellipsis",
            Value::Foreign(name, _) => name,
            Value::Callable(callable) => &callable.type_name,
            #[cfg(target_arch = "wasm32")]
            Value::Host(_) => "object",
            Value::Tensor(_) | Value::Variable(_) | Value::Object(_) => {
                self.class().map_or("", Class::type_name)
            }
        }
    }

    /// The class of something that the faces hold by handle.
    pub fn class(&self) -> Option<Class> {
        match self {
            Value::Tensor(tensor) if tensor.array().is_some() => Some(Class::EagerTensor),
            Value::Tensor(_) => Some(Class::SymbolicTensor),
            Value::Variable(_) => Some(Class::Variable),
            Value::Object(object) => Some(object.class()),
            _ => None,
        }
    }
}

/// These forms end up in error messages, where a million items would help nobody.
const MOST_LISTED: usize = 100;

fn listed(items: &[Value]) -> String {
    let shown: Vec<String> = items.iter().take(MOST_LISTED).map(Value::repr).collect();
    shown.join(", ") + if items.len() > MOST_LISTED { ", ..." } else { "" }
}
