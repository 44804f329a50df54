//! The layers and losses of neural networks.

pub mod activations;
pub mod bias;
pub mod convolution;
pub mod convolution_ops;
pub mod convolution_shapes;
pub mod cross_entropy;
pub mod depthwise;
pub mod dropout;
pub mod embedding;
pub mod losses;
pub mod normalization;
pub mod pooling;
pub mod pooling_ops;
pub mod sliding;
pub mod transposed;
pub mod window_arguments;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &activations::FUNCTIONS,
    &convolution::FUNCTIONS,
    &transposed::FUNCTIONS,
    &depthwise::FUNCTIONS,
    &pooling::FUNCTIONS,
    &bias::FUNCTIONS,
    &dropout::FUNCTIONS,
    &normalization::FUNCTIONS,
    &embedding::FUNCTIONS,
    &losses::FUNCTIONS,
];
