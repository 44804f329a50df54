//! `tf.function`: which trace a call needs, and when a new one is made.

pub mod cache;
mod key;
pub mod tensor_spec;

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Internal, cache::FUNCTIONS),
    (crate::api::declaration::Family::Internal, tensor_spec::FUNCTIONS),
];
