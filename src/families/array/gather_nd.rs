//! Picking elements or slices by their coordinates.

use tensorpad_kernels as kernels;

use super::SHORT_INDICES;
use super::rows::{OUTSIDE, copied_back, room_for};
use super::scatter_nd::{SCATTER_ND, Scatter};
use crate::op::checks::{entry_name, unravel};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Op, Term, Types, attributes, words};
use crate::tensor::shape::{bracketed, joined, product};
use crate::tensor::{Array, DType, Error, Fault, PartialShape, Result, Spec, UNKNOWN, bail, error};

words! {
    /// What an index outside its tensor does. Only `Ignore` is not an error.
    Policy { Unset = "", Default = "DEFAULT", Error = "ERROR", Ignore = "IGNORE" }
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

/// Sparse for a list of rows.
fn gradient(backward: &Backward<GatherNd>, _: usize) -> Term {
    if backward.attrs.batch_dims > 0 {
        return copied_back(&GATHER_ND, backward);
    }
    let (grad, indices, shape) = (backward.grad(), backward.input(1), backward.input(0).shape());
    if let Some([_, 1]) = backward.inputs[1].shape().dims() {
        return grad.at_rows(indices.squeeze(&[-1]), shape);
    }
    indices.cast(DType::Int64).apply(
        &SCATTER_ND,
        &[grad, shape.cast(DType::Int64)],
        Scatter { bad_indices_policy: backward.attrs.bad_indices_policy },
    )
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
        return gather_nd(call, call.array(1));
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
    gather_nd(call, &indices)
}

fn gather_nd(call: &Call<GatherNd>, indices: &Array) -> Result<Array> {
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

/// Entries, laid out as `outer`, of `depth` coordinates each in a tensor of shape `dims` that is not empty.
pub(super) struct Coordinates<'a> {
    pub listed: Vec<i64>,
    pub outer: &'a [i64],
    pub depth: usize,
    pub dims: &'a [i64],
}

impl Coordinates<'_> {
    fn entry(&self, position: usize) -> &[i64] {
        &self.listed[position * self.depth..][..self.depth]
    }

    /// The axis along which an entry lies outside the tensor.
    fn stray_axis(&self, position: usize) -> Option<usize> {
        self.entry(position).iter().zip(self.dims).position(|(index, &dim)| !(0..dim).contains(index))
    }

    /// The number of the slice that each entry names. The last stray entry is an error, unless the policy
    /// ignores those.
    pub fn rows(&self, policy: Policy, gathers: bool) -> Result<Vec<u32>> {
        let mut rows = room_for(product(self.outer))?;
        rows.extend((0..product(self.outer)).map(|position| match self.stray_axis(position) {
            Some(_) => OUTSIDE,
            None => self.entry(position).iter().zip(self.dims).fold(0, |row, (index, dim)| row * dim + index)
                as u32,
        }));
        let blamed = rows.iter().rposition(|&row| row == OUTSIDE);
        let Some(position) = blamed.filter(|_| policy != Policy::Ignore) else {
            return Ok(rows);
        };
        let (name, entry) = (entry_name(position, self.outer), joined(self.entry(position), ", ", ""));
        let (shape, axis) = (bracketed(self.dims), self.stray_axis(position).unwrap_or_default());
        let target = if gathers {
            format!("param shape {shape}, node name: GatherNd")
        } else {
            format!("shape {shape}")
        };
        Err(error!(InvalidArgument, "{name} = [{entry}] does not index into {target}").at(Fault::Index {
            shape: self.dims.into(),
            axis,
            index: self.entry(position)[axis],
        }))
    }
}
