//! Linear algebra on stacks of matrices, which lie in a tensor's last two axes.

pub mod band_part;
pub mod contraction;
pub mod cross;
pub mod diagonals;
pub mod einsum;
pub mod equation;
pub mod grouping;
pub mod matmul;
pub mod matrix_transpose;
pub mod norm;
pub mod set_diag;
pub mod square;
pub mod stage;
pub mod tensordot;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &matmul::FUNCTIONS,
    &tensordot::FUNCTIONS,
    &cross::FUNCTIONS,
    &einsum::FUNCTIONS,
    &diagonals::FUNCTIONS,
    &set_diag::FUNCTIONS,
    &band_part::FUNCTIONS,
    &matrix_transpose::FUNCTIONS,
    &square::FUNCTIONS,
    &norm::FUNCTIONS,
];
