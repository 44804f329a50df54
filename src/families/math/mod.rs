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

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];

pub mod unary {
    pub use super::signs::NEG;
}

pub mod old {
    pub mod arithmetic {
        pub use crate::families::math::arithmetic::sum_of as add;
        pub use crate::families::math::division::{quotient_dtype, true_divide};
        pub use crate::families::math::two_operands::following;
    }
    pub mod logic {
        pub use crate::families::math::logic::exclusive_or as logical_xor;
    }
    pub mod unary {
        pub use crate::families::math::signs::magnitude as abs;
    }
}
