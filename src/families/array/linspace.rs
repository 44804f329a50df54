//! A given count of evenly spaced numbers.

use super::arguments::{constant_axis, int32_tensor};
use super::broadcast_args::BROADCAST_ARGS;
use super::range::RANGE;
use crate::api::prelude::*;
use crate::families::math::division::quotient_dtype;

pub static FUNCTIONS: Functions = functions![Constants: linspace];

/// `num` evenly spaced numbers from `start` to `stop`, with both ends.
///
/// ```python
/// tf.linspace(0.0, 1.0, 5)  # [0.0, 0.25, 0.5, 0.75, 1.0]
/// ```
#[function("linspace", "compat.v1.lin_space")]
fn linspace(
    #[start("0.0")] start: TensorLike,
    #[start("1.0")] stop: TensorLike,
    #[start("5")] num: Integer,
    name: Name,
    #[default(0)] axis: Integer,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "linspace")?;
    let start = start.tensor_beside(&stop, "start")?;
    let ends = [term(&start), term(&stop.tensor_as(start.dtype(), "stop")?)];
    let (num, axis) = (int32_tensor(&num, "num")?, constant_axis(&axis)?);
    let shape = ends[0].shape().binary(&BROADCAST_ARGS, ends[1].shape());
    let dtype = quotient_dtype(start.dtype());
    let [start, stop] = ends.map(|end| end.broadcast_to(shape.clone()).expand_dims(axis));
    let steps = (num.clone() - 1.0).maximum(num.int(1));
    let delta = (stop.clone() - start.clone()).cast(dtype) / steps.clone().cast_like(&start).cast(dtype);
    let (start, shape) = (start.clone().cast(dtype), start.shape());
    let (before, after) = (shape.clone().between(0, Some(axis)), shape.between(axis, None).between(1, None));
    // A negative count fails here, as it does in TensorFlow.
    let limit = num.clone().less(num.int(0)).select(num.int(-1), steps);
    let inner = num.int(1).apply(&RANGE, &[limit, num.int(1)], ()).cast(dtype);
    let inner = inner.reshape(num.ints(&[-1]).concat(&[after.clone().ones_like()], 0));
    // The ends are exact, not computed.
    let all = start.clone().concat(&[start + delta * inner, stop.cast(dtype)], axis);
    let size = before.concat(&[num.clone().reshape(num.ints(&[1])), after], 0);
    all.slice(size.clone().zeros_like(), size).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn has_both_ends() {
        check(
            "linspace",
            &[
                ("1.0, 2.0, 3", "float32 [1.0, 1.5, 2.0]"),
                ("1.0, 2.0, 1", "float32 [1.0]"),
                ("1.0, 2.0, 2.5", "TypeError: must be of type integer"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("linspace", "1.0, 2.0, 4");
    }
}
