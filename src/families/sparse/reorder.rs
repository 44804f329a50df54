//! Sorting a sparse tensor's entries, and transposing it.

use std::rc::Rc;

use super::entries::{Coordinates, Entries, INT64, picked};
use super::tensor::{SparseLike, SparseTensor, shape_constant};
use crate::api::prelude::*;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types};
use crate::runtime::apply_all;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Sparse: reorder, transpose];

/// Sorts the entries into row-major order, which most functions of sparse tensors expect.
///
/// ```python
/// tf.sparse.reorder(tf.SparseTensor([[1, 0], [0, 1]], [5, 7], [2, 2])).values  # [7, 5]
/// ```
#[function("sparse.reorder", "compat.v1.sparse_reorder", step = "ordered")]
fn reorder(sp_input: SparseLike, name: Name) -> Result<Rc<SparseTensor>> {
    reordered(&*SparseTensor::of(&sp_input)?, &name)
}

/// Reverses the axes of a sparse tensor, or puts them in the order `perm`.
///
/// ```python
/// tf.sparse.transpose(tf.SparseTensor([[0, 2]], [7], [2, 3])).indices  # [[2, 0]]
/// ```
#[function("sparse.transpose", "compat.v1.sparse_transpose", step = "transposed")]
fn transpose(sp_input: SparseLike, perm: Option<Indices>, name: Name) -> Result<Rc<SparseTensor>> {
    let (sparse, _scope) = (SparseTensor::of(&sp_input)?, name_scope(&name, "SparseTranspose")?);
    let (dims, known) = (term(&sparse.dense_shape), sparse.known_shape());
    let perm = match (perm, known.rank()) {
        (Some(perm), _) => term(&perm.tensor("perm")?),
        (None, Some(rank)) => dims.ints(&(0..rank as i64).rev().collect::<Vec<_>>()),
        (None, None) => dims.clone().size().range().reverse(dims.ints(&[0])),
    };
    let indices = term(&sparse.indices).gather(perm.clone(), 1, 0).tensor()?;
    let dims = known.full().map_or(Ok(sparse.dense_shape.clone()), shape_constant)?;
    let dims = term(&dims).gather(perm, 0, 0).tensor()?;
    reordered(&*SparseTensor::new(indices, sparse.values.clone(), dims)?, "")
}

fn reordered(sparse: &SparseTensor, name: &str) -> Result<Rc<SparseTensor>> {
    let (mut parts, known) = (apply_all(&SPARSE_REORDER, &sparse.parts(), (), name)?, sparse.known_shape());
    parts.push(known.full().map_or(Ok(sparse.dense_shape.clone()), shape_constant)?);
    let sorted = SparseTensor::of_outputs(&parts)?;
    sorted.refine(&known)?;
    Ok(sorted)
}

pub static MOVABLE: Types = Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16");

static SPARSE_REORDER: Op = Op {
    name: "SparseReorder",
    inputs: &[("input_indices", &INT64), ("input_values", &MOVABLE), ("input_shape", &INT64)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

fn infer(call: &Call) -> Result<Vec<Spec>> {
    Ok(vec![
        Spec::new(DType::Int64, call.shape(0).with_rank(2)?),
        Spec::new(call.dtype(1), call.shape(1).with_rank(1)?),
    ])
}

fn kernel(call: &Call) -> Result<Vec<Array>> {
    sorted(call.array(0), Entries::read(call, [0, 1, 2])?.values)
}

/// The indices and the values in row-major order.
pub fn sorted(indices: &Array, values: &Array) -> Result<Vec<Array>> {
    let coordinates = Coordinates::of(indices)?;
    let order = coordinates.order(&(0..coordinates.rank).collect::<Vec<_>>())?;
    Ok(vec![picked(indices, &order)?, picked(values, &order)?])
}

/// Sorting the entries' positions in place of their values tells where each came from.
fn gradient(backward: &Backward, input: usize) -> Term {
    if input != 1 {
        return backward.nothing();
    }
    backward.input(1).and_then(|values| {
        let rest = [values.clone().size().range(), backward.input(2)];
        let origins = values.with(Ok(backward.input(0).apply_all("", &SPARSE_REORDER, &rest, ())?.remove(1)));
        Ok(backward.grad_of(1).sum_at(origins.expand_dims(1), values.shape()))
    })
}
