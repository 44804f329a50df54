//! Python's operators on tensors.

use super::arithmetic;
use super::prelude::*;
use crate::ops::arithmetic::{MUL, SUB};

pub static FUNCTIONS: &[Function] =
    &[define("python internal core.operator(name, left, right)", "", operator)];

fn operator(args: &Args) -> Result<Value> {
    let [name, left, right] = args.take();
    let name = name.name()?;
    let scope = name_scope("", name)?;
    // A reflected operator gives its plain operand the tensor's dtype, or fails.
    let left = &match right.tensor_dtype() {
        Some(dtype) if !left.is_tensor() => left.tensor_as(dtype, "x")?.into(),
        _ => left.clone(),
    };
    let result = match name {
        "add" => arithmetic::add(left, right, &scope.name),
        "sub" => call_op(&SUB, &[left, right], &[], &scope.name),
        "mul" => call_op(&MUL, &[left, right], &[], &scope.name),
        "truediv" => arithmetic::true_divide(left, right, &scope.name),
        _ => bail!(Type, "Tensors have no operator '{name}'"),
    };
    Ok(result?.into())
}
