//! Broadcasting ragged tensors against each other and against ordinary ones.
//!
//! A uniform dimension of length 1 stretches, as ever. Rows of a ragged dimension never do, whatever their length.

use super::checks::{SPLITS, read_splits, room, unmet};
use super::partition::Partition;
use super::tensor::{Ragged, shared_splits_dtype};
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, attributes};
use crate::runtime::apply_all;
use crate::tensor::{Spec, UNKNOWN};

/// Gives `combine` flat values that broadcast as ordinary tensors do, and puts its result into the operands' rows.
pub fn zipped(operands: &[Ragged], combine: &dyn Fn(&[Tensor]) -> Result<Tensor>) -> Result<Ragged> {
    let dtype = shared_splits_dtype(operands)?;
    let flats = |operands: &[Ragged]| operands.iter().map(|operand| operand.flat.clone()).collect::<Vec<_>>();
    let leader = operands.iter().find(|operand| operand.is_ragged()).unwrap_or(&operands[0]);
    if !leader.is_ragged() || operands.iter().all(|operand| lines_up(operand, leader)) {
        return leader.with_flat(term(&combine(&flats(operands))?));
    }
    let operands = aligned(operands, dtype)?;
    let depth = operands[0].ragged_rank();
    let partitions = || operands.iter().flat_map(|operand| &operand.partitions);
    let attrs =
        Layout { depth: depth as i64, are_uniform: partitions().map(|it| it.width.is_some()).collect() };
    let outputs = apply_all(&BROADCAST, &partitions().map(|it| &it.splits).collect::<Vec<_>>(), attrs, "")?;
    let (splits, positions) = outputs.split_at(depth);
    let mut stretched = Vec::new();
    for (operand, positions) in operands.iter().zip(positions) {
        stretched.push(operand.flat().gather(term(positions), 0, 0).tensor()?);
    }
    let mut partitions = Vec::new();
    for (level, splits) in splits.iter().enumerate() {
        let widths: Option<Vec<_>> =
            operands.iter().map(|it| it.partitions[level].width.as_ref().map(term)).collect();
        let wider = widths
            .into_iter()
            .flatten()
            .reduce(|own, other| own.clone().equal(own.scalar(1.0)).select(other, own));
        partitions
            .push(Partition { splits: splits.clone(), width: wider.map(|it| it.tensor()).transpose()? });
    }
    Ragged::from(combine(&stretched)?).within(&partitions)
}

/// Whether an operand has the leader's very rows, or reaches no further out than the leader's inner dimensions.
fn lines_up(operand: &Ragged, leader: &Ragged) -> bool {
    let ids = |ragged: &Ragged| ragged.partitions.iter().map(|it| it.splits.id()).collect::<Vec<_>>();
    match operand.is_ragged() {
        true => ids(operand) == ids(leader) && operand.rank() == leader.rank(),
        false => operand.rank().is_some_and(|rank| rank < leader.flat.rank().unwrap_or(1)),
    }
}

/// The operands with one rank and one number of partitions.
fn aligned(operands: &[Ragged], dtype: DType) -> Result<Vec<Ragged>> {
    let ranks: Option<Vec<usize>> = operands.iter().map(Ragged::rank).collect();
    let rank = ranks.and_then(|ranks| ranks.into_iter().max());
    let rank = rank.ok_or_else(|| error!(Value, "Unable to broadcast: unknown rank"))?;
    let mut operands = operands.to_vec();
    for operand in &mut operands {
        while operand.rank() < Some(rank) {
            *operand = match operand.is_ragged() {
                true => operand.as_one_row(dtype)?,
                false => operand.flat().expand_dims(0).ragged()?,
            };
        }
    }
    let depth = operands.iter().map(Ragged::ragged_rank).max().unwrap_or_default();
    operands.into_iter().map(|operand| operand.deepened(depth, dtype)).collect()
}

attributes! { Layout { depth: i64, are_uniform: Vec<bool> } }

/// Takes `depth` splits of each operand. Gives those of the result, and then for each operand the position among its
/// flat values of each of the result's.
static BROADCAST: Op<Layout> = Op {
    name: "RaggedBroadcast",
    inputs: &[("row_splits*", &SPLITS)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call<Layout>) -> Result<Vec<Spec>> {
    let depth = call.attrs.depth as usize;
    let mut specs = vec![Spec::new(call.dtype(0), vec![UNKNOWN]); depth + call.inputs.len() / depth];
    // Two splits are one row, which stretches.
    let lengths = (0..call.inputs.len()).step_by(depth).map(|input| call.shape(input).dim(0));
    specs[0].shape = vec![lengths.filter(|&length| length != 2).max().unwrap_or(2)].into();
    Ok(specs)
}

fn kernel(call: &Call<Layout>) -> Result<Vec<Array>> {
    let (depth, dtype) = (call.attrs.depth as usize, call.dtype(0));
    let mut operands = Vec::new();
    for first in (0..call.inputs.len()).step_by(depth) {
        // The first axis is one uniform row.
        let nrows = call.array(first).len() as i64 - 1;
        let mut levels = vec![(vec![0, nrows.max(0)], true)];
        for input in first..first + depth {
            let count =
                if input + 1 < first + depth { call.array(input + 1).len() as i64 - 1 } else { i64::MAX };
            levels.push((read_splits(call.array(input), count)?, call.attrs.are_uniform[input]));
        }
        operands.push(levels);
    }
    let (mut outputs, mut positions) = (Vec::new(), vec![vec![0]; operands.len()]);
    for level in 0..=depth {
        let levels: Vec<_> = operands.iter().map(|levels| (&levels[level].0[..], levels[level].1)).collect();
        let splits = descend(&levels, &mut positions)?;
        if level > 0 {
            outputs.push(Array::vector(dtype, &splits)?);
        }
    }
    for positions in &positions {
        outputs.push(Array::vector(dtype, positions)?);
    }
    Ok(outputs)
}

/// Replaces the row that each operand has for each of the result's rows by the same for values, and gives the splits.
fn descend(levels: &[(&[i64], bool)], positions: &mut [Vec<i64>]) -> Result<Vec<i64>> {
    let stretches = |&(splits, is_uniform): &(&[i64], bool)| is_uniform && splits.get(1) == Some(&1);
    let splits_of = |operand: usize| {
        let (own, mut splits) = (levels[operand].0, room(positions[operand].len() as i64 + 1)?);
        splits.push(0_i64);
        for (at, &row) in positions[operand].iter().enumerate() {
            splits.push(splits[at].saturating_add(own[row as usize + 1] - own[row as usize]));
        }
        Result::Ok(splits)
    };
    let mut fixed = (0..levels.len()).filter(|&operand| !stretches(&levels[operand]));
    let splits = splits_of(fixed.next().unwrap_or(0))?;
    for other in fixed.map(splits_of) {
        let other = other?;
        if other != splits {
            let [x, y] = [&splits, &other].map(|splits| Array::vector(DType::Int64, splits));
            return Err(unmet("", "==", &x?, &y?).hint(
                "The operands do not broadcast: x and y are the row splits of a dimension in which they differ. Rows \
                 must have the same lengths, unless one operand has a uniform dimension of length 1 there.",
            ));
        }
    }
    for (level, rows) in levels.iter().zip(positions) {
        let (mut values, step) = (room(splits[rows.len()])?, i64::from(!stretches(level)));
        for (&row, bounds) in rows.iter().zip(splits.windows(2)) {
            values.extend((0..bounds[1] - bounds[0]).map(|offset| level.0[row as usize] + offset * step));
        }
        *rows = values;
    }
    Ok(splits)
}
