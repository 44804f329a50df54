//! Making tensors, and their dtypes and shapes.

mod quantization;

pub mod bitcast;
pub mod broadcast;
pub mod cast;
pub mod constant;
pub mod dequantize;
pub mod dtypes;
pub mod ensure_shape;
pub mod fill;
pub mod properties;
pub mod quantize;
pub mod reshape;
pub mod shape_checks;
pub mod shape_of;
pub mod tensor_shape;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &properties::FUNCTIONS,
    &constant::FUNCTIONS,
    &fill::FUNCTIONS,
    &dtypes::FUNCTIONS,
    &cast::FUNCTIONS,
    &bitcast::FUNCTIONS,
    &quantize::FUNCTIONS,
    &dequantize::FUNCTIONS,
    &reshape::FUNCTIONS,
    &shape_of::FUNCTIONS,
    &ensure_shape::FUNCTIONS,
    &tensor_shape::FUNCTIONS,
    &broadcast::FUNCTIONS,
];
