//! Strings, and conversions between them and numbers.

mod common;

pub mod as_string;
pub mod case;
pub mod join;
pub mod length;
pub mod to_number;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] =
    &[&to_number::FUNCTIONS, &as_string::FUNCTIONS, &join::FUNCTIONS, &length::FUNCTIONS, &case::FUNCTIONS];
