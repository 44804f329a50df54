//! What the ops on strings share.

use crate::op::{Call, Types};
use crate::tensor::{DType, Result, Spec};

pub static STRING: Types = Types::exactly(DType::String);

pub fn strings_like_input<A>(call: &Call<A>) -> Result<Spec> {
    Ok(Spec::new(DType::String, call.shape(0)))
}
