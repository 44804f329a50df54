//! TensorFlow's tensors, variables and random numbers.

pub mod tensor;
