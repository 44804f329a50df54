//! Choosing the elements that a mask marks.

use super::broadcast::zipped;
use super::partition::Partition;
use super::tensor::{Ragged, RaggedLike, shared_splits_dtype};
use crate::api::prelude::*;
use crate::families::array::boolean_mask::boolean_mask;
use crate::families::array::select::WHERE;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![Ragged: ragged_boolean_mask];

pub static VERSIONS: Functions = functions![Internal: where_v2];

/// The elements where the mask holds. Unlike `tf.boolean_mask`, it keeps them in their rows.
///
/// ```python
/// tf.ragged.boolean_mask([[1, 2], [3, 4]], [[True, True], [False, True]]).to_list()  # [[1, 2], [4]]
/// ```
#[function("ragged.boolean_mask")]
fn ragged_boolean_mask(
    #[start("[[1, 2], [3, 4]]")] data: RaggedLike,
    #[start("[[True, True], [False, True]]")] mask: RaggedLike,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedMask")?;
    let (data, mask) = (data.ragged("data")?, mask.ragged_as(Want::Exactly(DType::Bool), "mask")?);
    let dtype = shared_splits_dtype(&[data.clone(), mask.clone()])?;
    let Some(depth) = mask.known_rank("mask")?.checked_sub(1) else { bail!(Value, "mask cannot be scalar.") };
    if !data.is_ragged() && !mask.is_ragged() {
        // For the error of a mask that does not fit.
        masked_tensor(data.flat(), mask.flat())?;
    }
    let (mut data, mask) = (data.deepened(depth, dtype)?, mask.deepened(depth, dtype)?);
    let mut outer = Vec::new();
    for (own, of_mask) in data.partitions.drain(..depth).zip(&mask.partitions) {
        outer.push(of_mask.matched(&own, "Inputs must have identical ragged splits")?.loosened());
    }
    if let Some(inner) = outer.last_mut() {
        let kept_before = Partition::of_lengths(mask.flat().cast(dtype))?.splits();
        *inner = Partition::new(kept_before.gather(inner.splits(), 0, 0))?;
    }
    let values = match data.is_ragged() {
        true => data.taken(masked_tensor(data.nrows(dtype).counted(), mask.flat())?.flat())?,
        false => masked_tensor(data.flat(), mask.flat())?,
    };
    values.within(&outer)
}

pub fn masked_tensor(tensor: Term, mask: Term) -> Result<Ragged> {
    let (tensor, mask) = (tensor.tensor()?.into(), mask.tensor()?.into());
    Ok(boolean_mask(TensorLike(&tensor), TensorLike(&mask), None, Name(""))?.into())
}

#[function("where")]
fn where_v2(
    condition: RaggedLike,
    x: Option<RaggedLike>,
    y: Option<RaggedLike>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedWhere")?;
    let condition = condition.ragged("condition")?;
    let (x, y) = match (x, y) {
        (Some(x), Some(y)) => (x, y),
        (None, None) => return condition.coordinates(condition.flat().unary(&WHERE)).ragged(),
        _ => bail!(Value, "x and y must be either both None or both non-None"),
    };
    // Only JavaScript's numbers follow the other's dtype.
    let read = |own: &Value, other: &Value, name| match other.as_object::<Ragged>() {
        _ if own.is_ragged() => own.ragged(name),
        Some(other) => Ok(own.tensor_beside(&other.flat.clone().into(), name)?.into()),
        None => Ok(own.tensor_beside(other, name)?.into()),
    };
    zipped(&[condition, read(&x, &y, "x")?, read(&y, &x, "y")?], &|flats| {
        term(&flats[0]).select(term(&flats[1]), term(&flats[2])).tensor()
    })
}

impl Ragged {
    /// Turns a matrix of int64 coordinates among the flat values into coordinates in the whole.
    pub fn coordinates(&self, among_flat: Term) -> Term {
        let mut position = among_flat.clone().gather(among_flat.int(0), 1, 0);
        let mut columns =
            vec![among_flat.clone().slice(among_flat.ints(&[0, 1]), among_flat.ints(&[-1, -1]))];
        for partition in self.partitions.iter().rev() {
            let row = partition.row_ids().cast(DType::Int64).gather(position.clone(), 0, 0);
            let start = partition.splits().cast(DType::Int64).gather(row.clone(), 0, 0);
            columns.insert(0, (position - start).expand_dims(1));
            position = row;
        }
        position.expand_dims(1).concat(&columns, 1)
    }
}
