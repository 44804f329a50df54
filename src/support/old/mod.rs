//! What the package, the page and Python need of the core besides TensorFlow's functions.

pub mod internals;
pub mod operators;
pub mod printing;
pub mod shapes;
pub mod window;
