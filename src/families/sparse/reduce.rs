//! Sums and maxima of the values that a sparse tensor has. The zeros that it leaves out take no part.

use tensorpad_kernels::Binary;

use super::entries::{Coordinates, Entries, INT64, dense_size, flat_position, indices_from, picked, put};
use super::tensor::{SPARSE, SparseLike, SparseTensor};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::array::coordinates::Policy;
use crate::families::array::rows::room_for;
use crate::families::math::over::Reduce;
use crate::op::elementwise::{NUMBERS, REALS};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Inputs, Term, Types};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Sparse: reduce_sum, reduce_max];

/// Adds up all the values of a sparse tensor, or those along some axes.
///
/// ```python
/// tf.sparse.reduce_sum(tf.sparse.from_dense([[0, 7, 1], [5, 0, 0]]), axis=1)  # [8, 5]
/// ```
#[function("sparse.reduce_sum", returns = Type::TENSOR.or(SPARSE), step = "total")]
fn reduce_sum(
    sp_input: SparseLike,
    #[start("1")] axis: Option<Indices>,
    keepdims: Unchecked<Option<bool>>,
    #[default(false)] output_is_sparse: bool,
    name: Name,
) -> Result<Value> {
    reduced(if output_is_sparse { &SUM_SPARSE } else { &SUM }, &sp_input, axis, &keepdims, &name)
}

/// The largest of the values that a sparse tensor has, in all or along some axes. Where it has none, that is 0.
///
/// ```python
/// tf.sparse.reduce_max(tf.sparse.from_dense([[0, -7], [0, 0]]), axis=1)  # [-7, 0]
/// ```
#[function("sparse.reduce_max", returns = Type::TENSOR.or(SPARSE), step = "largest")]
fn reduce_max(
    sp_input: SparseLike,
    #[start("1")] axis: Option<Indices>,
    keepdims: Unchecked<Option<bool>>,
    #[default(false)] output_is_sparse: bool,
    name: Name,
) -> Result<Value> {
    reduced(if output_is_sparse { &MAX_SPARSE } else { &MAX }, &sp_input, axis, &keepdims, &name)
}

fn reduced(
    op: &'static Op<Reduce>,
    input: &Value,
    axis: Option<Indices>,
    keeps: &Value,
    name: &str,
) -> Result<Value> {
    let sparse = SparseTensor::of(input)?;
    let dims = term(&sparse.dense_shape);
    let axes = match (axis, sparse.known_shape().rank()) {
        (Some(axis), _) => axis.0.clone(),
        (None, Some(rank)) => dims.ints(&(0..rank as i64).collect::<Vec<_>>()).tensor()?.into(),
        (None, None) => dims.size().range().tensor()?.into(),
    };
    let [indices, values, shape] = sparse.parts().map(|part| Value::from(part.clone()));
    let attrs = Reduce { keep_dims: keeps.bool_attr("keep_dims")? };
    Ok(match &call_op_all(op, &[&indices, &values, &shape, &axes], attrs, name)?[..] {
        [dense] => dense.clone().into(),
        parts => SparseTensor::of_outputs(parts)?.into(),
    })
}

const fn inputs(values: &'static Types) -> [(&'static str, &'static Types); 4] {
    static AXES: Types = Types::exactly(DType::Int32);
    [("input_indices", &INT64), ("input_values", values), ("input_shape", &INT64), ("reduction_axes", &AXES)]
}

static OF_NUMBERS: Inputs = &inputs(&NUMBERS);
static OF_REALS: Inputs = &inputs(&REALS);

static SUM: Op<Reduce> =
    Op::pure("SparseReduceSum", OF_NUMBERS, infer_dense, |call| dense(call, Binary::Add))
        .with_gradient(sum_gradient);

static MAX: Op<Reduce> =
    Op::pure("SparseReduceMax", OF_REALS, infer_dense, |call| dense(call, Binary::Maximum))
        .gradient(Gradient::Unregistered);

static SUM_SPARSE: Op<Reduce> =
    giving_sparse("SparseReduceSumSparse", OF_NUMBERS, |call| sparse(call, Binary::Add));
static MAX_SPARSE: Op<Reduce> =
    giving_sparse("SparseReduceMaxSparse", OF_REALS, |call| sparse(call, Binary::Maximum));

const fn giving_sparse(
    name: &'static str,
    inputs: Inputs,
    kernel: fn(&Call<Reduce>) -> Result<Vec<Array>>,
) -> Op<Reduce> {
    let infer = |call: &Call<Reduce>| {
        Ok([DType::Int64, call.dtype(1), DType::Int64]
            .map(|dtype| Spec::new(dtype, PartialShape::UNKNOWN_RANK))
            .into())
    };
    Op {
        name,
        inputs,
        compute: Compute::Many { infer, kernel },
        effect: Effect::Pure,
        gradient: Gradient::Unregistered,
    }
}

