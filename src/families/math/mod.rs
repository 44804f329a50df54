//! Element-wise functions and reductions.

pub mod activations;
pub mod arithmetic;
pub mod clipping;
pub mod comparisons;
pub mod complex;
pub mod division;
pub mod exponentials;
pub mod extremes;
pub mod logic;
pub mod one_operand;
pub mod over;
pub mod position;
pub mod powers;
pub mod reduce;
pub mod reduce_v1;
pub mod rounding;
pub mod scan;
pub mod signs;
pub mod softmax;
pub mod statistics;
pub mod trigonometry;
pub mod two_operands;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &arithmetic::FUNCTIONS,
    &division::FUNCTIONS,
    &powers::FUNCTIONS,
    &extremes::FUNCTIONS,
    &signs::FUNCTIONS,
    &exponentials::FUNCTIONS,
    &trigonometry::FUNCTIONS,
    &activations::FUNCTIONS,
    &rounding::FUNCTIONS,
    &clipping::FUNCTIONS,
    &complex::FUNCTIONS,
    &comparisons::FUNCTIONS,
    &logic::FUNCTIONS,
    &reduce::FUNCTIONS,
    &statistics::FUNCTIONS,
    &reduce_v1::FUNCTIONS,
    &scan::FUNCTIONS,
    &position::FUNCTIONS,
    &softmax::FUNCTIONS,
];
