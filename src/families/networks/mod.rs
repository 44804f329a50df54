//! The layers and losses of neural networks.

pub mod activations;
pub mod bias;
pub mod cross_entropy;
pub mod dropout;
pub mod embedding;
pub mod losses;
pub mod normalization;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &activations::FUNCTIONS,
    &bias::FUNCTIONS,
    &dropout::FUNCTIONS,
    &normalization::FUNCTIONS,
    &embedding::FUNCTIONS,
    &losses::FUNCTIONS,
];
