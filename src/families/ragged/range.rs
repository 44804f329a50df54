//! A range of numbers for each row.

use super::checks::room;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged};
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Ragged: range];

/// A row for each start, which counts from it up to its limit.
///
/// ```python
/// tf.ragged.range([3, 0, 2]).to_list()  # [[0, 1, 2], [], [0, 1]]
/// ```
#[function("ragged.range", returns = RAGGED)]
fn range(
    #[start("[3, 1, 2]")] starts: Indices,
    limits: Option<Indices>,
    #[default(1)] deltas: Indices,
    dtype: Option<DType>,
    name: Name,
    #[default(DType::Int64)] row_splits_dtype: DType,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedRange")?;
    let (starts, limits) = limits.map_or((&Value::Int(0), starts.0), |limits| (starts.0, limits.0));
    let (want, mut bounds, mut widest) = (dtype.map_or(Want::Any, Want::Exactly), Vec::new(), 0);
    const WIDENING: [DType; 4] = [DType::Int32, DType::Int64, DType::Float32, DType::Float64];
    for (bound, name) in [(starts, "starts"), (limits, "limits"), (deltas.0, "deltas")] {
        let bound = bound.convert(want, name)?;
        match WIDENING.iter().position(|&known| known == bound.dtype()) {
            Some(position) => widest = widest.max(position),
            None if dtype.is_none() => bail!(Assertion, "`{name}` must be int32, int64, float32 or float64."),
            None => {}
        }
        bounds.push(term(&bound));
    }
    let [starts, limits, deltas] =
        [0, 1, 2].map(|at| bounds[at].clone().cast(dtype.unwrap_or(WIDENING[widest])));
    ranges(starts, limits, deltas, row_splits_dtype)
}

pub fn ranges(starts: Term, limits: Term, deltas: Term, splits_dtype: DType) -> Result<Ragged> {
    let outputs = starts.apply_all("", &RAGGED_RANGE, &[limits, deltas], SplitsType { splits_dtype })?;
    Ragged::from(outputs[1].clone()).within(&[Partition::new(term(&outputs[0]))?])
}

impl Partition {
    /// For each of some rows, the positions of its values.
    pub fn positions_in(&self, rows: Term) -> Result<Ragged> {
        let (starts, limits) = (self.starts().gather(rows.clone(), 0, 0), self.limits().gather(rows, 0, 0));
        ranges(starts, limits, self.splits().scalar(1.0), self.dtype())
    }
}

attributes! { SplitsType { splits_dtype as "Tsplits": DType } }

static BOUNDS: Types = Types::of("T", "bfloat16, float, double, int32, int64").without_kernel("bfloat16");

static RAGGED_RANGE: Op<SplitsType> = Op {
    name: "RaggedRange",
    inputs: &[("starts", &BOUNDS), ("limits", &BOUNDS), ("deltas", &BOUNDS)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call<SplitsType>) -> Result<Vec<Spec>> {
    let mut rows: Option<PartialShape> = None;
    for shape in (0..3).map(|input| call.shape(input)).filter(|shape| shape.rank() != Some(0)) {
        shape.require_rank_at_most(1)?;
        rows = Some(rows.unwrap_or(PartialShape::UNKNOWN_RANK).merged(&shape)?);
    }
    let nrows = rows.map_or(1, |rows| rows.dim(0));
    let splits = Spec::new(call.attrs.splits_dtype, vec![if nrows == UNKNOWN { UNKNOWN } else { nrows + 1 }]);
    Ok(vec![splits, Spec::new(call.dtype(0), vec![UNKNOWN])])
}

fn kernel(call: &Call<SplitsType>) -> Result<Vec<Array>> {
    let (dtype, splits_dtype) = (call.dtype(0), call.attrs.splits_dtype);
    if !matches!(splits_dtype, DType::Int32 | DType::Int64) {
        bail!(
            InvalidArgument,
            "Value for attr 'Tsplits' of {splits_dtype} is not in the list of allowed values: int32, int64"
        );
    }
    for (input, name) in ["starts", "limits", "deltas"].into_iter().enumerate() {
        call.check_rank(input, 0, Some(1), &format!("{name} must be a scalar or vector"))?;
    }
    let mut lengths = (0..3).filter_map(|input| call.array(input).shape().first());
    let nrows = lengths.next().map_or(1, |&length| length as usize);
    if lengths.any(|&length| length as usize != nrows) {
        bail!(InvalidArgument, "starts, limits, and deltas must have the same shape");
    }
    let (splits, values) = if dtype.is_floating() {
        let round = |value: f64| if dtype == DType::Float32 { f64::from(value as f32) } else { value };
        let count = |start: f64, limit: f64, delta: f64| round(round(limit - start) / delta).ceil() as i64;
        let bounds = [call.array(0).floats()?, call.array(1).floats()?, call.array(2).floats()?];
        let (splits, values) = count_out(nrows, &bounds, count, |value, delta| round(value + delta))?;
        (splits, Array::from_floats(dtype, vec![values.len() as i64], &values)?)
    } else {
        let count = |start: i64, limit: i64, delta: i64| match (limit > start) == (delta > 0) {
            true => limit.abs_diff(start).div_ceil(delta.unsigned_abs()).try_into().unwrap_or(i64::MAX),
            false => 0,
        };
        let bounds = [call.array(0).ints()?, call.array(1).ints()?, call.array(2).ints()?];
        let (splits, values) = count_out(nrows, &bounds, count, i64::wrapping_add)?;
        (splits, Array::vector(dtype, &values)?)
    };
    Ok(vec![Array::vector(splits_dtype, &splits)?, values])
}

/// The splits and the values. As in TensorFlow, each value is the one before it plus the step.
fn count_out<T: Copy + Default + PartialEq>(
    nrows: usize,
    bounds: &[Vec<T>; 3],
    count: impl Fn(T, T, T) -> i64,
    next: impl Fn(T, T) -> T,
) -> Result<(Vec<i64>, Vec<T>)> {
    let of_row = |row: usize| bounds.each_ref().map(|bound| bound[row.min(bound.len() - 1)]);
    let mut splits: Vec<i64> = room(nrows as i64 + 1)?;
    splits.push(0);
    for row in 0..nrows {
        let [start, limit, delta] = of_row(row);
        if delta == T::default() {
            bail!(InvalidArgument, "Requires delta != 0");
        }
        splits.push(splits[row].saturating_add(count(start, limit, delta).max(0)));
    }
    let mut values = room(splits[nrows])?;
    for row in 0..nrows {
        let [start, _, delta] = of_row(row);
        let counting = std::iter::successors(Some(start), |&value| Some(next(value, delta)));
        values.extend(counting.take((splits[row + 1] - splits[row]) as usize));
    }
    Ok((splits, values))
}
