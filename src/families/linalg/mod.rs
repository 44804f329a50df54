//! Linear algebra on stacks of matrices, which lie in a tensor's last two axes.

pub mod band_part;
pub mod contraction;
pub mod cross;
pub mod diagonals;
pub mod eigh;
pub mod einsum;
pub mod equation;
pub mod grouping;
pub mod lstsq;
pub mod matmul;
pub mod matrices;
pub mod matrix_transpose;
pub mod norm;
pub mod qr;
pub mod set_diag;
pub mod square;
pub mod stage;
pub mod svd;
pub mod tensordot;
pub mod triangular;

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
    &triangular::FUNCTIONS,
    &qr::FUNCTIONS,
    &eigh::FUNCTIONS,
    &svd::FUNCTIONS,
    &lstsq::FUNCTIONS,
    &norm::FUNCTIONS,
];
