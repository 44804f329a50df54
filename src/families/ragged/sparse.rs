//! Ragged tensors as sparse ones, and back.

use std::rc::Rc;

use super::checks::Relation;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged};
use crate::api::prelude::*;
use crate::families::array::select::WHERE;
use crate::families::sparse::tensor::{SparseLike, SparseTensor};

pub static FUNCTIONS: Functions = functions![Ragged: to_sparse, from_sparse];

/// A sparse tensor with the same elements in the same places.
///
/// ```python
/// tf.ragged.constant([[7, 8], [], [9]]).to_sparse().indices  # [[0, 0], [0, 1], [2, 0]]
/// ```
#[function("RaggedTensor.to_sparse", method)]
pub fn to_sparse(this: Rc<Ragged>, name: Name) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope(&name, "RaggedToSparse")?;
    let flat = this.flat();
    let everywhere = flat.int(1).cast(DType::Bool).broadcast_to(flat.shape()).unary(&WHERE);
    let values = flat.clone().reshape(flat.ints(&[-1])).tensor()?;
    SparseTensor::new(
        this.coordinates(everywhere).tensor()?,
        values,
        this.bounds().cast(DType::Int64).tensor()?,
    )
}

/// The rows of a sparse matrix, each of which has its elements at its start.
///
/// ```python
/// sparse = tf.sparse.from_dense([[7, 8], [9, 0]])
/// tf.RaggedTensor.from_sparse(sparse).to_list()  # [[7, 8], [9]]
/// ```
#[function("RaggedTensor.from_sparse", class_function, returns = RAGGED)]
fn from_sparse(
    st_input: SparseLike,
    name: Name,
    #[default(DType::Int64)] row_splits_dtype: DType,
) -> Result<Ragged> {
    let Some(sparse) = st_input.as_object::<SparseTensor>() else {
        bail!(
            Type,
            "Argument `st_input` must be of type SparseTensor, but is of type {}.",
            st_input.type_name()
        );
    };
    if sparse.dense_shape.shape().dim(0) != 2 && sparse.indices.shape().dim(1) != 2 {
        bail!(Value, "rank(st_input) must be 2.");
    }
    if !matches!(row_splits_dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "value_rowids must have dtype int32 or int64");
    }
    let _scope = name_scope(&name, "RaggedFromSparse")?;
    let indices = term(&sparse.indices);
    let [rows, columns] = [0, 1].map(|axis| indices.clone().gather(indices.int(axis), 1, 0));
    let partition = Partition::of_row_ids(rows.clone(), term(&sparse.dense_shape).at(0))?;
    let expected = rows.length(0, DType::Int64).counted() - partition.splits().gather(rows, 0, 0);
    let splits =
        partition.splits().provided(columns, Relation::Equal, expected, "SparseTensor is not right-ragged");
    Ragged::from(sparse.values.clone()).within(&[Partition::new(splits.cast(row_splits_dtype))?])
}
