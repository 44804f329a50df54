//! Cutting a part out of a tensor.

use super::accepted::PADDED;
use super::strided_slice::STRIDED_SLICE_GRAD;
use super::subscript::Masks;
use super::window::Window;
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Indexing: slice];

/// The block of a size that starts at `begin`. A size of -1 runs to the end.
///
/// ```python
/// tf.slice([[1, 2, 3], [4, 5, 6]], [0, 1], [-1, 2])  # [[2, 3], [5, 6]]
/// ```
#[function(nature = Nature::Moves)]
fn slice(
    input_: TensorLike,
    #[start("[0, 0]")] begin: Indices,
    #[start("[1, 2]")] size: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&SLICE, &[&input_, &begin, &size], (), &name)
}

pub(super) static INDEX: Types = Types::index("Index").without_default();

pub static SLICE: Op = Op {
    name: "Slice",
    inputs: &[("input", &PADDED), ("begin", &INDEX), ("size", &INDEX)],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let begin = backward.input(1);
        let end = begin.clone() + backward.output(0).shape().cast_like(&begin);
        let rest = [begin.clone(), end, begin.ones_like(), backward.grad()];
        backward.input(0).shape().apply(&STRIDED_SLICE_GRAD, &rest, Masks::default())
    }),
};

impl Term {
    pub fn slice(self, begin: Term, size: Term) -> Term {
        self.apply(&SLICE, &[begin, size], ())
    }
}

fn infer(call: &Call) -> Result<Spec> {
    let vector =
        PartialShape::from(call.shape(1).with_rank(1)?).merged(&call.shape(2).with_rank(1)?.into())?;
    let mut shape = call.shape(0);
    if let Ok(rank @ ..=MAX_RANK) = usize::try_from(vector.dim(0)) {
        shape = shape.with_rank(rank)?.into();
    }
    let (sizes, begins) = (shape_argument(call, 2)?, call.static_ints(1));
    let rests = call.static_ints(2).unwrap_or_default();
    for (axis, dim) in shape.0.iter_mut().flatten().enumerate() {
        *dim = match (rests.get(axis), begins.as_ref().map(|begins| begins[axis])) {
            (Some(-1), Some(begin)) if *dim != UNKNOWN && begin > *dim => {
                bail!(Value, "Negative dimension size caused by subtracting {begin} from {dim}")
            }
            (Some(-1), Some(begin @ 0..)) if *dim != UNKNOWN => *dim - begin,
            _ => sizes.dim(axis as i64),
        };
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn kernel(call: &Call) -> Result<Array> {
    let (input, rank) = (call.array(0), call.array(0).rank());
    if (1..3).any(|vector| call.array(vector).shape() != [rank as i64]) {
        let (begin, size) = (call.shape(1), call.shape(2));
        bail!(
            InvalidArgument,
            "Expected begin and size arguments to be 1-D tensors of size {rank}, but got shapes {begin} and {size} \
             instead."
        );
    }
    let (begins, sizes) = (call.array(1).ints()?, call.array(2).ints()?);
    let mut window = Window::whole(input.shape());
    for (axis, &dim) in input.shape().iter().enumerate() {
        let (begin, rest) = (begins[axis], dim.saturating_sub(begins[axis]));
        let size = if sizes[axis] == -1 { rest } else { sizes[axis] };
        let (index, error) = if dim == 0 && (begin, size) != (0, 0) {
            let error = error!(
                InvalidArgument,
                "Expected begin[{axis}] == 0 (got {begin}) and size[{axis}] == 0 (got {size}) when \
                 input.dim_size({axis}) == 0"
            );
            (begin, error)
        } else if !(0..=dim).contains(&begin) {
            (begin, error!(InvalidArgument, "Expected begin[{axis}] in [0, {dim}], but got {begin}"))
        } else if !(0..=rest).contains(&size) {
            (
                begin.saturating_add(size).saturating_sub(1),
                error!(InvalidArgument, "Expected size[{axis}] in [0, {rest}], but got {size}"),
            )
        } else {
            window.narrow(axis, begin, size, 1);
            continue;
        };
        return Err(error.at(Fault::Index { shape: call.shape(0), axis, index }));
    }
    window.read(input)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn the_block_lies_within_the_input() {
        check(
            "slice",
            &[
                ("[1, 2, 3], [1], [-1]", "int32 [2, 3]"),
                ("[1, 2, 3], [1], [3]", "InvalidArgumentError: Expected size[0] in [0, 2], but got 3"),
            ],
        );
    }

    #[test]
    fn the_rest_of_an_unknown_axis_is_unknown() {
        check_inferred("slice", &[("[4, None]", "[1, 1], [-1, -1]", "(3, None)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("slice", "[1.0, 2.0, 3.0], [1], [2]");
    }
}
