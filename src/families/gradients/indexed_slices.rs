//! `tf.IndexedSlices`, the sparse gradient of a `gather`.

use std::rc::Rc;

use crate::api::call::{Object, address_repr};
use crate::api::prelude::*;
use crate::op::IndexedSlices;
use crate::runtime::Graph;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions =
    functions![Gradients: indexed_slices, rows, indices, dense_shape, dtype, shape];

/// Some rows of a tensor whose other rows are zero.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// tf.convert_to_tensor(rows)  # [[0.0, 0.0], [0.0, 0.0], [1.0, 1.0]]
/// ```
#[function("IndexedSlices", constructor)]
fn indexed_slices(
    #[start("[[1.0, 2.0]]")] values: TensorLike,
    indices: Indices,
    dense_shape: Option<ShapeLike>,
) -> Result<Rc<IndexedSlices>> {
    let dense_shape = dense_shape.map(|shape| shape.tensor("dense_shape")).transpose()?;
    let (values, indices) = (values.tensor("values")?, indices.tensor("indices")?);
    Ok(Rc::new(IndexedSlices { values, indices, dense_shape }))
}

/// The rows.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// rows.values  # [[1.0, 1.0]]
/// ```
#[function("IndexedSlices.values", property)]
fn rows(this: Rc<IndexedSlices>) -> Tensor {
    this.values.clone()
}

/// Where each row belongs.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// rows.indices  # [2]
/// ```
#[function("IndexedSlices.indices", property)]
fn indices(this: Rc<IndexedSlices>) -> Tensor {
    this.indices.clone()
}

/// The whole tensor's shape, as a tensor.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// rows.dense_shape  # [3, 2]
/// ```
#[function("IndexedSlices.dense_shape", property)]
fn dense_shape(this: Rc<IndexedSlices>) -> Option<Tensor> {
    this.dense_shape.clone()
}

/// The type of the elements.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// rows.dtype  # "float32"
/// ```
#[function("IndexedSlices.dtype", property)]
fn dtype(this: Rc<IndexedSlices>) -> DType {
    this.values.dtype()
}

/// The whole tensor's shape.
///
/// ```python
/// rows = tf.IndexedSlices(tf.ones([1, 2]), tf.constant([2], tf.int32), tf.constant([3, 2], tf.int32))
/// rows.shape  # [3, 2]
/// ```
#[function("IndexedSlices.shape", property)]
fn shape(this: Rc<IndexedSlices>) -> Result<PartialShape> {
    let known = this.dense_shape.as_ref().and_then(Tensor::static_value);
    Ok(PartialShape(known.map(Array::ints).transpose()?))
}

impl OfClass for IndexedSlices {
    const CLASS: Class = Class::IndexedSlices;
}

impl Object for IndexedSlices {
    fn repr(&self) -> String {
        address_repr(
            "tensorflow.python.framework.indexed_slices.IndexedSlices",
            std::ptr::from_ref(self).addr(),
        )
    }

    fn str(&self) -> String {
        let printed = |tensor: &Tensor| crate::format::tensor_str(tensor);
        let shape = self.dense_shape.as_ref().map(|shape| format!(", dense_shape={}", printed(shape)));
        format!(
            "IndexedSlices(indices={}, values={}{})",
            printed(&self.indices),
            printed(&self.values),
            shape.unwrap_or_default()
        )
    }

    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.values)
    }
}
