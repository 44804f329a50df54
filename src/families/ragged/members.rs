//! What a ragged tensor tells of its rows and values.

use std::rc::Rc;

use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike, require_same_count};
use crate::api::prelude::*;
use crate::families::math::reduce::MAX;
use crate::op::Term;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Ragged: dtype, shape, ragged_rank, row_values, flat_values, row_splits, nested_row_splits, uniform_row_length, nrows, row_starts, row_limits, row_lengths, nested_row_lengths, value_rowids, nested_value_rowids, bounding_shape, with_values, with_flat_values, with_row_splits_dtype];

/// The type of the elements.
///
/// ```python
/// tf.ragged.constant([[1.5], []]).dtype  # "float32"
/// ```
#[function("RaggedTensor.dtype", property)]
fn dtype(this: Rc<Ragged>) -> DType {
    this.dtype()
}

/// The length of each axis, which is None for a ragged one.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).shape  # [3, None]
/// ```
#[function("RaggedTensor.shape", property)]
fn shape(this: Rc<Ragged>) -> PartialShape {
    this.static_shape()
}

/// How many dimensions have row splits.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).ragged_rank  # 2
/// ```
#[function("RaggedTensor.ragged_rank", property)]
fn ragged_rank(this: Rc<Ragged>) -> usize {
    this.ragged_rank()
}

/// All the rows, one after another.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).values  # [3, 1, 4, 1]
/// ```
#[function("RaggedTensor.values", property)]
fn row_values(this: Rc<Ragged>) -> Ragged {
    this.values()
}

/// The innermost values, which are an ordinary tensor.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).flat_values  # [3, 1, 4]
/// ```
#[function("RaggedTensor.flat_values", property)]
fn flat_values(this: Rc<Ragged>) -> Tensor {
    this.flat.clone()
}

/// Where each row starts among the values, and where the last ends.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).row_splits  # [0, 3, 3, 4]
/// ```
#[function("RaggedTensor.row_splits", property)]
fn row_splits(this: Rc<Ragged>) -> Tensor {
    this.partitions[0].splits.clone()
}

/// The row splits of each ragged dimension, from the outermost in.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).nested_row_splits  # [[0, 2, 2], [0, 1, 3]]
/// ```
#[function("RaggedTensor.nested_row_splits", property, returns = Type::TENSOR.list())]
fn nested_row_splits(this: Rc<Ragged>) -> Result<Value> {
    per_partition(&this, Partition::splits)
}

/// The length that every row is declared to have, or None.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).uniform_row_length  # None
/// ```
#[function("RaggedTensor.uniform_row_length", property, returns = Type::TENSOR.or(Type::None))]
fn uniform_row_length(this: Rc<Ragged>) -> Option<Tensor> {
    this.partitions[0].width.clone()
}

/// The number of rows.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).nrows()  # 3
/// ```
#[function("RaggedTensor.nrows", method)]
fn nrows(this: Rc<Ragged>, out_type: Option<DType>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedNRows")?;
    this.nrows(out_type.unwrap_or(this.splits_dtype())).tensor()
}

/// Where each row starts among the values.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).row_starts()  # [0, 3, 3]
/// ```
#[function("RaggedTensor.row_starts", method)]
fn row_starts(this: Rc<Ragged>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedRowStarts")?;
    this.partitions[0].starts().tensor()
}

/// Where each row ends among the values.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).row_limits()  # [3, 3, 4]
/// ```
#[function("RaggedTensor.row_limits", method)]
fn row_limits(this: Rc<Ragged>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedRowLimits")?;
    this.partitions[0].limits().tensor()
}

/// The length of each row of an axis.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).row_lengths()  # [3, 0, 1]
/// ```
#[function("RaggedTensor.row_lengths", method)]
fn row_lengths(this: Rc<Ragged>, #[default(1)] axis: Unchecked<i64>, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedRowLengths")?;
    let (axis, dtype) = (this.axis(&axis, 0, "axis")?, this.splits_dtype());
    let Some(outer) = axis.checked_sub(1) else { return this.nrows(dtype).ragged() };
    if let Some(partition) = this.partitions.get(outer) {
        return partition.lengths().ragged()?.within(&this.partitions[..outer]);
    }
    let (flat, inner) = (this.flat(), (axis - this.ragged_rank()) as i64);
    this.with_flat(flat.length(inner, dtype).broadcast_to(flat.shape().between(0, Some(inner))))
}

