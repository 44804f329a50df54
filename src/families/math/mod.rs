//! Element-wise functions and reductions.

pub mod arithmetic;
pub mod complex;
pub mod logic;
pub mod reduce;
pub mod scan;
pub mod softmax;
pub mod unary;

pub mod old;

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Arithmetic, old::arithmetic::FUNCTIONS),
    (crate::api::declaration::Family::Arithmetic, old::unary::FUNCTIONS),
    (crate::api::declaration::Family::Arithmetic, old::clipping::FUNCTIONS),
    (crate::api::declaration::Family::Complex, old::complex::FUNCTIONS),
    (crate::api::declaration::Family::Comparisons, old::logic::FUNCTIONS),
    (crate::api::declaration::Family::Reductions, old::reductions::FUNCTIONS),
    (crate::api::declaration::Family::Reductions, old::scans::FUNCTIONS),
    (crate::api::declaration::Family::Activations, old::softmax::FUNCTIONS),
];
