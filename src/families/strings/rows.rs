//! What the ops share that make a row of values from each string.

use crate::api::prelude::*;
use crate::families::ragged::partition::Partition;
use crate::families::ragged::tensor::Ragged;
use crate::op::Operands;
use crate::tensor::{Spec, UNKNOWN};

/// Gives each string a row. `of_vector` applies an op whose outputs are the splits and the values.
pub fn row_for_each(input: Ragged, of_vector: &dyn Fn(&Tensor) -> Result<Vec<Tensor>>) -> Result<Ragged> {
    let (rank, dtype) = (input.rank(), input.splits_dtype());
    let input = input.deepened(rank.unwrap_or(1).saturating_sub(1), dtype)?;
    let strings = if rank == Some(0) { input.flat().expand_dims(0) } else { input.flat() };
    let outputs = of_vector(strings.get()?)?;
    let values = Ragged::from(outputs[1].clone());
    if rank == Some(0) {
        return Ok(values);
    }
    values.within(&[Partition::new(term(&outputs[0]).cast(dtype))?])?.within(&input.partitions)
}

/// The splits and the values that such an op gives.
pub fn row_specs(call: &Operands, dtype: DType) -> Result<Vec<Spec>> {
    let count = call.shape(0).with_rank(1)?[0];
    let splits = Spec::new(DType::Int64, vec![if count == UNKNOWN { UNKNOWN } else { count + 1 }]);
    Ok(vec![splits, Spec::new(dtype, vec![UNKNOWN])])
}

/// Adds to a list that may outgrow memory.
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
