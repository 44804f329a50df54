//! Adding and removing axes of length 1.

use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::tensors::reshape::reshape_back;
use crate::op::checks::while_running;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::shape::{element_count, resolve_axis};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Shapes: expand_dims, expand_dims_v1, squeeze, squeeze_v1];

/// Inserts an axis of length 1.
///
/// ```python
/// tf.expand_dims([1, 2], 1)  # [[1], [2]]
/// ```
#[function(nature = Nature::Moves)]
fn expand_dims(input: TensorLike, axis: Integer, name: Name) -> Result<Tensor> {
    call_op(&EXPAND_DIMS, &[&input, &axis], (), &name)
}

/// Inserts an axis of length 1.
///
/// ```python
/// tf.compat.v1.expand_dims([1, 2], 0)  # [[1, 2]]
/// ```
#[function("compat.v1.expand_dims", python)]
fn expand_dims_v1(
    input: TensorLike,
    axis: Unchecked<Option<Integer>>,
    name: Name,
    dim: Option<Integer>,
) -> Result<Tensor> {
    match renamed(("axis", &axis), ("dim", dim.as_deref()))? {
        Value::None => bail!(Value, "Must specify an axis argument to tf.expand_dims()"),
        axis => expand_dims(input, Integer(axis), name),
    }
}

/// Removes axes of length 1.
///
/// ```python
/// tf.squeeze([[[1], [2]]])  # [1, 2]
/// tf.squeeze([[[1], [2]]], axis=0)  # [[1], [2]]
/// ```
#[function(nature = Nature::Moves)]
fn squeeze(input: TensorLike, axis: Option<Integers>, name: Name) -> Result<Tensor> {
    let squeeze_dims = match axis {
        None => Vec::new(),
        Some(axis) if axis.is_tensor() => {
            bail!(Type, "Expected list for 'axis' argument to 'squeeze' Op, not {}.", axis.repr())
        }
        Some(axis) => axis.ints("axis")?,
    };
    call_op(&SQUEEZE, &[&input], Squeeze { squeeze_dims }, &name)
}

/// Removes axes of length 1.
///
/// ```python
/// tf.compat.v1.squeeze([[1, 2]])  # [1, 2]
/// ```
#[function("compat.v1.squeeze", python)]
fn squeeze_v1(
    input: TensorLike,
    axis: Unchecked<Option<Integers>>,
    name: Name,
    squeeze_dims: Option<Integers>,
) -> Result<Tensor> {
    let axis = renamed(("axis", &axis), ("squeeze_dims", squeeze_dims.as_deref()))?;
    squeeze(input, axis.given().map(Integers), name)
}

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
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(0), squeezed(call)?)),
        kernel: remove_axes,
    },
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

fn remove_axes(call: &Call<Squeeze>) -> Result<Array> {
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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn a_new_axis_may_come_last() {
        check(
            "expand_dims",
            &[
                ("[1, 2], -1", "int32 [[1], [2]]"),
                ("[1, 2], 2", "InvalidArgumentError: Tried to expand dim index 2"),
            ],
        );
    }

    #[test]
    fn only_an_axis_of_one_goes() {
        check(
            "squeeze",
            &[
                ("[[1], [2]], -1", "int32 [1, 2]"),
                ("[[1], [2]], 0", "InvalidArgumentError: Can not squeeze dim[0]"),
            ],
        );
    }

    #[test]
    fn a_new_axis_is_known() {
        check_inferred("expand_dims", &[("[None, 3]", "1", "(None, 1, 3)")]);
    }

    #[test]
    fn an_unknown_dimension_may_be_one() {
        check_inferred("squeeze", &[("[None, 3]", "0", "(3,)"), ("[None, 1]", "None", "<unknown>")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("expand_dims", "[1.0, 2.0], 0");
        check_gradient("squeeze", "[[1.0, 2.0]]");
    }
}
