//! Adding, removing, merging and counting a ragged tensor's axes.

use std::rc::Rc;

use super::checks::Relation;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::families::math::reduce::PROD;
use crate::families::tensors::shape_of::rank_of;

pub static FUNCTIONS: Functions = functions![Ragged: merge_dims];

pub static VERSIONS: Functions = functions![Internal: expand_dims, squeeze, size, rank];

/// Makes one axis of those from `outer_axis` to `inner_axis`.
///
/// ```python
/// tf.ragged.constant([[[1, 2], [3]], [[4]]]).merge_dims(1, 2).to_list()  # [[1, 2, 3], [4]]
/// ```
#[function("RaggedTensor.merge_dims", method)]
fn merge_dims(
    this: Rc<Ragged>,
    #[start("0")] outer_axis: Unchecked<i64>,
    #[start("1")] inner_axis: Unchecked<i64>,
) -> Result<Ragged> {
    let (outer, inner) = (this.axis(&outer_axis, 0, "outer_axis")?, this.axis(&inner_axis, 0, "inner_axis")?);
    if outer > inner {
        bail!(Value, "Expected outer_axis ({outer}) to be less than or equal to inner_axis ({inner}).");
    }
    let (mut merged, depth) = (Ragged::clone(&this), this.ragged_rank());
    if inner > depth.max(outer) {
        let (flat, from, to) = (this.flat(), outer.saturating_sub(depth) as i64, (inner - depth + 1) as i64);
        let count = |from| flat.shape().between(from, Some(to)).reduce(&PROD, flat.int(0), true);
        let dims =
            flat.shape().between(0, Some(from)).concat(&[count(from), flat.shape().between(to, None)], 0);
        merged.flat = flat.clone().reshape(dims).tensor()?;
        if let Some(last) = merged.partitions.last_mut().filter(|_| from == 0) {
            *last = Partition::new(last.splits() * count(1).cast(last.dtype()))?;
        }
    }
    for _ in outer..inner.min(depth) {
        let removed = merged.partitions.remove(outer);
        if let Some(level) = outer.checked_sub(1) {
            merged.partitions[level] =
                Partition::new(removed.splits().gather(merged.partitions[level].splits(), 0, 0))?;
        }
    }
    Ok(merged)
}

#[function("expand_dims", "compat.v1.expand_dims", returns = RAGGED)]
fn expand_dims(input: RaggedLike, axis: Integer, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedExpandDims")?;
    let input = input.ragged("input")?;
    input.expanded(input.axis(&axis, 1, "axis")?)
}

impl Ragged {
    /// With a new axis of length 1.
    pub fn expanded(&self, axis: usize) -> Result<Ragged> {
        match axis {
            _ if !self.is_ragged() => self.flat().expand_dims(axis as i64).ragged(),
            0 => self.as_one_row(self.splits_dtype()),
            1 => self.as_one_column(self.splits_dtype()),
            _ => self.with_values(self.values().expanded(axis - 1)?),
        }
    }
}

#[function("squeeze", "compat.v1.squeeze")]
fn squeeze(input: RaggedLike, axis: Option<Integers>, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedSqueeze")?;
    let input = input.ragged("input")?;
    let Some(axis) = axis else { bail!(Value, "Ragged.squeeze must have an axis argument.") };
    let mut axes = Vec::new();
    for (position, axis) in axis.items().unwrap_or(std::slice::from_ref(&axis)).iter().enumerate() {
        axes.push(input.axis(axis, 0, &format!("axis[{position}]"))?);
    }
    let (mut flat, mut kept, depth) = (input.flat(), Vec::new(), input.ragged_rank());
    let require_ones = |flat: crate::op::Term, lengths, axis| {
        let (one, message) = (flat.int(1), format!("the given axis (axis = {axis}) is not squeezable"));
        flat.provided(lengths, Relation::Equal, one, &message)
    };
    for (axis, partition) in (1..).zip(&input.partitions) {
        match axes.contains(&axis) {
            true => flat = require_ones(flat, partition.lengths(), axis),
            false => kept.push(partition.loosened()),
        }
    }
    let mut inner: Vec<i64> =
        axes.iter().filter(|&&axis| axis > depth).map(|axis| (axis - depth) as i64).collect();
    if axes.contains(&0) {
        flat = require_ones(flat, input.nrows(DType::Int64), 0);
        if kept.is_empty() {
            inner.push(0);
        } else {
            kept.remove(0);
        }
    }
    (if inner.is_empty() { flat } else { flat.squeeze(&inner) }).ragged()?.within(&kept)
}

#[function("size", "compat.v1.size")]
fn size(input: RaggedLike, ordinary: Ordinary) -> Result<Tensor> {
    ordinary.run(&[input.ragged("input")?.flat.into()])?.tensor("")
}

#[function("rank")]
fn rank(input: RaggedLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedRank")?;
    let input = input.ragged("input")?;
    (term(&rank_of(&input.flat.clone().into(), "")?) + input.ragged_rank() as f64).tensor()
}
