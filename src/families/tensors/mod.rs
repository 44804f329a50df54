//! Making tensors, and their dtypes and shapes.

pub mod bitcast;
pub mod broadcast;
pub mod cast;
pub mod fill;
pub mod quantize;
pub mod reshape;
pub mod shape_of;

pub mod old;

pub static FILES: &[&crate::api::declaration::Functions] = &[&reshape::FUNCTIONS];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Tensors, old::FUNCTIONS),
    (crate::api::declaration::Family::Constants, old::constants::FUNCTIONS),
    (crate::api::declaration::Family::Dtypes, old::dtypes::FUNCTIONS),
    (crate::api::declaration::Family::Dtypes, old::casts::FUNCTIONS),
    (crate::api::declaration::Family::Shapes, old::shapes::FUNCTIONS),
    (crate::api::declaration::Family::Shapes, old::tensor_shape::FUNCTIONS),
    (crate::api::declaration::Family::Dtypes, old::quantization::FUNCTIONS),
    (crate::api::declaration::Family::Strings, old::strings::FUNCTIONS),
];
