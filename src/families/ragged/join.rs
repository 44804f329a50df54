//! Joining and repeating ragged tensors.

use super::checks::Relation;
use super::factories::with_rank;
use super::index::slice;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike, RaggedList, shared_splits_dtype};
use crate::api::prelude::*;
use crate::families::array::tile::TILE;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![Ragged: ragged_stack];

pub static VERSIONS: Functions = functions![Internal: concat, stack, tile];

/// Stacks tensors along a new axis, although their lengths differ.
///
/// ```python
/// tf.ragged.stack([[1, 2, 3], [4]]).to_list()  # [[1, 2, 3], [4]]
/// ```
#[function("ragged.stack")]
fn ragged_stack(
    #[start("[[1, 2, 3], [4]]")] values: RaggedList,
    #[default(0)] axis: Unchecked<i64>,
    name: Name,
) -> Result<Ragged> {
    join(&values, &axis, true, &name)
}

#[function("stack", returns = RAGGED)]
fn stack(values: RaggedList, axis: Integer, name: Name) -> Result<Ragged> {
    join(&values, &axis, true, &name)
}

#[function("concat", returns = RAGGED)]
fn concat(values: RaggedList, axis: Integer, name: Name) -> Result<Ragged> {
    join(&values, &axis, false, &name)
}

fn join(values: &Value, axis: &Value, stacks: bool, name: &str) -> Result<Ragged> {
    let _scope = name_scope(name, "RaggedConcat")?;
    let values = values.items().unwrap_or(std::slice::from_ref(values));
    let typed =
        values.iter().find_map(|it| it.as_object::<Ragged>().map(|it| it.dtype()).or(it.tensor_dtype()));
    let read = |value: &Value| {
        value.ragged_as(
            typed.filter(|_| value.has_plain_numbers()).map_or(Want::Any, Want::Preferably),
            "rt_input",
        )
    };
    let inputs = values.iter().map(read).collect::<Result<Vec<_>>>()?;
    let dtype = shared_splits_dtype(&inputs)?;
    let ranked = match &inputs[..] {
        [] => bail!(Value, "rt_inputs may not be empty."),
        [only] if !stacks => return Ok(only.clone()),
        [first, ..] => inputs.iter().find(|input| input.rank().is_some()).unwrap_or(first),
    };
    if let Some(other) = inputs.iter().find(|input| input.rank().is_some() && input.rank() != ranked.rank()) {
        bail!(
            Value,
            "Shape {} must have rank {}",
            other.static_shape().python(),
            ranked.rank().unwrap_or_default()
        );
    }
    let axis = ranked.axis(axis, stacks.into(), "axis")?;
    joined(inputs, axis, stacks, dtype)
}

fn concatenated(parts: impl Iterator<Item = Term>, axis: usize) -> Term {
    let mut parts: Vec<Term> = parts.collect();
    parts.remove(0).concat(&parts, axis as i64)
}

/// There is at least one input.
fn joined(inputs: Vec<Ragged>, axis: usize, stacks: bool, dtype: DType) -> Result<Ragged> {
    let (rank, depth) = (inputs.iter().find_map(Ragged::rank), inputs.iter().map(Ragged::ragged_rank).max());
    let is_vector_stack = stacks && rank == Some(1) && axis == 0;
    if depth == Some(0) && !is_vector_stack && rank.is_some_and(|rank| axis + 1 >= rank) {
        let part = |input: &Ragged| if stacks { input.flat().expand_dims(axis as i64) } else { input.flat() };
        return concatenated(inputs.iter().map(part), axis).ragged();
    }
    // The lengths of vectors come from `tf.shape`.
    let dtype = if is_vector_stack { DType::Int32 } else { dtype };
    let depth = depth.unwrap_or_default().max((!is_vector_stack).into());
    let inputs = inputs.into_iter().map(|input| input.deepened(depth, dtype)).collect::<Result<Vec<_>>>()?;
    match axis {
        0 if stacks => {
            let lengths = concatenated(inputs.iter().map(|input| input.nrows(dtype).expand_dims(0)), 0);
            one_after_another(&inputs)?.within(&[Partition::of_lengths(lengths)?])
        }
        0 => one_after_another(&inputs),
        1 => side_by_side(&inputs, stacks, dtype),
        _ => {
            let mut outer = inputs[0].partitions[0].clone();
            for input in &inputs[1..] {
                outer = outer.matched(&input.partitions[0], "Inputs must have identical ragged splits")?;
            }
            joined(inputs.iter().map(Ragged::values).collect(), axis - 1, stacks, dtype)?
                .within(&[outer.loosened()])
        }
    }
}

fn one_after_another(inputs: &[Ragged]) -> Result<Ragged> {
    let flat = concatenated(inputs.iter().map(Ragged::flat), 0).ragged()?;
    let partition = |level: usize| {
        Partition::of_lengths(concatenated(inputs.iter().map(|input| input.partitions[level].lengths()), 0))
    };
    flat.within(&(0..inputs[0].ragged_rank()).map(partition).collect::<Result<Vec<_>>>()?)
}

/// Takes the first row of each input, then the second of each, and so on.
fn side_by_side(inputs: &[Ragged], stacks: bool, dtype: DType) -> Result<Ragged> {
    let mut nrows = inputs[0].nrows(dtype);
    for (index, input) in inputs.iter().enumerate().skip(1) {
        let message = format!("Input tensors at index 0 (=x) and {index} (=y) have incompatible shapes.");
        nrows = nrows.clone().provided(nrows, Relation::Equal, input.nrows(dtype), &message);
    }
    let count = nrows.scalar(inputs.len() as f64);
    let order = nrows.clone().counted().expand_dims(1) + count.clone().counted() * nrows.clone();
    let rows = one_after_another(inputs)?.taken(order.reshape(nrows.ints(&[-1])))?;
    if stacks {
        return rows.within(&[Partition::uniform(count, nrows)?.loosened()]);
    }
    let splits = rows.partitions[0].splits().indexed(&[slice(Value::None, Value::None, inputs.len().into())]);
    rows.values().within(&[Partition::new(splits)?])
}

#[function("tile", returns = RAGGED)]
fn tile(input: RaggedLike, multiples: Integers, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedTile")?;
    let input = input.ragged("input")?;
    let dtype = input.splits_dtype();
    let multiples = with_rank(&multiples.tensor_like(dtype, "multiples")?, 1)?;
    if !multiples.get()?.dtype().is_integer() {
        bail!(Type, "multiples must be an integer tensor; dtype=<dtype: '{}'>", multiples.get()?.dtype());
    }
    let multiples = multiples.cast(dtype);
    let (one, of_axis) =
        (multiples.scalar(1.0).expand_dims(0), |axis: i64| multiples.clone().at(axis).expand_dims(0));
    let mut rows = input.nrows(dtype).counted().binary(&TILE, of_axis(0));
    let mut partitions = Vec::new();
    for (axis, partition) in (1..).zip(&input.partitions) {
        partitions
            .push(Partition::of_lengths(partition.lengths().gather(rows.clone(), 0, 0) * of_axis(axis))?);
        let repeated = rows.expand_dims(1).binary(&TILE, one.clone().concat(&[of_axis(axis)], 0));
        rows = partition.positions_in(repeated.reshape(one.ints(&[-1])))?.flat();
    }
    let inner = one.concat(&[multiples.clone().between(input.ragged_rank() as i64 + 1, None)], 0);
    input.flat().gather(rows, 0, 0).binary(&TILE, inner).ragged()?.within(&partitions)
}
