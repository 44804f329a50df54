//! `tf.TensorSpec`. It crosses the boundary as its shape, dtype and name.

use crate::api::prelude::*;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Internal: is_compatible_with, is_subtype_of];

#[function("TensorSpec.is_compatible_with", internal, python)]
fn is_compatible_with(this: &Value, other: &Value) -> Result<bool> {
    Ok(TensorSpec::read(this)?.is_compatible_with(&TensorSpec::read(other)?))
}

#[function("TensorSpec.is_subtype_of", internal)]
fn is_subtype_of(this: &Value, other: &Value) -> Result<bool> {
    Ok(TensorSpec::read(this)?.is_subtype_of(&TensorSpec::read(other)?))
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TensorSpec {
    pub spec: Spec,
    pub name: Option<String>,
}

impl TensorSpec {
    /// A tensor stands for its own spec, with no name.
    pub fn read(value: &Value) -> Result<TensorSpec> {
        match (value, value.items()) {
            (Value::Tensor(tensor), _) => Ok(TensorSpec { spec: tensor.spec(), name: None }),
            (_, Some([shape, dtype, name])) => Ok(TensorSpec {
                spec: Spec::new(dtype.dtype()?, shape.partial_shape()?),
                name: name.given().map(Value::str).filter(|name| !name.is_empty()),
            }),
            _ => bail!(Type, "Expected a TensorSpec, but got {}.", value.repr()),
        }
    }

    /// Whether one tensor could fit both.
    fn is_compatible_with(&self, other: &TensorSpec) -> bool {
        self.spec.dtype == other.spec.dtype && self.spec.shape.is_compatible_with(&other.spec.shape)
    }

    /// Whether every tensor that fits this also fits the other.
    pub fn is_subtype_of(&self, other: &TensorSpec) -> bool {
        (self.name.is_none() || self.name == other.name)
            && self.spec.dtype == other.spec.dtype
            && self.spec.shape.common(&other.spec.shape) == other.spec.shape
    }
}
