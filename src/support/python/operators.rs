//! Python's operators on tensors.

use crate::api::prelude::*;
use crate::families::linalg::matmul::{Options, matrix_product};
use crate::families::math::arithmetic::{MUL, SUB, multiply_bools, sum_of};
use crate::families::math::bitwise::{BITWISE_AND, BITWISE_OR, BITWISE_XOR, INVERT};
use crate::families::math::comparisons::{
    EQUAL_OPERATOR, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL, NOT_EQUAL_OPERATOR,
};
use crate::families::math::division::{FLOOR_DIV, FLOOR_MOD, true_divide};
use crate::families::math::logic::{LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, exclusive_or};
use crate::families::math::powers::POW;
use crate::families::math::signs::{NEG, magnitude};
use crate::families::math::two_operands::following;

pub static FUNCTIONS: Functions = functions![Internal: operator, unary_operator];

#[function("core.operator", internal, python)]
fn operator(name: &str, left: &Value, right: &Value) -> Result<Value> {
    let op = match name {
        "lt" => &LESS,
        "le" => &LESS_EQUAL,
        "gt" => &GREATER,
        "ge" => &GREATER_EQUAL,
        "eq" => return equality(left, right, true),
        "ne" => return equality(left, right, false),
        name => return Ok(reflectable(name, left, right)?.into()),
    };
    Ok(call_op(op, &[left, right], (), "")?.into())
}

/// An operator that may have its tensor on either side. Its node has the operator's name.
fn reflectable(name: &str, left: &Value, right: &Value) -> Result<Tensor> {
    let scope = name_scope("", name)?;
    let left = &following(left, right, "x")?;
    let is_bool = |operand: &Value| operand.tensor_dtype() == Some(DType::Bool);
    let (op, node) = match (name, is_bool(left)) {
        ("add", _) => return sum_of(left, right, &scope.name),
        ("matmul", _) => return matrix_product(left, right, Options::default(), &scope.name),
        ("truediv", _) => return true_divide(left, right, &scope.name),
        ("mul", _) if is_bool(left) || is_bool(right) => return multiply_bools(left, right, &scope.name),
        ("xor", true) => return exclusive_or(left, right, &scope.name),
        ("sub", _) => (&SUB, &*scope.name),
        ("mul", _) => (&MUL, &*scope.name),
        ("floordiv", _) => (&FLOOR_DIV, &*scope.name),
        ("mod", _) => (&FLOOR_MOD, &*scope.name),
        ("pow", _) => (&POW, &*scope.name),
        ("and", true) => (&LOGICAL_AND, &*scope.name),
        ("or", true) => (&LOGICAL_OR, &*scope.name),
        ("and", false) => (&BITWISE_AND, ""),
        ("or", false) => (&BITWISE_OR, ""),
        ("xor", false) => (&BITWISE_XOR, ""),
        _ => bail!(Type, "Tensors have no operator '{name}'"),
    };
    call_op(op, &[left, right], (), node)
}

/// `==` or `!=`. In TensorFlow 1's graphs, they ask whether two operands are one object.
fn equality(left: &Value, right: &Value, asks_equal: bool) -> Result<Value> {
    let is_eager_program = {
        let _outside = context().leave_traces();
        context().is_eager()
    };
    let is_of_plain_graph =
        matches!(left, Value::Tensor(_)) && left.graph().is_some_and(|graph| graph.traced_in.is_none());
    if is_eager_program && !right.is_none() && !(asks_equal && is_of_plain_graph) {
        let op = if asks_equal { &EQUAL_OPERATOR } else { &NOT_EQUAL_OPERATOR };
        return Ok(call_op(op, &[left, right], (), "")?.into());
    }
    let is_same = match (left, right) {
        (Value::Tensor(left), Value::Tensor(right)) => left.id() == right.id(),
        (Value::Variable(left), Value::Variable(right)) => std::rc::Rc::ptr_eq(left, right),
        _ => false,
    };
    Ok((is_same == asks_equal).into())
}

#[function("core.unary_operator", internal, python)]
fn unary_operator(name: &str, x: &Value) -> Result<Tensor> {
    let op = match name {
        "abs" => return magnitude(x, ""),
        "neg" => &NEG,
        "invert" if x.tensor_dtype() == Some(DType::Bool) => &LOGICAL_NOT,
        "invert" => &INVERT,
        name => bail!(Type, "Tensors have no operator '{name}'"),
    };
    call_op(op, &[x], (), "")
}
