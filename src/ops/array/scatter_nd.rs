//! Placing elements or slices by their coordinates.

use tensorpad_kernels::Binary;

use super::gather_nd::{Coordinates, GATHER_ND};
use super::rows::{OUTSIDE, put_rows};
use crate::ops::{Attr, Backward, Call, Compute, Effect, Op, Term, Types, shape_argument};
use crate::tensor::{Array, DType, Error, PartialShape, Result, Spec, bail, error};

pub(super) static WRITTEN: Types =
    Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource");
pub(super) static ADDED: Types =
    Types::any("T").without_kernel("string, bool, qint8, quint8, qint32, qint16, quint16, resource");
pub(super) static COMPARED: Types = Types::any("T")
    .without_kernel("string, complex64, bool, qint8, quint8, qint32, qint16, quint16, complex128, resource");
pub(super) static INDICES: Types = Types::index("Tindices");
static NEW_INDICES: Types = Types::of("Tindices", "int16, int32, int64").without_kernel("int16");

/// Zeros of a shape, with the updates added.
pub static SCATTER_ND: Op = Op {
    name: "ScatterNd",
    inputs: &[("indices", &NEW_INDICES), ("updates", &WRITTEN), ("shape", &NEW_INDICES)],
    compute: Compute::One { infer: infer_new, kernel: scatter_new },
    effect: Effect::Pure,
    gradient: Some(|backward, _| picked(backward, backward.grad(), 0)),
};

const fn onto_tensor(
    name: &'static str,
    inputs: &'static [(&'static str, &'static Types)],
    kernel: fn(&Call) -> Result<Array>,
    gradient: fn(&Backward, usize) -> Term,
) -> Op {
    Op {
        name,
        inputs,
        compute: Compute::One { infer: infer_onto, kernel },
        effect: Effect::Pure,
        gradient: Some(gradient),
    }
}

pub static TENSOR_SCATTER_UPDATE: Op = onto_tensor(
    "TensorScatterUpdate",
    &[
        ("tensor", &WRITTEN),
        ("indices", &Types::of("Tindices", "int16, int32, int64, uint16").without_kernel("int16, uint16")),
        ("updates", &WRITTEN),
    ],
    |call| scatter_onto(call, None),
    |backward, input| match input {
        0 => backward.grad().apply(
            &TENSOR_SCATTER_UPDATE,
            &[backward.input(1), backward.input(2).zeros_like()],
            &[],
        ),
        _ => picked(backward, backward.grad(), 1),
    },
);

static SUMMANDS: [(&str, &Types); 3] = [("tensor", &ADDED), ("indices", &INDICES), ("updates", &ADDED)];

pub static TENSOR_SCATTER_ADD: Op = onto_tensor(
    "TensorScatterAdd",
    &SUMMANDS,
    |call| scatter_onto(call, Some(Binary::Add)),
    |backward, input| if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) },
);

pub static TENSOR_SCATTER_SUB: Op = onto_tensor(
    "TensorScatterSub",
    &SUMMANDS,
    |call| scatter_onto(call, Some(Binary::Sub)),
    |backward, input| if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) * -1.0 },
);

impl Term {
    /// Zeros of a shape, with this term's rows added at `indices`.
    pub fn scatter_rows(self, indices: Term, shape: Term) -> Term {
        let rest = [self.expand_dims(0), shape.cast(DType::Int64)];
        indices.cast(DType::Int64).expand_dims(0).expand_dims(-1).apply(&SCATTER_ND, &rest, &[])
    }
}

/// What `from` holds at the coordinates in the input `indices`.
fn picked(backward: &Backward, from: Term, indices: usize) -> Term {
    from.apply(&GATHER_ND, &[backward.input(indices)], backward.attrs.0)
}

/// The attribute that makes an op pass over coordinates outside its tensor.
pub fn ignores_bad_indices(ignores: bool) -> (&'static str, Attr) {
    ("ignores_bad_indices", Attr::Bool(ignores))
}

/// How `updates` fails to have an entry's leading axes followed by the target's trailing ones.
struct Misfit {
    /// Whether the leading axes are at fault.
    is_outer: bool,
    /// The two stretches of axes, in TensorFlow's words, without and with their dimensions.
    axes: [String; 2],
    dims: [PartialShape; 2],
    clash: Error,
}

impl Misfit {
    /// `outer` axes of `indices` list the entries, which have `depth` coordinates.
    fn find([target, indices, updates]: [&[i64]; 3], outer: usize, depth: usize) -> Option<Misfit> {
        let rest = |dims: &[i64], start: usize| PartialShape::from(dims.get(start..).unwrap_or_default());
        let leading = [&indices[..outer], &updates[..outer.min(updates.len())]].map(PartialShape::from);
        let is_outer = !leading[0].is_compatible_with(&leading[1]);
        let dims = if is_outer { leading } else { [rest(target, depth), rest(updates, outer)] };
        let clash = dims[0].merged(&dims[1]).err()?;
        let stretch = |start: usize, end: usize, name: &str, dims: &[i64]| {
            format!("[{start},{end}) of {name}[shape={}]", PartialShape::from(dims))
        };
        let axes = match is_outer {
            true => [stretch(0, outer, "indices", indices), stretch(0, outer, "updates", updates)],
            false => [
                stretch(depth, target.len(), "input", target),
                stretch(outer, updates.len(), "updates", updates),
            ],
        };
        Some(Misfit { is_outer, axes, dims, clash })
    }

    fn while_running(self) -> Error {
        let [left, right] = &self.axes;
        self.clash.reworded(error!(InvalidArgument, "Dimensions {left} must match dimensions {right}"))
    }
}

