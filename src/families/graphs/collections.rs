//! The named lists of values that a graph keeps.

use std::cell::RefCell;
use std::rc::Rc;

use crate::api::prelude::*;
use crate::runtime::{Graph, Variable};

pub static FUNCTIONS: Functions = functions![Graphs: add_to_collection, get_collection];

/// Adds a value to the collection of this name.
///
/// ```python
/// graph = tf.Graph()
/// graph.add_to_collection("sizes", 3)
/// graph.get_collection("sizes")  # [3]
/// ```
#[function("Graph.add_to_collection", method)]
fn add_to_collection(this: Rc<Graph>, name: Unchecked<&str>, value: &Value) {
    collect(&this, &name.str(), value);
}

pub fn collect(graph: &Graph, name: &str, value: &Value) {
    collections_of(graph).borrow_mut().push((name.into(), value.clone()));
}

/// The values in a collection.
///
/// ```python
/// with tf.Graph().as_default() as graph:
///     tf.Variable(1.0, name="w")
///     graph.get_collection("trainable_variables")[0].name  # "w:0"
/// ```
#[function("Graph.get_collection", method)]
fn get_collection(this: Rc<Graph>, name: Unchecked<&str>, scope: Name) -> Vec<Value> {
    let (name, variables) = (name.str(), this.variables.borrow());
    let is_listed = |variable: &&Rc<Variable>| {
        variable.name.starts_with(&*scope)
            && (name == "variables" || name == "trainable_variables" && variable.options.trainable)
    };
    variables.iter().filter(is_listed).cloned().map(Value::from).chain(added_to(&this, &name)).collect()
}

/// The values that were added to a collection.
pub fn added_to(graph: &Graph, name: &str) -> Vec<Value> {
    collections_of(graph)
        .borrow()
        .iter()
        .filter(|(key, _)| key == name)
        .map(|(_, value)| value.clone())
        .collect()
}

/// Each value that was added, with the name of its collection.
type Collections = RefCell<Vec<(String, Value)>>;

pub fn collections_of(graph: &Graph) -> Rc<Collections> {
    graph.registry.get_or_init(|| Rc::new(Collections::default())).clone().downcast().unwrap_or_default()
}
