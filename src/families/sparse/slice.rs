//! Keeping some of a sparse tensor's entries.

use std::rc::Rc;

use super::entries::{Coordinates, Entries, INT64, dense_size, indices_from, picked, sparse_specs, spread};
use super::reorder::MOVABLE;
use super::tensor::{SparseLike, SparseTensor, check_compatible, dims_of_rank};
use crate::api::prelude::*;
use crate::families::array::select::WHERE;
use crate::op::elementwise::NUMBERS;
use crate::op::{Call, Compute, Effect, Gradient};
use crate::runtime::apply_all;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Sparse: slice, retain];

/// The block of a sparse tensor that begins at `start` and is at most `size` large.
///
/// ```python
/// tf.sparse.slice(tf.sparse.from_dense([[0, 7, 0], [5, 0, 9]]), [0, 1], [2, 2]).values  # [7, 9]
/// ```
#[function("sparse.slice", "compat.v1.sparse_slice", step = "block")]
fn slice(
    sp_input: SparseLike,
    #[start("[0, 1]")] start: Indices,
    #[start("[2, 2]")] size: Indices,
    name: Name,
) -> Result<Rc<SparseTensor>> {
    let sparse = SparseTensor::of(&sp_input)?;
    let (start, size) = (start.tensor_as(DType::Int64, "")?, size.tensor_as(DType::Int64, "")?);
    let scope = name_scope(&name, SPARSE_SLICE.name)?;
    let inputs = [&sparse.parts()[..], &[&start, &size]].concat();
    SparseTensor::of_outputs(&apply_all(&SPARSE_SLICE, &inputs, (), &scope.name)?)
}

/// Keeps the entries for which `to_retain` is true.
///
/// ```python
/// tf.sparse.retain(tf.sparse.from_dense([7, 0, 5]), [False, True]).indices  # [[2]]
/// ```
#[function("sparse.retain", "compat.v1.sparse_retain", step = "kept")]
fn retain(sp_input: SparseLike, #[start("[True, False]")] to_retain: TensorLike) -> Result<Rc<SparseTensor>> {
    let (sparse, mask) = (SparseTensor::of(&sp_input)?, to_retain.tensor("")?);
    check_compatible(sparse.values.shape().dim(0), dims_of_rank(&mask, 1)?[0])?;
    let places = term(&mask).unary(&WHERE).reshape(term(&mask).ints(&[-1]));
    let kept = |part| term(part).gather(places.clone(), 0, 0).tensor();
    SparseTensor::new(
        kept(&sparse.indices)?,
        kept(&sparse.values)?,
        apply(&IDENTITY, &[&sparse.dense_shape], (), "")?,
    )
}

static SPARSE_SLICE: Op = Op {
    name: "SparseSlice",
    inputs: &[
        ("indices", &INT64),
        ("values", &MOVABLE),
        ("shape", &INT64),
        ("start", &INT64),
        ("size", &INT64),
    ],
    compute: Compute::Many { infer: |call| Ok(sparse_specs(call.dtype(1), call.shape(2).dim(0))), kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| match input {
        1 => backward.grad_of(1).apply(
            &SLICE_GRAD,
            &[backward.input(0), backward.input(3), backward.output(0)],
            (),
        ),
        _ => backward.nothing(),
    }),
};

fn kernel(call: &Call) -> Result<Vec<Array>> {
    let Entries { indices, values, dims } = Entries::read(call, [0, 1, 2])?;
    call.check_rank(3, 1, Some(1), "Input start should be a vector but received shape {shape}")?;
    call.check_rank(4, 1, Some(1), "Input size should be a vector but received shape {shape}")?;
    let (start, size, rank) = (call.array(3).elements::<i64>(), call.array(4).elements::<i64>(), dims.len());
    for (name, length) in [("start", start.len()), ("size", size.len())] {
        if length != rank {
            bail!(InvalidArgument, "Expected {name} to be a vector of length {rank} but got length {length}");
        }
    }
    dense_size(dims)?;
    let left = |axis: usize| dims[axis].saturating_sub(start[axis]).max(0);
    let block: Vec<i64> = (0..rank).map(|axis| size[axis].min(left(axis))).collect();
    if let Some(length) = block.iter().find(|&&length| length < 0) {
        bail!(InvalidArgument, "Expected a non-negative size, got {length}");
    }
    let is_inside = |index: &[i64]| {
        (0..rank).all(|axis| (start[axis]..start[axis].saturating_add(size[axis])).contains(&index[axis]))
    };
    let kept = indices.selected(&is_inside)?;
    let moved = indices_from(kept.len(), rank, &mut |at, out| {
        let index = indices.at(kept[at] as usize);
        (0..rank).for_each(|axis| out[axis] = index[axis] - start[axis]);
    })?;
    Ok(vec![moved, picked(values, &kept)?, Array::vector(DType::Int64, &block)?])
}

static SLICE_GRAD: Op = Op::pure(
    "SparseSliceGrad",
    &[
        ("backprop_val_grad", &NUMBERS),
        ("input_indices", &INT64),
        ("input_start", &INT64),
        ("output_indices", &INT64),
    ],
    |call| Ok(Spec::new(call.dtype(0), vec![call.shape(1).dim(0)])),
    |call| {
        let (all, start) = (Coordinates::of(call.array(1))?, call.array(2).elements::<i64>());
        spread(call.array(0), all.count, Coordinates::of(call.array(3))?, &|entry, index| {
            all.at(entry)
                .iter()
                .zip(start)
                .map(|(at, &start)| at.wrapping_sub(start))
                .eq(index.iter().copied())
        })
    },
)
.gradient(Gradient::Unregistered);
