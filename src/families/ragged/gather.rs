//! Picking rows and values by their positions.

use super::broadcast::zipped;
use super::checks::Relation;
use super::partition::Partition;
use super::tensor::{Ragged, RaggedIndices, RaggedLike, shared_splits_dtype};
use crate::api::prelude::*;
use crate::op::Term;
use crate::tensor::{PartialShape, UNKNOWN};

pub static VERSIONS: Functions = functions![Internal: gather, gather_nd];

#[function("gather", "compat.v1.gather")]
fn gather(
    params: RaggedLike,
    indices: RaggedIndices,
    axis: Option<Integer>,
    batch_dims: Integer,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedGather")?;
    let (params, indices) = (params.ragged("params")?, indices.ragged("indices")?);
    let dtype = shared_splits_dtype(&[params.clone(), indices.clone()])?;
    let rank = indices.known_rank("indices")?;
    let batch_dims = if batch_dims.as_int() == Some(rank as i64) {
        rank
    } else {
        indices.axis(&batch_dims, 0, "batch_dims")?
    };
    if params.rank().is_some_and(|rank| batch_dims >= rank) {
        bail!(Value, "batch_dims must be less than rank(params)");
    }
    let axis = axis.map_or(Ok(batch_dims), |axis| params.axis(&axis, 0, "axis"))?;
    if axis < batch_dims {
        bail!(Value, "axis must be greater than or equal to batch_dims");
    }
    let batch =
        |ragged: &Ragged| PartialShape(ragged.static_shape().0.map(|dims| dims[..batch_dims].to_vec()));
    if !batch(&params).is_compatible_with(&batch(&indices)) {
        let (batch, shape) = (batch(&indices).python(), params.static_shape().python());
        bail!(Value, "batch shape from indices {batch} does not match params shape {shape}");
    }
    gathered(params, indices, axis, batch_dims, dtype)
}

#[function("gather_nd", "compat.v1.gather_nd")]
fn gather_nd(params: RaggedLike, indices: RaggedIndices, batch_dims: i64, name: Name) -> Result<Ragged> {
    if batch_dims != 0 {
        bail!(Value, "batch_dims != 0 is not supported for ragged gather yet.");
    }
    let _scope = name_scope(&name, "RaggedGatherNd")?;
    let (mut params, indices) = (params.ragged("params")?, indices.ragged("indices")?);
    let (dtype, rank) =
        (shared_splits_dtype(&[params.clone(), indices.clone()])?, indices.known_rank("indices")?);
    let count = match indices.flat.shape().dim(-1) {
        _ if rank == 0 => bail!(Value, "indices.rank must be at least 1."),
        _ if rank == indices.ragged_rank() + 1 && indices.is_ragged() => {
            bail!(Value, "The innermost dimension of indices may not be ragged")
        }
        UNKNOWN => bail!(Value, "indices.shape[-1] must be statically known"),
        count => count,
    };
    let coordinates = indices.flat().cast(dtype);
    let coordinate = |axis| coordinates.clone().gather(coordinates.int(axis), -1, 0);
    let mut positions =
        if count > 0 { coordinate(0) } else { coordinates.clone().sum(coordinates.int(-1), false) };
    if count == 0 {
        params = params.expanded(0)?;
    }
    for axis in 1..count {
        params = params.deepened(1, dtype)?;
        let (rows, column) = (&params.partitions[0], coordinate(axis));
        let message = "An index is outside its row";
        let column = column.clone().provided(column.clone(), Relation::AtLeast, column.int(0), message);
        let lengths = rows.lengths().gather(positions.clone(), 0, 0);
        positions = rows.splits().gather(positions, 0, 0)
            + column.clone().provided(column, Relation::Less, lengths, message);
        params = params.values();
    }
    let mut positions = indices.with_flat(positions)?;
    if params.is_ragged() {
        positions = positions.deepened(rank.saturating_sub(2), dtype)?;
    }
    gathered(params, positions, 0, 0, dtype)
}

fn gathered(params: Ragged, indices: Ragged, axis: usize, batch_dims: usize, dtype: DType) -> Result<Ragged> {
    if !params.is_ragged() && !indices.is_ragged() {
        return params.flat().gather(indices.flat(), axis as i64, batch_dims as i64).ragged();
    }
    if axis == 0 && !params.is_ragged() {
        return indices.with_flat(params.flat().gather(indices.flat(), 0, 0));
    }
    if axis == 0 {
        let Some(depth) = indices.known_rank("indices")?.checked_sub(1) else {
            return Ok(params.taken(indices.flat().expand_dims(0))?.values());
        };
        let inner = Ragged::from(indices.flat.clone()).deepened(depth - indices.ragged_rank(), dtype)?;
        return params.taken(inner.flat())?.within(&inner.loosened().partitions)?.within(&indices.partitions);
    }
    let params = params.deepened(1, dtype)?;
    let outer = &params.partitions[0];
    if axis == 1 {
        // Positions within a row become positions among all the values.
        let mut starts = outer.starts().cast(indices.dtype());
        for _ in batch_dims..indices.known_rank("indices")? {
            starts = starts.expand_dims(1);
        }
        let indices =
            zipped(&[indices, starts.ragged()?], &|flats| (term(&flats[0]) + term(&flats[1])).tensor())?;
        return gathered(params.values(), indices, 0, 0, dtype);
    }
    let (outer, indices) = match batch_dims {
        0 => (outer.clone(), indices),
        1 => (outer.clone(), indices.taken(outer.row_ids())?),
        _ => {
            let indices = indices.deepened(1, dtype)?;
            let message = "batch shape from indices does not match params shape";
            (outer.matched(&indices.partitions[0], message)?, indices.values())
        }
    };
    let batch_dims = if batch_dims > 1 { batch_dims - 1 } else { batch_dims };
    gathered(params.values(), indices, axis - 1, batch_dims, dtype)?.within(&[outer])
}

impl Ragged {
    /// The rows at a vector of positions.
    pub fn taken(&self, mut rows: Term) -> Result<Ragged> {
        let mut partitions: Vec<Partition> = Vec::new();
        for partition in &self.partitions {
            let positions = partition.positions_in(rows)?;
            rows = positions.flat();
            partitions.extend(positions.partitions);
        }
        self.flat().gather(rows, 0, 0).ragged()?.within(&partitions)
    }
}
