//! The paths by which other families still reach these helpers.
#![allow(dead_code, unused_imports)]

use super::properties;
pub use super::properties::symbol;
pub use super::shape_checks::state_shape;
pub use super::{cast as casts, fill as constants, shape_checks as tensor_shape, shape_of as shapes};
use crate::api::prelude::*;

pub fn spec(args: &Args) -> Result<crate::tensor::Spec> {
    properties::spec_of(&args[0])
}

pub fn shape(args: &Args) -> Result<Value> {
    Ok(spec(args)?.shape.into())
}

pub fn operation(args: &Args) -> Result<Value> {
    Ok(properties::op(TensorLike(&args[0]))?.into())
}

pub fn graph(args: &Args) -> Result<Value> {
    Ok(properties::graph(TensorLike(&args[0]))?.into())
}
