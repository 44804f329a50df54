//! What the ops on strings share.

use crate::op::{Call, Types};
use crate::tensor::{DType, Result, Spec};

pub static STRING: Types = Types::exactly(DType::String);

/// For a list whose tensors may differ in dtype.
pub static MIXED: Types = Types::any("");

pub fn strings_like_input<A>(call: &Call<A>) -> Result<Spec> {
    Ok(Spec::new(DType::String, call.shape(0)))
}

/// Without the white space at both ends. That of C also has the vertical tab.
pub fn trimmed(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t'..=b'\r', rest @ ..] | [rest @ .., b' ' | b'\t'..=b'\r'] = bytes {
        bytes = rest;
    }
    bytes
}
