//! Turning arguments into tensors.

mod literal;
mod nest;
mod operands;
mod survey;

pub use literal::{Want, to_array};
pub use operands::{call_op, call_op_all};

use super::call::Value;
use crate::runtime::builtin::pack::{PACK, Pack, UNPACK, Unpack};
use crate::runtime::{apply, apply_all, constant, name_scope, term};
use crate::tensor::{Array, DType, Fault, Result, Tensor, bail, error};

impl Value {
    /// TensorFlow's `convert_to_tensor`. In a graph, `name` names the constant if one is made.
    pub fn convert(&self, want: Want, name: &str) -> Result<Tensor> {
        let required = if let Want::Exactly(dtype) = want { Some(dtype) } else { None };
        if let (Some(expected), Some(actual)) = (required, self.tensor_dtype())
            && expected != actual
        {
            let printed = self.repr();
            let error = if let Value::Tensor(_) = self {
                error!(
                    Value,
                    "{name}{}Tensor conversion requested dtype {expected} for Tensor with dtype {actual}: {printed}",
                    if name.is_empty() { "" } else { ": " }
                )
            } else {
                error!(
                    Value,
                    "Incompatible type conversion requested to type {expected} for `tf.Variable of type {actual}. \
                     (Variable: {printed})"
                )
            };
            return Err(error.at(Fault::DTypeMismatch { expected, actual }));
        }
        match self {
            Value::Tensor(tensor) => Ok(tensor.clone()),
            Value::Variable(variable) => variable.read(),
            _ if let Some(composite) = self.as_composite() => {
                Value::from(composite.dense()?).convert(want, name)
            }
            Value::Shape(shape) => {
                let Some(dims) = shape.full() else {
                    bail!(
                        Value,
                        "Cannot convert a partially known TensorShape {} to a Tensor.",
                        shape.python()
                    );
                };
                let is_wide = dims.iter().any(|&dim| dim > i32::MAX.into());
                let dtype = match want.dtype() {
                    Some(DType::Int64) => DType::Int64,
                    Some(dtype) if dtype != DType::Int32 && required.is_some() => {
                        bail!(Type, "Cannot convert TensorShape {} to dtype {dtype}.", shape.python())
                    }
                    _ if is_wide => DType::Int64,
                    _ => DType::Int32,
                };
                constant(Array::vector(dtype, dims)?, if name.is_empty() { "shape_as_tensor" } else { name })
            }
            _ => match self.inner_tensor_dtype() {
                Some(inner) => {
                    let dtype = want.dtype().unwrap_or(inner);
                    self.pack(dtype, dtype != inner, if name.is_empty() { "packed" } else { name })
                }
                None => constant(to_array(self, want)?, name),
            },
        }
    }

    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        self.convert(Want::Any, name)
    }

    /// Fails unless the result can have this dtype.
    pub fn tensor_as(&self, dtype: DType, name: &str) -> Result<Tensor> {
        self.convert(Want::Exactly(dtype), name)
    }

    /// Takes this dtype if it can: TensorFlow's `dtype_hint`.
    pub fn tensor_like(&self, dtype: DType, name: &str) -> Result<Tensor> {
        self.convert(Want::Preferably(dtype), name)
    }

    /// Converts an operand. JavaScript's numbers take the dtype of the tensors in `other`.
    pub fn tensor_beside(&self, other: &Value, name: &str) -> Result<Tensor> {
        let hint = if self.has_plain_numbers() { other.inner_tensor_dtype() } else { None };
        self.convert(hint.map_or(Want::Any, Want::Preferably), name)
    }

    /// The rows of a tensor or an array that stands where a list of tensors is expected.
    pub fn rows(&self) -> Result<Vec<Tensor>> {
        let whole = self.tensor("")?;
        apply_all(&UNPACK, &[&whole], Unpack { num: whole.shape().dim(0), axis: 0 }, "")
    }

    /// The dtype of the first tensor or variable within a nest of lists.
    pub fn inner_tensor_dtype(&self) -> Option<DType> {
        self.tensor_dtype().or_else(|| self.items()?.iter().find_map(Value::inner_tensor_dtype))
    }

    /// Stacks a list that has tensors in it.
    fn pack(&self, dtype: DType, casts: bool, name: &str) -> Result<Tensor> {
        let items = self.items().unwrap_or_default();
        let leaves_check_to_op = crate::runtime::context().is_eager() && items.iter().all(Value::is_tensor);
        let scope = name_scope(name, "")?;
        let mut parts = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let name = index.to_string();
            parts.push(match item.tensor_dtype() {
                Some(_) if casts => term(&item.tensor("")?).cast(dtype).tensor()?,
                Some(actual) if actual != dtype && !leaves_check_to_op => {
                    return Err(error!(
                        Type,
                        "Cannot convert a list containing a tensor of dtype <dtype: '{actual}'> to <dtype: '{dtype}'> \
                         (Tensor is: {})",
                        item.repr()
                    )
                    .at(Fault::DTypeMismatch { expected: dtype, actual }));
                }
                Some(_) => item.tensor("")?,
                None if item.inner_tensor_dtype().is_some() => item.pack(dtype, casts, &name)?,
                None => item.tensor_as(dtype, &name)?,
            });
        }
        apply(&PACK, &parts.iter().collect::<Vec<_>>(), Pack { axis: 0 }, &scope.name)
    }
}
