//! Picking positions along one axis.

use std::borrow::Cow;

use super::accepted::SHORT_INDICES;
use super::rows::{copied_back, copy_rows, room_for};
use crate::api::prelude::*;
use crate::op::checks::{entry_name, while_running};
use crate::op::{Applied, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::shape::{product, resolve_axis};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Indexing: gather, gather_v1];

/// The positions of one axis that the indices name.
///
/// ```python
/// tf.gather([10, 20, 30], [2, 0, 2])  # [30, 10, 30]
/// tf.gather([[1, 2], [3, 4]], 1, axis=1)  # [2, 4]
/// ```
#[function(nature = Nature::Moves)]
fn gather(
    params: TensorLike,
    indices: Indices,
    _validate_indices: Option<bool>,
    axis: Option<Integer>,
    #[default(0)] batch_dims: Integer,
    name: Name,
) -> Result<Tensor> {
    let axis = axis.unwrap_or(batch_dims);
    // On the first axis TensorFlow takes no notice of `batch_dims`.
    if axis.as_int() == Some(0) {
        return gather_rows(&params, &indices, &name);
    }
    let attrs = Gather { batch_dims: batch_dims.int("batch_dims")? };
    call_op(&GATHER, &[&params, &indices, &axis], attrs, &name)
}

/// The positions of one axis that the indices name.
///
/// ```python
/// tf.compat.v1.gather([10, 20, 30], [2, 0])  # [30, 10]
/// ```
#[function("compat.v1.gather", python)]
fn gather_v1(
    params: TensorLike,
    indices: Indices,
    validate_indices: Option<bool>,
    name: Name,
    axis: Option<Integer>,
    #[default(0)] batch_dims: Integer,
) -> Result<Tensor> {
    gather(params, indices, validate_indices, axis, batch_dims, name)
}

pub(super) fn gather_rows(params: &Value, indices: &Value, name: &str) -> Result<Tensor> {
    let name = if name.is_empty() && matches!(params, Value::Variable(_)) { "Gather" } else { name };
    call_op(&GATHER, &[params, indices, &Value::Int(0)], Gather { batch_dims: 0 }, name)
}

attributes! { Gather { batch_dims: i64 } }

pub static GATHER: Op<Gather> = Op {
    name: "GatherV2",
    inputs: &[
        ("params", &Types::any("Tparams")),
        ("indices", &SHORT_INDICES),
        ("axis", &Types::index("Taxis")),
    ],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| match backward.inputs[2].static_value().map(Array::ints) {
        Some(Ok(axis)) if axis == [0] => rows_gradient(backward),
        _ => copied_back(&GATHER, backward),
    }),
};

impl Term {
    pub fn gather(self, indices: Term, axis: i64, batch_dims: i64) -> Term {
        let axis = self.int(axis);
        self.apply(&GATHER, &[indices, axis], Gather { batch_dims })
    }
}

/// Along the first axis the gradient is sparse.
fn rows_gradient(backward: &Applied) -> Term {
    let shape = backward.input(0).shape();
    let indices = backward.input(1).reshape(shape.ints(&[-1]));
    let rows_shape = indices.shape().concat(&[shape.clone().between(1, None)], 0);
    backward.grad().reshape(rows_shape).at_rows(indices, shape)
}

/// The shape of `params` with that of `indices`, less its batch axes, in place of one axis.
fn gathered(params: &[i64], indices: &[i64], axis: usize, batch_rank: usize) -> Vec<i64> {
    [&params[..axis], &indices[batch_rank..], &params[axis + 1..]].concat()
}

fn infer(call: &Call<Gather>) -> Result<Spec> {
    let (params, indices, batch_dims) = (call.shape(0), call.shape(1), call.attrs.batch_dims);
    params.require_rank(1, None)?;
    call.shape(2).with_rank(0)?;
    let axis =
        call.static_int(2).zip(params.rank()).map(|(axis, rank)| call.axis_within(axis, rank)).transpose()?;
    let least = usize::try_from(batch_dims.unsigned_abs()).unwrap_or(usize::MAX);
    indices.require_rank(least, None)?;
    let (Some(dims), Some(index_dims)) = (params.dims(), indices.dims()) else {
        return Ok(Spec::new(call.dtype(0), PartialShape::UNKNOWN_RANK));
    };
    let batch_rank = if batch_dims < 0 { index_dims.len() - least } else { least };
    params.require_rank(batch_rank + 1, None)?;
    let shape = match axis {
        Some(axis) => gathered(dims, index_dims, axis, batch_rank).into(),
        None => PartialShape::of_rank(dims.len() - 1 + index_dims.len() - batch_rank),
    };
    Ok(Spec::new(call.dtype(0), shape))
}

