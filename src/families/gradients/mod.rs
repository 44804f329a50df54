//! Tapes, `tf.gradients`, sparse gradients and gradient descent.

mod in_graph;
mod indexed_slices;
mod jacobian;
mod optimizer;
pub mod sources;
mod stop_gradient;
pub mod tapes;

pub use sources::{all_differentiated, differentiated};

pub static FILES: &[&crate::api::declaration::Functions] = &[
    &tapes::FUNCTIONS,
    &jacobian::FUNCTIONS,
    &stop_gradient::FUNCTIONS,
    &in_graph::FUNCTIONS,
    &indexed_slices::FUNCTIONS,
    &optimizer::FUNCTIONS,
];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];
