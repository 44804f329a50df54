//! Giving a variable another value.

use std::rc::Rc;

use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::op::Configured;
use crate::runtime::builtin::variables::{ASSIGN_ADD_VARIABLE, ASSIGN_SUB_VARIABLE, ASSIGN_VARIABLE, Assign};
use crate::runtime::{Variable, all_outputs};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions =
    functions![Variables: assign, assign_add, assign_sub, v1_assign, v1_assign_add, v1_assign_sub];

type Target<'a> = Unchecked<'a, Rc<Variable>>;

/// Replaces the value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// v.assign([10.0, 20.0])  # [10.0, 20.0]
/// ```
#[function("Variable.assign", method, step = "", returns = Type::VARIABLE)]
fn assign(
    this: Target,
    value: TensorLike,
    #[default(None)] _use_locking: bool,
    name: Name,
    #[default(true)] read_value: bool,
) -> Result<Value> {
    change(&this, None, &value, &name, read_value)
}

/// Adds to the value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// v.assign_add([10.0, 20.0])  # [11.0, 22.0]
/// ```
#[function("Variable.assign_add", method, step = "", returns = Type::VARIABLE)]
fn assign_add(
    this: Target,
    delta: TensorLike,
    #[default(None)] _use_locking: bool,
    name: Name,
    #[default(true)] read_value: bool,
) -> Result<Value> {
    change(&this, Some(&ASSIGN_ADD_VARIABLE), &delta, &name, read_value)
}

/// Subtracts from the value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// v.assign_sub([10.0, 20.0])  # [-9.0, -18.0]
/// ```
#[function("Variable.assign_sub", method, step = "", returns = Type::VARIABLE)]
fn assign_sub(
    this: Target,
    delta: TensorLike,
    #[default(None)] _use_locking: bool,
    name: Name,
    #[default(true)] read_value: bool,
) -> Result<Value> {
    change(&this, Some(&ASSIGN_SUB_VARIABLE), &delta, &name, read_value)
}

/// Replaces a variable's value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.compat.v1.assign(v, [10.0, 20.0])  # [10.0, 20.0]
/// ```
#[function("compat.v1.assign", step = "", returns = Type::VARIABLE)]
fn v1_assign(
    r#ref: Target,
    value: TensorLike,
    #[default(None)] _validate_shape: bool,
    #[default(None)] _use_locking: bool,
    name: Name,
) -> Result<Value> {
    change(&r#ref, None, &value, &name, true)
}

/// Adds to a variable's value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.compat.v1.assign_add(v, [10.0, 20.0])  # [11.0, 22.0]
/// ```
#[function("compat.v1.assign_add", step = "", returns = Type::VARIABLE)]
fn v1_assign_add(
    r#ref: Target,
    value: TensorLike,
    #[default(None)] _use_locking: bool,
    _name: Unchecked<Name>,
) -> Result<Value> {
    change(&r#ref, Some(&ASSIGN_ADD_VARIABLE), &value, "", true)
}

/// Subtracts from a variable's value.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.compat.v1.assign_sub(v, [10.0, 20.0])  # [-9.0, -18.0]
/// ```
#[function("compat.v1.assign_sub", step = "", returns = Type::VARIABLE)]
fn v1_assign_sub(
    r#ref: Target,
    value: TensorLike,
    #[default(None)] _use_locking: bool,
    _name: Unchecked<Name>,
) -> Result<Value> {
    change(&r#ref, Some(&ASSIGN_SUB_VARIABLE), &value, "", true)
}

/// Replaces a variable's value, or applies `update` to it.
fn change(
    target: &Target,
    update: Option<&'static Op>,
    value: &Value,
    name: &str,
    reads_value: bool,
) -> Result<Value> {
    let variable = target.checked().map_err(|_| {
        let class = target.type_name();
        let module = if class == "EagerTensor" { "tensorflow.python.framework.ops." } else { "" };
        error!(Attribute, "A value of type '{class}' is not a variable.")
            .in_python(format!("'{module}{class}' object has no attribute 'assign'"))
            .hint("Only a variable can be assigned to.")
    })?;
    let Spec { dtype, shape } = variable.spec();
    let value = value.tensor_as(dtype, "")?;
    if update.is_none() && !shape.is_compatible_with(&value.shape()) {
        let error = error!(
            Value,
            "Cannot assign value to variable ' {}': Shape mismatch.The variable shape {}, and the assigned value \
             shape {} are incompatible.",
            variable.name,
            shape.python(),
            value.shape().python()
        );
        return Err(shape.blame(&value.shape(), error));
    }
    let validate_shape = variable.options.validate_shape && shape.full().is_some();
    let op: &dyn Configured = match update {
        Some(update) => &update.with(()),
        None => &ASSIGN_VARIABLE.with(Assign { validate_shape, only_first_time: false }),
    };
    if reads_value {
        return Ok(variable.change(op, &[&value], name)?.into());
    }
    all_outputs(op, &[&variable.handle, &value], name)?;
    Ok(last_operation())
}

#[cfg(test)]
mod tests {
    use crate::api::call::Value;
    use crate::api::typed_text::parse;
    use crate::table::call;

    #[test]
    fn a_value_that_was_read_and_a_refused_change_leave_each_other_alone() {
        let variable = call("Variable", &[parse("[1, 2]").unwrap()]).unwrap();
        let change = |name, value| call(name, &[variable.clone(), parse(value).unwrap()]).map(drop);
        let read = || call("Variable.value", std::slice::from_ref(&variable)).unwrap();
        let numbers = |value: Value| value.as_array().unwrap().ints().unwrap();
        let before = read();
        change("Variable.assign_add", "[10, 10]").unwrap();
        change("Variable.assign_sub", "[1, 2]").unwrap();
        assert!(change("Variable.assign", "[1, 2, 3]").unwrap_err().message.contains("Shape mismatch"));
        assert_eq!([numbers(before), numbers(read())], [[1, 2], [10, 10]]);
    }
}