fn kernel(call: &Call<Gather>) -> Result<Array> {
    call.check_rank(0, 1, None, "params must be at least 1 dimensional")?;
    let (params, indices) = (call.array(0), call.array(1));
    let axis =
        call.axis_within(call.scalar_int(2, "axis must be scalar")?, params.rank()).map_err(while_running)?;
    let (batch_dims, rank) = (call.attrs.batch_dims, indices.rank());
    let is_all = batch_dims == rank as i64;
    let Some(batch_rank) = resolve_axis(batch_dims, rank).or(is_all.then_some(rank)) else {
        bail!(
            InvalidArgument,
            "Expected batch_dims in the range [{}, {rank}], but got {batch_dims}",
            -(rank as i64)
        );
    };
    if batch_rank >= params.rank() {
        bail!(
            InvalidArgument,
            "batch_dims ({batch_rank}) must be less than rank(params) ({}).",
            params.rank()
        );
    }
    if batch_rank > axis {
        bail!(InvalidArgument, "batch_dims ({batch_rank}) must be less than or equal to axis ({axis}).");
    }
    if let Some(axis) = (0..batch_rank).find(|&axis| params.shape()[axis] != indices.shape()[axis]) {
        let (ours, theirs) = (params.shape()[axis], indices.shape()[axis]);
        let fault =
            Fault::Dimension { left: call.shape(0), right: call.shape(1), left_axis: axis, right_axis: axis };
        let error = error!(
            InvalidArgument,
            "params.shape[{axis}]: {ours} should be equal to indices.shape[{axis}]: {theirs}"
        );
        return Err(error.at(fault));
    }
    params.rearranged(gathered(params.shape(), indices.shape(), axis, batch_rank), &mut |out| {
        let rows = rows_within(indices, params.shape(), axis)?;
        copy_rows(params, axis, &rows, product(&params.shape()[..batch_rank]), out);
        Ok(())
    })
}

/// The indices as rows, if all lie within one axis of a shape.
pub(super) fn rows_within<'a>(indices: &'a Array, dims: &[i64], axis: usize) -> Result<Cow<'a, [u32]>> {
    let dim = dims[axis];
    // A negative int32 reads as a row past this limit, so the common case needs no copy.
    let limit = dim.min(i32::MAX.into()) as u32;
    if indices.dtype() == DType::Int32 && indices.elements::<u32>().iter().all(|&row| row < limit) {
        return Ok(indices.elements().into());
    }
    let values = indices.ints()?;
    if let Some(position) = values.iter().position(|index| !(0..dim).contains(index)) {
        let (entry, index) = (entry_name(position, indices.shape()), values[position]);
        return Err(error!(InvalidArgument, "{entry} = {index} is not in [0, {dim})").at(Fault::Index {
            shape: dims.into(),
            axis,
            index,
        }));
    }
    let mut rows = room_for(values.len())?;
    rows.extend(values.iter().map(|&index| index as u32));
    Ok(rows.into())
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn picks_positions() {
        check(
            "gather",
            &[
                ("[[1, 2], [3, 4]], [1, 0], None, 1, 1", "int32 [2, 3]"),
                ("[1, 2], [0, 2]", "InvalidArgumentError: indices[1] = 2 is not in [0, 2)"),
            ],
        );
    }

    #[test]
    fn the_indices_take_the_place_of_the_axis() {
        check_inferred("gather", &[("[None, 3]", "[[0, 1]], None, 1", "(None, 1, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("gather", "[[1.0, 2.0], [3.0, 4.0]], [1, 1, 0], None, 1");
    }
}
