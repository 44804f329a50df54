//! What is known of a symbolic tensor's value, and the error for what needs more.

use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::tensor::Error;

pub static FUNCTIONS: Functions = functions![Internal: static_value];

/// A tensor's value, if it is known without running the graph.
#[function("core.static_value", internal, python)]
fn static_value(x: TensorLike) -> Option<Value> {
    let Value::Tensor(tensor) = x.0 else { return None };
    tensor.static_value().map(|array| Value::Array(array.clone(), Origin::NumPy))
}

pub const AS_BOOL: &str = "Using a symbolic `tf.Tensor` as a Python `bool`";

/// The error for what needs the value of a symbolic tensor.
pub fn not_allowed_in_graph(what: &str) -> Error {
    error!(
        OperatorNotAllowedInGraph,
        "{what} is not allowed. You can attempt the following resolutions to the problem: If you are running in \
         Graph mode, use Eager execution mode or decorate this function with @tf.function. If you are using \
         AutoGraph, you can try decorating this function with @tf.function. If that does not work, then you may be \
         using an unsupported feature or your source code may not be visible to AutoGraph. See \
         https://github.com/tensorflow/tensorflow/blob/master/tensorflow/python/autograph/g3doc/reference/\
         limitations.md#access-to-source-code for more information."
    )
}
