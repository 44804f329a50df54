//! TensorFlow's ops and public functions. A file holds an op's rule, its gradient, the function that offers it, and
//! its tests. Each folder lists its files' functions in `FILES`.

pub mod array;
pub mod checkpoints;
pub mod debugging;
pub mod files;
pub mod gradients;
pub mod graphs;
pub mod images;
pub mod linalg;
pub mod math;
pub mod networks;
pub mod ragged;
pub mod random;
pub mod sparse;
pub mod strings;
pub mod tensors;
pub mod tracing;
pub mod variables;
