//! Cutting a tensor into pieces along an axis.

use super::concat::{CONCAT, Concat};
use super::window::Window;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::checks::{add_dims, while_running};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Operands, Term, Types, attributes};
use crate::runtime::builtin::pack::output_count;
use crate::tensor::shape::{joined, resolve_axis};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Joining: split];

/// Cuts a tensor along an axis: into a number of equal pieces, or into pieces of given sizes.
///
/// ```python
/// tf.split([1, 2, 3, 4], 2)  # [[1, 2], [3, 4]]
/// tf.split([1, 2, 3, 4], [1, -1])  # [[1], [2, 3, 4]]
/// ```
#[function]
fn split(
    value: TensorLike,
    #[start("2")] num_or_size_splits: Indices,
    #[default(0)] axis: Integer,
    num: Option<Integer>,
    #[default("split")] name: Name,
) -> Result<Vec<Tensor>> {
    let pieces = num_or_size_splits;
    let cut = |op: &'static Op<Split>, operands: &[&Value], count: i64| match count {
        1.. => call_op_all(op, operands, Split { num_split: count }, &name),
        _ if context().is_eager() => {
            bail!(InvalidArgument, "Value for attr 'num_split' of {count} must be at least minimum 1")
        }
        _ => bail!(Value, "Attr 'num_split' of '{}' Op passed {count} less than minimum 1.", op.name),
    };
    if let Some(count) = pieces.as_int().filter(|_| !pieces.is_tensor()) {
        return cut(&SPLIT, &[&value, &axis], count);
    }
    let sizes = pieces.tensor("")?;
    if sizes.rank() == Some(0) {
        bail!(
            Value,
            "Rank-0 tensors are not supported as the num_or_size_splits argument to split. Argument provided: {}",
            pieces.str()
        );
    }
    let count = match (num, sizes.shape().dim(0)) {
        (Some(num), _) => num.int("num_split")?,
        (None, UNKNOWN) => bail!(Value, "Cannot infer argument `num` from shape {}", pieces.str()),
        (None, length) => length,
    };
    cut(&SPLIT_V, &[&value, &sizes.into(), &axis], count)
}

attributes! { Split { num_split: i64 } }

static SPLITTABLE: Types = Types::any("T").without_kernel("qint8, qint32, qint16, quint16");
static AXIS: Types = Types::exactly(DType::Int32);

