//! TensorFlow's tensors, variables and random numbers.
//!
//! [`api::table::call`] calls any function by TensorFlow's name for it. `docs/architecture.md` maps
//! the layers.

pub mod api;
pub mod format;
pub mod ops;
pub mod runtime;
pub mod tensor;
#[cfg(target_arch = "wasm32")]
mod wasm;
