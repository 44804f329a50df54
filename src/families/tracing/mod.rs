//! `tf.function`, `tf.cond` and `tf.while_loop`: making traces, and choosing the one that a call needs.

mod cache;
mod composites;
mod control_flow;
mod key;
pub mod symbolic;
pub mod tensor_spec;
pub mod trace;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &trace::FUNCTIONS,
    &cache::FUNCTIONS,
    &control_flow::FUNCTIONS,
    &symbolic::FUNCTIONS,
    &composites::FUNCTIONS,
    &tensor_spec::FUNCTIONS,
];
