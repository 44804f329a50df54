//! An op's attributes: the arguments that are fixed when it is applied.

use std::any::Any;
use std::rc::Rc;

use crate::tensor::{Array, DType, PartialShape};

#[derive(Clone)]
#[repr(u8)]
pub enum Attr {
    Bool(bool),
    Int(i64),
    Float(f64),
    DType(DType),
    Ints(Vec<i64>),
    Shape(PartialShape),
    Text(Rc<str>),
    Array(Array),
    /// Something that only its op understands, such as a loop's body.
    Other(Rc<dyn Any>),
}

impl Attr {
    #[inline(never)]
    pub fn text(text: &str) -> Attr {
        Attr::Text(text.into())
    }
}

pub type NamedAttr = (&'static str, Attr);

/// Attributes by name. One that was not given reads as false, zero, float32 or empty.
#[derive(Clone, Copy)]
pub struct Attrs<'a>(pub &'a [NamedAttr]);

impl<'a> Attrs<'a> {
    pub fn get(self, name: &str) -> Option<&'a Attr> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, attr)| attr)
    }

    pub fn bool(self, name: &str) -> bool {
        matches!(self.get(name), Some(Attr::Bool(true)))
    }

    pub fn int(self, name: &str) -> i64 {
        if let Some(Attr::Int(value)) = self.get(name) { *value } else { 0 }
    }

    pub fn float(self, name: &str) -> f64 {
        if let Some(Attr::Float(value)) = self.get(name) { *value } else { 0.0 }
    }

    pub fn dtype(self, name: &str) -> DType {
        if let Some(Attr::DType(dtype)) = self.get(name) { *dtype } else { DType::Float32 }
    }

    pub fn ints(self, name: &str) -> &'a [i64] {
        if let Some(Attr::Ints(values)) = self.get(name) { values } else { &[] }
    }

    pub fn shape(self, name: &str) -> PartialShape {
        if let Some(Attr::Shape(shape)) = self.get(name) { shape.clone() } else { PartialShape::UNKNOWN_RANK }
    }

    pub fn text(self, name: &str) -> &'a str {
        if let Some(Attr::Text(text)) = self.get(name) { text } else { "" }
    }

    pub fn array(self, name: &str) -> Option<&'a Array> {
        if let Some(Attr::Array(array)) = self.get(name) { Some(array) } else { None }
    }

    pub fn other<T: Any>(self, name: &str) -> Option<&'a T> {
        if let Some(Attr::Other(value)) = self.get(name) { value.downcast_ref() } else { None }
    }
}
