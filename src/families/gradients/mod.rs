//! Tapes, `tf.gradients`, sparse gradients and gradient descent.

mod custom;
mod in_graph;
mod indexed_slices;
mod jacobian;
mod keras;
mod optimizer;
pub mod sources;
mod stop_gradient;
pub mod tapes;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &tapes::FUNCTIONS,
    &jacobian::FUNCTIONS,
    &stop_gradient::FUNCTIONS,
    &custom::FUNCTIONS,
    &in_graph::FUNCTIONS,
    &indexed_slices::FUNCTIONS,
    &optimizer::FUNCTIONS,
    &keras::FUNCTIONS,
];
