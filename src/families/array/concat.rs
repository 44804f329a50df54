//! Joining tensors along an axis.

use super::window::Window;
use crate::api::prelude::*;
use crate::op::checks::{add_dims, while_running};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Operands, Term, Types, attributes};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::shape::resolve_axis;
use crate::tensor::{Error, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Joining: concat];

/// Joins tensors along an axis that they have.
///
/// ```python
/// tf.concat([[[1, 2]], [[3, 4]]], 0)  # [[1, 2], [3, 4]]
/// tf.concat([[[1, 2]], [[3, 4]]], 1)  # [[1, 2, 3, 4]]
/// ```
#[function]
fn concat(values: TensorsLike, axis: Integer, #[default("concat")] name: Name) -> Result<Tensor> {
    match values.items().unwrap_or(std::slice::from_ref(values.0)) {
        [] if context().is_eager() => {
            bail!(InvalidArgument, "ConcatV2 needs tensors to join, but the list is empty.")
        }
        [] => bail!(
            Value,
            "List argument 'values' to 'ConcatV2' Op with length 0 shorter than minimum length 2."
        ),
        [only] => {
            let _scope = name_scope(&name, "concat")?;
            let shape = axis.tensor_as(DType::Int32, "concat_dim")?.shape();
            if shape.rank().is_some_and(|rank| rank > 0) {
                bail!(Value, "Shape {} must have rank 0", shape.python());
            }
            call_op(&IDENTITY, &[only], (), &name)
        }
        _ => call_op(&CONCAT, &[&values, &axis], Concat {}, &name),
    }
}

attributes! { Concat called "concat" {} }

pub static CONCAT: Op<Concat> = Op {
    name: "ConcatV2",
    inputs: &[("values*", &Types::any("T").without_kernel("resource")), ("axis", &Types::index("Tidx"))],
    compute: Compute::One { infer, kernel },
    effect: Effect::Moves,
    gradient: Gradient::Together(gradient),
};

impl Term {
    /// This term followed by `rest`.
    pub fn concat(self, rest: &[Term], axis: i64) -> Term {
        let mut rest = rest.to_vec();
        rest.push(self.int(axis));
        self.apply(&CONCAT, &rest, Concat {})
    }
}

fn scalars_refused() -> Error {
    error!(Value, "Can't concatenate scalars (use tf.stack instead)")
}

/// Blames two inputs for a difference outside the axis along which they join.
fn misfit(call: &Operands, [left, right]: [usize; 2], axis: usize, error: Error) -> Error {
    let (left, right) = (call.shape(left), call.shape(right));
    let differs = |&other: &usize| {
        let pair = [left.dim(other as i64), right.dim(other as i64)];
        other != axis && pair[0] != pair[1] && !pair.contains(&UNKNOWN)
    };
    match (0..left.rank().unwrap_or_default()).find(differs) {
        _ if left.rank() != right.rank() => error.at(Fault::Rank { left, right }),
        Some(axis) => error.at(Fault::Dimension { left, right, left_axis: axis, right_axis: axis }),
        None => error,
    }
}

fn infer(call: &Call<Concat>) -> Result<Spec> {
    let count = call.inputs.len() - 1;
    call.shape(count).with_rank(0)?;
    let Some((ranked, rank)) = (0..count).find_map(|input| Some((input, call.shape(input).rank()?))) else {
        return Ok(Spec::new(call.dtype(0), PartialShape::UNKNOWN_RANK));
    };
    if rank == 0 {
        return Err(scalars_refused());
    }
    for input in 0..count {
        call.shape(input).with_rank(rank).map_err(|error| misfit(call, [ranked, input], 0, error))?;
    }
    let Some(axis) = call.static_int(count) else {
        return Ok(Spec::new(call.dtype(0), PartialShape::of_rank(rank)));
    };
    let axis = call.axis_within(axis, rank)?;
    // TensorFlow merges the axes before and after this one apart, from the last input to the first.
    let (mut sides, mut length) = ([PartialShape::UNKNOWN_RANK; 2], 0);
    for input in (0..count).rev() {
        let dims = call.shape(input).with_rank(rank)?;
        for (side, part) in sides.iter_mut().zip([&dims[..axis], &dims[axis + 1..]]) {
            let merged = PartialShape::from(part).merged(side);
            *side = merged.map_err(|error| misfit(call, [input, count - 1], axis, error))?;
        }
        length = add_dims(length, dims[axis])?;
    }
    let [before, after] = sides.map(|side| side.0.unwrap_or_default());
    Ok(Spec::new(call.dtype(0), [before, vec![length], after].concat()))
}