/// The row lengths of each ragged dimension, from the outermost in.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).nested_row_lengths()  # [[2, 0], [1, 2]]
/// ```
#[function("RaggedTensor.nested_row_lengths", method, returns = Type::TENSOR.list())]
fn nested_row_lengths(this: Rc<Ragged>, name: Name) -> Result<Value> {
    let _scope = name_scope(&name, "RaggedNestedRowLengths")?;
    per_partition(&this, Partition::lengths)
}

/// The row of each value.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).value_rowids()  # [0, 0, 0, 2]
/// ```
#[function("RaggedTensor.value_rowids", method)]
fn value_rowids(this: Rc<Ragged>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedValueRowIds")?;
    this.partitions[0].row_ids().tensor()
}

/// The row of each value in each ragged dimension, from the outermost in.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).nested_value_rowids()  # [[0, 0], [0, 1, 1]]
/// ```
#[function("RaggedTensor.nested_value_rowids", method, returns = Type::TENSOR.list())]
fn nested_value_rowids(this: Rc<Ragged>, name: Name) -> Result<Value> {
    let _scope = name_scope(&name, "RaggedNestedValueRowIds")?;
    per_partition(&this, Partition::row_ids)
}

/// The shape of the smallest ordinary tensor that holds every row.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).bounding_shape()  # [3, 3]
/// ```
#[function("RaggedTensor.bounding_shape", method)]
fn bounding_shape(
    this: Rc<Ragged>,
    axis: Option<Integers>,
    name: Name,
    out_type: Option<DType>,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedBoundingBox")?;
    let bounds = this.bounds().cast(out_type.unwrap_or(this.splits_dtype()));
    match axis {
        Some(axis) => bounds.gather(term(&axis.tensor("axis")?), 0, 0).tensor(),
        None => bounds.tensor(),
    }
}

/// The same rows, holding other values.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).with_values([5, 6, 7, 8]).to_list()  # [[5, 6, 7], [], [8]]
/// ```
#[function("RaggedTensor.with_values", method, returns = RAGGED)]
fn with_values(
    this: Rc<Ragged>,
    #[start("[10, 20, 30, 40, 50, 60]")] new_values: RaggedLike,
) -> Result<Ragged> {
    let values = new_values.ragged("values")?;
    require_same_count(this.values().static_nrows(), values.static_nrows())?;
    this.with_values(values)
}

/// The same rows in every ragged dimension, holding other innermost values.
///
/// ```python
/// tf.ragged.constant([[[3], [1, 4]], []]).with_flat_values([5, 6, 7]).to_list()  # [[[5], [6, 7]], []]
/// ```
#[function("RaggedTensor.with_flat_values", method, returns = RAGGED)]
fn with_flat_values(
    this: Rc<Ragged>,
    #[start("[10, 20, 30, 40, 50, 60]")] new_values: RaggedLike,
) -> Result<Ragged> {
    let values = new_values.ragged("values")?;
    require_same_count(this.flat.shape().dim(0), values.static_nrows())?;
    values.within(&this.partitions)
}

/// The same tensor, with its row splits in int32 or int64.
///
/// ```python
/// tf.ragged.constant([[3, 1, 4], [], [1]]).with_row_splits_dtype(tf.int32).row_splits.dtype  # "int32"
/// ```
#[function("RaggedTensor.with_row_splits_dtype", method, returns = RAGGED)]
fn with_row_splits_dtype(this: Rc<Ragged>, #[start("int32")] dtype: DType) -> Result<Ragged> {
    if !matches!(dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "Argument `row_splits` dtype must be int32 or int64. Received <dtype: '{dtype}'>.");
    }
    let partitions = this.partitions.iter().map(|partition| partition.cast(dtype)).collect::<Result<_>>()?;
    Ok(Ragged { partitions, flat: this.flat.clone() })
}

fn per_partition(ragged: &Ragged, described: fn(&Partition) -> Term) -> Result<Value> {
    let tensors = ragged.partitions.iter().map(|partition| described(partition).tensor().map(Value::from));
    tensors.collect::<Result<_>>().map(Value::Tuple)
}

impl Partition {
    /// The length of the longest row, or 0.
    pub fn longest(&self) -> Term {
        let splits = self.splits();
        self.lengths().reduce(&MAX, splits.int(0), false).maximum(splits.scalar(0.0))
    }
}

impl Ragged {
    pub fn bounds(&self) -> Term {
        let dtype = self.splits_dtype();
        let mut rest: Vec<_> =
            self.partitions.iter().map(|partition| partition.longest().expand_dims(0)).collect();
        rest.push(self.flat().shape().between(1, None).cast(dtype));
        self.nrows(dtype).expand_dims(0).concat(&rest, 0)
    }
}
