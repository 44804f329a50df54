//! What TensorFlow 1's functions keep with a graph.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::api::prelude::*;
use crate::families::graphs;
use crate::families::variables::scopes::VariableScope;
use crate::runtime::{Graph, Variable};

pub static FUNCTIONS: &[Function] = &[
    define(
        "method Graph.add_to_collection(self: Graph, name, value: any) -> none",
        "Adds a value to the collection of this name.",
        |args| {
            registry(&*graphs::this(args)?).collections.borrow_mut().push((args[1].str(), args[2].clone()));
            Ok(Value::None)
        },
    ),
    define(
        "method Graph.get_collection(self: Graph, name, scope: text = None) -> any",
        "The values in a collection.",
        get,
    ),
];

#[derive(Default)]
pub struct Registry {
    collections: RefCell<Vec<(String, Value)>>,
    pub scope: RefCell<Rc<VariableScope>>,
    /// The full name of each variable scope that has been opened.
    pub opened_scopes: RefCell<BTreeSet<String>>,
    /// What `get_variable` has made, by full name.
    pub shared: RefCell<FxHashMap<String, Rc<Variable>>>,
}

pub fn registry(graph: &Graph) -> Rc<Registry> {
    graph.registry.get_or_init(|| Rc::new(Registry::default())).clone().downcast().unwrap_or_default()
}

fn get(args: &Args) -> Result<Value> {
    let (graph, name, scope) = (graphs::this(args)?, args[1].str(), args[2].name()?);
    let variables = graph.variables.borrow();
    let is_listed = |variable: &&Rc<Variable>| {
        variable.name.starts_with(scope)
            && (name == "variables" || name == "trainable_variables" && variable.options.trainable)
    };
    let mut values: Vec<Value> = variables.iter().filter(is_listed).cloned().map(Value::from).collect();
    values.extend(
        registry(&graph)
            .collections
            .borrow()
            .iter()
            .filter(|(key, _)| *key == name)
            .map(|(_, value)| value.clone()),
    );
    Ok(Value::List(values))
}
