//! `get_variable`: TensorFlow 1's way to share variables by name.

use std::rc::Rc;

use super::creation::{Constraint, checked_constraint, create};
use super::initializers::initial_value;
use super::options::{AggregationLike, SynchronizationLike, options};
use super::scopes::{InitializerLike, Reuse, current};
use crate::api::prelude::*;
use crate::runtime::{Variable, enter_name_scope};
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Graphs: get_variable];

/// Makes the variable of this name, or finds it if the scope reuses variables.
///
/// ```python
/// w = tf.compat.v1.get_variable("w", [2], initializer=tf.ones_initializer())
/// w  # [1.0, 1.0]
/// ```
#[function("compat.v1.get_variable", step = "weights")]
fn get_variable(
    #[start("weights")] name: &str,
    #[start("[2, 3]")] shape: Unchecked<Option<PartialShape>>,
    dtype: Option<DType>,
    initializer: Option<InitializerLike>,
    _regularizer: Refused,
    trainable: Unchecked<Option<bool>>,
    _collections: Refused,
    _caching_device: Unchecked<Option<&str>>,
    _partitioner: Refused,
    #[default(true)] validate_shape: Unchecked<bool>,
    _use_resource: Option<bool>,
    _custom_getter: Refused,
    #[default(None)] constraint: Constraint,
    #[default(None)] synchronization: SynchronizationLike,
    #[default(None)] aggregation: AggregationLike,
) -> Result<Rc<Variable>> {
    let constraint = checked_constraint(&constraint)?;
    let (registry, is_eager) = (current(), context().is_eager());
    let scope = registry.scope.borrow().clone();
    let (full_name, asked) = (scope.child(name), dtype);
    let initializer = initializer.as_deref().unwrap_or(&scope.initializer);
    let is_value = !initializer.is_none() && initializer.class() != Some(Class::Initializer);
    if is_value && !shape.is_none() {
        bail!(Value, "If initializer is a constant, do not specify shape.");
    }
    if let (Some(given), Some(asked)) = (initializer.tensor_dtype(), asked)
        && given != asked
    {
        bail!(
            Value,
            "Initializer type '<dtype: '{given}'>' and explicit dtype '<dtype: '{asked}'>' don't match."
        );
    }
    let dtype = asked.or(initializer.tensor_dtype()).or(scope.dtype).unwrap_or(DType::Float32);
    let existing = registry.shared.borrow().get(&full_name).cloned();
    match (existing, scope.reuse.get()) {
        _ if is_eager => {}
        (Some(_), Reuse::Never) => bail!(
            Value,
            "Variable {full_name} already exists, disallowed. Did you mean to set reuse=True or reuse=tf.AUTO_REUSE in VarScope?"
        ),
        (Some(variable), _) => return share(variable, &full_name, &shape, dtype),
        (None, Reuse::Always) => bail!(
            Value,
            "Variable {full_name} does not exist, or was not created with tf.get_variable(). Did you mean to set \
             reuse=tf.AUTO_REUSE in VarScope?"
        ),
        (None, _) => {}
    }
    let options = options([&trainable, &validate_shape, &synchronization, &aggregation, &name.into()])?;
    let declared = shape.partial_shape()?;
    let initial = &mut || match declared.full() {
        _ if is_value => initializer.convert(asked.into(), "initial_value"),
        Some(dims) => initial_value(initializer, dims, dtype),
        None if shape.is_none() && initializer.is_none() => {
            bail!(
                Value,
                "Variable {full_name} did not get an initializer, so its `shape` argument must be specified."
            )
        }
        None => bail!(
            Value,
            "The initializer passed is not valid. It should be a callable with no arguments and the shape should not \
             be provided or an instance of `tf.keras.initializers.*' and `shape` should be fully defined."
        ),
    };
    // The variable scope alone names it.
    let _top_level = enter_name_scope("")?;
    let variable = create(&full_name, initial, &Value::None, options, constraint)?;
    if !is_eager {
        registry.shared.borrow_mut().insert(full_name, variable.clone());
    }
    Ok(variable)
}

fn share(variable: Rc<Variable>, name: &str, shape: &Value, dtype: DType) -> Result<Rc<Variable>> {
    let (found, asked) = (variable.spec(), shape.partial_shape()?);
    asked.merged(&found.shape).map_err(|clash| {
        let (asked, found) = (asked.python(), found.shape.python());
        clash.reworded(error!(
            Value,
            "Trying to share variable {name}, but specified shape {asked} and found shape {found}."
        ))
    })?;
    if dtype != found.dtype {
        return Err(error!(
            Value,
            "Trying to share variable {name}, but specified dtype {dtype} and found dtype {}.", found.dtype
        )
        .at(Fault::DTypeMismatch { expected: found.dtype, actual: dtype }));
    }
    Ok(variable)
}
