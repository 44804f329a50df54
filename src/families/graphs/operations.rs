//! A graph's operations: finding them and asking about them.

use std::fmt::Write;
use std::rc::Rc;

use crate::api::call::Object;
use crate::api::prelude::*;
use crate::runtime::{Graph, Node};

pub static FUNCTIONS: Functions = functions![
    Graphs: name, op_type, inputs, outputs, control_inputs, device, graph, get_operations, get_operation_by_name,
    get_tensor_by_name
];

/// Its name in the graph.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.add(1, 2, name="total").op.name  # "total"
/// ```
#[function("Operation.name", property, nature = Nature::NeedsGraph)]
fn name(this: Rc<Node>) -> String {
    this.name.clone()
}

/// The op's name, such as AddV2.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.add(1, 2).op.type  # "AddV2"
/// ```
#[function("Operation.type", property, nature = Nature::NeedsGraph)]
fn op_type(this: Rc<Node>) -> &'static str {
    this.record.op.name
}

/// The tensors that it uses.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.square(tf.constant(3, name="x")).op.inputs[0].name  # "x:0"
/// ```
#[function("Operation.inputs", property, nature = Nature::NeedsGraph, returns = Type::TENSOR.list())]
fn inputs(this: Rc<Node>) -> Value {
    Value::Tuple(this.record.inputs.iter().cloned().map(Value::from).collect())
}

/// The tensors that it makes.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.unique([1, 1, 2]).y.op.outputs[1].name  # "Unique:1"
/// ```
#[function("Operation.outputs", property, nature = Nature::NeedsGraph)]
fn outputs(this: Rc<Node>) -> Vec<Tensor> {
    this.record.outputs.to_vec()
}

/// What it waits for.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.group(tf.constant(1, name="first")).control_inputs[0].name  # "first"
/// ```
#[function("Operation.control_inputs", property, nature = Nature::NeedsGraph)]
fn control_inputs(this: Rc<Node>) -> Vec<Rc<Node>> {
    awaited(&this)
}

/// The device that it asks for.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.device("/CPU:0"):
///         tf.constant(1).op.device  # "/device:CPU:0"
/// ```
#[function("Operation.device", property, nature = Nature::NeedsGraph)]
fn device(this: Rc<Node>) -> String {
    this.device.as_str().into()
}

/// The graph that it belongs to.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.constant(1).op.graph.finalized  # False
/// ```
#[function("Operation.graph", property, nature = Nature::NeedsGraph)]
fn graph(this: Rc<Node>) -> Option<Rc<Graph>> {
    this.graph.upgrade()
}

/// Every operation, in order.
///
/// ```python
/// with tf.Graph().as_default() as graph:
///     tf.square(tf.constant(3))
///     graph.get_operations()[1].type  # "Square"
/// ```
#[function("Graph.get_operations", method)]
fn get_operations(this: Rc<Graph>) -> Vec<Rc<Node>> {
    this.nodes.borrow().clone()
}

/// Finds an operation.
///
/// ```python
/// with tf.Graph().as_default() as graph:
///     tf.add(1, 2, name="total")
///     graph.get_operation_by_name("total").type  # "AddV2"
/// ```
#[function("Graph.get_operation_by_name", method, nature = Nature::NeedsGraph)]
fn get_operation_by_name(this: Rc<Graph>, #[required] name: Name) -> Result<Rc<Node>> {
    if name.contains(':') {
        bail!(Value, "Name '{}' appears to refer to a Tensor, not a Operation.", name.0);
    }
    element_named(&this, &name)?.object()
}

/// Finds a tensor by a name such as add:0.
///
/// ```python
/// with tf.Graph().as_default() as graph:
///     tf.zeros([2, 3], name="blank")
///     graph.get_tensor_by_name("blank:0").shape  # [2, 3]
/// ```
#[function("Graph.get_tensor_by_name", method, nature = Nature::NeedsGraph)]
fn get_tensor_by_name(this: Rc<Graph>, #[required] name: Name) -> Result<Tensor> {
    let what = match element_named(&this, &name) {
        found if name.contains(':') => return found?.tensor(""),
        Ok(_) => "refers to an Operation, not a Tensor.",
        Err(_) => "looks like an (invalid) Operation name, not a Tensor.",
    };
    bail!(
        Value,
        "The name '{}' {what} Tensor names must be of the form \"<op_name>:<output_index>\".",
        name.0
    )
}

fn awaited(node: &Node) -> Vec<Rc<Node>> {
    node.graph()
        .map_or_else(Vec::new, |graph| node.control_inputs.iter().map(|&index| graph.node(index)).collect())
}

impl OfClass for Node {
    const CLASS: Class = Class::Operation;
}

impl Object for Node {
    fn repr(&self) -> String {
        format!("<tf.Operation '{}' type={}>", self.name, self.record.op.name)
    }

    fn graph(&self) -> Option<Rc<Graph>> {
        self.graph.upgrade()
    }
}

/// A `NodeDef` as text, with the dtypes of the inputs as its attributes.
pub fn node_def(node: &Node) -> String {
    let (op, inputs) = (node.record.op, &node.record.inputs);
    let mut text = format!("name: \"{}\"\nop: \"{}\"\n", node.name, op.name);
    for symbol in inputs.iter().filter_map(Tensor::symbol) {
        let _ = writeln!(text, "input: \"{}\"", symbol.name.trim_end_matches(":0"));
    }
    for earlier in awaited(node) {
        let _ = writeln!(text, "input: \"^{}\"", earlier.name);
    }
    for (index, input) in inputs.iter().enumerate() {
        let attr = op.inputs[op.declared_input(index, inputs.len())].1.attr;
        let start = format!("attr {{\n  key: \"{attr}\"\n");
        if !attr.is_empty() && !text.contains(&start) {
            let _ = writeln!(text, "{start}  value {{\n    type: {}\n  }}\n}}", input.dtype().enum_name());
        }
    }
    text
}

/// The result of a function whose op has no output: its operation in a graph, and None eagerly.
pub fn last_operation() -> Value {
    context().building().map(|graph| graph.last_node()).into()
}

/// The operation with a name such as `add`, or the tensor with one such as `add:0`.
pub fn element_named(graph: &Graph, name: &str) -> Result<Value> {
    let (node_name, output) =
        name.split_once(':').map_or((name, None), |(node, output)| (node, Some(output)));
    let node = graph.node_named(node_name);
    let missing = "refers to a Tensor which does not exist. The operation,";
    match (node, output.map(str::parse::<u64>)) {
        (Some(node), None) => Ok(node.into()),
        (None, None) => bail!(Key, "The name '{name}' refers to an Operation not in the graph."),
        (_, Some(Err(_))) => bail!(
            Value,
            "The name '{name}' looks a like a Tensor name, but is not a valid one. Tensor names must be of the form \
             \"<op_name>:<output_index>\"."
        ),
        (None, _) => bail!(Key, "The name '{name}' {missing} '{node_name}', does not exist in the graph."),
        (Some(node), Some(Ok(output))) => {
            let found = usize::try_from(output).ok().and_then(|output| node.record.outputs.get(output));
            found.cloned().map(Value::from).ok_or_else(|| {
                let count = node.record.outputs.len();
                error!(Key, "The name '{name}' {missing} '{node_name}', exists but only has {count} outputs.")
            })
        }
    }
}
