//! Splitting a ragged tensor along an axis that is not ragged.

use super::checks::Relation;
use super::factories::with_rank;
use super::index::{rows, slice, whole};
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::prelude::*;
use crate::tensor::UNKNOWN;

pub static VERSIONS: Functions = functions![Internal: split];

const MOST_PARTS: i64 = 1 << 16;

#[function("split", returns = RAGGED.list())]
fn split(
    value: RaggedLike,
    num_or_size_splits: Integers,
    axis: Integer,
    num: Option<i64>,
    name: Name,
) -> Result<Vec<Ragged>> {
    let _scope = name_scope(&name, "RaggedSplit")?;
    let value = value.ragged("value")?;
    let axis = value.axis(&axis, 0, "axis")?;
    let length = match axis.checked_sub(1).map(|level| value.partitions.get(level)) {
        _ if num_or_size_splits.as_int() == Some(1) => return Ok(vec![value]),
        None => value.nrows(DType::Int64),
        Some(None) => value.flat().length((axis - value.ragged_rank()) as i64, DType::Int64),
        Some(Some(Partition { width: Some(width), .. })) => term(width).cast(DType::Int64),
        _ => bail!(
            Value,
            "Cannot split a ragged dimension. Got `value` with shape {} and `axis` {axis}.",
            value.static_shape().python()
        ),
    };
    let sizes = match num_or_size_splits.as_int() {
        Some(count @ ..1) => {
            bail!(Value, "`num_or_size_splits` must be >=1 if it is an `int`.Received {count}.")
        }
        Some(count) => {
            let count = length.constant(Array::vector(DType::Int64, &[count.min(MOST_PARTS + 1)]));
            length.clone().floor_div(count.clone()).broadcast_to(count)
        }
        None => with_rank(&num_or_size_splits.tensor("")?, 1)?.cast(DType::Int64),
    };
    let count = match (sizes.get()?.shape().dim(0), num) {
        (UNKNOWN, None) => {
            bail!(Value, "`num` must be specified as an `int` when the number of sizes is unknown.")
        }
        (count, Some(num)) if count != UNKNOWN && count != num => {
            bail!(Value, "`num` does not match the size of `num_or_size_split`.")
        }
        (count, num) => num.unwrap_or(count),
    };
    if count > MOST_PARTS {
        bail!(ResourceExhausted, "A ragged tensor splits into at most {MOST_PARTS} parts.");
    }
    let message = "`num_or_size_splits` must be non-negative.";
    let bounds =
        Partition::of_lengths(sizes.clone().provided(sizes, Relation::AtLeast, length.int(0), message))?
            .splits();
    let message = "Cannot exactly split the `axis` dimension of `value` with the given `num_or_size_split`.";
    let bounds = bounds.clone().provided(length, Relation::Equal, bounds.at(-1), message);
    let part = |part: i64| {
        let [start, stop] = [part, part + 1].map(|at| bounds.clone().at(at).tensor());
        rows(
            value.clone(),
            &[vec![whole(); axis], vec![slice(start?.into(), stop?.into(), Value::None)]].concat(),
        )
    };
    (0..count).map(part).collect()
}
