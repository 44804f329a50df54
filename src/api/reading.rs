//! Taking the elements out of a tensor.

use super::call::Value;
use crate::runtime::context;
use crate::tensor::{Array, DType, Fault, Result, bail, error};

/// The value of an eager tensor or variable.
pub fn read(value: &Value) -> Result<Array> {
    let unrun = |error: crate::tensor::Error| {
        error.at(Fault::NeedsSession).hint(match context().building().and_then(|graph| graph.traced_in.clone()) {
            Some(_) => "While a function is traced, its tensors have no values. Return this one, or branch with tf.cond.",
            None => "In a graph, a tensor has a value only when a Session runs it.",
        })
    };
    if let Value::Variable(_) = value
        && !context().is_eager()
    {
        return Err(unrun(error!(
            NotImplemented,
            "numpy() is only available when eager execution is enabled."
        )));
    }
    match value.tensor("")?.array() {
        Some(array) if array.dtype() == DType::Resource => {
            bail!(InvalidArgument, "Cannot convert a Tensor of dtype resource to a NumPy array.")
        }
        Some(array) => Ok(array.clone()),
        None => Err(unrun(
            error!(Attribute, "A symbolic tensor has no values to read.")
                .in_python("'SymbolicTensor' object has no attribute 'numpy'"),
        )),
    }
}
