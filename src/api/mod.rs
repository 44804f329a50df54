//! TensorFlow's public functions: their defaults, conversions and compositions.
//!
//! Each file has a `FUNCTIONS` list, and [`table`] gathers them. The faces are generated from it.

pub mod call;
pub mod convert;
#[allow(dead_code, unused_imports, unused_macros)]
pub mod declaration;
pub mod shortcut;
pub mod source;
pub mod table;

mod array;
mod attributes;
mod explain;
mod faces;
mod functions;
mod gradients;
mod graphs;
mod linalg;
mod math;
mod random;
mod tensors;
mod variables;

pub use faces::internals::{count_held, read};

/// What nearly every file of functions needs.
mod prelude {
    pub use super::call::{Args, Class, Function, Value, define};
    pub use super::convert::{Want, call_op};
    pub use crate::op::Op;
    pub use crate::runtime::{apply, constant, context, name_scope, term};
    pub use crate::tensor::{Array, DType, ErrorKind, Fault, Result, Tensor};
    pub(crate) use crate::tensor::{bail, error};
}
