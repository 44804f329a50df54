//! The larger or the smaller elements of two sparse tensors.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::entries::{INT64, indices_from, put, sparse_specs};
use super::merge::{Merged, merged, operands};
use super::tensor::{SparseLike, SparseTensor};
use crate::api::prelude::*;
use crate::op::elementwise::{REALS, combine};
use crate::op::{Call, Compute, Effect, Gradient, Inputs};
use crate::runtime::apply_all;
use crate::tensor::UNKNOWN;

pub static FUNCTIONS: Functions = functions![Sparse: maximum, minimum];

/// The larger element at each index that either of two sparse tensors has. Where the other lacks it, that is 0.
///
/// ```python
/// tf.sparse.maximum(tf.sparse.from_dense([7, 0, -5]), tf.sparse.from_dense([9, 0, 0])).values  # [9, 0]
/// ```
#[function("sparse.maximum", "compat.v1.sparse_maximum", step = "larger")]
fn maximum(sp_a: SparseLike, sp_b: SparseLike, name: Name) -> Result<Rc<SparseTensor>> {
    extreme(&MAXIMUM, &sp_a, &sp_b, &name)
}

/// The smaller element at each index that either of two sparse tensors has. Where the other lacks it, that is 0.
///
/// ```python
/// tf.sparse.minimum(tf.sparse.from_dense([7, 0, -5]), tf.sparse.from_dense([9, 0, 0])).values  # [7, -5]
/// ```
#[function("sparse.minimum", "compat.v1.sparse_minimum", step = "smaller")]
fn minimum(sp_a: SparseLike, sp_b: SparseLike, name: Name) -> Result<Rc<SparseTensor>> {
    extreme(&MINIMUM, &sp_a, &sp_b, &name)
}

fn extreme(op: &'static Op, a: &Value, b: &Value, name: &str) -> Result<Rc<SparseTensor>> {
    let (a, b) = (SparseTensor::of(a)?, SparseTensor::of(b)?);
    let parts = apply_all(op, &[a.parts(), b.parts()].concat(), (), name)?;
    SparseTensor::new(parts[0].clone(), parts[1].clone(), a.dense_shape.clone())
}

static INPUTS: Inputs = &[
    ("a_indices", &INT64),
    ("a_values", &REALS),
    ("a_shape", &INT64),
    ("b_indices", &INT64),
    ("b_values", &REALS),
    ("b_shape", &INT64),
];

static MAXIMUM: Op = choosing(
    "SparseSparseMaximum",
    |call| kernel(call, Binary::Maximum),
    Gradient::Together(|_| bail!(NotImplemented, "Gradient for SparseSparseMaximum is not implemented.")),
);

static MINIMUM: Op = choosing(
    "SparseSparseMinimum",
    |call| kernel(call, Binary::Minimum),
    Gradient::Together(|_| bail!(NotImplemented, "Gradient for SparseSparseMinimum is not implemented.")),
);

const fn choosing(name: &'static str, kernel: fn(&Call) -> Result<Vec<Array>>, gradient: Gradient<()>) -> Op {
    let infer = |call: &Call| Ok(sparse_specs(call.dtype(1), UNKNOWN)[..2].to_vec());
    Op { name, inputs: INPUTS, compute: Compute::Many { infer, kernel }, effect: Effect::Pure, gradient }
}

fn kernel(call: &Call, op: Binary) -> Result<Vec<Array>> {
    let [a, b] = operands(call)?;
    a.check_range().and(b.check_range())?;
    let Merged { indices, places, .. } = merged([a.indices, b.indices])?;
    let widened =
        |places, values| put(Array::zeros(call.dtype(1), vec![indices.len() as i64])?, places, values, None);
    let values = combine(&widened(&places[0], a.values)?, &widened(&places[1], b.values)?, op)?;
    Ok(vec![
        indices_from(indices.len(), a.dims.len(), &mut |at, out| out.copy_from_slice(indices[at]))?,
        values,
    ])
}
