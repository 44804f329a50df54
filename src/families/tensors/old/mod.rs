//! The paths by which other families still reach these helpers.
#![allow(unused_imports)]

pub use super::properties::symbol;
pub use super::{cast as casts, fill as constants, shape_checks as tensor_shape, shape_of as shapes};
