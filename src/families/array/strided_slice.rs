//! The op behind square brackets.

use super::subscript::{Brackets, Masks, Selection};
use crate::api::prelude::*;
use crate::families::tensors::fill::ONES_LIKE;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Indexing: strided_slice];

/// What square brackets select, written as vectors and bit masks.
///
/// ```python
/// tf.strided_slice([0, 1, 2, 3, 4, 5], [1], [6], [2])  # [1, 3, 5]
/// ```
#[function(nature = Nature::Moves)]
fn strided_slice(
    input_: TensorLike,
    #[start("[0, 0]")] begin: Indices,
    #[start("[1, 2]")] end: Indices,
    strides: Option<Indices>,
    #[default(0)] begin_mask: i64,
    #[default(0)] end_mask: i64,
    #[default(0)] ellipsis_mask: i64,
    #[default(0)] new_axis_mask: i64,
    #[default(0)] shrink_axis_mask: i64,
    _var: Refused,
    name: Name,
) -> Result<Tensor> {
    let masks = Masks { begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask };
    let strides = match strides {
        Some(strides) => strides.0,
        None => &call_op(&ONES_LIKE, &[&begin], (), "")?.into(),
    };
    call_op(&STRIDED_SLICE, &[&input_, &begin, &end, strides], Brackets(masks), &name)
}

pub(super) static SLICED: Types = Types::any("T").without_kernel("qint16, quint16");
static SHORT_INDEX: Types = Types::of("Index", "int16, int32, int64").without_default();

pub static STRIDED_SLICE: Op<Brackets> = Op {
    name: "StridedSlice",
    inputs: &[("input", &SLICED), ("begin", &SHORT_INDEX), ("end", &SHORT_INDEX), ("strides", &SHORT_INDEX)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(0), Selection::infer(call, call.attrs.0)?)),
        kernel: |call| Selection::of(call, call.attrs.0, call.array(0).shape())?.read(call.array(0)),
    },
    effect: Effect::Moves,
    gradient: Gradient::Each(|backward, _| {
        let (shape, rest) =
            (backward.input(0).shape(), [backward.later_inputs(), vec![backward.grad()]].concat());
        shape.apply(&STRIDED_SLICE_GRAD, &rest, backward.attrs.0)
    }),
};

/// Zeros of a shape, with `dy` where [`STRIDED_SLICE`] would read.
pub(super) static STRIDED_SLICE_GRAD: Op<Masks> = Op {
    name: "StridedSliceGrad",
    inputs: &[
        ("shape", &Types::index("Tshape")),
        ("begin", &SHORT_INDEX),
        ("end", &SHORT_INDEX),
        ("strides", &SHORT_INDEX),
        ("dy", &SLICED),
    ],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(4), shape_argument(call, 0)?)),
        kernel: unslice,
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad().apply(&STRIDED_SLICE, &backward.later_inputs()[..3], Brackets(*backward.attrs))
    }),
};

impl Term {
    /// Python's `self[index]`.
    pub fn at(self, index: i64) -> Term {
        self.subscript(index, index.wrapping_add(1), Masks { shrink_axis_mask: 1, ..Masks::default() })
    }

    /// Python's `self[begin:end]`.
    pub fn between(self, begin: i64, end: Option<i64>) -> Term {
        self.subscript(
            begin,
            end.unwrap_or_default(),
            Masks { end_mask: end.is_none().into(), ..Masks::default() },
        )
    }

    fn subscript(self, begin: i64, end: i64, masks: Masks) -> Term {
        let bounds = [begin, end, 1].map(|bound| self.ints(&[bound]));
        self.apply_as("strided_slice", &STRIDED_SLICE, &bounds, Brackets(masks))
    }
}

fn unslice(call: &Call<Masks>) -> Result<Array> {
    let (dims, values) = (call.array(0).ints()?, call.array(4));
    let selection = Selection::of(call, *call.attrs, &dims)?;
    if selection.dims != values.shape() {
        bail!(
            InvalidArgument,
            "shape of dy was {} instead of {}",
            call.shape(4),
            PartialShape::from(selection.dims)
        );
    }
    values.rearranged(dims, &mut |out| {
        out.fill(0);
        selection.window.write(out, values);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn steps_either_way() {
        check(
            "strided_slice",
            &[
                ("[1, 2, 3, 4], [3], [0], [-2]", "int32 [4, 2]"),
                ("[[1, 2], [3, 4]], [1], [2], [1], 0, 0, 0, 0, 1", "int32 [3, 4]"),
                ("[1, 2], [0], [2], [0]", "InvalidArgumentError: must be non-zero"),
            ],
        );
    }

    #[test]
    fn known_axes_are_counted() {
        check_inferred("strided_slice", &[("[5, None]", "[0], [5], [2]", "(3, None)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("strided_slice", "[1.0, 2.0, 3.0, 4.0], [3], [0], [-2]");
    }
}
