//! `tf.IndexedSlices`, the sparse gradient of a `gather`.

use std::rc::Rc;

use crate::api::call::{Composite, Object, Request, address_repr};
use crate::api::prelude::*;
use crate::op::{Flow, IndexedSlices};
use crate::runtime::dense;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{PartialShape, UNKNOWN};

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
    declared_shape(&this)
}

/// What its `dense_shape` tells without running a graph.
fn declared_shape(slices: &IndexedSlices) -> Result<PartialShape> {
    let Some(dims) = &slices.dense_shape else { return Ok(PartialShape::UNKNOWN_RANK) };
    if let Some(known) = dims.static_value() {
        return Ok(known.ints()?.into());
    }
    let rank = usize::try_from(dims.shape().dim(0)).ok().filter(|&rank| rank <= MAX_RANK);
    Ok(rank.map_or(PartialShape::UNKNOWN_RANK, PartialShape::of_rank))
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

    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

/// As in TensorFlow, a tape can watch one, but it can be neither a target nor a source.
impl Composite for IndexedSlices {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        vec![
            ("values", Some(self.values.clone())),
            ("indices", Some(self.indices.clone())),
            ("dense_shape", self.dense_shape.clone()),
        ]
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        let (values, indices) = (tensors[0].clone(), tensors[1].clone());
        Value::of_object(IndexedSlices { values, indices, dense_shape: tensors.get(2).cloned() })
    }

    fn shape(&self) -> PartialShape {
        let mut of_rows = self.values.shape();
        if let Some(count) = of_rows.0.as_mut().and_then(|dims| dims.first_mut()) {
            *count = UNKNOWN;
        }
        declared_shape(self).ok().and_then(|declared| declared.merge(&of_rows).ok()).unwrap_or(of_rows)
    }

    /// The invariant is that of the values.
    fn shapes_within(&self, invariant: &PartialShape) -> Vec<PartialShape> {
        let of_rows = [invariant.clone(), vec![invariant.dim(0)].into()];
        of_rows.into_iter().chain(self.dense_shape.as_ref().map(Tensor::shape)).collect()
    }

    /// These functions leave the rows apart, which decides what an optimizer does with a row that comes twice.
    fn answer(&self, request: &Request) -> Option<Result<Value>> {
        let keeps_rows =
            request.names.iter().any(|name| ["cast", "identity", "stop_gradient"].contains(name));
        (keeps_rows && request.arguments[0].1.as_object::<Self>().is_some()).then(|| {
            let values = request.run_with(&[self.values.clone().into()])?.tensor("")?;
            Ok(Value::of_object(IndexedSlices { values, ..self.clone() }))
        })
    }

    fn printed_spec(&self) -> String {
        let fields = [
            self.shape().into(),
            self.values.dtype().into(),
            self.indices.dtype().into(),
            self.dense_shape.as_ref().map(Tensor::dtype).into(),
            self.indices.shape().into(),
        ];
        format!("IndexedSlicesSpec{}", Value::Tuple(fields.into()).repr())
    }

    fn dense(&self) -> Result<Tensor> {
        dense(&Flow::Slices(Rc::new(self.clone())))
    }
}
