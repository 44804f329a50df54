//! How a graph's operations get their names.

use std::rc::Rc;

use crate::api::call::Scope;
use crate::api::prelude::*;
use crate::runtime::{Frame, Graph, enter_name_scope};

pub static FUNCTIONS: Functions =
    functions![Graphs: name_scope_v2, name_scope_v1, graph_name_scope, get_name_scope, unique_name];

/// Within the block, names start with this one.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.name_scope("layer"):
///         tf.constant(1, name="bias").name  # "layer/bias:0"
/// ```
#[function("name_scope")]
fn name_scope_v2(name: Unchecked<&str>) -> Result<Rc<Scope>> {
    match name.as_text() {
        Some(name) => Ok(named_scope(name, None)),
        None => bail!(Value, "name for name_scope must be a string."),
    }
}

/// Within the block, names start with this one.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.name_scope(None, "layer"):
///         tf.constant(1, name="bias").name  # "layer/bias:0"
/// ```
#[function("compat.v1.name_scope", python)]
fn name_scope_v1(
    name: Unchecked<&str>,
    default_name: Unchecked<Name>,
    #[default(None)] _values: &Value,
) -> Result<Rc<Scope>> {
    Ok(named_scope(name.given().unwrap_or(&default_name).name()?, None))
}

/// Within the block, names start with this one.
///
/// ```python
/// graph = tf.Graph()
/// with graph.name_scope("layer"):
///     graph.unique_name("bias")  # "layer/bias"
/// ```
#[function("Graph.name_scope", method)]
fn graph_name_scope(this: Rc<Graph>, #[required] name: Name) -> Rc<Scope> {
    named_scope(&name, Some(this))
}

/// What new names start with.
///
/// ```python
/// graph = tf.Graph()
/// with graph.name_scope("layer"):
///     graph.get_name_scope()  # "layer"
/// ```
#[function("Graph.get_name_scope", method)]
fn get_name_scope(this: Rc<Graph>) -> String {
    this.current_name_scope()
}

/// Claims a name that no node has.
///
/// ```python
/// graph = tf.Graph()
/// graph.unique_name("x")  # "x"
/// graph.unique_name("x")  # "x_1"
/// ```
#[function("Graph.unique_name", method)]
fn unique_name(this: Rc<Graph>, #[required] name: Name) -> String {
    this.unique_name(&name)
}

fn named_scope(name: &str, graph: Option<Rc<Graph>>) -> Rc<Scope> {
    let name = name.to_string();
    Scope::new(move || {
        let _graph = graph.clone().map(|graph| context().enter(Frame::Graph(graph)));
        let scope = enter_name_scope(&name)?;
        let name = scope.name.as_str().into();
        Ok((scope.into_guard(), name))
    })
}
