//! A graph's operations: finding them, asking about them and ordering them.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::api::call::{Object, Scope};
use crate::api::prelude::*;
use crate::families::graphs;
use crate::runtime::builtin::identity::NO_OP;
use crate::runtime::{Frame, Graph, Guard, Node, apply_all, swap};

pub static FUNCTIONS: &[Function] = &[
    define("property Operation.name(self: Operation) -> text", "Its name in the graph.", |args| {
        Ok(this(args)?.name.as_str().into())
    }),
    define("property Operation.type(self: Operation) -> text", "The op's name, such as AddV2.", |args| {
        Ok(this(args)?.record.op.name.into())
    }),
    define("property Operation.inputs(self: Operation) -> tensors", "The tensors that it uses.", |args| {
        Ok(Value::Tuple(this(args)?.record.inputs.iter().cloned().map(Value::from).collect::<Vec<_>>()))
    }),
    define("property Operation.outputs(self: Operation) -> tensors", "The tensors that it makes.", |args| {
        Ok(Value::list(this(args)?.record.outputs.clone()))
    }),
    define(
        "property Operation.control_inputs(self: Operation) -> Operation[]",
        "What it waits for.",
        |args| Ok(Value::list(control_inputs(&*this(args)?))),
    ),
    define("property Operation.device(self: Operation) -> text", "The device that it asks for.", |args| {
        Ok(this(args)?.device.as_str().into())
    }),
    define("property Operation.graph(self: Operation) -> Graph", "The graph that it belongs to.", |args| {
        Ok(this(args)?.graph.upgrade().into())
    }),
    define("method Graph.get_operations(self: Graph) -> Operation[]", "Every operation, in order.", |args| {
        Ok(Value::list(graphs::this(args)?.nodes.borrow().clone()))
    }),
    define(
        "method Graph.get_operation_by_name(self: Graph, name) -> Operation",
        "Finds an operation.",
        |args| by_name(args, false),
    ),
    define(
        "method Graph.get_tensor_by_name(self: Graph, name)",
        "Finds a tensor by a name such as add:0.",
        |args| by_name(args, true),
    ),
    define(
        "control_dependencies(control_inputs: any) -> Scope",
        "Within the block, a graph's new operations wait for these.",
        |args| control_dependencies(context().building(), &args[0]),
    ),
    define(
        "method Graph.control_dependencies(self: Graph, control_inputs: any) -> Scope",
        "Within the block, new operations wait for these.",
        |args| control_dependencies(Some(graphs::this(args)?), &args[1]),
    ),
    define("group(*inputs: any, name=None) -> Operation", "An operation that runs all of these.", |args| {
        group(&args[0], args[1].given().map_or(Ok("group_deps"), Value::name)?)
    }),
];

fn this(args: &Args) -> Result<Rc<Node>> {
    args[0].object()
}

fn control_inputs(node: &Node) -> Vec<Rc<Node>> {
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
    for earlier in control_inputs(node) {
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

fn by_name(args: &Args, wants_tensor: bool) -> Result<Value> {
    let name = args[1].name()?;
    match (wants_tensor, name.contains(':')) {
        (true, false) => {
            let what = if element_named(&*graphs::this(args)?, name).is_ok() {
                "refers to an Operation, not a Tensor."
            } else {
                "looks like an (invalid) Operation name, not a Tensor."
            };
            bail!(
                Value,
                "The name '{name}' {what} Tensor names must be of the form \"<op_name>:<output_index>\"."
            )
        }
        (false, true) => bail!(Value, "Name '{name}' appears to refer to a Tensor, not a Operation."),
        _ => element_named(&*graphs::this(args)?, name),
    }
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

fn control_dependencies(graph: Option<Rc<Graph>>, elements: &Value) -> Result<Value> {
    let indices =
        graph.as_ref().zip(elements.given()).map(|(graph, given)| node_indices(graph, given)).transpose()?;
    Scope::of(move || {
        let guard = match (graph.clone(), &indices) {
            (Some(graph), Some(indices)) => graph.waiting_for(indices),
            (Some(graph), None) => swap(graph, |graph| &graph.control_inputs, Vec::new()),
            (None, _) => Guard::default(),
        };
        Ok((guard, Value::None))
    })
}

pub fn group(elements: &Value, name: &str) -> Result<Value> {
    let Some(current) = context().building() else { return Ok(Value::None) };
    let theirs = elements.leaves().iter().find_map(Value::graph).filter(|_| current.traced_in.is_none());
    let graph = theirs.unwrap_or(current);
    let _graph = context().enter(Frame::Graph(graph.clone()));
    let _waiting = graph.clone().waiting_for(&node_indices(&graph, elements)?);
    apply_all(&NO_OP, &[], (), name)?;
    Ok(last_operation())
}