fn infer_dense(call: &Call<Reduce>) -> Result<Spec> {
    let (Some(dims), Some(axes)) = (call.static_ints(2), call.static_ints(3)) else {
        return Ok(Spec::new(call.dtype(1), PartialShape::UNKNOWN_RANK));
    };
    // As in TensorFlow, an axis that is out of range wraps around here, and fails when the op runs.
    let is_reduced =
        |axis: usize| axes.iter().any(|given| given.rem_euclid(dims.len() as i64) == axis as i64);
    let left = |axis| if is_reduced(axis) { call.attrs.keep_dims.then_some(1) } else { Some(dims[axis]) };
    Ok(Spec::new(call.dtype(1), (0..dims.len()).filter_map(left).collect::<Vec<_>>()))
}

/// One entry for each group of entries that differ only along the reduced axes.
fn sparse(call: &Call<Reduce>, op: Binary) -> Result<Vec<Array>> {
    let Entries { indices, values, dims } = Entries::read(call, [0, 1, 2])?;
    call.check_rank(3, 0, Some(1), "Expected reduction_axes to be a scalar or a vector; got shape: {shape}")?;
    let (rank, mut is_reduced) = (dims.len(), vec![false; dims.len()]);
    for axis in call.array(3).ints()? {
        let Some(axis) = resolve_axis(axis, rank) else {
            let error = error!(
                InvalidArgument,
                "Invalid reduction dimension {axis}, for input with {rank} dimensions."
            );
            return Err(error.at(Fault::Axis { shape: dims.into(), axis }));
        };
        is_reduced[axis] = true;
    }
    dense_size(dims)?;
    let (reduced, kept): (Vec<usize>, Vec<usize>) = (0..rank).partition(|&axis| is_reduced[axis]);
    let order = indices.order(&[&kept[..], &reduced].concat())?;
    let (firsts, groups) = indices.groups(&order, &kept)?;
    let start = match op {
        Binary::Add => Array::zeros(values.dtype(), vec![firsts.len() as i64])?,
        _ => picked(values, &firsts)?,
    };
    let results = put(start, &groups, &picked(values, &order)?, Some(op))?;

    let axes = if call.attrs.keep_dims { (0..rank).collect() } else { kept };
    let left = |whole: &[i64], filler: i64| -> Vec<i64> {
        axes.iter().map(|&axis| if is_reduced[axis] { filler } else { whole[axis] }).collect()
    };
    let mut write =
        |group: usize, out: &mut [i64]| out.copy_from_slice(&left(indices.at(firsts[group] as usize), 0));
    Ok(vec![
        indices_from(firsts.len(), axes.len(), &mut write)?,
        results,
        Array::vector(DType::Int64, &left(dims, 1))?,
    ])
}

fn dense(call: &Call<Reduce>, op: Binary) -> Result<Array> {
    let parts = sparse(call, op)?;
    let (indices, dims) = (Coordinates::of(&parts[0])?, parts[2].elements::<i64>());
    let (zeros, mut places) = (Array::zeros(call.dtype(1), dims.to_vec())?, room_for(indices.count)?);
    for group in 0..indices.count {
        let (place, size) = (flat_position(indices.at(group), dims), zeros.len());
        if !(0..size as i64).contains(&place) {
            bail!(Internal, "Obtained a write index of {place} which is outside of bounds of [0, {size})");
        }
        places.push(place as u32);
    }
    put(zeros, &places, &parts[1], None)
}

fn sum_gradient(backward: &Backward<Reduce>, input: usize) -> Term {
    if input != 1 {
        return backward.nothing();
    }
    let (dims, axes) = (backward.input(2), backward.input(3));
    let (rank, axes) = (dims.clone().size(), axes.clone().reshape(axes.ints(&[-1, 1])));
    let axes = axes.clone().less(axes.int(0)).select(axes.clone() + rank.clone(), axes);
    let mentions = axes.equal(rank.range()).cast(DType::Int64).sum(dims.int(0), false);
    let is_kept = mentions.equal(dims.scalar(0.0));
    let kept_shape = is_kept.clone().select(dims.clone(), dims.scalar(1.0));
    backward
        .grad()
        .reshape(kept_shape)
        .gather_nd(backward.input(0) * is_kept.cast(DType::Int64), Policy::Unset)
}
