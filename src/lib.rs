//! TensorFlow's tensors, variables and random numbers.

pub mod format;
pub mod tensor;
