//! `tf.function`: which trace a call needs, and when a new one is made.

pub mod cache;
mod key;
pub mod tensor_spec;
