//! Placing elements or slices by their coordinates.

use tensorpad_kernels::Binary;

use super::UNQUANTIZED;
use super::gather_nd::{Coordinates, GATHER_ND, GatherNd, Policy};
use super::rows::{OUTSIDE, put_rows};
use super::scatter_shapes::{Misfit, check_emptiness, check_ranks, check_static, strict_misfit};
use crate::op::checks::check_room;
use crate::op::{
    Backward, Call, Compute, Effect, Gradient, Inputs, Kernel, Op, Operands, Term, Types, attributes,
    shape_argument,
};
use crate::tensor::{Array, DType, Result, Spec, bail, error};

attributes! { Scatter { bad_indices_policy: Policy } }

impl Scatter {
    /// An index outside the tensor is an error.
    pub const STRICT: Scatter = Scatter { bad_indices_policy: Policy::Unset };
}

pub(super) static ADDED: Types =
    Types::any("T").without_kernel("string, bool, qint8, quint8, qint32, qint16, quint16, resource");
pub(super) static COMPARED: Types = Types::any("T")
    .without_kernel("string, complex64, bool, qint8, quint8, qint32, qint16, quint16, complex128, resource");
pub(super) static INDICES: Types = Types::index("Tindices").without_default();
static NEW_INDICES: Types =
    Types::of("Tindices", "int16, int32, int64").without_kernel("int16").without_default();

/// Zeros of a shape, with the updates added.
pub static SCATTER_ND: Op<Scatter> = Op {
    name: "ScatterNd",
    inputs: &[("indices", &NEW_INDICES), ("updates", &UNQUANTIZED), ("shape", &NEW_INDICES)],
    compute: Compute::One { infer: infer_new, kernel: scatter_new },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| picked(backward, backward.grad(), 0)),
};

/// [`SCATTER_ND`] for gradients, whose updates may be empty although their indices are not.
pub(super) static SUM_AT: Op<Scatter> = Op {
    name: "UnsortedSegmentSum",
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(1), shape_argument(call, 2)?)),
        kernel: |call| match call.array(1).is_empty() {
            true => Array::zeros(call.dtype(1), call.array(2).ints()?),
            false => scatter_new(call),
        },
    },
    ..SCATTER_ND
};

const fn onto_tensor(
    name: &'static str,
    inputs: Inputs,
    kernel: Kernel<Scatter>,
    gradient: Gradient<Scatter>,
) -> Op<Scatter> {
    Op::pure(name, inputs, infer_onto, kernel).gradient(gradient)
}

pub static TENSOR_SCATTER_UPDATE: Op<Scatter> = onto_tensor(
    "TensorScatterUpdate",
    &[
        ("tensor", &UNQUANTIZED),
        (
            "indices",
            &Types::of("Tindices", "int16, int32, int64, uint16")
                .without_kernel("int16, uint16")
                .without_default(),
        ),
        ("updates", &UNQUANTIZED),
    ],
    |call| scatter_onto(call, None),
    Gradient::Each(|backward, input| match input {
        0 => backward.grad().apply(
            &TENSOR_SCATTER_UPDATE,
            &[backward.input(1), backward.input(2).zeros_like()],
            Scatter::STRICT,
        ),
        _ => picked(backward, backward.grad(), 1),
    }),
);

static SUMMANDS: [(&str, &Types); 3] = [("tensor", &ADDED), ("indices", &INDICES), ("updates", &ADDED)];
static RIVALS: [(&str, &Types); 3] = [("tensor", &COMPARED), ("indices", &INDICES), ("updates", &COMPARED)];

pub static TENSOR_SCATTER_ADD: Op<Scatter> = onto_tensor(
    "TensorScatterAdd",
    &SUMMANDS,
    |call| scatter_onto(call, Some(Binary::Add)),
    Gradient::Each(
        |backward, input| if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) },
    ),
);

pub static TENSOR_SCATTER_SUB: Op<Scatter> =
    onto_tensor(
        "TensorScatterSub",
        &SUMMANDS,
        |call| scatter_onto(call, Some(Binary::Sub)),
        Gradient::Each(|backward, input| {
            if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) * -1.0 }
        }),
    );

pub static TENSOR_SCATTER_MIN: Op<Scatter> = onto_tensor(
    "TensorScatterMin",
    &RIVALS,
    |call| scatter_onto(call, Some(Binary::Minimum)),
    Gradient::Together(extreme_gradient),
);

pub static TENSOR_SCATTER_MAX: Op<Scatter> = onto_tensor(
    "TensorScatterMax",
    &RIVALS,
    |call| scatter_onto(call, Some(Binary::Maximum)),
    Gradient::Together(extreme_gradient),
);

impl Term {
    /// Zeros of a shape, with this term's rows added at `indices`.
    pub fn scatter_rows(self, indices: Term, shape: Term) -> Term {
        let rest = [self.expand_dims(0), shape.cast(DType::Int64)];
        indices.cast(DType::Int64).expand_dims(0).expand_dims(-1).apply(&SUM_AT, &rest, Scatter::STRICT)
    }
}

/// What `from` holds at the coordinates in the input `indices`.
fn picked(backward: &Backward<Scatter>, from: Term, indices: usize) -> Term {
    let attrs = GatherNd { bad_indices_policy: backward.attrs.bad_indices_policy, batch_dims: 0 };
    from.apply(&GATHER_ND, &[backward.input(indices)], attrs)
}

