//! The rules behind Python's own syntax and habits.

pub mod boxes;
pub mod datasets;
pub mod operators;
pub mod printing;
pub mod shapes;
pub mod tensors;
