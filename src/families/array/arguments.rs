//! Reading arguments as several of these functions do.

use crate::api::prelude::*;
use crate::op::{Term, Types};
use crate::runtime::check_dtype_attr;

/// An axis that must be known while a graph is built.
pub fn constant_axis(axis: &Value) -> Result<i64> {
    let tensor = axis.tensor("axis")?;
    match tensor.static_value() {
        Some(value) if value.rank() == 0 && value.dtype().is_numeric() => Ok(value.ints()?[0]),
        _ => bail!(Value, "Argument `axis` must be a constant scalar. Received: axis={}.", axis.str()),
    }
}

/// Integers of any dtype, as int32.
pub fn int32_tensor(value: &Value, name: &str) -> Result<Term> {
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

/// The dtype of the indices that an op gives, which is int32 unless another is asked for.
pub fn index_dtype<A>(op: &Op<A>, given: Option<DType>, types: &Types) -> Result<DType> {
    let dtype = given.unwrap_or(DType::Int32);
    check_dtype_attr(op, types, dtype).map(|()| dtype)
}
