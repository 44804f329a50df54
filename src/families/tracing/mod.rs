//! `tf.function`, `tf.cond` and `tf.while_loop`: making traces, and choosing the one that a call needs.

mod cache;
mod classes;
mod composites;
mod control_flow;
mod key;
pub mod symbolic;
mod tensor_spec;
mod trace;

pub static FILES: &[&crate::api::declaration::Functions] = &[
    &trace::FUNCTIONS,
    &cache::FUNCTIONS,
    &control_flow::FUNCTIONS,
    &symbolic::FUNCTIONS,
    &classes::FUNCTIONS,
    &composites::FUNCTIONS,
    &tensor_spec::FUNCTIONS,
];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];
