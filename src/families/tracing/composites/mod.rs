//! Composite values for the faces. A composite's spec crosses the boundary as an example of it, or as a pair of
//! an example and a shape: a loop's invariant, or that of a spec that the user wrote.

#[cfg(test)]
mod tests;

use crate::api::call::{Composite, CompositeSpec};
use crate::api::prelude::*;
use crate::runtime::placeholder_of;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Internal: tensors, rebuilt, fits, printed_spec];

#[function("Composite.tensors", internal, python)]
fn tensors(this: &Value) -> Result<Vec<Tensor>> {
    Ok(composite(this)?.tensors())
}

#[function("Composite.rebuilt", internal, python)]
fn rebuilt(this: &Value, tensors: TensorsLike) -> Result<Value> {
    let tensors = tensors.items().unwrap_or_default().iter().map(|tensor| tensor.tensor(""));
    this.refilled(&tensors.collect::<Result<Vec<_>>>()?)
}

/// Whether a trace that was made for the spec can take this value, or every value of this spec.
#[function("Composite.fits", internal, python)]
fn fits(this: &Value, spec: &Value) -> Result<bool> {
    let Some(((example, own), (_, mut spec))) = read_spec(this)?.zip(read_spec(spec)?) else {
        return Ok(false);
    };
    if !composite(example)?.has_own_spec() {
        spec.shape = PartialShape::UNKNOWN_RANK;
    }
    Ok(own.is_subtype_of(&spec))
}

#[function("Composite.printed_spec", internal, python)]
fn printed_spec(this: &Value) -> Result<String> {
    Ok(composite(this)?.printed_spec())
}

fn composite(value: &Value) -> Result<&dyn Composite> {
    value.as_composite().ok_or_else(|| error!(Type, "Expected a composite value, but got {}.", value.repr()))
}

/// The example and the spec, if this is a composite's.
pub fn read_spec(value: &Value) -> Result<Option<(&Value, CompositeSpec)>> {
    let Some([example, invariant]) = value.items() else {
        return Ok(value.as_composite().map(|composite| (value, composite.spec())));
    };
    Ok(Some((example, composite(example)?.spec_within(&invariant.partial_shape()?))))
}

/// A value like the example, which may be paired with a shape, made of placeholders.
pub fn stand_in_composite(example: &Value, spec: &CompositeSpec, name: &str) -> Result<Value> {
    let placeholders = spec.tensors.iter().map(|tensor| placeholder_of(tensor, name));
    let example = example.items().and_then(<[Value]>::first).unwrap_or(example);
    composite(example)?.rebuilt_within(&placeholders.collect::<Result<Vec<_>>>()?, &spec.shape)
}

/// Whether both lists have tensors in the same places, and composites of one class and size in the others.
pub fn are_alike(left: &Value, right: &Value) -> bool {
    let form =
        |leaf: Value| leaf.as_composite().map(|composite| (composite.class(), composite.tensors().len()));
    left.leaves().into_iter().map(form).eq(right.leaves().into_iter().map(form))
}
