//! Reducing the rows that share an id. A sorted op ends at its last id, and an unsorted one is told how many
//! segments there are.

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::families::array::rows::{OUTSIDE, after_prefix, put_rows, room_for};
use crate::op::checks::coordinates_of;
use crate::op::elementwise::{NUMBERS, REALS, combine, filled};
use crate::op::{Backward, Call, Inputs, Kernel, Term, Types};
use crate::tensor::{PartialShape, Scalar, Spec, UNKNOWN};

static IDS: Types = Types::index("Tindices").without_default();
static SHORT_IDS: Types = Types::of("Tindices", "int16, int32, int64").without_default();
static COUNT: Types = Types::index("Tnumsegments");

static SORTED: Inputs = &[("data", &NUMBERS), ("segment_ids", &IDS)];
static SORTED_REALS: Inputs = &[("data", &REALS), ("segment_ids", &IDS)];
static SUMMED: Inputs = &[("data", &NUMBERS), ("segment_ids", &SHORT_IDS), ("num_segments", &COUNT)];
static UNSORTED: Inputs = &[("data", &NUMBERS), ("segment_ids", &IDS), ("num_segments", &COUNT)];
static UNSORTED_REALS: Inputs = &[("data", &REALS), ("segment_ids", &IDS), ("num_segments", &COUNT)];

pub static SEGMENT_SUM: Op = op("SegmentSum", SORTED, |call| fold(call, Binary::Add), sum_gradient);
pub static SEGMENT_MEAN: Op = op("SegmentMean", SORTED, mean, mean_gradient);
pub static SEGMENT_PROD: Op = op("SegmentProd", SORTED, |call| fold(call, Binary::Mul), product_gradient);
pub static SEGMENT_MAX: Op =
    op("SegmentMax", SORTED_REALS, |call| fold(call, Binary::Maximum), extreme_gradient);
pub static SEGMENT_MIN: Op =
    op("SegmentMin", SORTED_REALS, |call| fold(call, Binary::Minimum), extreme_gradient);

pub static UNSORTED_SEGMENT_SUM: Op =
    op("UnsortedSegmentSum", SUMMED, |call| fold(call, Binary::Add), sum_gradient);
pub static UNSORTED_SEGMENT_PROD: Op =
    op("UnsortedSegmentProd", UNSORTED, |call| fold(call, Binary::Mul), product_gradient);
pub static UNSORTED_SEGMENT_MAX: Op =
    op("UnsortedSegmentMax", UNSORTED_REALS, |call| fold(call, Binary::Maximum), extreme_gradient);
pub static UNSORTED_SEGMENT_MIN: Op =
    op("UnsortedSegmentMin", UNSORTED_REALS, |call| fold(call, Binary::Minimum), extreme_gradient);

const fn op(
    name: &'static str,
    inputs: Inputs,
    kernel: Kernel,
    gradient: fn(&Backward, usize) -> Term,
) -> Op {
    Op::pure(name, inputs, infer, kernel).with_gradient(gradient)
}

impl Term {
    pub fn unsorted_segment(self, op: &'static Op, ids: Term, count: Term) -> Term {
        self.apply(op, &[ids, count], ())
    }
}

fn infer(call: &Call) -> Result<Spec> {
    let (count, row) = if call.inputs.len() == 2 {
        call.shape(0).require_rank(1, None)?;
        call.shape(1).with_rank(1)?;
        (UNKNOWN, after_prefix(&call.shape(0), &PartialShape::of_rank(1))?)
    } else {
        call.shape(2).with_rank(0)?;
        let row = after_prefix(&call.shape(0), &call.shape(1))?;
        (if call.shape(1).rank().is_some() { call.static_dimension(2)? } else { UNKNOWN }, row)
    };
    Ok(Spec::new(call.dtype(0), PartialShape(row.dims().map(|row| [&[count], row].concat()))))
}

fn sorted_count(call: &Call, ids: &[i64]) -> Result<i64> {
    call.check_rank(0, 1, None, "input must be at least rank 1")?;
    call.check_rank(1, 1, Some(1), "segment_ids should be a vector.")?;
    after_prefix(&call.shape(0), &call.shape(1)).map_err(|error| {
        error
            .reworded(error!(InvalidArgument, "segment_ids should be the same size as dimension 0 of input."))
    })?;
    let count = ids.last().map_or(0, |last| last.saturating_add(1));
    if count <= 0 && !ids.is_empty() {
        bail!(InvalidArgument, "segment ids must be >= 0");
    }
    let mut runs = ids.chunk_by(i64::eq).map(|run| run[0]).peekable();
    while let Some(id) = runs.next() {
        if runs.peek().is_some_and(|&next| next < id) {
            return Err(error!(InvalidArgument, "segment ids are not increasing")
                .hint("The unsorted_segment functions take ids in any order."));
        }
        if !(0..count).contains(&id) {
            bail!(
                InvalidArgument,
                "Segment id {id} out of range [0, {count}), possibly because 'segment_ids' input is not sorted."
            );
        }
    }
    Ok(count)
}

