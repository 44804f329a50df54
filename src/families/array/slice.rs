//! Cutting a part out of a tensor.

use super::PADDED;
use super::subscript::{Brackets, Masks, Selection};
use super::window::Window;
use crate::op::{Call, Compute, Effect, Gradient, Op, Term, Types, shape_argument};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Array, Fault, PartialShape, Result, Spec, UNKNOWN, bail, error};

pub(super) static SLICED: Types = Types::any("T").without_kernel("qint16, quint16");
pub(super) static INDEX: Types = Types::index("Index").without_default();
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
static STRIDED_SLICE_GRAD: Op<Masks> = Op {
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

pub static SLICE: Op = Op {
    name: "Slice",
    inputs: &[("input", &PADDED), ("begin", &INDEX), ("size", &INDEX)],
    compute: Compute::One { infer: infer_slice, kernel: slice },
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

fn infer_slice(call: &Call) -> Result<Spec> {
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

fn slice(call: &Call) -> Result<Array> {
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
