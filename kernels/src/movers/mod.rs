//! Kernels that only move elements, and so need no more than their width: 1, 2, 4, 8 or 16 bytes.

mod elements;
mod fill;
mod plane;
mod runs;
mod select;
mod strided;
mod words;

pub use fill::fill;
pub(crate) use fill::repeated;
pub(crate) use plane::copy as copy_plane;
pub(crate) use runs::copy_run;
pub use runs::gather_rows;
pub use select::select;
pub use strided::{broadcast, copy_strided, transpose, write_strided};
pub(crate) use strided::{copy_walk, transposed};
