//! TensorFlow's public functions: their defaults, conversions and compositions.
//!
//! Each file has a `FUNCTIONS` list, and [`table`] gathers them. The faces are generated from it.

pub mod call;
pub mod convert;
pub mod source;
pub mod table;

mod arithmetic;
mod array;
mod attributes;
mod casts;
mod clipping;
mod collections;
mod complex;
mod constants;
mod devices;
mod dtypes;
mod gradients;
mod graphs;
mod handles;
mod initializers;
mod internals;
mod linalg;
mod logic;
mod notebook;
mod operations;
mod operators;
mod optimizer;
mod quantization;
mod random;
mod reductions;
mod scans;
mod sessions;
mod shapes;
pub mod shortcut;
mod softmax;
mod strings;
mod tapes;
mod tensor_shape;
mod tensors;
mod tracing;
mod unary;
mod variable_def;
mod variable_scopes;
mod variables;
mod window;

pub use internals::count_held;

/// What nearly every file of functions needs.
mod prelude {
    pub use super::call::{Args, Class, Function, Value, define};
    pub use super::convert::{Want, call_op};
    pub use crate::ops::{Attr, Op};
    pub use crate::runtime::{apply, constant, context, name_scope, term};
    pub use crate::tensor::{Array, DType, Fault, Result, Tensor};
    pub(crate) use crate::tensor::{bail, error};
}
