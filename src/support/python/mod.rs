//! The rules behind Python's own syntax and habits.

pub mod operators;
pub mod printing;
pub mod shapes;
pub mod tensors;
