//! Stacking tensors along a new axis, and taking them apart again.

use tensorpad_kernels::{self as kernels, View};

use crate::op::checks::check_room;
use crate::op::{ANY, Backward, Call, Compute, Effect, Gradient, Op, Operands, Term, Types, attributes};
use crate::tensor::shape::{product, resolve_axis};
use crate::tensor::{Array, Result, Spec, UNKNOWN, bail, error};

attributes! { Pack called "stack" { axis: i64 } }
attributes! { Unpack { num: i64, axis: i64 } }

pub static PACK: Op<Pack> = Op {
    name: "Pack",
    inputs: &[("values*", &ANY)],
    compute: Compute::One { infer: infer_pack, kernel: pack },
    effect: Effect::Moves,
    gradient: Gradient::Each(pack_gradient),
};

fn inferred_axis(call: &Operands, axis: i64, rank: usize) -> Result<usize> {
    resolve_axis(axis, rank).ok_or_else(|| {
        call.no_axis(0, axis, error!(Value, "Invalid axis: {axis}; must be in [-{rank},{rank})"))
    })
}

fn actual_axis(call: &Operands, axis: i64, rank: usize) -> Result<usize> {
    inferred_axis(call, axis, rank)
        .map_err(|error| error.reworded(error!(InvalidArgument, "axis = {axis} not in [-{rank}, {rank})")))
}

fn infer_pack(call: &Call<Pack>) -> Result<Spec> {
    let mut shape = call.merged_shape()?;
    if let Some(dims) = &mut shape.0 {
        dims.insert(inferred_axis(call, call.attrs.axis, dims.len() + 1)?, call.inputs.len() as i64);
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn pack(call: &Call<Pack>) -> Result<Array> {
    let first = call.shape(0);
    let mut arrays = Vec::new();
    for index in 0..call.inputs.len() {
        let shape = call.shape(index);
        first.merged(&shape).map_err(|clash| {
            clash.reworded(error!(
                InvalidArgument,
                "Shapes of all inputs must match: values[0].shape = {first} != values[{index}].shape = {shape}"
            ))
        })?;
        arrays.push(call.array(index));
    }
    let parts = Array::pooled(&arrays)?;
    let mut dims = parts[0].shape().to_vec();
    let axis = actual_axis(call, call.attrs.axis, dims.len() + 1)?;
    let (outer, inner) = (product(&dims[..axis]), product(&dims[axis..]));
    dims.insert(axis, parts.len() as i64);
    parts[0].rearranged(dims, &mut |out| {
        let strides = [(inner * parts.len()) as isize, 1];
        for (index, part) in parts.iter().enumerate() {
            let rows = View { bytes: part.bytes(), shape: &[outer as i64, inner as i64] };
            kernels::write_strided(part.dtype().width(), out, index * inner, &strides, rows);
        }
        Ok(())
    })
}

fn pack_gradient(backward: &Backward<Pack>, input: usize) -> Term {
    let grad = backward.grad();
    let part = grad.int(input as i64);
    grad.gather(part, backward.attrs.axis, 0)
}

pub static UNPACK: Op<Unpack> = Op {
    name: "Unpack",
    inputs: &[("value", &Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16"))],
    compute: Compute::Many { infer: infer_unpack, kernel: unpack },
    effect: Effect::Moves,
    gradient: Gradient::Each(|backward, _| {
        backward.grad().apply(&PACK, &backward.later_grads(), Pack { axis: backward.attrs.axis })
    }),
};

/// Each output is a tensor with a handle of its own, so their number has a limit.
pub const MAX_OUTPUTS: i64 = 1 << 20;

/// An attribute that says how many outputs there are.
pub fn output_count(call: &Operands, attr: &str, count: i64) -> Result<usize> {
    match count {
        count @ 0..=MAX_OUTPUTS => {
            let per_output = 128 + 8 * call.shape(0).rank().unwrap_or(0);
            check_room(count as usize, &|_| per_output).map(|()| count as usize)
        }
        count => bail!(InvalidArgument, "Value for attr '{attr}' of {count} must be from 0 to {MAX_OUTPUTS}"),
    }
}

fn infer_unpack(call: &Call<Unpack>) -> Result<Vec<Spec>> {
    let (mut shape, count) = (call.shape(0), output_count(call, "num", call.attrs.num)?);
    if let Some(dims) = &mut shape.0 {
        let length = dims.remove(inferred_axis(call, call.attrs.axis, dims.len())?);
        if length != UNKNOWN && length != count as i64 {
            bail!(Value, "Dimension must be {count} but is {length}");
        }
    }
    Ok(vec![Spec::new(call.dtype(0), shape); count])
}

fn unpack(call: &Call<Unpack>) -> Result<Vec<Array>> {
    let (input, count) = (call.array(0), output_count(call, "num", call.attrs.num)?);
    let mut dims = input.shape().to_vec();
    let axis = actual_axis(call, call.attrs.axis, dims.len())?;
    if dims.remove(axis) != count as i64 {
        bail!(InvalidArgument, "Input shape axis {axis} must equal {count}, got shape {}", call.shape(0));
    }
    let (outer, inner) = (product(&dims[..axis]), product(&dims[axis..]));
    let part = |index: usize| {
        input.rearranged(dims.clone(), &mut |out| {
            let (strides, rows) = ([(inner * count) as isize, 1], [outer as i64, inner as i64]);
            kernels::copy_strided(input.dtype().width(), input.bytes(), index * inner, &strides, &rows, out);
            Ok(())
        })
    };
    (0..count).map(part).collect()
}
