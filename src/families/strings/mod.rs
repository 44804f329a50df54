//! Strings, and conversions between them and numbers.

mod common;

pub mod as_string;
pub mod case;
pub mod join;
pub mod length;
pub mod to_number;

pub use join::ADD_STRINGS;

pub static FILES: &[&crate::api::declaration::Functions] =
    &[&to_number::FUNCTIONS, &as_string::FUNCTIONS, &join::FUNCTIONS, &length::FUNCTIONS, &case::FUNCTIONS];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];
