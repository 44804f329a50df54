//! Adding and removing axes of length 1.

use crate::families::tensors::reshape::reshape_back;
use crate::op::checks::while_running;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Term, Types, attributes};
use crate::tensor::shape::{element_count, resolve_axis};
use crate::tensor::{Array, Fault, PartialShape, Result, Spec, UNKNOWN, bail, error};

attributes! { Squeeze { squeeze_dims: Vec<i64> } }

pub static EXPAND_DIMS: Op = Op {
    name: "ExpandDims",
    inputs: &[("input", &ANY), ("dim", &Types::index("Tdim"))],
    compute: Compute::One { infer: infer_expanded, kernel: expand },
    effect: Effect::Moves,
    gradient: Gradient::Each(reshape_back),
};

pub static SQUEEZE: Op<Squeeze> = Op {
    name: "Squeeze",
    inputs: &[("input", &ANY)],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.dtype(0), squeezed(call)?)), kernel: squeeze },
    effect: Effect::Moves,
    gradient: Gradient::Each(reshape_back),
};

impl Term {
    pub fn expand_dims(self, axis: i64) -> Term {
        let axis = self.int(axis);
        self.binary(&EXPAND_DIMS, axis)
    }

    /// Without `axes`, removes every axis of length 1.
    pub fn squeeze(self, axes: &[i64]) -> Term {
        self.apply(&SQUEEZE, &[], Squeeze { squeeze_dims: axes.to_vec() })
    }
}

fn infer_expanded(call: &Call) -> Result<Spec> {
    let mut shape = call.shape(0);
    match (call.static_ints(1).as_deref(), &mut shape.0) {
        (Some(&[axis]), Some(dims)) => {
            let rank = dims.len();
            let place = resolve_axis(axis, rank + 1).ok_or_else(|| {
                call.no_axis(
                    0,
                    axis,
                    error!(Value, "dim {axis} not in the interval [-{}, {rank}].", rank + 1),
                )
            })?;
            dims.insert(place, 1);
        }
        (Some([_]) | None, dims) => *dims = None,
        _ => bail!(Value, "'dim' input must be a tensor with a single value"),
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn expand(call: &Call) -> Result<Array> {
    let [axis] = call.array(1).ints()?[..] else {
        bail!(InvalidArgument, "'dim' must be a tensor with a single value");
    };
    let mut dims = call.array(0).shape().to_vec();
    let rank = dims.len();
    let place = resolve_axis(axis, rank + 1).ok_or_else(|| {
        let error =
            error!(InvalidArgument, "Tried to expand dim index {axis} for tensor with {rank} dimensions.");
        call.no_axis(0, axis, error)
    })?;
    dims.insert(place, 1);
    // This refuses a rank past the limit.
    element_count(&dims)?;
    Ok(call.array(0).reshaped(dims))
}

fn squeezed(call: &Call<Squeeze>) -> Result<PartialShape> {
    let (shape, listed) = (call.shape(0), &call.attrs.squeeze_dims);
    let Some(dims) = shape.dims() else { return Ok(shape) };
    let rank = dims.len();
    if let Some(place) = listed.iter().position(|&axis| resolve_axis(axis, rank).is_none()) {
        return Err(call.no_axis(
            0,
            listed[place],
            error!(Value, "squeeze_dims[{place}] not in [-{rank},{rank})."),
        ));
    }
    let mut kept = Vec::new();
    for (axis, &dim) in dims.iter().enumerate() {
        let is_listed = listed.iter().any(|&given| resolve_axis(given, rank) == Some(axis));
        match dim {
            1 | UNKNOWN if is_listed => {}
            _ if is_listed => {
                let mut wanted = dims.to_vec();
                wanted[axis] = 1;
                let error =
                    error!(Value, "Can not squeeze dim[{axis}], expected a dimension of 1, got {dim}");
                return Err(shape.blame(&wanted.into(), error));
            }
            UNKNOWN if listed.is_empty() => return Ok(PartialShape::UNKNOWN_RANK),
            1 if listed.is_empty() => {}
            _ => kept.push(dim),
        }
    }
    Ok(kept.into())
}

fn squeeze(call: &Call<Squeeze>) -> Result<Array> {
    let input = call.array(0);
    let shape = squeezed(call).map_err(|error| match error.fault {
        Some(Fault::Axis { axis, .. }) => {
            let rank = input.rank();
            error.reworded(error!(
                InvalidArgument,
                "Tried to squeeze dim index {axis} for tensor with {rank} dimensions."
            ))
        }
        _ => while_running(error),
    })?;
    Ok(input.reshaped(shape.0.unwrap_or_default()))
}
