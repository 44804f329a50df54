//! What the package, Python and the page need of the core besides TensorFlow's functions.

mod classes;
pub mod page;
pub mod python;
pub mod values;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &values::FUNCTIONS,
    &classes::FUNCTIONS,
    &page::backward::FUNCTIONS,
    &page::changes::FUNCTIONS,
    &page::journal::FUNCTIONS,
    &page::limits::FUNCTIONS,
    &page::no_gradient::FUNCTIONS,
    &page::terms::FUNCTIONS,
    &page::window::FUNCTIONS,
    &python::boxes::FUNCTIONS,
    &python::datasets::FUNCTIONS,
    &python::operators::FUNCTIONS,
    &python::printing::FUNCTIONS,
    &python::shapes::FUNCTIONS,
    &python::tensors::FUNCTIONS,
];
