//! Arranging, picking and placing elements.

mod accepted;
mod arguments;
mod scatter_shapes;
mod window;

pub mod boolean_mask;
pub mod brackets;
pub mod broadcast_args;
pub mod concat;
pub mod coordinates;
pub mod eye;
pub mod gather;
pub mod gather_nd;
pub mod linspace;
pub mod meshgrid;
pub mod one_hot;
pub mod pad;
pub mod partition;
pub mod range;
pub mod repeat;
pub mod reverse;
pub mod rows;
pub mod scatter_nd;
pub mod search;
pub mod select;
pub mod sequence_mask;
pub mod slice;
pub mod sort;
pub mod split;
pub mod squeeze;
pub mod stack;
pub mod strided_slice;
pub mod subscript;
pub mod tensor_scatter;
pub mod tile;
pub mod top_k;
pub mod transpose;
pub mod unique;
pub mod update;
pub mod update_at;
pub mod variable_parts;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &range::FUNCTIONS,
    &linspace::FUNCTIONS,
    &eye::FUNCTIONS,
    &meshgrid::FUNCTIONS,
    &transpose::FUNCTIONS,
    &squeeze::FUNCTIONS,
    &brackets::FUNCTIONS,
    &slice::FUNCTIONS,
    &strided_slice::FUNCTIONS,
    &select::FUNCTIONS,
    &boolean_mask::FUNCTIONS,
    &gather::FUNCTIONS,
    &gather_nd::FUNCTIONS,
    &scatter_nd::FUNCTIONS,
    &tensor_scatter::FUNCTIONS,
    &one_hot::FUNCTIONS,
    &sequence_mask::FUNCTIONS,
    &broadcast_args::FUNCTIONS,
    &tile::FUNCTIONS,
    &repeat::FUNCTIONS,
    &pad::FUNCTIONS,
    &reverse::FUNCTIONS,
    &sort::FUNCTIONS,
    &top_k::FUNCTIONS,
    &unique::FUNCTIONS,
    &search::FUNCTIONS,
    &concat::FUNCTIONS,
    &stack::FUNCTIONS,
    &split::FUNCTIONS,
    &partition::FUNCTIONS,
    &variable_parts::FUNCTIONS,
    &update::FUNCTIONS,
    &update_at::FUNCTIONS,
];
