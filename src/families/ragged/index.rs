//! Square brackets on a ragged tensor.

use super::checks::Relation;
use super::partition::Partition;
use super::range::ranges;
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::prelude::*;
use crate::families::array::brackets;
use crate::op::Term;
use crate::tensor::shape::MAX_RANK;

pub static VERSIONS: Functions = functions![Internal: index, reverse];

#[function("core.index")]
fn index(x: &Value, index: Index) -> Result<Ragged> {
    if !x.is_ragged() {
        bail!(Type, "A ragged tensor cannot be an index. To pick its positions, use tf.gather.");
    }
    let _scope = name_scope("", "RaggedGetItem")?;
    let (x, keys) = (x.ragged("")?, index.items().unwrap_or(std::slice::from_ref(&index)));
    if keys.len() > MAX_RANK {
        bail!(Index, "Too many indices for RaggedTensor");
    }
    rows(x.clone(), &without_ellipsis(keys, x.rank())?)
}

#[function("reverse", returns = RAGGED)]
fn reverse(tensor: RaggedLike, axis: Integers, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "Reverse")?;
    let (tensor, mut keys) = (tensor.ragged("tensor")?, Vec::new());
    let axes = match &*axis {
        Value::Tensor(axes) => axes.static_value().and_then(|axes| axes.ints().ok()),
        _ => axis.items().and_then(|axes| axes.iter().map(Value::as_int).collect()),
    };
    let wrong = "`axis` must be a list of int or a constant tensorwhen reversing axes in a ragged tensor";
    for (position, axis) in axes.ok_or_else(|| error!(Type, "{wrong}"))?.into_iter().enumerate() {
        let axis = tensor.axis(&axis.into(), 0, &format!("axis[{position}]"))?;
        keys.resize(keys.len().max(axis + 1), whole());
        keys[axis] = slice(Value::None, Value::None, Value::Int(-1));
    }
    rows(tensor, &keys)
}

pub fn slice(start: Value, stop: Value, step: Value) -> Value {
    Value::Slice(Box::new([start, stop, step]))
}

pub fn whole() -> Value {
    slice(Value::None, Value::None, Value::None)
}

fn without_ellipsis(keys: &[Value], rank: Option<usize>) -> Result<Vec<Value>> {
    let mut keys = keys.to_vec();
    while let Some(position) = keys.iter().position(|key| matches!(key, Value::Ellipsis)) {
        let rank =
            rank.ok_or_else(|| error!(Value, "Ellipsis not supported for unknown shape RaggedTensors"))?;
        let Some(missing) = (rank + 1).checked_sub(keys.iter().filter(|key| !key.is_none()).count()) else {
            bail!(Index, "Too many indices for RaggedTensor");
        };
        keys.splice(position..=position, vec![whole(); missing]);
    }
    Ok(keys)
}

impl Term {
    /// Python's `self[keys]`.
    pub fn indexed(self, keys: &[Value]) -> Term {
        let indexed =
            |tensor: Tensor| brackets::index(TensorLike(&tensor.into()), Index(&Value::Tuple(keys.into())));
        self.with(self.clone().tensor().and_then(indexed))
    }
}

/// The first key is for the first axis.
pub fn rows(ragged: Ragged, keys: &[Value]) -> Result<Ragged> {
    let Some((key, later)) = keys.split_first() else { return Ok(ragged) };
    let Some(outer) = ragged.partitions.first() else { return ragged.flat().indexed(keys).ragged() };
    let bounds = || [outer.starts(), outer.limits()].map(|bounds| bounds.indexed(&keys[..1]));
    match key {
        Value::None => match rows(ragged.clone(), later)? {
            inner if inner.is_ragged() => inner.as_one_row(outer.dtype()),
            inner => inner.flat().expand_dims(0).ragged(),
        },
        Value::Slice(parts) if parts.iter().all(Value::is_none) => columns(ragged, later),
        Value::Slice(parts) => {
            let [starts, limits] = bounds();
            let (splits, values) = if parts[2].is_none() || parts[2].as_int() == Some(1) {
                // Without rows, the splits are one zero.
                let unless_rows =
                    slice(starts.length(0, DType::Int32).tensor()?.into(), Value::None, Value::None);
                let zero = starts.scalar(0.0).expand_dims(0).indexed(&[unless_rows]);
                let splits = zero.concat(&[starts.between(0, Some(1)), limits], 0);
                let (start, limit) = (splits.clone().at(0), splits.clone().at(-1));
                (splits - start.clone(), between(&ragged, start, limit)?)
            } else {
                let positions = ranges(starts, limits, outer.splits().scalar(1.0), outer.dtype())?;
                (positions.partitions[0].splits(), ragged.values().taken(positions.flat())?)
            };
            columns(
                values.within(&[Partition { splits: splits.tensor()?, width: outer.width.clone() }])?,
                later,
            )
        }
        _ => {
            if context().is_eager() && key.as_int().is_some_and(|row| row >= outer.static_nrows()) {
                bail!(Index, "Row key {} out of bounds", key.as_int().unwrap_or_default());
            }
            if key.tensor_dtype() == Some(DType::Bool)
                || key.items().is_some()
                || matches!(key, Value::Bool(_))
            {
                bail!(
                    Type,
                    "A ragged tensor's rows are chosen by integers and slices. For a mask, use tf.ragged.boolean_mask."
                );
            }
            let [start, limit] = bounds();
            rows(between(&ragged, start, limit)?, later)
        }
    }
}

