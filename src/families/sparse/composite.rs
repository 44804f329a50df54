//! A sparse tensor in traces, loops and sessions, and in the ordinary functions that take one.

use super::tensor::SparseTensor;
use super::versions::{KEEP_ZERO, VERSIONS, operator};
use crate::api::call::{Composite, Object, Request};
use crate::api::prelude::*;
use crate::format::tensor_str;
use crate::tensor::{PartialShape, UNKNOWN};

impl Object for SparseTensor {
    fn repr(&self) -> String {
        let [indices, values, dense_shape] = self.parts().map(tensor_str);
        format!("SparseTensor(indices={indices}, values={values}, dense_shape={dense_shape})")
    }

    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

/// As in TensorFlow, a tape can watch one, but only its values can be a target or a source.
impl Composite for SparseTensor {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        ["indices", "values", "dense_shape"]
            .into_iter()
            .zip(self.parts().map(|part| Some(part.clone())))
            .collect()
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        Value::of_object(SparseTensor::unchecked(tensors))
    }

    fn rebuilt_within(&self, tensors: &[Tensor], shape: &PartialShape) -> Result<Value> {
        let rebuilt = SparseTensor::unchecked(tensors);
        rebuilt.refine(shape)?;
        Ok(Value::of_object(rebuilt))
    }

    fn shape(&self) -> PartialShape {
        self.known_shape()
    }

    fn shapes_within(&self, invariant: &PartialShape) -> Vec<PartialShape> {
        let rank = invariant.rank().map_or(UNKNOWN, |rank| rank as i64);
        vec![vec![UNKNOWN, rank].into(), vec![UNKNOWN].into(), vec![rank].into()]
    }

    fn has_own_spec(&self) -> bool {
        true
    }

    fn printed_spec(&self) -> String {
        format!(
            "SparseTensorSpec{}",
            Value::Tuple(vec![self.shape().into(), self.values.dtype().into()]).repr()
        )
    }

    fn answer(&self, request: &Request) -> Option<Result<Value>> {
        let first = request.arguments.first().and_then(|(_, value)| value.as_object::<SparseTensor>());
        match first {
            Some(sparse) if request.names.iter().any(|name| KEEP_ZERO.contains(name)) => {
                let values = request.run_with(&[sparse.values.clone().into()]);
                Some(values.and_then(|values| Ok(sparse.with_values(values.tensor("")?)?.into())))
            }
            Some(_) => request.by_version(&[&VERSIONS]),
            None => operator(request),
        }
    }

    fn dense(&self) -> Result<Tensor> {
        let error = if context().is_eager() {
            error!(
                Value,
                "Attempt to convert a value ({}) with an unsupported type (<class \
                 'tensorflow.python.framework.sparse_tensor.SparseTensor'>) to a Tensor.",
                self.repr()
            )
        } else {
            error!(
                Type,
                "Failed to convert elements of {} to Tensor. Consider casting elements to a supported type. See \
                 https://www.tensorflow.org/api_docs/python/tf/dtypes for supported TF dtypes.",
                self.repr()
            )
        };
        Err(error.hint(
            "This takes no sparse tensor. Use a function of tf.sparse, such as tf.sparse.map_values, or make it an \
             ordinary tensor with tf.sparse.to_dense.",
        ))
    }
}
