//! Element-wise functions and reductions.

pub mod arithmetic;
pub mod clipping;
pub mod complex;
pub mod logic;
pub mod over;
pub mod reductions;
pub mod scans;
pub mod softmax;
pub mod unary;