/// Some of the values that follow one another.
fn between(ragged: &Ragged, start: Term, limit: Term) -> Result<Ragged> {
    rows(ragged.values(), &[slice(start.tensor()?.into(), limit.tensor()?.into(), Value::None)])
}

/// The first key is for the second axis.
fn columns(ragged: Ragged, keys: &[Value]) -> Result<Ragged> {
    let Some((key, later)) = keys.split_first() else { return Ok(ragged) };
    let Some(outer) = ragged.partitions.first() else {
        return ragged.flat().indexed(&[&[whole()], keys].concat()).ragged();
    };
    match (key, &outer.width) {
        (Value::None, _) => columns(ragged.clone(), later)?.as_one_column(outer.dtype()),
        (Value::Slice(parts), _) if parts.iter().all(Value::is_none) => {
            ragged.with_values(columns(ragged.values(), later)?)
        }
        (Value::Slice(parts), width) => {
            let mut positions = sliced_positions(outer, parts)?;
            if let Some(width) = width {
                let kept = term(width).counted().indexed(&keys[..1]).length(0, outer.dtype());
                positions.partitions[0].width = Some(kept.tensor()?);
            }
            positions.with_values(columns(ragged.values().taken(positions.flat())?, later)?)
        }
        (_, None) => bail!(Value, "Cannot index into an inner ragged dimension."),
        (_, Some(width)) => {
            let (column, width) = (offset(key, "indices must be integers")?, term(width).cast(DType::Int64));
            let message = "Index out of bounds when indexing into a ragged tensor";
            let checked = column.clone().provided(column.clone(), Relation::AtLeast, -width.clone(), message);
            let checked = checked.provided(column.clone(), Relation::Less, width.clone(), message);
            let start =
                column.clone().less(column.scalar(0.0)).select(checked.clone() + width.clone(), checked);
            let every_row = slice(start.tensor()?.into(), Value::None, width.tensor()?.into());
            columns(rows(ragged.values(), &[every_row])?, later)
        }
    }
}

fn offset(key: &Value, refusal: &str) -> Result<Term> {
    let offset = key.tensor_like(DType::Int64, "")?;
    if !offset.dtype().is_integer() || offset.rank() > Some(0) {
        bail!(Type, "{refusal}");
    }
    Ok(term(&offset).cast(DType::Int64))
}

/// The positions among the values that Python's slice takes from each row.
fn sliced_positions(partition: &Partition, [start, stop, step]: &[Value; 3]) -> Result<Ragged> {
    let step = offset(step.given().unwrap_or(&Value::Int(1)), "slice strides must be integers or None")?;
    let (starts, lengths) = (partition.starts().cast(DType::Int64), partition.lengths().cast(DType::Int64));
    let zero = step.scalar(0.0);
    // Going backward, the offsets run from the last value to one before the first.
    let is_backward = step.clone().less(zero.clone());
    let least = -is_backward.clone().cast(DType::Int64);
    let most = lengths.clone() + least.clone();
    let position = |bound: &Value, forward: &Term, backward: &Term| {
        let within_row = match bound.given() {
            None => is_backward.clone().select(backward.clone(), forward.clone()),
            Some(bound) => {
                let bound = offset(bound, "slice offsets must be integers or None")?;
                let from_end = (lengths.clone() + bound.clone()).maximum(least.clone());
                bound.clone().less(zero.clone()).select(from_end, bound.minimum(most.clone()))
            }
        };
        Result::Ok(starts.clone() + within_row)
    };
    ranges(position(start, &least, &most)?, position(stop, &most, &least)?, step, partition.dtype())
}
