//! Combining the rows that share a segment, position by position.

use super::checks::Relation;
use super::partition::Partition;
use super::range::ranges;
use super::tensor::{Ragged, RaggedIndices, RaggedLike, shared_splits_dtype};
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::families::math::segments::UNSORTED_SEGMENT_MAX;
use crate::op::Term;

pub static VERSIONS: Functions = functions![Internal: unsorted_segment];

/// Takes flat values, the segment of each, and the number of segments.
pub type Segments<'a> = &'a dyn Fn(Term, Term, Term) -> Term;

#[function(
    "math.unsorted_segment_sum",
    "math.unsorted_segment_prod",
    "math.unsorted_segment_min",
    "math.unsorted_segment_max",
    "math.unsorted_segment_mean",
    "math.unsorted_segment_sqrt_n"
)]
fn unsorted_segment(
    data: RaggedLike,
    segment_ids: RaggedIndices,
    num_segments: Integer,
    ordinary: Ordinary,
) -> Result<Ragged> {
    let (mut data, ids) = (data.ragged("data")?, segment_ids.ragged("segment_ids")?);
    shared_splits_dtype(&[data.clone(), ids.clone()])?;
    if ids.ragged_rank() > data.ragged_rank() {
        bail!(
            Value,
            "segment_ids.shape must be a prefix of data.shape, but segment_ids is ragged and data is not."
        );
    }
    let (mut flat_ids, message) = (ids.flat(), "segment_ids.shape must be a prefix of data.shape");
    for (own, of_ids) in data.partitions.drain(..ids.ragged_rank()).zip(&ids.partitions) {
        flat_ids = flat_ids.provided(of_ids.splits(), Relation::Equal, own.splits(), message);
    }
    let fold = |values: Term, ids: Term, count: Term| {
        values.and_then(|values| {
            let arguments = [values.tensor()?, ids.tensor()?, count.tensor()?].map(Value::from);
            Ok(term(&ordinary.run(&arguments)?.tensor("")?))
        })
    };
    by_segment(data, flat_ids, term(&num_segments.tensor("num_segments")?), &fold)
}

/// For each value, its place in its row plus that row's start.
pub fn offsets_from(starts: Term, rows: &Partition) -> Result<Term> {
    Ok(ranges(starts.clone(), starts.clone() + rows.lengths(), starts.scalar(1.0), rows.dtype())?.flat())
}

/// Combines the rows that have one id. Each result is as long as the longest of its rows.
pub fn by_segment(values: Ragged, mut ids: Term, mut count: Term, fold: Segments) -> Result<Ragged> {
    let mut partitions = Vec::new();
    for rows in &values.partitions {
        let longest = rows.lengths().unsorted_segment(&UNSORTED_SEGMENT_MAX, ids.clone(), count);
        let combined = Partition::of_lengths(longest.maximum(rows.splits().scalar(0.0)))?;
        ids = offsets_from(combined.splits().gather(ids, 0, 0), rows)?;
        count = combined.splits().at(-1);
        partitions.push(combined);
    }
    fold(values.flat(), ids, count).ragged()?.within(&partitions)
}
