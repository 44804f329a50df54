//! The arguments of a call.

use std::fmt;

use super::Value;

/// One argument: anything that converts to a [`Value`], or what [`named`] gives.
#[derive(Clone)]
pub struct Argument {
    pub(super) name: Option<String>,
    pub(super) value: Value,
}

/// A keyword argument: Python's `name=value`.
pub fn named(name: &str, value: impl Into<Value>) -> Argument {
    Argument { name: Some(name.into()), value: value.into() }
}

impl<T: Into<Value>> From<T> for Argument {
    fn from(value: T) -> Argument {
        Argument { name: None, value: value.into() }
    }
}

impl fmt::Debug for Argument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{name}={:?}", self.value),
            None => self.value.fmt(f),
        }
    }
}

/// All the arguments of a call: a tuple of up to six, or a vector of any number.
///
/// A parameter that Python declares with a star, such as the inputs of `einsum`, takes one list.
pub trait Arguments {
    /// The arguments, in order.
    fn into_list(self) -> Vec<Argument>;
}

impl Arguments for Vec<Argument> {
    fn into_list(self) -> Vec<Argument> {
        self
    }
}

macro_rules! tuple_of_arguments {
    ($($type:ident $index:tt),*) => {
        impl<$($type: Into<Argument>),*> Arguments for ($($type,)*) {
            fn into_list(self) -> Vec<Argument> {
                vec![$(self.$index.into()),*]
            }
        }
    };
}

tuple_of_arguments!();
tuple_of_arguments!(A 0);
tuple_of_arguments!(A 0, B 1);
tuple_of_arguments!(A 0, B 1, C 2);
tuple_of_arguments!(A 0, B 1, C 2, D 3);
tuple_of_arguments!(A 0, B 1, C 2, D 3, E 4);
tuple_of_arguments!(A 0, B 1, C 2, D 3, E 4, F 5);
