//! The class `tf.SparseTensor`.

use std::rc::Rc;

use super::tensor::SparseTensor;
use crate::api::prelude::*;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Sparse: sparse_tensor, indices, stored, dense_shape, dtype, shape, with_values, set_shape, example];

/// A tensor of shape `dense_shape` that is zero except at `indices`, where it has `values`.
///
/// ```python
/// tf.sparse.to_dense(tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]))  # [[0, 7, 0], [5, 0, 0]]
/// ```
#[function("SparseTensor", "sparse.SparseTensor", constructor, step = "sparse")]
fn sparse_tensor(
    #[start("[[0, 1], [1, 0]]")] indices: Indices,
    #[start("[7, 5]")] values: TensorLike,
    #[start("[2, 3]")] dense_shape: ShapeLike,
) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope("", "SparseTensor")?;
    let (indices, values) = (indices.tensor_as(DType::Int64, "indices")?, values.tensor("values")?);
    SparseTensor::new(indices, values, dense_shape.tensor_as(DType::Int64, "dense_shape")?)
}

/// Where each value stands, as one row of coordinates.
///
/// ```python
/// tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]).indices  # [[0, 1], [1, 0]]
/// ```
#[function("SparseTensor.indices", property)]
fn indices(this: Rc<SparseTensor>) -> Tensor {
    this.indices.clone()
}

/// The elements that are stored.
///
/// ```python
/// tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]).values  # [7, 5]
/// ```
#[function("SparseTensor.values", property)]
fn stored(this: Rc<SparseTensor>) -> Tensor {
    this.values.clone()
}

/// The whole tensor's shape, as a tensor.
///
/// ```python
/// tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]).dense_shape  # [2, 3]
/// ```
#[function("SparseTensor.dense_shape", property)]
fn dense_shape(this: Rc<SparseTensor>) -> Tensor {
    this.dense_shape.clone()
}

/// The type of the elements.
///
/// ```python
/// tf.SparseTensor([[0, 1], [1, 0]], [7.5, 5.5], [2, 3]).dtype  # "float32"
/// ```
#[function("SparseTensor.dtype", property)]
fn dtype(this: Rc<SparseTensor>) -> DType {
    this.values.dtype()
}

/// The whole tensor's shape.
///
/// ```python
/// tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]).shape  # [2, 3]
/// ```
#[function("SparseTensor.shape", property)]
fn shape(this: Rc<SparseTensor>) -> PartialShape {
    this.known_shape()
}

/// A sparse tensor with other values at the same indices.
///
/// ```python
/// tf.sparse.to_dense(tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3]).with_values([1, 2]))  # [[0, 1, 0], [2, 0, 0]]
/// ```
#[function("SparseTensor.with_values", method, step = "sparse")]
fn with_values(
    this: Rc<SparseTensor>,
    #[start("[1, 2]")] new_values: TensorLike,
) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope("", "SparseTensor")?;
    this.with_values(new_values.tensor("values")?)
}

/// Adds to what a graph knows of its shape.
///
/// ```python
/// sparse = tf.SparseTensor([[0, 1], [1, 0]], [7, 5], [2, 3])
/// sparse.set_shape([None, 3])
/// sparse.shape  # [2, 3]
/// ```
#[function("SparseTensor.set_shape", method, step = "")]
fn set_shape(this: Rc<SparseTensor>, #[start("[None, None]")] shape: PartialShape) -> Result<()> {
    this.refine(&shape)
}

/// What stands for a spec at the boundary. It belongs to no graph.
#[function("SparseTensor.example", internal, python)]
fn example(dtype: DType) -> Result<Rc<SparseTensor>> {
    let empty = |dtype, dims: &[i64]| Array::zeros(dtype, dims.to_vec()).map(Tensor::from);
    SparseTensor::new(empty(DType::Int64, &[0, 0])?, empty(dtype, &[0])?, empty(DType::Int64, &[0])?)
}
