//! The targets, sources and results of a gradient, which tapes and `tf.gradients` share.

use crate::api::prelude::*;
use crate::op::{Flow, Word, words};
use crate::runtime::{dense, value_of};

kind! {
    /// A nest of what can be differentiated.
    pub Differentiable = Type::TENSOR.or(Type::VARIABLE).or(Type::RAGGED).nest()
}

kind! {
    /// The same, where the result has its structure.
    pub Sources = Type::TENSOR.or(Type::VARIABLE).or(Type::RAGGED).mirrored()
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

/// The tensor that a gradient belongs to: for a variable its handle, and for a composite one of its own.
pub fn differentiated(value: &Value) -> Result<Tensor> {
    match value {
        Value::Tensor(tensor) => Ok(tensor.clone()),
        Value::Variable(variable) => Ok(variable.handle.clone()),
        _ if let Some((tensors, position)) = taken_apart(value) => Ok(tensors[position].clone()),
        _ if let Some(composite) = value.as_composite().filter(|composite| composite.has_own_spec()) => {
            let class = composite.class().name();
            Err(error!(Value, "Type {class} is not supported as a gradient source or gradient target.")
                .hint("Use its values."))
        }
        _ => Err(error!(Attribute, "{} is not a tensor or a variable.", value.repr())
            .in_python(format!("'{}' object has no attribute '_id'", value.type_name()))
            .hint("Gradients are taken of tensors, with respect to tensors and variables.")),
    }
}

/// A composite's tensors, and the position of the one that is differentiated.
fn taken_apart(value: &Value) -> Option<(Vec<Tensor>, usize)> {
    let composite = value.as_composite()?;
    composite.differentiated().map(|position| (composite.tensors(), position))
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
        let seed = match taken_apart(seed) {
            Some((tensors, position)) => Some(tensors[position].clone()),
            None => seed.given().map(|seed| seed.tensor_like(target.dtype(), "grad_ys")).transpose()?,
        };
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

/// A source's gradient. That of a composite is another like it.
pub fn as_value(flow: Option<Flow>, source: &Value, wants_zeros: bool) -> Result<Value> {
    let flow = match flow {
        Some(flow) => flow,
        None if wants_zeros => Flow::Dense(term(&value_of(&differentiated(source)?)?).zeros_like().tensor()?),
        None => return Ok(Value::None),
    };
    if let Some((mut tensors, position)) = taken_apart(source) {
        tensors[position] = dense(&flow)?;
        return source.refilled(&tensors);
    }
    Ok(match flow {
        Flow::Dense(tensor) => tensor.into(),
        Flow::Slices(slices) => slices.into(),
    })
}
