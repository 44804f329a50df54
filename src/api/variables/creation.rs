//! Making a variable.

use std::rc::Rc;

use super::options::options;
use super::variable_def;
use crate::api::prelude::*;
use crate::runtime::{Variable, VariableOptions, enter_name_scope};
use crate::tensor::Spec;

pub fn construct(args: &Args) -> Result<Value> {
    let [
        initial_value,
        trainable,
        validate_shape,
        _,
        name,
        variable_def,
        dtype,
        import_scope,
        _,
        synchronization,
        aggregation,
        shape,
    ] = args.take();
    if !variable_def.is_none() {
        return variable_def::import(variable_def, initial_value, import_scope.name()?);
    }
    if initial_value.is_none() {
        bail!(
            Value,
            "The `initial_value` arg to `tf.Variable` must be specified except when you are not providing a \
             `variable_def`. You provided neither."
        );
    }
    let options = options([trainable, validate_shape, synchronization, aggregation, name])?;
    let dtype = dtype.optional_dtype()?;
    let initial = &mut || initial_value.convert(dtype.into(), "initial_value");
    Ok(create(name.name()?, initial, shape, options)?.into())
}

/// Makes a variable whose first value `initial` builds, within the variable's own name scope.
pub fn create(
    name: &str,
    initial: &mut dyn FnMut() -> Result<Tensor>,
    shape: &Value,
    options: VariableOptions,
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
    Variable::create(&initial, Spec::new(initial.dtype(), declared.unwrap_or(given)), &scope, options)
}
