//! Reading part of a variable.

use std::rc::Rc;

use super::coordinates::Policy;
use super::gather::gather_rows;
use super::gather_nd::{GatherNd, gather_at};
use crate::api::prelude::*;
use crate::runtime::Variable;

pub static FUNCTIONS: Functions = functions![Variables: sparse_read, gather_nd];

/// The rows at these indices.
///
/// ```python
/// tf.Variable([[1, 2], [3, 4]]).sparse_read([1])  # [[3, 4]]
/// ```
#[function("Variable.sparse_read", method)]
fn sparse_read(this: Rc<Variable>, indices: Indices, name: Name) -> Result<Tensor> {
    gather_rows(&this.into(), &indices, &name)
}

/// The elements or slices at these coordinates.
///
/// ```python
/// tf.Variable([[1, 2], [3, 4]]).gather_nd([[1, 0]])  # [3]
/// ```
#[function("Variable.gather_nd", method)]
fn gather_nd(this: Rc<Variable>, indices: Indices, name: Name) -> Result<Tensor> {
    gather_at(&this.into(), &indices, GatherNd { bad_indices_policy: Policy::Unset, batch_dims: 0 }, &name)
}
