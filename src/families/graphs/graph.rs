//! `tf.Graph`, and the default one.

use std::rc::Rc;

use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::runtime::{Frame, Graph};

pub static FUNCTIONS: Functions = functions![
    Graphs: graph, as_default, finalize, finalized, building_function, get_default_graph, reset_default_graph
];

/// An empty graph.
///
/// ```python
/// tf.Graph().get_operations()  # []
/// ```
#[function("Graph", constructor)]
fn graph() -> Rc<Graph> {
    Rc::default()
}

/// Within the block, ops join this graph.
///
/// ```python
/// with tf.Graph().as_default():
///     total = tf.add(1, 2)
/// total.name  # "Add:0"
/// ```
#[function("Graph.as_default", method, returns = Type::Block(Box::new(Type::Object("Graph"))))]
fn as_default(this: Rc<Graph>) -> Rc<Scope> {
    Scope::new(move || Ok((context().enter(Frame::Graph(this.clone())), this.clone().into())))
}

/// Refuses any further node.
///
/// ```python
/// graph = tf.Graph()
/// graph.finalize()
/// graph.finalized  # True
/// ```
#[function("Graph.finalize", method)]
fn finalize(this: Rc<Graph>) {
    this.finalized.set(true);
}

/// Whether it refuses further nodes.
///
/// ```python
/// tf.Graph().finalized  # False
/// ```
#[function("Graph.finalized", property)]
fn finalized(this: Rc<Graph>) -> bool {
    this.finalized.get()
}

/// Whether it is a function's graph.
///
/// ```python
/// tf.Graph().building_function  # False
/// ```
#[function("Graph.building_function", property, python)]
fn building_function(this: Rc<Graph>) -> bool {
    this.traced_in.is_some()
}

/// The graph that ops join.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.constant(1, name="one")
///     tf.compat.v1.get_default_graph().get_operations()[0].name  # "one"
/// ```
#[function("compat.v1.get_default_graph")]
fn get_default_graph() -> Rc<Graph> {
    context().default_graph()
}

/// Starts the default graph afresh.
///
/// ```python
/// tf.compat.v1.reset_default_graph()
/// tf.compat.v1.get_default_graph().get_operations()  # []
/// ```
#[function("compat.v1.reset_default_graph", nature = Nature::Managed)]
fn reset_default_graph() -> Result<()> {
    if let Frame::Graph(_) = *context().frame.borrow() {
        bail!(
            Assertion,
            "Do not use tf.reset_default_graph() to clear nested graphs. If you need a cleared graph, exit the \
             nesting and create a new graph."
        );
    }
    context().reset_default_graph();
    Ok(())
}

impl OfClass for Graph {
    const CLASS: Class = Class::Graph;
}

impl Object for Graph {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.framework.ops.Graph", std::ptr::from_ref(self).addr())
    }
}
