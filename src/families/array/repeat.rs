//! Repeating each position along an axis.

use super::arguments::int32_tensor;
use super::rows::{copied_back, take};
use super::tile::{check_kernel, multiplied};
use crate::api::prelude::*;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::checks::{add_dims, multiply_dims, while_running};
use crate::op::{ANY, Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Rearranging: repeat];

/// Repeats each position of an axis. Without one, each element.
///
/// ```python
/// tf.repeat([1, 2], [3, 1])  # [1, 1, 1, 2]
/// tf.repeat([[1, 2]], 2, axis=1)  # [[1, 1, 2, 2]]
/// ```
#[function(nature = Nature::Moves)]
fn repeat(
    input: TensorLike,
    #[start("1")] repeats: Indices,
    axis: Unchecked<Option<i64>>,
    name: Name,
) -> Result<Tensor> {
    let mut data = term(&input.tensor("")?);
    if axis.is_none() || data.get()?.rank() == Some(0) {
        data = data.clone().reshape(data.ints(&[-1]));
    }
    let Some(axis) = axis.given().map_or(Some(0), Value::as_int).filter(|_| !axis.is_tensor()) else {
        bail!(
            Type,
            "Argument `axis` must be an int. Received `axis` = {} of type {}",
            axis.str(),
            axis.type_name()
        );
    };
    let _scope = name_scope(&name, "Repeat")?;
    let repeats = int32_tensor(&repeats, "repeats")?;
    let (shape, counts) = (data.get()?.shape(), repeats.get()?.shape());
    if counts.rank() > Some(1) {
        bail!(Value, "Shape {} must have rank at most 1", counts.python());
    }
    let rank = shape.rank();
    let axis = match rank {
        Some(rank) => resolve_axis(axis, rank).ok_or_else(|| {
            error!(Value, "axis={axis} out of bounds: expected -{rank}<=axis<{rank}")
                .at(Fault::Axis { shape: shape.clone(), axis })
        })? as i64,
        None if axis < 0 => {
            bail!(Value, "axis={axis} may only be negative if rank(data) is statically known.")
        }
        None => axis,
    };
    let (dim, length, is_single) = (shape.dim(axis), counts.dim(0), counts.element_count() == Some(1));
    if !is_single && dim != length && dim != UNKNOWN && length != UNKNOWN {
        let fault = Fault::Dimension { left: shape, right: counts, left_axis: axis as usize, right_axis: 0 };
        return Err(error!(Value, "Dimensions {dim} and {length} are not compatible").at(fault));
    }
    // The node has the name of the last in TensorFlow's composition.
    let name = match axis {
        _ if is_single && rank.is_none() => "Reshape_2",
        _ if is_single => "Reshape_1",
        0 => "boolean_mask/GatherV2",
        _ => "Reshape",
    };
    let repeated = data.apply_as(name, &REPEAT, &[repeats], Repeat { axis }).tensor()?;
    // TensorFlow takes an empty first axis to mean that there are no counts, and states the shape for that.
    if !is_single && axis > 0 && shape.dim(0) == 0 {
        let mut stated = shape;
        stated.0.iter_mut().for_each(|dims| dims[axis as usize] = 0);
        state_shape(&repeated, &stated).map_err(|clash| {
            clash.hint("With several counts, TensorFlow cannot repeat a later axis when the first is empty.")
        })?;
    }
    Ok(repeated)
}

attributes! { Repeat { axis: i64 } }

/// `repeats` has one count for all positions of the attribute `axis`, or one for each.
pub static REPEAT: Op<Repeat> = Op {
    name: "Repeat",
    inputs: &[("data", &ANY), ("repeats", &Types::exactly(DType::Int32))],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| gradient(backward)),
};

/// With one count, the copies make an axis of their own, and a sum over that is far quicker than scattering them.
fn gradient(backward: &Backward<Repeat>) -> Term {
    if backward.inputs[1].shape().element_count() != Some(1) {
        return copied_back(&REPEAT, backward);
    }
    let (shape, next) = (backward.input(0).shape(), backward.attrs.axis + 1);
    let rest = [backward.input(1).reshape(shape.ints(&[1])), shape.clone().between(next, None)];
    let copies = backward.grad().reshape(shape.clone().between(0, Some(next)).concat(&rest, 0));
    copies.sum(shape.int(next), false).reshape(shape)
}

/// The sum of one count for each position. A negative one counts as 0, except where TensorFlow reshapes
/// an empty result, which it does past the first axis.
fn total(counts: &[i64], axis: usize, is_empty: bool) -> Result<i64> {
    let signed = counts.iter().fold(0_i64, |sum, &count| sum.saturating_add(count));
    if is_empty && axis > 0 && signed >= 0 {
        return Ok(signed);
    }
    counts.iter().try_fold(0, |sum, &count| add_dims(sum, count.max(0)))
}

fn infer(call: &Call<Repeat>) -> Result<Spec> {
    let (mut shape, axis) = (call.shape(0), call.attrs.axis as usize);

    if let Some(dim) = shape.0.as_mut().and_then(|dims| dims.get_mut(axis)) {
        *dim = match call.static_ints(1).as_deref() {
            Some(&[count]) => multiply_dims(*dim, count.max(UNKNOWN))?,
            // TensorFlow leaves the first axis open.
            Some(counts) if *dim != UNKNOWN && (axis > 0 || counts.is_empty()) => {
                total(counts, axis, call.shape(0).element_count() == Some(0))?
            }
            _ => UNKNOWN,
        };
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn kernel(call: &Call<Repeat>) -> Result<Array> {
    let (data, counts) = (call.array(0), call.array(1).ints()?);
    let data = if data.rank() == 0 { &data.reshaped(vec![1]) } else { data };
    let axis = call.axis_within(call.attrs.axis, data.rank()).map_err(while_running)?;
    let dim = data.shape()[axis];
    if !data.is_empty() && counts.iter().any(|&count| count > 1) {
        check_kernel(data, &[data.shape(), &[1]].concat())?;
    }
    if let [count] = counts[..] {
        return take(data, axis, multiplied(axis + 1, dim, count)?, &mut |place| place / count);
    }
    if counts.len() as i64 != dim {
        bail!(InvalidArgument, "Incompatible shapes: {} vs. [{dim}]", call.shape(1));
    }
    let (mut position, mut end) = (-1, 0);
    take(data, axis, total(&counts, axis, data.is_empty())?, &mut |place| {
        while place >= end {
            position += 1;
            end += counts[position as usize].max(0);
        }
        position
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn each_position_has_a_count() {
        check(
            "repeat",
            &[
                ("[[1, 2], [3, 4]], [0, 2], 0", "int32 [[3, 4], [3, 4]]"),
                ("[1, 2], [1, 2, 3]", "ValueError: Dimensions 2 and 3 are not compatible"),
            ],
        );
    }

    #[test]
    fn one_count_multiplies_the_axis() {
        check_inferred("repeat", &[("[None, 3]", "2, 1", "(None, 6)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("repeat", "[1.0, 2.0], [3, 1]");
    }
}
