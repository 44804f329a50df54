//! Giving a sparse tensor another shape.

use std::rc::Rc;

use super::entries::{Coordinates, INT64, dense_size, flat_position, indices_from};
use super::tensor::{SparseLike, SparseTensor, spelled_shape};
use crate::api::prelude::*;
use crate::families::array::concat::{CONCAT, Concat};
use crate::op::{Call, Compute, Effect, Gradient, Term};
use crate::runtime::apply_all;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::shape::{bracketed, element_count, joined};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Sparse: reshape, expand_dims];

/// The same entries in another shape. One dimension may be -1, for whatever fits.
///
/// ```python
/// tf.sparse.reshape(tf.SparseTensor([[1, 1]], [7], [2, 3]), [-1]).indices  # [[4]]
/// ```
#[function("sparse.reshape", "compat.v1.sparse_reshape", step = "reshaped")]
fn reshape(sp_input: SparseLike, #[start("[-1]")] shape: ShapeLike, name: Name) -> Result<Rc<SparseTensor>> {
    let sparse = SparseTensor::of(&sp_input)?;
    let shape = term(&shape.tensor_like(DType::Int64, "")?).cast(DType::Int64).tensor()?;
    let scope = name_scope(&name, SPARSE_RESHAPE.name)?;
    let parts = apply_all(&SPARSE_RESHAPE, &[&sparse.indices, &sparse.dense_shape, &shape], (), &scope.name)?;
    let dims = match sparse.known_shape().full() {
        Some(old) if !context().is_eager() => known_dims(element_count(old)?, &shape)?,
        _ => None,
    };
    let dims = dims.map_or(Ok(parts[1].clone()), |dims| constant(Array::vector(DType::Int64, &dims)?, ""))?;
    SparseTensor::new(parts[0].clone(), apply(&IDENTITY, &[&sparse.values], (), "")?, dims)
}

/// Adds an axis of length 1 to a sparse tensor, at the end unless `axis` says where.
///
/// ```python
/// tf.sparse.expand_dims(tf.SparseTensor([[1]], [7], [3]), 0).dense_shape  # [1, 3]
/// ```
#[function("sparse.expand_dims", step = "expanded")]
fn expand_dims(
    sp_input: SparseLike,
    #[start("0")] axis: Option<Integer>,
    name: Name,
) -> Result<Rc<SparseTensor>> {
    let (sparse, _scope) = (SparseTensor::of(&sp_input)?, name_scope(&name, "expand_dims")?);
    let axis = axis.map_or(&Value::Int(-1), |axis| axis.0);
    if axis.as_int().is_none() && !axis.is_tensor() {
        bail!(Type, "axis must be an integer value in range [-rank(sp_input) - 1, rank(sp_input)]");
    }
    let (axis, dims) = (term(&axis.tensor_as(DType::Int32, "axis")?), term(&sparse.dense_shape));
    let from_end = axis.clone() + dims.shape().at(0) + axis.int(1);
    let axis = axis.clone().greater_equal(axis.int(0)).select(axis, from_end).expand_dims(0);
    // Puts `middle` at `axis` along the last axis of `whole`, which has `outer` others.
    let inserted = |whole: Term, middle: Term, outer: usize| {
        let after = |filler: i64| axis.ints(&vec![filler; outer]).concat(std::slice::from_ref(&axis), 0);
        let before = whole.clone().slice(axis.ints(&vec![0; outer + 1]), after(-1));
        let rest = [middle, whole.slice(after(0), axis.ints(&vec![-1; outer + 1])), axis.int(outer as i64)];
        before.apply_as("concat", &CONCAT, &rest, Concat {}).tensor()
    };
    let zeros = dims.scalar(0.0).broadcast_to(term(&sparse.values).shape()).expand_dims(1);
    let indices = inserted(term(&sparse.indices), zeros, 1)?;
    SparseTensor::new(
        indices,
        sparse.values.clone(),
        inserted(dims.clone(), dims.scalar(1.0).expand_dims(0), 0)?,
    )
}

