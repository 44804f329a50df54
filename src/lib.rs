//! TensorFlow's tensors, variables and random numbers: the same dtypes, shapes, errors, printed forms and
//! seeded streams, with no TensorFlow installed.
//!
//! [`call`] runs any function by TensorFlow's name for it, and `docs/reference.md` lists them. Arguments
//! and results are [`Value`]s, whose [`call`](Value::call) runs a method and whose [`with`](Value::with)
//! is Python's `with`.
//!
//! ```
//! use tensorpad::{DType, call, named};
//!
//! let grid = call("constant", ([[1, 2, 3], [4, 5, 6]], named("dtype", DType::Float32)))?;
//! let means = call("reduce_mean", (&grid, named("axis", 0)))?;
//! assert_eq!(means.to_vec::<f32>()?, [2.5, 3.5, 4.5]);
//!
//! let refusal = call("reshape", (&grid, [4, 2])).unwrap_err();
//! assert_eq!(
//!     refusal.message(),
//!     "Input to reshape is a tensor with 6 values, but the requested shape has 8"
//! );
//! # Ok::<(), tensorpad::Error>(())
//! ```
//!
//! Tensors convert to and from [`ndarray`]'s arrays, and [`Philox`] gives [`rand`] TensorFlow's streams.
//!
//! Each thread has its own seeds, mode and default graph, and values stay on the thread that made them.
//! Tensorpad is independent of TensorFlow and Google.

// Parts of the core serve only the wasm boundary, so only that build can tell what is unused.
#![cfg_attr(not(tensorpad_module), allow(dead_code, unused_imports))]

mod api;
mod families;
mod format;
mod op;
mod runtime;
#[warn(missing_docs)]
mod rust;
mod support;
mod table;
mod tensor;
#[cfg(test)]
mod testing;
#[cfg(tensorpad_module)]
mod wasm;

pub use rust::{
    Argument, Arguments, Element, Error, Number, Philox, Result, Value, call, custom_gradient, named, reset,
};
pub use tensor::{DType, ErrorClass};
pub use {ndarray, rand};
