//! Graphs, their operations and the sessions that run them.

pub mod collections;
mod dependencies;
pub mod devices;
mod eager;
pub mod feeding;
mod graph;
mod name_scopes;
pub mod operations;
mod placeholders;
pub mod sessions;

pub use placeholders::{dtype_attr, shape_attr};
pub mod tracing {
    pub use crate::families::tracing::symbolic::{AS_BOOL, not_allowed_in_graph};
}

pub static FILES: &[&crate::api::declaration::Functions] = &[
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

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];