fn unsorted_count(call: &Call, ids: &[i64]) -> Result<i64> {
    let count = call.scalar_int(2, "num_segments should be a scalar, not shape {shape}")?;
    let (data, places) = (call.shape(0), call.shape(1));
    after_prefix(&data, &places).map_err(|error| {
        error.reworded(error!(
            InvalidArgument,
            "data.shape = {data} does not start with segment_ids.shape = {places}"
        ))
    })?;
    if count < 0 {
        bail!(InvalidArgument, "Input num_segments == {count} must not be negative.");
    }
    if let Some(at) = ids.iter().position(|&id| id >= count).filter(|_| !call.array(0).is_empty()) {
        let entry = coordinates_of(at, call.array(1).shape());
        bail!(InvalidArgument, "segment_ids{entry} = {} is out of range [0, {count})", ids[at]);
    }
    Ok(count)
}

/// What an empty segment gives.
fn neutral(dtype: DType, step: Binary, is_sorted: bool) -> Result<Array> {
    // An infinity saturates to an integer's limit.
    let greatest =
        if let Some((_, Scalar::Float(greatest))) = dtype.limits() { greatest } else { f64::INFINITY };
    let value = match step {
        Binary::Mul => 1.0,
        Binary::Maximum if !is_sorted => -greatest,
        Binary::Minimum if !is_sorted => greatest,
        _ => 0.0,
    };
    Array::number(dtype, value)
}

fn fold(call: &Call, step: Binary) -> Result<Array> {
    let (data, ids, is_sorted) = (call.array(0), call.array(1).ints()?, call.inputs.len() == 2);
    let count = if is_sorted { sorted_count(call, &ids)? } else { unsorted_count(call, &ids)? };
    let neutral = neutral(data.dtype(), step, is_sorted)?;
    let mut segments = filled([&[count], &data.shape()[call.array(1).rank()..]].concat(), &neutral)?;
    if data.is_empty() {
        return Ok(segments);
    }
    let mut rows = room_for(ids.len())?;
    rows.extend(ids.iter().map(|&id| u32::try_from(id).unwrap_or(OUTSIDE)));
    let is_extreme = matches!(step, Binary::Maximum | Binary::Minimum);
    if is_extreme {
        // A segment starts from one of its own rows.
        put_rows(&mut segments, &rows, data, None)?;
    }
    put_rows(&mut segments, &rows, data, Some(step))?;
    if is_extreme && !is_sorted { combine(&segments, &neutral, step) } else { Ok(segments) }
}

fn mean(call: &Call) -> Result<Array> {
    let (sums, ids) = (fold(call, Binary::Add)?, call.array(1).ints()?);
    if sums.is_empty() {
        return Ok(sums);
    }
    let mut dims = vec![1; sums.rank()];
    dims[0] = sums.shape()[0];
    let sizes = Array::build(DType::Int32, dims, |out| {
        let sizes: &mut [i32] = bytemuck::cast_slice_mut(out);
        sizes.fill(1);
        ids.chunk_by(i64::eq).for_each(|run| sizes[run[0] as usize] = run.len() as i32);
        Ok(())
    })?;
    combine(&sums, &sizes.cast(sums.dtype())?, Binary::Div)
}

/// Gives each row its segment's value, or zeros if its id is negative.
fn spread(backward: &Backward, segments: Term) -> Term {
    let ids = backward.input(1);
    if backward.inputs.len() == 2 {
        return segments.gather(ids, 0, 0);
    }
    let zeros = segments.clone().sum(segments.int(0), true).zeros_like();
    zeros.concat(&[segments], 0).gather(ids.clone().maximum(ids.scalar(-1.0)).cast(DType::Int32) + 1.0, 0, 0)
}

/// Reduces other rows in the same segments, by the sorted op or the unsorted one.
fn regrouped(backward: &Backward, ops: [&'static Op; 2], rows: Term) -> Term {
    rows.apply(ops[backward.inputs.len() - 2], &backward.later_inputs(), ())
}

fn summed(backward: &Backward, rows: Term) -> Term {
    regrouped(backward, [&SEGMENT_SUM, &UNSORTED_SEGMENT_SUM], rows)
}

fn sum_gradient(backward: &Backward, _: usize) -> Term {
    spread(backward, backward.grad())
}

fn mean_gradient(backward: &Backward, _: usize) -> Term {
    spread(backward, backward.grad() / summed(backward, backward.input(0).ones_like()))
}

/// Rows that tie share the gradient.
fn extreme_gradient(backward: &Backward, _: usize) -> Term {
    let (data, grad) = (backward.input(0), backward.grad());
    let is_chosen = data.clone().equal(spread(backward, backward.output(0)));
    let share = grad / summed(backward, is_chosen.clone().cast_like(&data));
    is_chosen.select(spread(backward, share), data.zeros_like())
}

/// The product of the others, found without dividing by zero.
fn product_gradient(backward: &Backward, _: usize) -> Term {
    let (data, grad) = (backward.input(0), backward.grad());
    let is_zero = data.clone().equal(data.scalar(0.0));
    let has_two_zeros = summed(backward, is_zero.clone().cast(DType::Int32)).greater(data.int(1));
    let grad = has_two_zeros.select(grad.clone().zeros_like(), grad);
    let factors = is_zero.clone().select(data.clone().ones_like(), data);
    let without_zeros = regrouped(backward, [&SEGMENT_PROD, &UNSORTED_SEGMENT_PROD], factors.clone());
    let others =
        is_zero.select(spread(backward, without_zeros), spread(backward, backward.output(0)) / factors);
    spread(backward, grad) * others
}
