//! Functions that arrange, pick and place elements.

pub mod axes;
pub mod gathering;
pub mod indexing;
pub mod joining;
pub mod masking;
pub mod rearranging;
pub mod sequences;
pub mod sorting;
pub mod updates;

use crate::api::prelude::*;
use crate::op::Term;

/// An axis that must be known while a graph is built.
fn constant_axis(axis: &Value) -> Result<i64> {
    let tensor = axis.tensor("axis")?;
    match tensor.static_value() {
        Some(value) if value.rank() == 0 && value.dtype().is_numeric() => Ok(value.ints()?[0]),
        _ => bail!(Value, "Argument `axis` must be a constant scalar. Received: axis={}.", axis.str()),
    }
}

/// Integers of any dtype, as int32.
fn int32_tensor(value: &Value, name: &str) -> Result<Term> {
    let tensor = value.tensor_like(DType::Int32, name)?;
    if !tensor.dtype().is_integer() {
        let (dtype, printed) = (tensor.dtype(), crate::format::formatted(&tensor));
        bail!(
            Type,
            "Argument `tensor` (name: {name}) must be of type integer. Received `tensor` = {printed} of dtype: \
             <dtype: '{dtype}'>"
        );
    }
    Ok(term(&tensor).cast(DType::Int32))
}
