//! Variables, their handles, and the ways to start and share them.

pub mod assignment;
pub mod creation;
pub mod graph_variables;
pub mod handles;
pub mod initializers;
pub mod members;
pub mod options;
pub mod scopes;
pub mod sharing;
pub mod variable_def;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &creation::FUNCTIONS,
    &assignment::FUNCTIONS,
    &members::FUNCTIONS,
    &graph_variables::FUNCTIONS,
    &variable_def::FUNCTIONS,
    &handles::FUNCTIONS,
    &initializers::FUNCTIONS,
    &scopes::FUNCTIONS,
    &sharing::FUNCTIONS,
];
