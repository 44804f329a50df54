//! Sparse tensors, which store only some of their elements.

mod composite;
mod entries;
mod merge;
mod scaling;
mod versions;

pub mod add;
pub mod bincount;
pub mod concat;
pub mod creation;
pub mod dense;
pub mod extremes;
pub mod fill_rows;
pub mod forms;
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
    &extremes::FUNCTIONS,
    &fill_rows::FUNCTIONS,
    &bincount::FUNCTIONS,
    &creation::FUNCTIONS,
];
