//! Listing and initializing a graph's variables.

use std::rc::Rc;

use crate::api::prelude::*;
use crate::families::graphs::dependencies::group;
use crate::runtime::Variable;

pub static FUNCTIONS: Functions = functions![Variables: global_variables, trainable_variables, global_variables_initializer, variables_initializer];

/// The default graph's variables.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.Variable(1.0, name="w")
///     tf.compat.v1.global_variables()[0].name  # "w:0"
/// ```
#[function("compat.v1.global_variables")]
fn global_variables(scope: Name) -> Vec<Rc<Variable>> {
    graph_variables(&scope, false)
}

/// The default graph's variables that are trainable.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.Variable(0.0, trainable=False, name="step")
///     tf.Variable(1.0, name="w")
///     tf.compat.v1.trainable_variables()[0].name  # "w:0"
/// ```
#[function("compat.v1.trainable_variables")]
fn trainable_variables(scope: Name) -> Vec<Rc<Variable>> {
    graph_variables(&scope, true)
}

/// An operation that gives every variable its first value.
///
/// ```python
/// with tf.Graph().as_default():
///     v = tf.Variable(3.0)
///     with tf.compat.v1.Session() as session:
///         session.run(tf.compat.v1.global_variables_initializer())
///         session.run(v)  # 3.0
/// ```
#[function("compat.v1.global_variables_initializer", returns = Type::Object("Operation"))]
fn global_variables_initializer() -> Result<Value> {
    initializer(&graph_variables("", false), "init")
}

kind!(Variables = Type::VARIABLE.list());

/// An operation that gives these variables their first values.
///
/// ```python
/// with tf.Graph().as_default():
///     v = tf.Variable(3.0)
///     with tf.compat.v1.Session() as session:
///         session.run(tf.compat.v1.variables_initializer([v]))
///         session.run(v)  # 3.0
/// ```
#[function("compat.v1.variables_initializer", returns = Type::Object("Operation"))]
fn variables_initializer(var_list: Variables, #[default("init")] name: Name) -> Result<Value> {
    initializer(&var_list.leaves().iter().map(Value::variable).collect::<Result<Vec<_>>>()?, &name)
}

/// The default graph's variables whose names start with `scope`.
pub fn graph_variables(scope: &str, only_trainable: bool) -> Vec<Rc<Variable>> {
    let mut variables = context().default_graph().variables.borrow().clone();
    variables.retain(|variable| {
        variable.name.starts_with(scope) && (variable.options.trainable || !only_trainable)
    });
    variables
}

fn initializer(variables: &[Rc<Variable>], name: &str) -> Result<Value> {
    let nodes = variables.iter().filter_map(|variable| variable.nodes.as_ref());
    group(&Value::list(nodes.map(|nodes| nodes.initializer.clone())), name)
}