/// The new shape of `size` elements, if a graph can tell it.
fn known_dims(size: i64, shape: &Tensor) -> Result<Option<Vec<i64>>> {
    let Some(asked) = spelled_shape(shape)?.0 else { return Ok(None) };
    let given: Vec<i64> = asked.iter().copied().filter(|&dim| dim != UNKNOWN).collect();
    let product = element_count(&given)?;
    let dims: Vec<i64> = match asked.len() - given.len() {
        0 => asked.clone(),
        1 if product > 0 => {
            asked.iter().map(|&dim| if dim == UNKNOWN { size / product } else { dim }).collect()
        }
        2.. if shape.static_value().is_some() => {
            bail!(Value, "At most one dimension can be inferred (-1). Found: [{}]", joined(&asked, " ", "-1"))
        }
        _ => return Ok(None),
    };
    match element_count(&dims)? {
        count if count == size => Ok(Some(dims)),
        count => bail!(
            Value,
            "Cannot reshape a tensor with {size} elements to shape [{}] ({count} elements).",
            joined(&asked, ", ", "None")
        ),
    }
}

static SPARSE_RESHAPE: Op = Op {
    name: "SparseReshape",
    inputs: &[("input_indices", &INT64), ("input_shape", &INT64), ("new_shape", &INT64)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call) -> Result<Vec<Spec>> {
    let (count, rank) = (call.shape(0).with_rank(2)?[0], call.shape(2).with_rank(1)?[0]);
    Ok(vec![Spec::new(DType::Int64, vec![count, rank]), Spec::new(DType::Int64, vec![rank])])
}

fn kernel(call: &Call) -> Result<Vec<Array>> {
    let indices = Coordinates::of(call.array(0))?;
    call.check_rank(1, 1, Some(1), "Input shape should be a vector but received shape {shape}")?;
    call.check_rank(2, 1, Some(1), "Target shape must be a vector.")?;
    let old = call.per_axis(1)?;
    if indices.rank != old.len() {
        bail!(InvalidArgument, "Input tensor rank must match input shape length.");
    }
    let (size, count) = (dense_size(&old)?, indices.count);
    let new = filled_in(call.per_axis(2)?, &old, size)?;
    let dims = Array::vector(DType::Int64, &new)?;
    if new == old {
        return Ok(vec![call.array(0).clone(), dims]);
    }
    if size == 0 && count > 0 {
        let (old, new) = (bracketed(&old), bracketed(&new));
        bail!(
            InvalidArgument,
            "Input tensor has {count} non zero elements but input shape ({old}) or output shape ({new}) is empty"
        );
    }
    let moved = indices_from(count, new.len(), &mut |entry, out| {
        let (mut position, mut stride) = (flat_position(indices.at(entry), &old), size);
        for (out, dim) in out.iter_mut().zip(&new) {
            stride /= dim;
            (*out, position) = (position / stride, position % stride);
        }
    })?;
    Ok(vec![moved, dims])
}

/// The new shape without its -1, if it holds `size` elements.
fn filled_in(mut new: Vec<i64>, old: &[i64], size: i64) -> Result<Vec<i64>> {
    let mut open = None;
    for (axis, dim) in new.iter_mut().enumerate() {
        match (*dim, open) {
            (-1, Some(first)) => {
                bail!(InvalidArgument, "only one output dimension may be -1, not both {first} and {axis}")
            }
            (-1, None) => (open, *dim) = (Some(axis), 1),
            (..0, _) => bail!(InvalidArgument, "size {axis} must be non-negative, not {dim}"),
            _ => {}
        }
    }
    let product = element_count(&new)?;
    let shapes = format!("input_shape={} output_shape={}", bracketed(old), bracketed(&new));
    match open {
        Some(_) if product == 0 => bail!(
            InvalidArgument,
            "reshape cannot infer the missing input size for an empty tensor unless all specified input sizes are non-zero"
        ),
        Some(_) if size % product != 0 => bail!(
            InvalidArgument,
            "Input to reshape is a SparseTensor with {size} dense values, but the requested shape requires a multiple \
             of {product}. {shapes}"
        ),
        Some(axis) => new[axis] = size / product,
        None if product != size => bail!(
            InvalidArgument,
            "Input to reshape is a tensor with {size} dense values, but the requested shape has {product}. {shapes}"
        ),
        None => {}
    }
    Ok(new)
}
