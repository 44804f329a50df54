//! An op's attributes: the arguments that are fixed when it is applied. Each op has a type for them.

use std::any::Any;

use tensorpad_kernels::Binary;

use crate::tensor::{Array, DType, PartialShape};

/// What errors show of an op's attributes. [`attributes!`] declares a struct that has this.
pub trait Attributes: Any {
    /// Tells `list` of each attribute, under the name that errors give it.
    fn list(&self, _list: &mut dyn FnMut(&'static str, &dyn Setting)) {}

    /// The name that TensorFlow's Python passes along with them, which ends an eager error.
    fn call_name(&self) -> &'static str {
        ""
    }
}

impl Attributes for () {}

/// The value of one attribute.
pub trait Setting {
    /// As an error prints it, or None to leave it out.
    fn shown(&self) -> Option<String> {
        None
    }
}

macro_rules! shown_as {
    ($($type:ty: $show:expr),*) => {$(
        impl Setting for $type {
            fn shown(&self) -> Option<String> {
                Some($show(self))
            }
        }
    )*};
}

shown_as!(
    bool: bool::to_string,
    i64: i64::to_string,
    PartialShape: PartialShape::to_string,
    DType: |dtype: &DType| dtype.enum_name().to_string(),
    String: |text| format!("\"{text}\"")
);

impl Setting for f64 {}
impl Setting for Array {}
impl Setting for Binary {}
impl<T> Setting for Vec<T> {}

impl<T: Setting> Setting for Option<T> {
    fn shown(&self) -> Option<String> {
        self.as_ref()?.shown()
    }
}

/// An attribute that is one of a few words, such as a mode. [`words!`] declares an enum that has this.
pub trait Word: Copy + 'static {
    /// In the order in which errors list them.
    const ALL: &[(Self, &str)];

    fn word(self) -> &'static str;

    fn parse(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == word).map(|&(member, _)| member)
    }
}

/// Declares an op's attributes. Errors show a field under its own name or the one after `as`, and
/// `as ""` leaves it out. `called` gives the [`call_name`](Attributes::call_name).
macro_rules! attributes {
    ($(#[$meta:meta])* $name:ident $(called $called:literal)? {
        $($(#[$field_meta:meta])* $field:ident $(as $key:literal)?: $type:ty),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type),*
        }

        impl $crate::op::Attributes for $name {
            fn list(&self, _list: &mut dyn FnMut(&'static str, &dyn $crate::op::Setting)) {
                $(_list([$($key,)? stringify!($field)][0], &self.$field);)*
            }

            $(fn call_name(&self) -> &'static str {
                $called
            })?
        }
    };
}

/// Declares an enum whose members stand for TensorFlow's words.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($member:ident = $word:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq)]
        pub enum $name {
            $($member),*
        }

        impl $crate::op::Word for $name {
            const ALL: &[(Self, &str)] = &[$((Self::$member, $word)),*];

            fn word(self) -> &'static str {
                Self::ALL[self as usize].1
            }
        }

        impl $crate::op::Setting for $name {
            fn shown(&self) -> Option<String> {
                Some(format!("\"{}\"", $crate::op::Word::word(*self)))
            }
        }
    };
}

pub(crate) use {attributes, words};
