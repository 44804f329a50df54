//! Making operations wait for others.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::api::call::{Role, Scope};
use crate::api::prelude::*;
use crate::runtime::builtin::identity::NO_OP;
use crate::runtime::{Frame, Graph, Guard, Node, apply_all, swap};

pub static FUNCTIONS: Functions =
    functions![Graphs: control_dependencies, graph_control_dependencies, group_inputs];

/// What a session can run, and so what an operation can wait for.
pub fn runnable() -> Type {
    let composites = Class::ALL.iter().filter(|class| class.role() == Role::Composite);
    let plain = Type::TENSOR.or(Type::VARIABLE).or(Type::Object("Operation"));
    composites.map(|class| Type::Object(class.name())).fold(plain, Type::or)
}

kind!(ControlInputs = runnable().list().or(Type::None));

/// Within the block, a graph's new operations wait for these.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.control_dependencies([tf.constant(1, name="first")]):
///         tf.constant(2).op.control_inputs[0].name  # "first"
/// ```
#[function]
fn control_dependencies(#[start("[]")] control_inputs: ControlInputs) -> Result<Rc<Scope>> {
    waiting_block(context().building(), &control_inputs)
}

/// Within the block, new operations wait for these.
///
/// ```python
/// with tf.Graph().as_default() as graph:
///     with graph.control_dependencies([tf.constant(1, name="first")]):
///         tf.constant(2).op.control_inputs[0].name  # "first"
/// ```
#[function("Graph.control_dependencies", method)]
fn graph_control_dependencies(
    this: Rc<Graph>,
    #[start("[]")] control_inputs: ControlInputs,
) -> Result<Rc<Scope>> {
    waiting_block(Some(this), &control_inputs)
}

/// An operation that runs all of these.
///
/// ```python
/// with tf.Graph().as_default():
///     both = tf.group(tf.constant(1, name="a"), tf.constant(2, name="b"))
/// both.control_inputs[1].name  # "b"
/// ```
#[function("group", returns = Type::Object("Operation"))]
fn group_inputs(#[variadic] inputs: &Value, name: Option<Name>) -> Result<Value> {
    group(inputs, name.map_or("group_deps", |name| name.0))
}

/// The indices of the nodes that stand for these operations, tensors and variables in `graph`.
fn node_indices(graph: &Graph, elements: &Value) -> Result<Vec<usize>> {
    let (mut indices, mut seen) = (Vec::new(), FxHashSet::default());
    for element in elements.leaves() {
        let node = match &element {
            Value::Tensor(tensor) => Graph::producer(tensor),
            Value::Variable(variable) => variable
                .assigned
                .as_ref()
                .and_then(|(_, node)| node.clone())
                .or_else(|| Graph::producer(&variable.handle)),
            // As in TensorFlow, a composite's operation is that of its first tensor.
            _ if let Some(composite) = element.as_composite() => {
                composite.tensors().first().and_then(Graph::producer)
            }
            _ => element.as_object::<Node>(),
        };
        match node.filter(|node| std::ptr::eq(node.graph.as_ptr(), graph)) {
            Some(node) if seen.insert(node.index) => indices.push(node.index),
            // A function's ops run in the order written, after all that came before the call.
            None if element.class().is_some() && graph.traced_in.is_none() => {
                bail!(Value, "{} is not an element of this graph.", element.repr())
            }
            None if element.class().is_none() => {
                bail!(Type, "Can not convert a {} into a Tensor or Operation.", element.type_name())
            }
            _ => {}
        }
    }
    Ok(indices)
}

fn waiting_block(graph: Option<Rc<Graph>>, elements: &Value) -> Result<Rc<Scope>> {
    let indices =
        graph.as_ref().zip(elements.given()).map(|(graph, given)| node_indices(graph, given)).transpose()?;
    Ok(Scope::new(move || {
        let guard = match (graph.clone(), &indices) {
            (Some(graph), Some(indices)) => graph.waiting_for(indices),
            (Some(graph), None) => swap(graph, |graph| &graph.control_inputs, Vec::new()),
            (None, _) => Guard::default(),
        };
        Ok((guard, Value::None))
    }))
}

pub fn group(elements: &Value, name: &str) -> Result<Value> {
    let Some(current) = context().building() else { return Ok(Value::None) };
    let theirs = elements.leaves().iter().find_map(Value::graph).filter(|_| current.traced_in.is_none());
    let graph = theirs.unwrap_or(current);
    let _graph = context().enter(Frame::Graph(graph.clone()));
    let _waiting = graph.clone().waiting_for(&node_indices(&graph, &Value::List(elements.expanded()))?);
    apply_all(&NO_OP, &[], (), name)?;
    Ok(graph.last_node().into())
}
