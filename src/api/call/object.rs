//! Objects that the faces hold by handle.

use std::any::Any;
use std::rc::Rc;

use super::{Class, Composite, Value};
use crate::runtime::Graph;
use crate::tensor::{Result, error};

/// The class of a Rust type's objects.
pub trait OfClass {
    const CLASS: Class;
}

/// [`OfClass`] for an object whose Rust type is not known.
pub trait HasClass {
    fn class(&self) -> Class;
}

impl<T: OfClass> HasClass for T {
    fn class(&self) -> Class {
        T::CLASS
    }
}

pub trait Object: Any + HasClass {
    fn repr(&self) -> String {
        address_repr(self.class().name(), std::ptr::from_ref(self).addr())
    }

    /// Python's `str`.
    fn str(&self) -> String {
        self.repr()
    }

    /// The graph that must live as long as this object.
    fn graph(&self) -> Option<Rc<Graph>> {
        self.as_composite()?.tensors().iter().find_map(Graph::of)
    }

    fn as_composite(&self) -> Option<&dyn Composite> {
        None
    }
}

/// Python's default `repr`.
pub fn address_repr(class: &str, address: usize) -> String {
    format!("<{class} object at {address:#010x}>")
}

impl<T: Object> From<Rc<T>> for Value {
    fn from(object: Rc<T>) -> Value {
        Value::Object(object)
    }
}

impl Value {
    /// The object, if this is a `T`.
    pub fn as_object<T: Object>(&self) -> Option<Rc<T>> {
        self.as_any()?.downcast().ok()
    }

    /// The object, or a `TypeError` that says which class was expected.
    pub fn object<T: Object + OfClass>(&self) -> Result<Rc<T>> {
        self.as_object().ok_or_else(|| self.wrong_class(T::CLASS))
    }

    fn as_any(&self) -> Option<Rc<dyn Any>> {
        if let Value::Object(object) = self { Some(object.clone()) } else { None }
    }

    pub fn wrong_class(&self, expected: Class) -> crate::tensor::Error {
        error!(
            Type,
            "Expected a {}, but got {} of type '{}'.",
            expected.type_name(),
            self.repr(),
            self.type_name()
        )
    }
}
