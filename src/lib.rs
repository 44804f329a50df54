//! TensorFlow's tensors, variables and random numbers.