/// Shape inference for a scatter whose inputs `first` and the next are the indices and the updates.
pub(super) fn check_static(
    call: &Call,
    target: &PartialShape,
    first: usize,
    least_rank: usize,
) -> Result<()> {
    let (indices, updates) = (call.shape(first), call.shape(first + 1));
    indices.require_rank(1, None)?;
    updates.require_rank(least_rank, None)?;
    if target.element_count() == Some(0) && indices.element_count().max(updates.element_count()) > Some(0) {
        bail!(Value, "Indices and updates specified for empty input");
    }
    if let (Some(target), Some(indices @ [outer @ .., depth @ (0..)]), Some(updates @ [_, ..])) =
        (target.dims(), indices.dims(), updates.dims())
        && let Some(Misfit { axes, dims, clash, .. }) =
            Misfit::find([target, indices, updates], outer.len(), *depth as usize)
    {
        let ([left, right], [ours, theirs], cause) = (axes, dims, &clash.message);
        let error =
            error!(Value, "Dimensions {left} = {ours} must match dimensions {right} = {theirs}: {cause}");
        return Err(clash.reworded(error));
    }
    Ok(())
}

fn infer_new(call: &Call) -> Result<Spec> {
    let shape = shape_argument(call, 2)?;
    check_static(call, &shape, 0, 1)?;
    Ok(Spec::new(call.dtype(1), shape))
}

fn infer_onto(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    check_static(call, &call.shape(0), 1, 0)?;
    Ok(call.inputs[0].spec())
}

fn check_ranks(call: &Call, first: usize) -> Result<()> {
    call.check_rank(first, 1, None, "Indices shape must have rank at least one. Found:{shape}")?;
    call.check_rank(first + 1, 1, None, "Updates shape must have rank at least one. Found:{shape}")
}

/// Reads the last axis of the indices as coordinates, even if it is the only one.
fn strict_misfit(call: &Call, target: &[i64], first: usize) -> Option<Misfit> {
    let (indices, updates) = (call.array(first).shape(), call.array(first + 1).shape());
    Misfit::find([target, indices, updates], indices.len() - 1, indices[indices.len() - 1] as usize)
}

fn scatter_new(call: &Call) -> Result<Array> {
    check_ranks(call, 0)?;
    call.check_rank(2, 1, Some(1), "Shape must be a vector")?;
    let mut target = Array::zeros(call.dtype(1), call.array(2).ints()?)?;
    if let Some(misfit) = strict_misfit(call, target.shape(), 0) {
        return Err(misfit.while_running());
    }
    scatter_nd(call, &mut target, 0, Some(Binary::Add))?;
    Ok(target)
}

fn scatter_onto(call: &Call, combine: Option<Binary>) -> Result<Array> {
    check_ranks(call, 1)?;
    let mut target = call.array(0).clone();
    if target.is_empty() && !(call.array(1).is_empty() && call.array(2).is_empty()) {
        bail!(InvalidArgument, "Indices and updates specified for empty output shape");
    }
    let [output, indices, updates] = [0, 1, 2].map(|input| call.shape(input));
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
    scatter_nd(call, &mut target, 1, combine)?;
    Ok(target)
}

/// Checks the inputs `first` and the next, the indices and the updates, and only then changes `target`.
/// A vector of indices is a list of rows here.
pub(super) fn scatter_nd(
    call: &Call,
    target: &mut Array,
    first: usize,
    combine: Option<Binary>,
) -> Result<()> {
    let (indices, updates, dims) = (call.array(first), call.array(first + 1), target.shape().to_vec());
    let (shape, index_shape) = (target.spec().shape, call.shape(first));
    if dims.is_empty() {
        bail!(InvalidArgument, "Output must be at least 1-D, got shape: []");
    }
    check_ranks(call, first)?;
    if !(indices.is_empty() && updates.is_empty())
        && (target.is_empty() || indices.is_empty() || updates.is_empty())
    {
        bail!(
            InvalidArgument,
            "Indices and updates specified for empty output.  indices shape: {index_shape}"
        );
    }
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
        let (rank, updated, update_rank) = (dims.len(), call.shape(first + 1), updates.rank());
        bail!(
            InvalidArgument,
            "Dimensions [{depth},{rank}) of input[shape={shape}] must match dimensions [{depth},{update_rank}) of \
             updates[shape={updated}]"
        );
    }
    if updates.is_empty() {
        return Ok(());
    }
    let rows = Coordinates { listed: indices.ints()?, outer, depth, dims: &dims }.rows(call, false)?;
    if combine.is_some() && updates.dtype() == DType::String {
        return append_strings(target, &rows, updates);
    }
    put_rows(target, &rows, updates, combine)
}

/// Adding strings joins them.
fn append_strings(target: &mut Array, rows: &[u32], updates: &Array) -> Result<()> {
    let (mut strings, row_length) = (Vec::new(), updates.len() / rows.len());
    strings.try_reserve_exact(target.len())?;
    strings.extend((0..target.len()).map(|index| target.string(index).to_vec()));
    for index in (0..updates.len()).filter(|index| rows[index / row_length] != OUTSIDE) {
        let string = &mut strings[rows[index / row_length] as usize * row_length + index % row_length];
        string.try_reserve(updates.string(index).len())?;
        string.extend_from_slice(&updates.string(index));
    }
    *target =
        Array::from_strings(target.shape().to_vec(), &mut |index| Ok(strings[index].as_slice().into()))?;
    Ok(())
}
