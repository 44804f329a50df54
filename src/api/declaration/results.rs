//! Turning a function's result into a value.

use std::rc::Rc;

use serde::Serialize;

use super::{Type, Typed};
use crate::api::call::{Object, OfClass, Value};
use crate::runtime::Variable;
use crate::tensor::{DType, PartialShape, Result, Tensor};

/// A Rust type that a declared function can return.
pub trait Returned: Typed {
    fn into_value(self) -> Result<Value>;
}

macro_rules! returned {
    ($($rust:ty),*) => {$(
        impl Returned for $rust {
            fn into_value(self) -> Result<Value> {
                Ok(self.into())
            }
        }
    )*};
}

returned!(Value, bool, i64, usize, f64, &str, String, DType, PartialShape, Tensor, Rc<Variable>);

impl Returned for () {
    fn into_value(self) -> Result<Value> {
        Ok(Value::None)
    }
}

impl<T: Object + OfClass> Returned for Rc<T> {
    fn into_value(self) -> Result<Value> {
        Ok(Value::Object(self))
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn into_value(self) -> Result<Value> {
        self.into_iter().map(T::into_value).collect::<Result<_>>().map(Value::List)
    }
}

impl<T: Returned> Returned for Option<T> {
    fn into_value(self) -> Result<Value> {
        self.map_or(Ok(Value::None), T::into_value)
    }
}

impl<T: Returned> Returned for Result<T> {
    fn into_value(self) -> Result<Value> {
        self?.into_value()
    }
}

/// A result that crosses in the form that serde derives for it.
pub struct Structure<T>(pub T);

impl<T> Typed for Structure<T> {
    fn declared() -> Type {
        Type::Any
    }
}

impl<T: Serialize> Returned for Structure<T> {
    fn into_value(self) -> Result<Value> {
        Value::structure(&self.0)
    }
}

/// Declares a result that is one of TensorFlow's named tuples, under TensorFlow's name for it:
/// `named_tuple!(Unique { y: Tensor, idx: Tensor })`.
macro_rules! named_tuple {
    ($name:ident { $($field:ident: $rust:ty),* $(,)? }) => {
        struct $name {
            $($field: $rust),*
        }

        impl $crate::api::declaration::Typed for $name {
            fn declared() -> $crate::api::declaration::Type {
                use $crate::api::declaration::Type;
                Type::Record(vec![$((stringify!($field), Type::of::<$rust>())),*])
            }
        }

        impl $crate::api::declaration::Returned for $name {
            fn into_value(self) -> $crate::tensor::Result<$crate::api::call::Value> {
                use $crate::api::{call::Value, declaration::Returned};
                let fields = vec![$((stringify!($field), Returned::into_value(self.$field)?)),*];
                Ok(Value::Record(stringify!($name), Box::new(Value::dict(fields))))
            }
        }
    };
}

pub(crate) use named_tuple;
