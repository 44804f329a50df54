//! Joining sparse tensors along an axis.

use std::rc::Rc;

use super::entries::{Entries, dense_size, indices_from, sparse_specs};
use super::reorder::sorted;
use super::tensor::{SPARSE, SparseTensor};
use crate::api::attributes::renamed;
use crate::api::declaration::Argument;
use crate::api::prelude::*;
use crate::op::checks::add_dims;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::runtime::apply_all;
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Sparse: concat, concat_v1];

kind!(SparseList = SPARSE.list());

/// Joins sparse tensors along an axis. With `expand_nonconcat_dims`, the other axes grow to the longest.
///
/// ```python
/// a = tf.SparseTensor([[0, 1]], [7], [1, 2])
/// tf.sparse.to_dense(tf.sparse.concat(0, [a, a]))  # [[0, 7], [0, 7]]
/// ```
#[function("sparse.concat", step = "joined")]
fn concat(
    #[start("0")] axis: Unchecked<i64>,
    sp_inputs: SparseList,
    #[default(false)] expand_nonconcat_dims: bool,
    name: Name,
) -> Result<Rc<SparseTensor>> {
    let Some(inputs) = sp_inputs.items() else { bail!(Type, "Inputs must be a list or tuple.") };
    let inputs = inputs.iter().map(SparseTensor::of).collect::<Result<Vec<_>>>()?;
    match &inputs[..] {
        [] if context().is_eager() => {
            bail!(InvalidArgument, "Value for attr 'N' of 0 must be at least minimum 2")
        }
        [] => bail!(
            Value,
            "List argument 'indices' to 'SparseConcat' Op with length 0 shorter than minimum length 2."
        ),
        [only] => return Ok(only.clone()),
        _ => check_dtypes(&inputs)?,
    }
    let attrs = Concat { concat_dim: axis.int("concat_dim")?, expands: expand_nonconcat_dims };
    let parts: Vec<&Tensor> = inputs.iter().flat_map(|input| input.parts()).collect();
    let mut parts = apply_all(&SPARSE_CONCAT, &parts, attrs.clone(), &name)?;
    let known = known_shape(&inputs, &attrs)?;
    if let Some(dims) = known.full() {
        parts[2] = constant(Array::vector(DType::Int64, dims)?, "")?;
    }
    let joined = SparseTensor::of_outputs(&parts)?;
    joined.refine(&known)?;
    Ok(joined)
}

/// Joins sparse tensors along an axis.
///
/// ```python
/// a = tf.SparseTensor([[1]], [7], [2])
/// tf.compat.v1.sparse_concat(0, [a, a]).indices  # [[1], [3]]
/// ```
#[function("compat.v1.sparse_concat", "compat.v1.sparse.concat", step = "joined")]
fn concat_v1(
    #[start("0")] axis: Unchecked<i64>,
    sp_inputs: SparseList,
    name: Name,
    #[default(false)] expand_nonconcat_dim: bool,
    concat_dim: Option<Integer>,
    expand_nonconcat_dims: Option<bool>,
) -> Result<Rc<SparseTensor>> {
    let axis = renamed(("axis", &axis), ("concat_dim", concat_dim.as_deref()))?;
    let axis = Argument::convert(axis, "axis")?;
    concat(axis, sp_inputs, expand_nonconcat_dims.unwrap_or(expand_nonconcat_dim), name)
}

/// The op takes three lists in TensorFlow and one here, so the runtime cannot check this.
fn check_dtypes(inputs: &[Rc<SparseTensor>]) -> Result<()> {
    let dtypes: Vec<DType> = inputs.iter().map(|input| input.values.dtype()).collect();
    let Some(at) = dtypes.iter().position(|&dtype| dtype != dtypes[0]) else { return Ok(()) };
    let (expected, actual) = (dtypes[0], dtypes[at]);
    let error = if context().is_eager() {
        error!(
            InvalidArgument,
            "cannot compute SparseConcat as input #{}(zero-based) was expected to be a {} tensor but is a {} tensor",
            inputs.len() + at,
            expected.kernel_name(),
            actual.kernel_name()
        )
    } else {
        let listed = dtypes.iter().map(|dtype| dtype.name()).collect::<Vec<_>>().join(", ");
        error!(
            Type,
            "Tensors in list passed to 'values' of 'SparseConcat' Op have types [{listed}] that don't all match."
        )
    };
    Err(error.at(Fault::DTypeMismatch { expected, actual }))
}

