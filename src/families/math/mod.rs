//! Element-wise functions and reductions.

pub mod activations;
pub mod arithmetic;
pub mod bitwise;
pub mod clipping;
pub mod comparisons;
pub mod complex;
pub mod counting;
pub mod division;
pub mod exponentials;
pub mod extremes;
pub mod fourier;
pub mod guarded;
pub mod hyperbolic;
pub mod lengths;
pub mod logic;
pub mod one_operand;
pub mod over;
pub mod position;
pub mod powers;
pub mod reduce;
pub mod reduce_v1;
pub mod rounding;
pub mod scan;
pub mod scoring;
pub mod segment_functions;
pub mod segments;
pub mod signs;
pub mod softmax;
pub mod special;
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
    &hyperbolic::FUNCTIONS,
    &special::FUNCTIONS,
    &guarded::FUNCTIONS,
    &bitwise::FUNCTIONS,
    &activations::FUNCTIONS,
    &rounding::FUNCTIONS,
    &clipping::FUNCTIONS,
    &complex::FUNCTIONS,
    &fourier::FUNCTIONS,
    &comparisons::FUNCTIONS,
    &logic::FUNCTIONS,
    &reduce::FUNCTIONS,
    &statistics::FUNCTIONS,
    &reduce_v1::FUNCTIONS,
    &scan::FUNCTIONS,
    &position::FUNCTIONS,
    &segment_functions::FUNCTIONS,
    &counting::FUNCTIONS,
    &scoring::FUNCTIONS,
    &lengths::FUNCTIONS,
    &softmax::FUNCTIONS,
];
