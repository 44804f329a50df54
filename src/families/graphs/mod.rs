//! Graphs, their operations and the sessions that run them.

pub mod collections;
pub mod dependencies;
pub mod devices;
pub mod eager;
pub mod feeding;
mod graph;
mod name_scopes;
pub mod operations;
pub mod placeholders;
pub mod sessions;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &devices::FUNCTIONS,
    &eager::FUNCTIONS,
    &name_scopes::FUNCTIONS,
    &graph::FUNCTIONS,
    &placeholders::FUNCTIONS,
    &operations::FUNCTIONS,
    &dependencies::FUNCTIONS,
    &sessions::FUNCTIONS,
    &collections::FUNCTIONS,
];
