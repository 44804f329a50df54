//! Picking elements or slices by their coordinates.

use tensorpad_kernels as kernels;

use super::accepted::SHORT_INDICES;
use super::coordinates::{Coordinates, Policy};
use super::rows::{OUTSIDE, copied_back};
use crate::api::prelude::*;
use crate::op::checks::unravel;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::shape::{bracketed, product};
use crate::tensor::{Error, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Indexing: gather_nd, gather_nd_v1];

/// The elements or slices at the coordinates along the last axis of `indices`.
///
/// ```python
/// tf.gather_nd([[1, 2], [3, 4]], [[0, 1], [1, 0]])  # [2, 3]
/// ```
#[function]
fn gather_nd(
    params: TensorLike,
    indices: Indices,
    #[default(0)] batch_dims: i64,
    name: Name,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
) -> Result<Tensor> {
    gather_at(
        &params,
        &indices,
        GatherNd { bad_indices_policy: Policy::read(&bad_indices_policy)?, batch_dims },
        &name,
    )
}

/// The elements or slices at the coordinates along the last axis of `indices`.
///
/// ```python
/// tf.compat.v1.gather_nd([[1, 2], [3, 4]], [[1]])  # [[3, 4]]
/// ```
#[function("compat.v1.gather_nd", python)]
fn gather_nd_v1(
    params: TensorLike,
    indices: Indices,
    name: Name,
    #[default(0)] batch_dims: i64,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
) -> Result<Tensor> {
    gather_nd(params, indices, batch_dims, name, bad_indices_policy)
}

pub(super) fn gather_at(params: &Value, indices: &Value, attrs: GatherNd, name: &str) -> Result<Tensor> {
    let batch_dims = attrs.batch_dims;
    if batch_dims == 0 {
        let gathered = call_op(&GATHER_ND, &[params, indices], attrs, name)?;
        let is_variable = matches!(params, Value::Variable(_));
        return if is_variable { apply(&IDENTITY, &[&gathered], (), "") } else { Ok(gathered) };
    }
    let _scope = name_scope(name, "BatchGatherND")?;
    let (indices, params) = (indices.tensor("indices")?, params.tensor("params")?);
    if batch_dims < 0 {
        bail!(Value, "tf.gather_nd does not allow negative batch_dims.");
    }
    for (name, tensor) in [("indices", &indices), ("params", &params)] {
        if let Some(rank) = tensor.rank().filter(|&rank| batch_dims >= rank as i64) {
            bail!(Value, "Argument `batch_dims` = {batch_dims} must be less than rank(`{name}`) = {rank}");
        }
    }
    // The node has the name of the last in TensorFlow's composition.
    apply(&GATHER_ND, &[&params, &indices], attrs, &format!("Reshape_{}", batch_dims.saturating_add(2)))
}

attributes! { GatherNd { bad_indices_policy: Policy, batch_dims: i64 } }

