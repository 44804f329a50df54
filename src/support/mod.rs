//! What the package, Python and the page need of the core besides TensorFlow's functions.

pub mod explain;
pub mod old;

pub static FILES: &[&crate::api::declaration::Functions] = &[];
pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Internal, explain::FUNCTIONS),
    (crate::api::declaration::Family::Internal, crate::api::call::SCOPE_FUNCTIONS),
    (crate::api::declaration::Family::Internal, old::internals::FUNCTIONS),
    (crate::api::declaration::Family::Internal, old::window::FUNCTIONS),
    (crate::api::declaration::Family::Internal, old::shapes::FUNCTIONS),
    (crate::api::declaration::Family::Internal, old::operators::FUNCTIONS),
    (crate::api::declaration::Family::Internal, old::printing::FUNCTIONS),
];
