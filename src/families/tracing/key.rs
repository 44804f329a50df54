//! What tells one call of a function from another.

use rustc_hash::FxHashMap;

use super::composites::read_spec;
use super::tensor_spec::TensorSpec;
use crate::api::call::CompositeSpec;
use crate::api::prelude::*;
use crate::tensor::{PartialShape, Spec};

/// The type of one leaf of the arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Part {
    /// Any other value is built into the graph. The face gives equal values one number.
    Literal(i64),
    Tensor(TensorSpec),
    Composite(CompositeSpec),
    /// `first` is the position of the first argument that is this same variable.
    Variable {
        spec: Spec,
        is_trainable: bool,
        first: usize,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(pub Vec<Part>);

impl Key {
    pub fn of(arguments: &[Value]) -> Result<Key> {
        let mut positions = FxHashMap::default();
        let part = |(position, argument): (usize, &Value)| {
            Ok(match argument {
                Value::Int(number) | Value::BigInt(number) => Part::Literal(*number),
                Value::Variable(variable) => Part::Variable {
                    spec: variable.spec(),
                    is_trainable: variable.options.trainable,
                    first: *positions.entry(variable.handle.id()).or_insert(position),
                },
                _ if let Some((_, spec)) = read_spec(argument)? => Part::Composite(spec),
                _ => Part::Tensor(TensorSpec::read(argument)?),
            })
        };
        arguments.iter().enumerate().map(part).collect::<Result<_>>().map(Key)
    }

    /// Whether a trace for `general` serves these arguments too.
    pub fn fits(&self, general: &Key) -> bool {
        self.0.iter().zip(&general.0).all(|parts| match parts {
            (Part::Tensor(own), Part::Tensor(other)) => own.is_subtype_of(other),
            (Part::Composite(own), Part::Composite(other)) => own.is_subtype_of(other),
            (own, other) => own == other,
        })
    }

    /// Whether a key other than this one can fit it.
    pub fn is_general(&self) -> bool {
        self.0.iter().any(|part| match part {
            Part::Tensor(tensor) => tensor.name.is_some() || tensor.spec.shape.full().is_none(),
            Part::Composite(spec) => spec.shapes().any(|shape| shape.full().is_none()),
            _ => false,
        })
    }

    /// What all keys share that differ only in their tensors' shapes and names.
    pub fn family(&self) -> Key {
        self.with_shapes(self, |_, _| PartialShape::UNKNOWN_RANK)
    }

    /// The narrowest key that this and another of its family both fit.
    pub fn relaxed_to(&self, other: &Key) -> Key {
        self.with_shapes(other, PartialShape::common)
    }

    /// Changes each shape, given the one that another key of its family has in that place.
    fn with_shapes(&self, other: &Key, change: fn(&PartialShape, &PartialShape) -> PartialShape) -> Key {
        let changed = |parts: (&Part, &Part)| match parts {
            (Part::Tensor(own), Part::Tensor(other)) => Part::Tensor(TensorSpec {
                spec: Spec::new(own.spec.dtype, change(&own.spec.shape, &other.spec.shape)),
                name: None,
            }),
            (Part::Composite(own), Part::Composite(other)) => Part::Composite(own.with_shapes(other, change)),
            (own, _) => own.clone(),
        };
        Key(self.0.iter().zip(&other.0).map(changed).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::typed_text::parse;

    fn key(shape: &str) -> Key {
        Key::of(parse(&format!("7, ({shape}, 'float32', None)")).unwrap().items().unwrap()).unwrap()
    }

    #[test]
    fn relaxing_keeps_what_both_shapes_have() {
        for (left, right, relaxed) in [("[1, 2]", "[3, 2]", "[None, 2]"), ("[2]", "[2, 2]", "None")] {
            let (left, right, relaxed) = (key(left), key(right), key(relaxed));
            assert!(left.family() == right.family() && left.relaxed_to(&right) == relaxed);
            assert!(left.fits(&relaxed) && !relaxed.fits(&left) && !left.fits(&right));
            assert!(relaxed.is_general() && !left.is_general());
        }
    }
}