/// The first `batch_dims` coordinates are not listed: they are the entry's own.
pub static GATHER_ND: Op<GatherNd> = Op {
    name: "GatherNd",
    inputs: &[
        ("params", &Types::any("Tparams").without_kernel("qint16, quint16")),
        ("indices", &SHORT_INDICES),
    ],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

impl Term {
    pub fn gather_nd(self, indices: Term, bad_indices_policy: Policy) -> Term {
        self.apply(&GATHER_ND, &[indices], GatherNd { bad_indices_policy, batch_dims: 0 })
    }
}

/// Sparse for a list of rows.
fn gradient(backward: &Backward<GatherNd>, _: usize) -> Term {
    if backward.attrs.batch_dims > 0 {
        return copied_back(&GATHER_ND, backward);
    }
    let (grad, indices, shape) = (backward.grad(), backward.input(1), backward.input(0).shape());
    if let Some([_, 1]) = backward.inputs[1].shape().dims() {
        return grad.at_rows(indices.squeeze(&[-1]), shape);
    }
    grad.scatter_nd(indices.cast(DType::Int64), shape.cast(DType::Int64), backward.attrs.bad_indices_policy)
}

fn infer(call: &Call<GatherNd>) -> Result<Spec> {
    let (params, indices) = (call.inputs[0].spec(), call.shape(1));
    indices.require_rank(1, None)?;
    let (Some(dims), Some([outer @ .., depth @ (0..)])) = (params.shape.dims(), indices.dims()) else {
        return Ok(Spec::new(params.dtype, PartialShape::UNKNOWN_RANK));
    };
    let depth = depth.saturating_add(call.attrs.batch_dims);
    if depth > dims.len() as i64 {
        let (indices, shape) = (bracketed(&[outer, &[depth]].concat()), &params.shape);
        let error = error!(
            Value,
            "indices.shape[-1] must be <= params.rank, but saw indices shape: {indices} and params shape: {shape}"
        );
        return Err(too_deep(dims, depth, error));
    }
    let batch_rank = (call.attrs.batch_dims as usize).min(outer.len());
    let shape_with =
        |batch: &[i64]| [&batch[..batch_rank], &outer[batch_rank..], &dims[depth as usize..]].concat();
    // TensorFlow reshapes to the batch axes of `params`, which can fill in one open dimension.
    let open = shape_with(dims).iter().filter(|&&dim| dim == UNKNOWN).count();
    let fills_in = open == 1 && !shape_with(outer).contains(&UNKNOWN);
    Ok(Spec::new(params.dtype, shape_with(if fills_in { outer } else { dims })))
}

fn too_deep(dims: &[i64], depth: i64, error: Error) -> Error {
    error.at(Fault::RequiredRank { shape: dims.into(), least: depth as usize, most: None })
}

fn kernel(call: &Call<GatherNd>) -> Result<Array> {
    let (params, batch_rank) = (call.array(0), call.attrs.batch_dims as usize);
    if batch_rank == 0 {
        return pick(call, call.array(1));
    }
    call.check_rank(1, batch_rank + 1, None, "batch_dims must be less than rank(indices), which is {rank}")?;
    let (mut dims, listed) = (call.array(1).shape().to_vec(), call.array(1).ints()?);
    let batch = params.shape().get(..batch_rank).unwrap_or(&[UNKNOWN]);
    if batch != &dims[..batch_rank] {
        let (held, wanted) = (listed.len(), product(batch).wrapping_mul(product(&dims[batch_rank..])));
        bail!(
            InvalidArgument,
            "Input to reshape is a tensor with {held} values, but the requested shape has {wanted}"
        );
    }
    let last = dims.len() - 1;
    let depth = dims[last] as usize;
    dims[last] = dims[last].saturating_add(batch_rank as i64);
    let indices = Array::build(DType::Int64, dims.clone(), |out| {
        for (entry, full) in bytemuck::cast_slice_mut(out).chunks_exact_mut(batch_rank + depth).enumerate() {
            unravel(entry / product(&dims[batch_rank..last]), batch, full);
            full[batch_rank..].copy_from_slice(&listed[entry * depth..][..depth]);
        }
        Ok(())
    })?;
    pick(call, &indices)
}

fn pick(call: &Call<GatherNd>, indices: &Array) -> Result<Array> {
    let params = call.array(0);
    call.check_rank(0, 1, None, "params must be at least a vector")?;
    call.check_rank(1, 1, None, "indices must be at least a vector")?;
    let (dims, (outer, depth)) = (params.shape(), indices.shape().split_at(indices.rank() - 1));
    if depth[0] > dims.len() as i64 {
        let (depth, rank) = (depth[0], dims.len());
        let error = error!(
            InvalidArgument,
            "index innermost dimension length must be <= params rank; saw: {depth} vs. {rank}"
        );
        return Err(too_deep(dims, depth, error));
    }
    if params.is_empty() && !outer.contains(&0) {
        bail!(
            InvalidArgument,
            "Requested more than 0 entries, but params is empty.  Params shape: {}",
            bracketed(dims)
        );
    }
    let depth = depth[0] as usize;
    params.rearranged([outer, &dims[depth..]].concat(), &mut |out| {
        let rows = Coordinates { listed: indices.ints()?, outer, depth, dims }
            .rows(call.attrs.bad_indices_policy, true)?;
        let row_bytes = out.len() / rows.len();
        if !rows.contains(&OUTSIDE) {
            kernels::gather_rows(row_bytes, params.bytes(), &rows, out);
            return Ok(());
        }
        out.fill(0);
        for (row, out) in
            rows.into_iter().zip(out.chunks_exact_mut(row_bytes)).filter(|&(row, _)| row != OUTSIDE)
        {
            kernels::gather_rows(row_bytes, params.bytes(), &[row], out);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn picks_by_coordinates() {
        check(
            "gather_nd",
            &[
                ("[[1, 2], [3, 4]], [[1], [0]], 1", "int32 [2, 3]"),
                ("[1, 2], [[2], [1]], 0, None, 'IGNORE'", "int32 [0, 2]"),
                ("[1, 2], [[2]]", "InvalidArgumentError: indices[0] = [2] does not index into"),
            ],
        );
    }

    #[test]
    fn the_axes_that_are_not_named_remain() {
        check_inferred(
            "gather_nd",
            &[
                ("[4, None, 3]", "[[0], [1]]", "(2, None, 3)"),
                ("[4]", "[[0, 0]]", "ValueError: must be <= params.rank"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("gather_nd", "[[1.0, 2.0], [3.0, 4.0]], [[0, 1], [0, 1], [1, 0]]");
    }
}
