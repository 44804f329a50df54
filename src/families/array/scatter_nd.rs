//! Placing elements or slices by their coordinates.

use tensorpad_kernels::Binary;

use super::accepted::UNQUANTIZED;
use super::coordinates::{Coordinates, Policy};
use super::rows::{OUTSIDE, put_rows};
use super::scatter_shapes::{Misfit, check_emptiness, check_ranks, check_static, strict_misfit};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::{
    Backward, Call, Compute, Effect, Gradient, Operands, Term, Types, attributes, shape_argument,
};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Indexing: scatter_nd];

/// Zeros of a shape, with the updates added at their coordinates.
///
/// ```python
/// tf.scatter_nd([[0, 1], [1, 2]], [5, 7], [2, 3])  # [[0, 5, 0], [0, 0, 7]]
/// ```
#[function]
fn scatter_nd(
    #[start("[[0, 1]]")] indices: Indices,
    #[start("[9.0]")] updates: TensorLike,
    shape: ShapeLike,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
    name: Name,
) -> Result<Tensor> {
    call_op(&SCATTER_ND, &[&indices, &updates, &shape], Scatter::read(&bad_indices_policy)?, &name)
}

attributes! { Scatter { bad_indices_policy: Policy } }

impl Scatter {
    /// An index outside the tensor is an error.
    pub const STRICT: Scatter = Scatter { bad_indices_policy: Policy::Unset };

    pub fn read(bad_indices_policy: &Value) -> Result<Scatter> {
        Ok(Scatter { bad_indices_policy: Policy::read(bad_indices_policy)? })
    }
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
static SUM_AT: Op<Scatter> = Op {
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

impl Term {
    /// Zeros of a shape, with this term added at the coordinates in `indices`.
    pub fn scatter_nd(self, indices: Term, shape: Term, bad_indices_policy: Policy) -> Term {
        indices.apply(&SCATTER_ND, &[self, shape], Scatter { bad_indices_policy })
    }

    /// The same for a gradient, which may be empty.
    pub fn sum_at(self, indices: Term, shape: Term) -> Term {
        indices.apply(&SUM_AT, &[self, shape], Scatter::STRICT)
    }

    /// Zeros of a shape, with this term's rows added at `indices`.
    pub fn scatter_rows(self, indices: Term, shape: Term) -> Term {
        let rest = [self.expand_dims(0), shape.cast(DType::Int64)];
        indices.cast(DType::Int64).expand_dims(0).expand_dims(-1).apply(&SUM_AT, &rest, Scatter::STRICT)
    }
}

/// What `from` holds at the coordinates in the input `indices`.
pub(super) fn picked(backward: &Backward<Scatter>, from: Term, indices: usize) -> Term {
    from.gather_nd(backward.input(indices), backward.attrs.bad_indices_policy)
}

fn infer_new(call: &Call<Scatter>) -> Result<Spec> {
    let shape = shape_argument(call, 2)?;
    check_static(call, &shape, 0, 1)?;
    Ok(Spec::new(call.dtype(1), shape))
}

fn scatter_new(call: &Call<Scatter>) -> Result<Array> {
    check_ranks(call, 0)?;
    call.check_rank(2, 1, Some(1), "Shape must be a vector")?;
    let mut target = Array::zeros(call.dtype(1), call.array(2).ints()?)?;
    check_emptiness(call, call.array(2), 0, " shape")?;
    if let Some(misfit) = strict_misfit(call, target.shape(), 0) {
        return Err(misfit.while_running());
    }
    scatter_into(call, &mut target, 0, Some(Binary::Add), call.attrs.bad_indices_policy)?;
    Ok(target)
}

/// Checks the inputs `first` and the next, the indices and the updates, and only then changes `target`.
/// A vector of indices is a list of rows here.
pub(super) fn scatter_into(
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

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::{check, check_gradient};

    #[test]
    fn updates_at_one_place_add_up() {
        check(
            "scatter_nd",
            &[
                ("[[1], [1]], [2, 3], [3]", "int32 [0, 5, 0]"),
                ("[[3], [0]], [2, 4], [2], 'IGNORE'", "int32 [4, 0]"),
                ("[[3]], [2], [3]", "InvalidArgumentError: indices[0] = [3] does not index into shape [3]"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("scatter_nd", "[[1], [1], [0]], [1.0, 2.0, 3.0], [3]");
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check(
            "scatter_nd",
            &[("[[1]], [[5, 6]], [3, 2]", "<tf.Tensor 'ScatterNd:0' shape=(3, 2) dtype=int32>")],
        );
    }
}
