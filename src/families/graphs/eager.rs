//! The switch between eager execution and graphs.

use std::rc::Rc;

use crate::api::call::Scope;
use crate::api::prelude::*;
use crate::runtime::{Guard, enter_name_scope, swap};

pub static FUNCTIONS: Functions = functions![
    Graphs: executing_eagerly, disable_eager_execution, disable_v2_behavior, executing_eagerly_outside_functions,
    init_scope
];

/// Whether ops run at once, and not in a graph.
///
/// ```python
/// tf.executing_eagerly()  # True
/// with tf.Graph().as_default():
///     tf.executing_eagerly()  # False
/// ```
#[function]
fn executing_eagerly() -> bool {
    context().is_eager()
}

/// From now on, ops build a graph.
///
/// ```python
/// tf.compat.v1.disable_eager_execution()
/// tf.add(1, 2).name  # "Add:0"
/// ```
#[function("compat.v1.disable_eager_execution", nature = Nature::Managed)]
fn disable_eager_execution() {
    context().eager_disabled.set(true);
}

/// Behaves as TensorFlow 1 did: ops build a graph.
///
/// ```python
/// tf.compat.v1.disable_v2_behavior()
/// tf.executing_eagerly()  # False
/// ```
#[function("compat.v1.disable_v2_behavior", nature = Nature::Managed)]
fn disable_v2_behavior() {
    disable_eager_execution();
}

#[function("core.executing_eagerly_outside_functions", internal, python)]
fn executing_eagerly_outside_functions() -> bool {
    let _outside = context().leave_traces();
    context().is_eager()
}

/// Within the block, ops leave every function that is being traced, and no tape records them.
///
/// ```python
/// with tf.init_scope():
///     tf.executing_eagerly()  # True
/// ```
#[function(python, nature = Nature::Managed)]
fn init_scope() -> Rc<Scope> {
    Scope::new(|| Ok((initializing()?, Value::None)))
}

/// [`init_scope`], until the guard is dropped.
pub fn initializing() -> Result<Guard> {
    let mut guard = swap(context(), |context| &context.tapes, Vec::new());
    let Some(inner) = context().building() else { return Ok(guard) };
    guard = guard.and(context().leave_traces());
    if let Some(outer) = context().building() {
        guard = guard.and(swap(outer, |graph| &graph.control_inputs, Vec::new()));
    }
    let names = inner.current_name_scope();
    let scope = enter_name_scope(&if names.is_empty() { names } else { names + "/" })?;
    Ok(guard.and(scope.into_guard()))
}
