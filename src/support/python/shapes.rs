//! Python's square brackets on a `TensorShape`.

use crate::api::prelude::*;
use crate::tensor::PartialShape;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: Functions = functions![Internal: slice_shape];

#[function("core.slice_shape", internal, python)]
fn slice_shape(shape: PartialShape, start: &Value, stop: &Value, step: &Value) -> Result<PartialShape> {
    slice(&shape, bound(start)?, bound(stop)?, bound(step)?)
}

fn bound(value: &Value) -> Result<Option<i64>> {
    match (value, value.as_int()) {
        (Value::None, _) => Ok(None),
        (_, Some(whole)) => Ok(Some(whole)),
        (Value::UInt(_), _) => Ok(Some(i64::MAX)),
        (Value::HugeInt(huge), _) => Ok(Some(*huge as i64)),
        _ => bail!(Type, "slice indices must be integers or None or have an __index__ method"),
    }
}

fn slice(
    shape: &PartialShape,
    start: Option<i64>,
    stop: Option<i64>,
    step: Option<i64>,
) -> Result<PartialShape> {
    let Some(dims) = shape.dims() else { return slice_of_unknown(start.unwrap_or(0), stop, step) };
    let (rank, step) = (dims.len() as i64, step.unwrap_or(1));
    if step == 0 {
        bail!(Value, "slice step cannot be zero");
    }
    let (first, end) = if step > 0 { (0, rank) } else { (rank - 1, -1) };
    let within =
        |bound: i64| (if bound < 0 { bound + rank } else { bound }).clamp(first.min(end), first.max(end));
    let (start, stop) = (start.map_or(first, within), stop.map_or(end, within));
    let axes = std::iter::successors(Some(start), |axis| axis.checked_add(step))
        .take_while(|&axis| if step > 0 { axis < stop } else { axis > stop });
    Ok(axes.map(|axis| dims[axis as usize]).collect::<Vec<_>>().into())
}

/// Bounds that count from the front tell the rank of the result.
fn slice_of_unknown(start: i64, stop: Option<i64>, step: Option<i64>) -> Result<PartialShape> {
    match stop {
        _ if step.is_some() => bail!(Value, "Steps are not yet handled"),
        Some(stop) if start.min(stop) >= 0 => match stop - start {
            rank if rank > MAX_RANK as i64 => {
                bail!(Value, "Too many dimensions: {rank}, and the most is {MAX_RANK}")
            }
            rank => Ok(PartialShape::of_rank(rank.max(0) as usize)),
        },
        _ => Ok(PartialShape::UNKNOWN_RANK),
    }
}
