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

/// Whether this build has what only the page and its Python need. The npm package's does not.
const FOR_PAGE: bool = cfg!(feature = "page");
