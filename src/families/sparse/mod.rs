//! Sparse tensors, which store only some of their elements.

mod composite;
mod entries;
mod scaling;
mod versions;

pub mod add;
pub mod concat;
pub mod dense;
pub mod map_values;
pub mod matmul;
pub mod members;
pub mod reduce;
pub mod reorder;
pub mod reshape;
pub mod slice;
pub mod tensor;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &members::FUNCTIONS,
    &dense::FUNCTIONS,
    &reorder::FUNCTIONS,
    &add::FUNCTIONS,
    &concat::FUNCTIONS,
    &slice::FUNCTIONS,
    &reshape::FUNCTIONS,
    &reduce::FUNCTIONS,
    &map_values::FUNCTIONS,
    &matmul::FUNCTIONS,
];
