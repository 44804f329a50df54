//! What a public function is made of: its declaration, its dynamic arguments, and their conversion to tensors.

pub mod attributes;
pub mod call;
pub mod convert;
pub mod declaration;
pub mod reading;
pub mod shortcut;
pub mod typed_text;

/// What nearly every file of functions needs.
pub mod prelude {
    pub use super::call::{Class, OfClass, Value};
    pub use super::convert::{Want, call_op};
    pub use super::declaration::{
        Feeds, Functions, Index, Indices, Integer, Integers, Name, Nature, Refused, ShapeLike, TensorLike,
        TensorsLike, Type, Unchecked, function, functions,
    };
    pub(crate) use super::declaration::{kind, named_tuple};
    pub use crate::op::Op;
    pub use crate::runtime::{apply, constant, context, name_scope, term};
    pub use crate::tensor::{Array, DType, ErrorKind, Fault, Result, Tensor};
    pub(crate) use crate::tensor::{bail, error};
}
