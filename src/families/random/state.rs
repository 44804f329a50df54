//! A generator's state from a seed, a key and a counter, or a saved one.

use super::algorithm::Algorithm;
use super::request::seed_too_large;
use crate::api::prelude::*;
use crate::families::tensors::shape_checks::require_compatible;
use crate::tensor::PartialShape;

pub fn require_shape(shape: PartialShape, dims: &[i64]) -> Result<()> {
    require_compatible(&shape, &dims.into(), &Value::list(dims.to_vec()))
}

/// Any numbers as int64. Those that only uint64 holds wrap around.
fn as_words(value: &Value) -> Result<Tensor> {
    let wrapped = value.map_leaves(&mut |leaf| match *leaf {
        Value::UInt(word) => Ok(Value::Int(word as i64)),
        Value::HugeInt(_) => Err(seed_too_large()),
        _ => Ok(leaf.clone()),
    })?;
    term(&wrapped.tensor_like(DType::Int64, "")?).cast(DType::Int64).tensor()
}

pub fn words(value: &Value, dims: &[i64]) -> Result<Tensor> {
    let words = as_words(value)?;
    require_shape(words.shape(), dims)?;
    Ok(words)
}

/// A state that ends in these words.
pub fn padded(mut words: Vec<Value>, algorithm: Algorithm) -> Result<Tensor> {
    while words.len() < algorithm.state_size() {
        words.insert(0, Value::Int(0));
    }
    Value::List(words).tensor_as(DType::Int64, "")
}

pub fn first_words(words: &Tensor, count: usize) -> Result<Vec<Value>> {
    (0..count as i64).map(|index| Ok(term(words).at(index).tensor()?.into())).collect()
}

/// An integer fills the state from its low end. A list or a tensor is padded at its start.
pub fn seeded_state(seed: &Value, algorithm: Algorithm) -> Result<Tensor> {
    let size = algorithm.state_size();
    if let Value::Int(_) | Value::UInt(_) = seed {
        let mut words = vec![Value::Int(seed.as_int().unwrap_or(0) >> 63); size];
        words[0] = seed.clone();
        return as_words(&Value::List(words));
    }
    let words = term(&as_words(seed)?);
    let words = words.clone().reshape(words.ints(&[-1])).tensor()?;
    let count = usize::try_from(words.shape().dim(0)).map_or(size, |count| count.min(size));
    padded(first_words(&words, count)?, algorithm)
}

pub fn keyed_state(key: &Value, counter: &Value, algorithm: Algorithm) -> Result<Tensor> {
    let count = algorithm.state_size() - 1;
    let mut state = first_words(&words(counter, &[count as i64])?, count)?;
    state.push(words(key, &[])?.into());
    padded(state, algorithm)
}
