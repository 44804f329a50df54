//! Describing a graph's variable by its nodes' names, and finding it again.

use std::rc::Rc;

use super::members::nodes;
use super::options::options;
use crate::api::prelude::*;
use crate::families::graphs::operations::element_named;
use crate::runtime::{Node, Variable, VariableNodes};

pub static FUNCTIONS: Functions = functions![Variables: to_proto];

/// In the order of TensorFlow's `VariableDef`.
const FIELDS: [&str; 8] = [
    "variable_name",
    "initializer_name",
    "snapshot_name",
    "is_resource",
    "initial_value_name",
    "trainable",
    "synchronization",
    "aggregation",
];

/// The names of its nodes, without the scope. None if it lies outside that scope.
///
/// ```python
/// with tf.Graph().as_default():
///     definition = tf.Variable(1.0, name="v").to_proto()
///     tf.Variable(variable_def=definition).name  # "v:0"
/// ```
#[function("Variable.to_proto", method, nature = Nature::NeedsGraph, returns = Type::Dict)]
fn to_proto(this: Rc<Variable>, export_scope: Name) -> Result<Value> {
    let (variable, scope) = (this, export_scope.0);
    let VariableNodes { initializer, initial_value, snapshot } = nodes(&variable, "operation")?;
    if !variable.name.starts_with(scope) {
        return Ok(Value::None);
    }
    let prefix = format!("{}/", scope.trim_end_matches('/'));
    let stripped = |name: &str| Value::from(name.strip_prefix(&prefix).unwrap_or(name));
    let of_tensor = |tensor: &Tensor| stripped(tensor.symbol().map_or("", |symbol| &symbol.name));
    let values = vec![
        of_tensor(&variable.handle),
        stripped(&initializer.name),
        of_tensor(&snapshot),
        true.into(),
        of_tensor(&initial_value),
        variable.options.trainable.into(),
        i64::from(variable.options.synchronization).into(),
        i64::from(variable.options.aggregation).into(),
    ];
    Ok(Value::record("VariableDef", &FIELDS, Value::List(values)))
}

pub fn import(definition: &Value, initial_value: &Value, scope: &str) -> Result<Rc<Variable>> {
    if !initial_value.is_none() {
        bail!(
            Value,
            "The variable_def and initial_value args to `tf.Variable` are mutually exclusive, but got both: \
             variable_def={}",
            definition.str()
        );
    }
    let Some(graph) = context().building() else {
        return Err(error!(
            Value,
            "Creating a `tf.Variable` with a `variable_def` arg is not supported when eager execution is enabled. \
             Got: variable_def={}",
            definition.str()
        )
        .at(Fault::NeedsGraph));
    };
    let fields = if let Value::Record(_, fields) = definition { fields } else { definition }.leaves();
    let [handle, initializer, snapshot, _, initial_value, trainable, synchronization, aggregation] =
        &fields[..]
    else {
        bail!(Assertion, "`variable_def` must be what a variable's to_proto gave, not {}", definition.repr());
    };
    let prefix = if scope.is_empty() { String::new() } else { format!("{}/", scope.trim_end_matches('/')) };
    let find = |name: &Value| element_named(&graph, &format!("{prefix}{}", name.name()?));
    let handle = find(handle)?.tensor("")?;
    let (Some(symbol), Some(spec)) = (handle.symbol(), handle.variable_spec()) else {
        bail!(Value, "`variable_def` does not name a variable's handle");
    };
    Ok(Rc::new(Variable {
        constraint: Default::default(),
        name: symbol.name.clone(),
        spec: spec.clone().into(),
        options: options([trainable, &true.into(), synchronization, aggregation, &Value::None])?,
        nodes: Some(VariableNodes {
            initializer: find(initializer)?.object::<Node>()?,
            initial_value: find(initial_value)?.tensor("")?,
            snapshot: find(snapshot)?.tensor("")?,
        }),
        assigned: None,
        serial: context().next_serial(),
        handle,
    }))
}
