//! Reversing and rotating along axes.

use super::accepted::UNQUANTIZED;
use super::rows::take;
use super::window::Window;
use crate::api::prelude::*;
use crate::op::checks::while_running;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, like_input};
use crate::tensor::Spec;
use crate::tensor::shape::resolve_axis;

pub static FUNCTIONS: Functions = functions![Rearranging: reverse, roll];

/// Reverses a list of axes.
///
/// ```python
/// tf.reverse([[1, 2], [3, 4]], [1])  # [[2, 1], [4, 3]]
/// ```
#[function("reverse", "compat.v1.reverse_v2", nature = Nature::Moves)]
fn reverse(tensor: TensorLike, #[start("[0]")] axis: Indices, name: Name) -> Result<Tensor> {
    call_op(&REVERSE, &[&tensor, &axis], (), &name)
}

/// Moves elements along axes. Those that pass the end come back at the start.
///
/// ```python
/// tf.roll([1, 2, 3, 4], 1, 0)  # [4, 1, 2, 3]
/// ```
#[function("roll", "compat.v1.manip.roll", nature = Nature::Moves)]
fn roll(input: TensorLike, #[start("1")] shift: Integers, axis: Integers, name: Name) -> Result<Tensor> {
    call_op(&ROLL, &[&input, &shift, &axis], (), &name)
}

static REVERSIBLE: Types = Types::of(
    "T",
    "uint8, int8, uint16, int16, int32, uint32, int64, uint64, bool, bfloat16, half, float, double, complex64, \
     complex128, string",
);

pub static REVERSE: Op = Op {
    name: "ReverseV2",
    inputs: &[("tensor", &REVERSIBLE), ("axis", &Types::index("Tidx"))],
    compute: Compute::One { infer: infer_reverse, kernel: flip },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| backward.grad().reverse(backward.input(1))),
};

pub static ROLL: Op = Op {
    name: "Roll",
    inputs: &[
        ("input", &UNQUANTIZED),
        ("shift", &Types::index("Tshift").without_default()),
        ("axis", &Types::index("Taxis").without_default()),
    ],
    compute: Compute::One { infer: infer_roll, kernel: rotate },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad().apply(&ROLL, &[0.0 - backward.input(1), backward.input(2)], ())
    }),
};

impl Term {
    pub fn reverse(self, axes: Term) -> Term {
        self.binary(&REVERSE, axes)
    }
}

fn reversed_axes(call: &Call, rank: usize) -> Result<Vec<usize>> {
    let mut axes = Vec::new();
    for (place, given) in call.static_ints(1).unwrap_or_default().into_iter().enumerate() {
        let axis = resolve_axis(given, rank).ok_or_else(|| {
            let last = rank as i64 - 1;
            call.no_axis(
                0,
                given,
                error!(Value, "'axis'[{place}] = {given} is out of valid range [0, {last}"),
            )
        })?;
        if axes.contains(&axis) {
            bail!(Value, "axis {axis} specified more than once.");
        }
        axes.push(axis);
    }
    Ok(axes)
}

fn infer_reverse(call: &Call) -> Result<Spec> {
    call.shape(1).with_rank(1)?;
    if let Some(rank) = call.shape(0).rank() {
        reversed_axes(call, rank)?;
    }
    like_input(call)
}

fn flip(call: &Call) -> Result<Array> {
    let (input, dims) = (call.array(0), call.array(0).shape());
    // TensorFlow does not look at the axes when there is nothing to reverse.
    if dims.is_empty() || input.is_empty() {
        return Ok(input.clone());
    }
    call.check_rank(1, 1, Some(1), "'dims' must be 1-dimension, not {rank}")?;
    let mut window = Window::whole(dims);
    for axis in reversed_axes(call, dims.len()).map_err(while_running)? {
        window.narrow(axis, dims[axis] - 1, dims[axis], -1);
    }
    window.read(input)
}

fn infer_roll(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    call.shape(1).require_rank(0, Some(1))?;
    call.shape(2).require_rank(0, Some(1))?;
    call.shape(1).merged(&call.shape(2))?;
    like_input(call)
}

fn rotate(call: &Call) -> Result<Array> {
    call.check_rank(0, 1, None, "input must be 1-D or higher")?;
    call.check_rank(1, 0, Some(1), "shift must be a scalar or a 1-D vector. Found: {shape}")?;
    call.check_rank(2, 0, Some(1), "axis must be a scalar or a 1-D vector. Found: {shape}")?;
    let same_size = call.shape(1).merged(&call.shape(2));
    same_size
        .map_err(|clash| clash.reworded(error!(InvalidArgument, "shift and axis must have the same size")))?;
    let mut rolled = call.array(0).clone();
    let mut shifts = vec![0; rolled.rank()];
    for (shift, given) in call.array(1).ints()?.into_iter().zip(call.array(2).ints()?) {
        let axis = resolve_axis(given, rolled.rank()).ok_or_else(|| {
            let axis = if given < 0 { given + rolled.rank() as i64 } else { given };
            call.no_axis(0, given, error!(InvalidArgument, "axis {axis} is out of range"))
        })?;
        // An axis may be named any number of times. Only an empty tensor's are long enough to wrap.
        shifts[axis] = shift.rem_euclid(rolled.shape()[axis].max(1)).wrapping_add(shifts[axis]);
    }
    for (axis, &shift) in shifts.iter().enumerate().filter(|(_, shift)| **shift > 0) {
        let dim = rolled.shape()[axis];
        let shift = shift % dim;
        rolled = take(&rolled, axis, dim, &mut |place| place - shift + if place < shift { dim } else { 0 })?;
    }
    Ok(rolled)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn each_axis_is_reversed_once() {
        check(
            "reverse",
            &[
                ("[[1, 2], [3, 4]], [0, -1]", "int32 [[4, 3], [2, 1]]"),
                ("[1, 2], [0, 0]", "InvalidArgumentError: specified more than once"),
            ],
        );
    }

    #[test]
    fn shifts_of_one_axis_add_up() {
        check(
            "roll",
            &[
                ("[1, 2, 3], [1, -2], [0, 0]", "int32 [2, 3, 1]"),
                ("[1, 2], 1, 1", "InvalidArgumentError: axis 1 is out of range"),
            ],
        );
    }

    #[test]
    fn reversing_keeps_the_shape() {
        check_inferred("reverse", &[("[None, 3]", "[1]", "(None, 3)")]);
    }

    #[test]
    fn rolling_keeps_the_shape() {
        check_inferred("roll", &[("[None, 3]", "1, 0", "(None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("reverse", "[1.0, 2.0, 3.0], [0]");
        check_gradient("roll", "[1.0, 2.0, 3.0], 1, 0");
    }
}
