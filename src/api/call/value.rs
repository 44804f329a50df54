//! An argument or a result, as dynamic as Python's and JavaScript's own.

use std::rc::Rc;

use super::{Callable, Object};
use crate::runtime::{Graph, Variable};
use crate::tensor::{Array, Bytes, DType, PartialShape, Tensor};

/// Where an array came from, which decides how it converts.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    NumPy,
    NumPyScalar,
    /// A JavaScript typed array. It keeps its dtype unless a `dtype` argument says otherwise.
    Typed,
    /// Many JavaScript numbers, packed as float64.
    Numbers,
}

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    /// An integer that only uint64 holds.
    UInt(u64),
    /// An integer that no dtype holds, rounded.
    HugeInt(f64),
    /// JavaScript's BigInt, which is int64 however small.
    BigInt(i64),
    Float(f64),
    /// JavaScript's number, which is neither int nor float until its use is known.
    Number(f64),
    Complex(f64, f64),
    Text(Rc<str>),
    Bytes(Bytes),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// A named tuple or an enum member: its class, and its fields as a dict.
    Record(&'static str, Box<Value>),
    Array(Array, Origin),
    DType(DType),
    Shape(PartialShape),
    /// Start, stop and step.
    Slice(Box<[Value; 3]>),
    Ellipsis,
    /// Something that no rule accepts: its type's name and its printed form.
    Foreign(Rc<str>, Rc<str>),
    Callable(Rc<Callable>),
    /// A value of JavaScript's, which the core only hands on.
    #[cfg(target_arch = "wasm32")]
    Host(wasm_bindgen::JsValue),
    Tensor(Tensor),
    Variable(Rc<Variable>),
    Object(Rc<dyn Object>),
}

impl Value {
    pub fn dict(entries: Vec<(&str, Value)>) -> Value {
        Value::Dict(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// A named tuple, from a list of its values.
    pub fn record(class: &'static str, fields: &[&str], values: Value) -> Value {
        let entries = fields.iter().copied().zip(values.items().unwrap_or_default().iter().cloned());
        Value::Record(class, Box::new(Value::dict(entries.collect())))
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(T::into).collect())
    }

    pub fn of_object(object: impl Object) -> Value {
        Value::Object(Rc::new(object))
    }

    /// A shape as a list with None for each unknown dimension, or None.
    pub fn dimensions(shape: &PartialShape) -> Value {
        shape
            .dims()
            .map_or(Value::None, |dims| Value::list(dims.iter().map(|&dim| (dim >= 0).then_some(dim))))
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Value::None)
    }

    /// This value, unless it is None.
    pub fn given(&self) -> Option<&Value> {
        (!self.is_none()).then_some(self)
    }

    /// The items of a list or a tuple.
    pub fn items(&self) -> Option<&[Value]> {
        match self {
            Value::List(items) | Value::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The dtype of a tensor or a variable. None for all else.
    pub fn tensor_dtype(&self) -> Option<DType> {
        match self {
            Value::Tensor(tensor) => Some(tensor.dtype()),
            Value::Variable(variable) => Some(variable.spec().dtype),
            _ => None,
        }
    }

    /// Whether this is a tensor or a variable.
    pub fn is_tensor(&self) -> bool {
        self.tensor_dtype().is_some()
    }

    /// The graph that this belongs to.
    pub fn graph(&self) -> Option<Rc<Graph>> {
        match self {
            Value::Tensor(tensor) => Graph::of(tensor),
            Value::Variable(variable) => variable.graph(),
            Value::Object(object) => object.graph(),
            _ => None,
        }
    }

    /// Replaces each leaf of a nest of lists, tuples and dicts, in order.
    pub fn map_leaves(
        &self,
        leaf: &mut dyn FnMut(&Value) -> crate::tensor::Result<Value>,
    ) -> crate::tensor::Result<Value> {
        let mut mapped = Vec::new();
        for item in self.items().unwrap_or_default() {
            mapped.push(item.map_leaves(leaf)?);
        }
        Ok(match self {
            Value::List(_) => Value::List(mapped),
            Value::Tuple(_) => Value::Tuple(mapped),
            Value::Dict(entries) => {
                let mut entries = entries.clone();
                for (_, value) in &mut entries {
                    *value = value.map_leaves(leaf)?;
                }
                Value::Dict(entries)
            }
            _ => leaf(self)?,
        })
    }

    /// The leaves of a nest of lists, tuples and dicts, in order.
    pub fn leaves(&self) -> Vec<Value> {
        let mut leaves = Vec::new();
        let _ = self.map_leaves(&mut |leaf| {
            leaves.push(leaf.clone());
            Ok(Value::None)
        });
        leaves
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value::$variant(value.into())
            }
        }
    )*};
}

value_from!(
    bool => Bool, i64 => Int, f64 => Float, Rc<str> => Text, DType => DType,
    PartialShape => Shape, Tensor => Tensor, Rc<Variable> => Variable
);

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        text.as_str().into()
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Value {
        Value::Int(value as i64)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, T::into)
    }
}

impl Value {
    /// Whether this is a JavaScript number or a nest of them, whose dtype its use decides.
    pub fn has_plain_numbers(&self) -> bool {
        match self {
            Value::Number(_) | Value::Array(_, Origin::Numbers) => true,
            _ => self.items().and_then(<[Value]>::first).is_some_and(Value::has_plain_numbers),
        }
    }
}
