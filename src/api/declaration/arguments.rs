//! Reading an argument as its parameter's Rust type.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use super::{Type, Typed};
use crate::api::call::{Object, OfClass, Value};
use crate::op::Word;
use crate::runtime::Variable;
use crate::tensor::{DType, PartialShape, Result, error};

/// A Rust type that can be a parameter. Arguments are read from left to right, before the function runs.
pub trait Argument<'a>: Typed + Sized {
    /// The default of a parameter that states none.
    const DEFAULT: Fallback = Fallback::Required;

    /// Whether JavaScript's whole numbers are integers here.
    const IS_INTEGRAL: bool = false;

    /// Fails as TensorFlow's generated functions do.
    fn convert(value: &'a Value, parameter: &'static str) -> Result<Self>;

    fn read(value: &'a mut Value, parameter: &'static str) -> Result<Self> {
        if Self::IS_INTEGRAL {
            value.make_numbers_integers();
        }
        Self::convert(value, parameter)
    }
}

/// What a parameter is when its argument is left out.
#[derive(Clone, Copy)]
pub enum Fallback {
    Required,
    None,
    EmptyList,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'static str),
    DType(DType),
}

impl Fallback {
    pub fn value(self) -> Option<Value> {
        Some(match self {
            Fallback::Required => return None,
            Fallback::None => Value::None,
            Fallback::EmptyList => Value::List(Vec::new()),
            Fallback::Bool(value) => value.into(),
            Fallback::Int(value) => value.into(),
            Fallback::Float(value) => value.into(),
            Fallback::Text(value) => value.into(),
            Fallback::DType(value) => value.into(),
        })
    }
}

/// Any value, as it came.
impl<'a> Argument<'a> for &'a Value {
    fn convert(value: &'a Value, _: &'static str) -> Result<Self> {
        Ok(value)
    }
}

/// Python's truth of any value.
impl Argument<'_> for bool {
    fn convert(value: &Value, _: &'static str) -> Result<bool> {
        Ok(value.flag())
    }
}

impl Argument<'_> for i64 {
    const IS_INTEGRAL: bool = true;

    fn convert(value: &Value, parameter: &'static str) -> Result<i64> {
        value.int(parameter)
    }
}

impl Argument<'_> for f64 {
    fn convert(value: &Value, parameter: &'static str) -> Result<f64> {
        value.float(parameter)
    }
}

impl<'a> Argument<'a> for &'a str {
    fn convert(value: &'a Value, parameter: &'static str) -> Result<Self> {
        value.text(parameter)
    }
}

impl Argument<'_> for DType {
    fn convert(value: &Value, _: &'static str) -> Result<DType> {
        value.dtype()
    }
}

impl Argument<'_> for PartialShape {
    const IS_INTEGRAL: bool = true;

    fn convert(value: &Value, _: &'static str) -> Result<PartialShape> {
        value.partial_shape()
    }
}

impl Argument<'_> for Rc<Variable> {
    fn convert(value: &Value, _: &'static str) -> Result<Self> {
        value.variable()
    }
}

impl<T: Object + OfClass> Argument<'_> for Rc<T> {
    fn convert(value: &Value, _: &'static str) -> Result<Self> {
        value.object()
    }
}

impl<W: Word> Argument<'_> for W {
    fn convert(value: &Value, parameter: &'static str) -> Result<W> {
        W::parse(value.text(parameter)?).ok_or_else(|| {
            let words: Vec<&str> = W::ALL.iter().map(|&(_, word)| word).collect();
            error!(Value, "Argument `{parameter}` must be one of {words:?}. Received: {}", value.repr())
        })
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const DEFAULT: Fallback = Fallback::None;
    const IS_INTEGRAL: bool = T::IS_INTEGRAL;

    fn convert(value: &'a Value, parameter: &'static str) -> Result<Self> {
        value.given().map(|value| T::convert(value, parameter)).transpose()
    }
}

/// The name of what a function adds to a graph. It is empty where none was given.
#[derive(Clone, Copy)]
pub struct Name<'a>(pub &'a str);

impl<'a> Name<'a> {
    pub fn or(self, default: &'a str) -> &'a str {
        if self.is_empty() { default } else { self.0 }
    }
}

impl Deref for Name<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl Typed for Name<'_> {
    fn declared() -> Type {
        Type::Text
    }
}

impl<'a> Argument<'a> for Name<'a> {
    const DEFAULT: Fallback = Fallback::None;

    fn convert(value: &'a Value, _: &'static str) -> Result<Self> {
        value.name().map(Name)
    }
}

/// An argument that TensorFlow has for distribution, compilers or experiments. It must be None.
pub struct Refused;

impl Typed for Refused {
    fn declared() -> Type {
        Type::Refused
    }
}

impl Argument<'_> for Refused {
    const DEFAULT: Fallback = Fallback::None;

    fn convert(value: &Value, parameter: &'static str) -> Result<Refused> {
        value.refuse_unless_none(parameter).map(|()| Refused)
    }
}

/// A `T` that the function checks itself: TensorFlow has words of its own for a wrong one, checks it
/// later, or ignores it.
pub struct Unchecked<'a, T> {
    value: &'a Value,
    parameter: &'static str,
    declared: PhantomData<T>,
}

impl<'a, T: Argument<'a>> Unchecked<'a, T> {
    /// Checks it in the usual way.
    pub fn checked(&self) -> Result<T> {
        T::convert(self.value, self.parameter)
    }
}

impl<T> Deref for Unchecked<'_, T> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

impl<T: Typed> Typed for Unchecked<'_, T> {
    fn declared() -> Type {
        T::declared()
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Unchecked<'a, T> {
    const DEFAULT: Fallback = T::DEFAULT;
    const IS_INTEGRAL: bool = T::IS_INTEGRAL;

    fn convert(value: &'a Value, parameter: &'static str) -> Result<Self> {
        Ok(Unchecked { value, parameter, declared: PhantomData })
    }
}
