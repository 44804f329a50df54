//! `tf.function`, `tf.cond` and `tf.while_loop`: making traces, and choosing the one that a call needs.

mod cache;
mod callback;
mod composites;
mod control_flow;
mod key;
pub mod symbolic;
mod tensor_array;
pub mod tensor_spec;
pub mod trace;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &trace::FUNCTIONS,
    &cache::FUNCTIONS,
    &control_flow::FUNCTIONS,
    &callback::FUNCTIONS,
    &tensor_array::FUNCTIONS,
    &symbolic::FUNCTIONS,
    &composites::FUNCTIONS,
    &tensor_spec::FUNCTIONS,
];