fn known_shape(inputs: &[Rc<SparseTensor>], attrs: &Concat) -> Result<PartialShape> {
    let shapes: Option<Vec<Vec<i64>>> = inputs.iter().map(|input| input.known_shape().0).collect();
    let Some([first, rest @ ..]) = shapes.as_deref() else { return Ok(PartialShape::UNKNOWN_RANK) };
    let Some(axis) = resolve_axis(attrs.concat_dim, first.len()) else {
        bail!(Index, "list index out of range")
    };
    rest.iter()
        .try_fold(first.clone(), |dims, next| joined_dims(&dims, next, axis, attrs.expands))
        .map(Into::into)
}

fn joined_dims(left: &[i64], right: &[i64], axis: usize, expands: bool) -> Result<Vec<i64>> {
    let joined = |(at, (&left, &right)): (usize, (&i64, &i64))| match expands {
        _ if at == axis => add_dims(left, right),
        true if left == UNKNOWN || right == UNKNOWN => Ok(UNKNOWN),
        true => Ok(left.max(right)),
        false => Ok(left),
    };
    left.iter().zip(right).enumerate().map(joined).collect()
}

attributes! { Concat { concat_dim: i64, expands as "": bool } }

static SPARSE_CONCAT: Op<Concat> = Op {
    name: "SparseConcat",
    inputs: &[("parts*", &Types::any(""))],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call<Concat>) -> Result<Vec<Spec>> {
    let (mut count, mut rank) = (0, PartialShape::of_rank(1));
    for parts in call.inputs.chunks(3) {
        count = add_dims(count, parts[0].shape().dim(0))?;
        rank = rank.merged(&vec![parts[0].shape().dim(1)].into())?.merged(&parts[2].shape())?;
    }
    let mut specs = sparse_specs(call.dtype(1), rank.dim(0));
    (specs[0].shape, specs[1].shape) = (vec![count, rank.dim(0)].into(), vec![count].into());
    Ok(specs)
}

fn kernel(call: &Call<Concat>) -> Result<Vec<Array>> {
    let inputs = (0..call.inputs.len()).step_by(3).map(|at| Entries::read(call, [at, at + 1, at + 2]));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let (mut dims, &Concat { concat_dim, expands }) = (inputs[0].dims.to_vec(), call.attrs);
    let rank = dims.len();
    let Some(axis) = resolve_axis(concat_dim, rank) else {
        bail!(
            InvalidArgument,
            "Concat dimension must be in range [{}, {rank}), got {concat_dim}",
            -(rank as i64)
        );
    };
    dims[axis] = 0;
    let mut offsets = Vec::new();
    for (position, input) in inputs.iter().enumerate() {
        dense_size(input.dims)?;
        if input.dims.len() != rank {
            bail!(
                InvalidArgument,
                "Ranks of all input tensors must match: expected {rank} but got {} at position {position}",
                input.dims.len()
            );
        }
        if let Some(at) = (0..rank).find(|&at| !expands && at != axis && input.dims[at] != dims[at]) {
            bail!(
                InvalidArgument,
                "Input shapes must match: expected {} for dimension {at} but got {} at position {position}",
                dims[at],
                input.dims[at]
            );
        }
        offsets.push(dims[axis]);
        dims = joined_dims(&dims, input.dims, axis, expands)?;
    }
    let count = inputs.iter().fold(0_usize, |count, input| count.saturating_add(input.indices.count));
    let mut entries = inputs.iter().zip(&offsets).flat_map(|(input, &offset)| {
        (0..input.indices.count).map(move |entry| (input.indices.at(entry), offset))
    });
    let indices = indices_from(count, rank, &mut |_, out| {
        if let Some((index, offset)) = entries.next() {
            out.copy_from_slice(index);
            out[axis] = out[axis].wrapping_add(offset);
        }
    })?;
    let pooled = Array::pooled(&inputs.iter().map(|input| input.values).collect::<Vec<_>>())?;
    let values = pooled[0].rearranged(vec![count as i64], &mut |out| {
        out.iter_mut().zip(pooled.iter().flat_map(Array::bytes)).for_each(|(out, &byte)| *out = byte);
        Ok(())
    })?;
    Ok([sorted(&indices, &values)?, vec![Array::vector(DType::Int64, &dims)?]].concat())
}
