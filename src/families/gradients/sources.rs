//! The targets, sources and results of a gradient, which tapes and `tf.gradients` share.

use crate::api::prelude::*;
use crate::op::{Flow, Word, words};
use crate::runtime::value_of;

kind! {
    /// A nest of what can be differentiated.
    pub Differentiable = Type::TENSOR.or(Type::VARIABLE).nest()
}

kind! {
    /// The same, where the result has its structure.
    pub Sources = Type::TENSOR.or(Type::VARIABLE).mirrored()
}

kind! {
    /// The gradient that each target starts with.
    pub Seeds = Type::TensorLike.or(Type::None).nest()
}

kind! {
    /// How TensorFlow is to add gradients up, which does not change their sum.
    pub AggregationMethod = Type::Number
}

words! {
    /// The gradient of a source that the target does not depend on.
    Unconnected { None = "none", Zero = "zero" }
}

/// The tensor that a gradient belongs to: for a variable, its handle.
pub fn differentiated(value: &Value) -> Result<Tensor> {
    match value {
        Value::Tensor(tensor) => Ok(tensor.clone()),
        Value::Variable(variable) => Ok(variable.handle.clone()),
        _ => Err(error!(Attribute, "{} is not a tensor or a variable.", value.repr())
            .in_python(format!("'{}' object has no attribute '_id'", value.type_name()))
            .hint("Gradients are taken of tensors, with respect to tensors and variables.")),
    }
}

pub fn all_differentiated(nest: &Value) -> Result<Vec<Tensor>> {
    nest.leaves().iter().map(differentiated).collect()
}

/// Each target with its own gradient, where one is given.
pub fn seeded(targets: &Value, seeds: &Value) -> Result<Vec<(Tensor, Option<Tensor>)>> {
    let targets = all_differentiated(targets)?;
    let seeds = if seeds.is_none() { vec![Value::None; targets.len()] } else { seeds.leaves() };
    if seeds.len() != targets.len() {
        bail!(Value, "Length mismatch. Passed {} grad_ys for {} ys", seeds.len(), targets.len());
    }
    let mut pairs = Vec::new();
    for (target, seed) in targets.into_iter().zip(&seeds) {
        let seed = seed.given().map(|seed| seed.tensor_like(target.dtype(), "grad_ys")).transpose()?;
        pairs.push((target, seed));
    }
    Ok(pairs)
}

/// Whether an unconnected source gets zeros, and not None.
pub fn wants_zeros(unconnected: &Value) -> Result<bool> {
    match unconnected.as_text().and_then(Unconnected::parse) {
        Some(choice) => Ok(choice == Unconnected::Zero),
        None => bail!(Value, "Unknown value for unconnected_gradients: {}", unconnected.repr()),
    }
}

pub fn as_value(flow: Option<Flow>, source: &Tensor, wants_zeros: bool) -> Result<Value> {
    Ok(match flow {
        Some(Flow::Dense(tensor)) => tensor.into(),
        Some(Flow::Slices(slices)) => slices.into(),
        None if wants_zeros => term(&value_of(source)?).zeros_like().tensor()?.into(),
        None => Value::None,
    })
}