fn actual_axis(call: &Operands) -> Result<usize> {
    let (count, rank) = (call.inputs.len() - 1, call.array(0).rank());
    let axis = match call.array(count).ints()?[..] {
        [axis] if call.array(count).rank() < 2 => axis,
        _ => bail!(
            InvalidArgument,
            "axis tensor should be a scalar integer, but got shape {}",
            call.shape(count)
        ),
    };
    resolve_axis(axis, rank).ok_or_else(|| match (rank, axis) {
        (0, 0) => error!(InvalidArgument, "ConcatOp : {}", scalars_refused().message),
        _ => {
            let range = format!("[{}, {rank})", -(rank as i64));
            let error = error!(
                InvalidArgument,
                "ConcatOp : Expected concatenating dimensions in the range {range}, but got {axis}"
            );
            call.no_axis(0, axis, error)
        }
    })
}

fn kernel(call: &Call<Concat>) -> Result<Array> {
    let axis = actual_axis(call)?;
    let parts: Vec<&Array> = (0..call.inputs.len() - 1).map(|input| call.array(input)).collect();
    let mut dims = parts[0].shape().to_vec();
    for (input, part) in parts.iter().enumerate().skip(1) {
        let differs = |&other: &usize| other != axis && dims[other] != part.shape()[other];
        let cause = match part.rank() {
            0 => bail!(InvalidArgument, "ConcatOp : {}", scalars_refused().message),
            rank if rank != dims.len() => Some("Ranks of all input tensors should match".into()),
            rank => {
                (0..rank).find(differs).map(|other| format!("Dimension {other} in both shapes must be equal"))
            }
        };
        if let Some(cause) = cause {
            let (first, shape) = (call.shape(0), call.shape(input));
            let error = error!(
                InvalidArgument,
                "ConcatOp : {cause}: shape[0] = {first} vs. shape[{input}] = {shape}"
            );
            return Err(misfit(call, [0, input], axis, error));
        }
        dims[axis] = add_dims(dims[axis], part.shape()[axis]).map_err(while_running)?;
    }
    let parts = Array::pooled(&parts)?;
    parts[0].rearranged(dims.clone(), &mut |out| {
        let mut start = 0;
        for part in &parts {
            Window::along(&dims, axis, start, part.shape()[axis]).write(out, part);
            start += part.shape()[axis];
        }
        Ok(())
    })
}

fn gradient(backward: &Backward<Concat>) -> Result<Vec<Term>> {
    let first = backward.input(0);
    let offsets = first.apply_all("", &CONCAT_OFFSET, &backward.later_inputs(), ())?;
    backward.each(&|input| {
        backward.grad().slice(first.with(Ok(offsets[input].clone())), backward.input(input).shape())
    })
}

/// Where each of [`CONCAT`]'s inputs begins in its output.
static CONCAT_OFFSET: Op = Op {
    name: "ConcatOffset",
    inputs: CONCAT.inputs,
    compute: Compute::Many {
        infer: |call| Ok(vec![Spec::new(DType::Int32, vec![UNKNOWN]); call.inputs.len() - 1]),
        kernel: offsets,
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn offsets(call: &Call) -> Result<Vec<Array>> {
    let (axis, mut begin) = (actual_axis(call)?, vec![0; call.array(0).rank()]);
    let mut offsets = Vec::new();
    for input in 0..call.inputs.len() - 1 {
        offsets.push(Array::vector(DType::Int32, &begin)?);
        begin[axis] = begin[axis].saturating_add(call.shape(input).dim(axis as i64));
    }
    Ok(offsets)
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::{check, check_gradient};

    #[test]
    fn the_other_axes_agree() {
        check(
            "concat",
            &[
                ("[[1], [2, 3]], -1", "int32 [1, 2, 3]"),
                ("[[[1]], [[2, 3]]], 0", "InvalidArgumentError: Dimension 1 in both shapes must be equal"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("concat", "[[1.0, 2.0], [3.0, 4.0]], 0");
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check(
            "concat",
            &[("[[[1], [2]], [[3, 4], [5, 6]]], 1", "<tf.Tensor 'concat:0' shape=(2, 3) dtype=int32>")],
        );
    }
}