/// The candidates that equal the result share its gradient.
fn extreme_gradient(backward: &Backward<Scatter>) -> Result<Vec<Term>> {
    let (grad, result) = (backward.grad(), backward.output(0));
    let kept = backward.input(0).equal(result.clone()).cast_like(&grad);
    let taken = backward.input(2).equal(picked(backward, result, 1)).cast_like(&grad);
    let share = grad
        / kept.clone().apply(
            &TENSOR_SCATTER_ADD,
            &[backward.input(1), taken.clone()],
            backward.attrs.clone(),
        );
    backward.each(&|input| match input {
        0 => share.clone() * kept.clone(),
        _ => picked(backward, share.clone(), 1) * taken.clone(),
    })
}

fn infer_new(call: &Call<Scatter>) -> Result<Spec> {
    let shape = shape_argument(call, 2)?;
    check_static(call, &shape, 0, 1)?;
    Ok(Spec::new(call.dtype(1), shape))
}

fn infer_onto(call: &Call<Scatter>) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    check_static(call, &call.shape(0), 1, 0)?;
    Ok(call.inputs[0].spec())
}

fn scatter_new(call: &Call<Scatter>) -> Result<Array> {
    check_ranks(call, 0)?;
    call.check_rank(2, 1, Some(1), "Shape must be a vector")?;
    let mut target = Array::zeros(call.dtype(1), call.array(2).ints()?)?;
    check_emptiness(call, call.array(2), 0, " shape")?;
    if let Some(misfit) = strict_misfit(call, target.shape(), 0) {
        return Err(misfit.while_running());
    }
    scatter_nd(call, &mut target, 0, Some(Binary::Add), call.attrs.bad_indices_policy)?;
    Ok(target)
}

fn scatter_onto(call: &Call<Scatter>, combine: Option<Binary>) -> Result<Array> {
    check_ranks(call, 1)?;
    let mut target = call.array(0).clone();
    check_emptiness(call, &target, 1, " shape")?;
    let (output, indices, updates) = (call.shape(0), call.shape(1), call.shape(2));
    let inner = || {
        error!(
            InvalidArgument,
            "Inner dimensions of output shape must match inner dimensions of updates shape. Output: {output} updates: \
             {updates}"
        )
    };
    if let Some(Misfit { is_outer, dims, clash, .. }) = strict_misfit(call, target.shape(), 1) {
        return Err(clash.reworded(match dims.map(|dims| dims.rank().unwrap_or_default()) {
            _ if is_outer => error!(
                InvalidArgument,
                "Outer dimensions of indices and update must match. Indices shape: {indices}, updates shape:{updates}"
            ),
            [rank, other] if rank == other => error!(
                InvalidArgument,
                "The inner {rank} dimensions of output.shape={output} must match the inner {rank} dimensions of \
                 updates.shape={updates}"
            ),
            _ => inner(),
        }));
    }
    if indices.dim(-1) > target.rank() as i64 {
        return Err(inner());
    }
    scatter_nd(call, &mut target, 1, combine, call.attrs.bad_indices_policy)?;
    Ok(target)
}

/// Checks the inputs `first` and the next, the indices and the updates, and only then changes `target`.
/// A vector of indices is a list of rows here.
pub(super) fn scatter_nd(
    call: &Operands,
    target: &mut Array,
    first: usize,
    combine: Option<Binary>,
    policy: Policy,
) -> Result<()> {
    let (indices, updates, dims) = (call.array(first), call.array(first + 1), target.shape().to_vec());

    if dims.is_empty() {
        bail!(InvalidArgument, "Output must be at least 1-D, got shape: []");
    }
    check_ranks(call, first)?;
    check_emptiness(call, target, first, &format!(".  indices shape: {}", call.shape(first)))?;
    let (outer, depth) = match indices.shape() {
        [outer @ .., depth] if !outer.is_empty() => (outer, *depth as usize),
        rows => (rows, 1),
    };
    if let Some(mut misfit) = Misfit::find([&dims, indices.shape(), updates.shape()], outer.len(), depth) {
        if outer[0] != updates.shape()[0] {
            misfit.axes = [("indices", first), ("updates", first + 1)].map(|(name, input)| {
                format!("[0,1) of {name}[shape={}] = {}", call.shape(input), call.shape(input).dim(0))
            });
        }
        return Err(misfit.while_running());
    }
    if depth > dims.len() {
        let (shape, updated) = (target.spec().shape, call.shape(first + 1));
        // `scatter_nd` has a check of its own, which counts the axes of the updates correctly.
        let (rank, start, update_rank) =
            (dims.len(), if first == 0 { outer.len() } else { depth }, updates.rank());
        bail!(
            InvalidArgument,
            "Dimensions [{depth},{rank}) of input[shape={shape}] must match dimensions [{start},{update_rank}) of \
             updates[shape={updated}]"
        );
    }
    if updates.is_empty() {
        return Ok(());
    }
    let rows = Coordinates { listed: indices.ints()?, outer, depth, dims: &dims }.rows(policy, false)?;
    if combine.is_some() && updates.dtype() == DType::String {
        return append_strings(target, &rows, updates);
    }
    put_rows(target, &rows, updates, combine)
}

/// Adding strings joins them.
fn append_strings(target: &mut Array, rows: &[u32], updates: &Array) -> Result<()> {
    let (mut strings, row_length) = (Vec::new(), updates.len() / rows.len());
    strings.try_reserve_exact(target.len())?;
    check_room(target.len(), &|index| target.string(index).len())?;
    strings.extend((0..target.len()).map(|index| target.string(index).to_vec()));
    for index in (0..updates.len()).filter(|index| rows[index / row_length] != OUTSIDE) {
        let string = &mut strings[rows[index / row_length] as usize * row_length + index % row_length];
        string.try_reserve(updates.string(index).len())?;
        string.extend_from_slice(&updates.string(index));
    }
    check_room(target.len(), &|index| strings[index].len())?;
    *target =
        Array::from_strings(target.shape().to_vec(), &mut |index| Ok(strings[index].as_slice().into()))?;
    Ok(())
}
