//! Making a variable.

use std::rc::Rc;

use super::options::{AggregationLike, SynchronizationLike, options};
use super::variable_def;
use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::runtime::{Variable, VariableOptions, enter_name_scope};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Variables: variable];

kind!(InitialValue = Type::TensorLike.or(Type::callable(vec![], Type::TensorLike)));
kind!(pub Constraint = Type::callable(vec![Type::TENSOR], Type::TENSOR));
kind!(Definition = Type::Dict);

/// A tensor whose value can be replaced.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// v.assign_add([10.0, 10.0])
/// v  # [11.0, 12.0]
/// ```
#[function("Variable", constructor, step = "v")]
fn variable(
    #[default(None)]
    #[start("[1.0, 2.0, 3.0]")]
    initial_value: InitialValue,
    #[start("")] trainable: Unchecked<Option<bool>>,
    #[default(true)] validate_shape: Unchecked<bool>,
    _caching_device: Unchecked<Option<&str>>,
    name: Unchecked<Name>,
    variable_def: Option<Definition>,
    #[start("")] dtype: Option<DType>,
    import_scope: Name,
    #[default(None)] constraint: Constraint,
    #[default(None)] synchronization: SynchronizationLike,
    #[default(None)] aggregation: AggregationLike,
    shape: Unchecked<Option<PartialShape>>,
    #[default(true)] _experimental_enable_variable_lifting: bool,
) -> Result<Rc<Variable>> {
    if *context().forbids_variables.borrow() {
        bail!(
            Value,
            "tf.function only supports singleton tf.Variables created on the first call. Make sure the \
             tf.Variable is only created once or created outside tf.function."
        );
    }
    let constraint = checked_constraint(&constraint)?;
    let made = initial_value.as_callable().map(|make| make.call(&[])).transpose()?;
    let initial_value = made.as_ref().unwrap_or(&initial_value);
    if let Some(definition) = variable_def {
        return variable_def::import(&definition, initial_value, &import_scope);
    }
    if initial_value.is_none() {
        bail!(
            Value,
            "The `initial_value` arg to `tf.Variable` must be specified except when you are not providing a \
             `variable_def`. You provided neither."
        );
    }
    let options = options([&trainable, &validate_shape, &synchronization, &aggregation, &name])?;
    let initial = &mut || initial_value.convert(dtype.into(), "initial_value");
    let variable = create(&name.checked()?, initial, &shape, options, constraint)?;
    if let Some(created) = context().traced_variables.borrow_mut().as_mut() {
        created.push(variable.clone());
    }
    Ok(variable)
}

pub fn checked_constraint(constraint: &Value) -> Result<Option<Rc<Callable>>> {
    if !constraint.is_none() && constraint.as_callable().is_none() {
        let error = error!(Value, "Argument `constraint` must be None or a callable.");
        let (class, printed) = (constraint.type_name(), constraint.str());
        let words = format!("{} a callable. Got a <class '{class}'>:  {printed}", error.message);
        return Err(error.in_python(words));
    }
    Ok(constraint.as_callable().cloned())
}

/// The function that an optimizer applies after each update.
pub fn constraint_of(variable: &Rc<Variable>) -> Option<Rc<Callable>> {
    variable.constraint.get()?.clone().downcast().ok()
}

/// Makes a variable whose first value `initial` builds, within the variable's own name scope.
pub fn create(
    name: &str,
    initial: &mut dyn FnMut() -> Result<Tensor>,
    shape: &Value,
    options: VariableOptions,
    constraint: Option<Rc<Callable>>,
) -> Result<Rc<Variable>> {
    let scope = {
        let _outside = context().leave_traces();
        enter_name_scope(if name.is_empty() { "Variable" } else { name })?.name.clone()
    };
    let initial = name_scope(&format!("{scope}Initializer/"), "").and_then(|_scope| initial())?;
    let (given, declared) = (initial.shape(), shape.given().map(Value::partial_shape).transpose()?);
    if let Some(declared) = declared.as_ref().filter(|declared| !given.is_compatible_with(declared)) {
        let error = error!(
            Value,
            "In this `tf.Variable` creation, the initial value's shape ({}) is not compatible with the explicitly \
             supplied `shape` argument ({}).",
            given.python(),
            shape.str()
        );
        return Err(given.blame(declared, error));
    }
    let variable =
        Variable::create(&initial, Spec::new(initial.dtype(), declared.unwrap_or(given)), &scope, options)?;
    if let Some(constraint) = constraint {
        variable.constraint.get_or_init(|| constraint);
    }
    Ok(variable)
}
