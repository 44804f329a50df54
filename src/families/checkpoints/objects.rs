//! The graph of a checkpoint's objects. For the faces a node is a list of its children, each a name and a node's
//! number, and of its values, each a name, a variable's name and a key.

use prost::Message;

use super::damaged;
use super::messages::{Attribute, Child, Node, Number, ObjectGraph};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![Internal: write_objects, read_objects];

/// Each node also comes with whether it leads to any value.
#[function("core.write_objects", internal, python)]
fn write_objects(nodes: &Value) -> Result<Value> {
    let child = |child: &Value| match items(child) {
        [name, Value::Int(node)] => Some(Child { node: *node as u32, name: name.str() }),
        _ => None,
    };
    let attribute = |attribute: &Value| match items(attribute) {
        [name, full_name, key] => {
            Some(Attribute { name: name.str(), full_name: full_name.str(), key: key.str() })
        }
        _ => None,
    };
    let node = |node: &Value| match items(node) {
        [children, attributes, Value::Bool(has_values)] => Some(Node {
            children: items(children).iter().map(child).collect::<Option<_>>()?,
            attributes: items(attributes).iter().map(attribute).collect::<Option<_>>()?,
            has_values: Some(Number { value: (*has_values).into() }),
        }),
        _ => None,
    };
    let nodes = items(nodes).iter().map(node).collect::<Option<_>>();
    let graph = ObjectGraph { nodes: nodes.ok_or_else(|| error!(Type, "Expected a list of nodes."))? };
    Ok(Value::Bytes(graph.encode_to_vec().into()))
}

fn items(list: &Value) -> &[Value] {
    list.items().unwrap_or_default()
}

#[function("core.read_objects", internal, python)]
fn read_objects(message: TensorLike) -> Result<Value> {
    let message = crate::api::reading::read(&message)?;
    let is_text = message.dtype() == DType::String && message.len() == 1;
    let graph = is_text.then(|| ObjectGraph::decode(&message.string(0)[..]).ok()).flatten();
    let is_whole = |graph: &ObjectGraph| {
        let mut children = graph.nodes.iter().flat_map(|node| &node.children);
        !graph.nodes.is_empty() && children.all(|child| (child.node as usize) < graph.nodes.len())
    };
    let graph = graph.filter(is_whole).ok_or_else(|| damaged("its graph of objects cannot be read"))?;
    Ok(Value::list(graph.nodes.iter().map(|node| {
        let child =
            |child: &Child| Value::List(vec![child.name.as_str().into(), i64::from(child.node).into()]);
        let attribute = |it: &Attribute| Value::list([&it.name, &it.full_name, &it.key].map(String::as_str));
        Value::list([
            Value::list(node.children.iter().map(child)),
            Value::list(node.attributes.iter().map(attribute)),
        ])
    })))
}
