//! Images, whose last three axes are height, width and channels, and their files.

mod checks;
mod lengths;
mod resize_ops;
mod sampling;

pub mod boxes;
pub mod colours;
pub mod decode;
pub mod encode;
pub mod hues;
pub mod projection;
pub mod random;
pub mod resize;
pub mod stateless;
pub mod turns;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &resize::FUNCTIONS,
    &turns::FUNCTIONS,
    &boxes::FUNCTIONS,
    &colours::FUNCTIONS,
    &hues::FUNCTIONS,
    &projection::FUNCTIONS,
    &random::FUNCTIONS,
    &stateless::FUNCTIONS,
    &decode::FUNCTIONS,
    &encode::FUNCTIONS,
];
