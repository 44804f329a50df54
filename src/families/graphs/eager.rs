//! The switch between eager execution and graphs.

use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![
    Graphs: executing_eagerly, disable_eager_execution, disable_v2_behavior, executing_eagerly_outside_functions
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
