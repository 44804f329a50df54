//! The data that every other layer speaks of: dtypes, shapes, storage, tensors and errors.

mod array;
mod dtype;
mod error;
mod handle;
mod resource;
mod serialized;
pub mod shape;

pub use array::{Array, Bytes, Scalar};
pub use dtype::DType;
pub use error::{BindingProblem, Error, ErrorClass, ErrorKind, Fault, Result};
pub(crate) use error::{bail, error};
pub use handle::{Known, Spec, Symbol, Tensor};
pub use resource::{ResourceHandle, Slot};
pub use shape::{PartialShape, UNKNOWN};