/// Into `num_split` equal pieces.
pub static SPLIT: Op<Split> = Op {
    name: "Split",
    inputs: &[("value", &SPLITTABLE), ("split_dim", &AXIS)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

/// Into pieces of given sizes, of which one may be -1 for the rest.
pub static SPLIT_V: Op<Split> = Op {
    name: "SplitV",
    inputs: &[
        ("value", &SPLITTABLE),
        ("size_splits", &Types::of("Tlen", "int8, int32, int64")),
        ("split_dim", &AXIS),
    ],
    ..SPLIT
};

fn gradient(backward: &Backward<Split>, _: usize) -> Term {
    let mut rest = backward.later_grads();
    rest.push(backward.input(backward.inputs.len() - 1));
    backward.grad().apply(&CONCAT, &rest, Concat {})
}

fn has_sizes(call: &Operands) -> bool {
    call.inputs.len() == SPLIT_V.inputs.len()
}

/// Replaces a -1 among `sizes` by what the others leave of `length`, and gives the sum of those others.
fn complete(sizes: &mut [i64], length: i64) -> i64 {
    let given = sizes.iter().filter(|&&size| size != -1).fold(0_i64, |sum, &size| sum.saturating_add(size));
    for size in sizes.iter_mut().filter(|size| **size == -1 && length != UNKNOWN) {
        *size = length.saturating_sub(given);
    }
    given
}

fn open_sizes(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == -1).count()
}

fn refuse_negative(sizes: &[i64]) -> Result<()> {
    match sizes.iter().position(|&size| size < 0) {
        Some(index) => bail!(Value, "Split size at index {index} must be >= 0. Got: {}", sizes[index]),
        None => Ok(()),
    }
}

fn inferred_sizes(call: &Operands, count: usize, length: i64) -> Result<Vec<i64>> {
    if !has_sizes(call) {
        if length != UNKNOWN && length % count as i64 != 0 {
            bail!(Value, "Dimension size must be evenly divisible by {count} but is {length}");
        }
        return Ok(vec![if length == UNKNOWN { UNKNOWN } else { length / count as i64 }; count]);
    }
    let Some(asked) = call.static_ints(1) else { return Ok(vec![UNKNOWN; count]) };
    if asked.len() != count {
        bail!(Value, "Length of size_splits should be equal to num_outputs");
    }
    if open_sizes(&asked) > 1 {
        bail!(Value, "size_splits can only have one -1");
    }
    let mut sizes = asked.clone();
    let given = complete(&mut sizes, length);
    if length != UNKNOWN || sizes.iter().any(|&size| size < UNKNOWN) {
        refuse_negative(&sizes)?;
    }
    if length != UNKNOWN && open_sizes(&asked) == 0 && given != length {
        bail!(Value, "can't split axis of size {length} into pieces of size [{}]", joined(&asked, ",", ""));
    }
    Ok(sizes)
}

fn infer(call: &Call<Split>) -> Result<Vec<Spec>> {
    let (shape, count) = (call.shape(0), output_count(call, "num_split", call.attrs.num_split)?);
    let (Some(dims), Some(axis)) = (shape.dims(), call.static_scalar(call.inputs.len() - 1)?) else {
        let piece = shape.rank().map_or(PartialShape::UNKNOWN_RANK, PartialShape::of_rank);
        return Ok(vec![Spec::new(call.dtype(0), piece); count]);
    };
    let rank = dims.len();
    let axis = resolve_axis(axis, rank).ok_or_else(|| {
        let error =
            error!(Value, "Dimension size, given by scalar input {axis} must be in range [-{rank}, {rank})");
        call.no_axis(0, axis, error)
    })?;
    let piece = |size: i64| {
        let mut dims = dims.to_vec();
        dims[axis] = size;
        Spec::new(call.dtype(0), dims)
    };
    Ok(inferred_sizes(call, count, dims[axis])?.into_iter().map(piece).collect())
}

fn actual_sizes(call: &Call<Split>, axis: usize, length: i64) -> Result<Vec<i64>> {
    let count = output_count(call, "num_split", call.attrs.num_split)?;
    if !has_sizes(call) {
        return inferred_sizes(call, count, length).map_err(|_| {
            error!(
                InvalidArgument,
                "Number of ways to split should evenly divide the split dimension, but got split_dim {axis} (size = \
                 {length}) and num_split {count}"
            )
        });
    }
    let (mut sizes, rank) = (call.array(1).ints()?, call.array(1).rank());
    if rank != 1 || sizes.len() != count {
        bail!(
            InvalidArgument,
            "size of the split_tensor must be 1-D and have the same elements as outputs got {rank} -D and {} elements",
            sizes.len()
        );
    }
    // A session's optimizer takes a single size of -1, which the kernel would not.
    if let [only] = sizes[..]
        && only != length
        && (only != -1 || call.node.is_none())
    {
        bail!(
            InvalidArgument,
            "If there is only one output, it must have the same size as the input. Input size: {length} output size: \
             {only}"
        );
    }
    let open = open_sizes(&sizes);
    let given = complete(&mut sizes, length);
    match open {
        2.. => bail!(InvalidArgument, "There can only be one -1 in the input."),
        _ if given > length || open == 0 && given < length => bail!(
            InvalidArgument,
            "Determined shape must either match input shape along split_dim exactly if fully specified, or be less \
             than the size of the input along split_dim if not fully specified.  Got: {given}"
        ),
        _ => refuse_negative(&sizes).map_err(while_running)?,
    }
    Ok(sizes)
}

fn kernel(call: &Call<Split>) -> Result<Vec<Array>> {
    let (input, rank) = (call.array(0), call.array(0).rank());
    let axis = call.scalar_int(call.inputs.len() - 1, "split_dim must be a scalar but has rank {rank}")?;
    let axis = resolve_axis(axis, rank).ok_or_else(|| {
        let error = error!(
            InvalidArgument,
            "-input rank(-{rank}) <= split_dim < input rank ({rank}), but got {axis}"
        );
        call.no_axis(0, axis, error)
    })?;
    let (mut pieces, mut start) = (Vec::new(), 0);
    for size in actual_sizes(call, axis, input.shape()[axis])? {
        pieces.push(Window::along(input.shape(), axis, start, size).read(input)?);
        start = add_dims(start, size).map_err(while_running)?;
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn the_pieces_use_up_the_axis() {
        check(
            "split",
            &[
                ("[1, 2, 3], [-1, 1]", "int32 [1, 2]; int32 [3]"),
                ("[1, 2, 3], 2", "InvalidArgumentError: should evenly divide"),
            ],
        );
    }

    #[test]
    fn the_pieces_have_known_sizes() {
        check_inferred(
            "split",
            &[("[None, 4]", "2, 1", "(None, 2); (None, 2)"), ("[None]", "[1, -1]", "(1,); (None,)")],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("split", "[1.0, 2.0, 3.0, 4.0], 2");
        check_gradient("split", "[1.0, 2.0, 3.0], [1, 2]");
    }
}
