//! Listing and initializing a graph's variables.

use std::rc::Rc;

use crate::api::prelude::*;
use crate::families::graphs::operations::group;
use crate::runtime::Variable;

pub static FUNCTIONS: &[Function] = &[
    define(
        "compat.v1.global_variables(scope: text = None) -> Variable[]",
        "The default graph's variables.",
        |args| Ok(Value::list(graph_variables(args[0].name()?, false))),
    ),
    define(
        "compat.v1.trainable_variables(scope: text = None) -> Variable[]",
        "Those of them that are trainable.",
        |args| Ok(Value::list(graph_variables(args[0].name()?, true))),
    ),
    define(
        "compat.v1.global_variables_initializer() -> Operation",
        "An operation that gives every variable its first value.",
        |_| initializer(&graph_variables("", false), "init"),
    ),
    define(
        "compat.v1.variables_initializer(var_list: Variable[], name='init') -> Operation",
        "An operation that gives these variables their first values.",
        |args| {
            initializer(
                &args[0].leaves().iter().map(Value::variable).collect::<Result<Vec<_>>>()?,
                args[1].name()?,
            )
        },
    ),
];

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
