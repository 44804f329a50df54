//! Recording what a function does, and calling the record.

use std::rc::Rc;

use super::composites::{read_spec, stand_in_composite};
use super::tensor_spec::TensorSpec;
use crate::api::call::{Callable, Object, Scope};
use crate::api::prelude::*;
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::builtin::variables::{ANONYMOUS, VAR_HANDLE, VarHandle};
use crate::runtime::{Graph, Trace, Variable, enter_name_scope, placeholder_of};

pub static FUNCTIONS: Functions = functions![Internal: trace, call, outputs, variables, scratch_graph];

/// Traces `body` on a placeholder for each spec.
#[function("core.trace", internal)]
fn trace(body: &Value, specs: &Value, #[required] scope: Name) -> Result<Rc<Traced>> {
    let input = |spec| {
        if let Some((example, spec)) = read_spec(spec)? {
            return stand_in_composite(example, &spec, "");
        }
        let TensorSpec { spec, name } = TensorSpec::read(spec)?;
        placeholder_of(&spec, &name.unwrap_or_default()).map(Value::from)
    };
    let inputs = || specs.items().unwrap_or_default().iter().map(input).collect();
    trace_with(body.callable("body")?, &scope, &inputs)
}

#[function("Trace.call", internal)]
fn call(this: Rc<Traced>, arguments: &Value) -> Result<Value> {
    let arguments = arguments.items().unwrap_or_default();
    for argument in arguments {
        if let Value::Variable(variable) = argument {
            variable.accessed();
        }
    }
    this.results.refilled(&this.trace.call(&as_inputs(arguments)?)?)
}

#[function("Trace.outputs", internal, python)]
fn outputs(this: Rc<Traced>) -> Result<Value> {
    this.results.refilled(&this.trace.outputs)
}

#[function("Trace.variables", internal, python)]
fn variables(this: Rc<Traced>) -> Vec<Rc<Variable>> {
    this.trace.variables()
}

/// A block whose ops go into a function's graph that is never run, to learn their dtypes and shapes.
#[function("core.scratch_graph", internal, python)]
fn scratch_graph() -> Rc<Scope> {
    Scope::new(|| {
        let (tracing, graph) = Trace::begin();
        Ok((tracing, graph.into()))
    })
}

/// A trace, which knows only tensors, and the values that its outputs make up.
pub struct Traced {
    pub trace: Rc<Trace>,
    /// The list of tensors and composites that the function returned.
    pub results: Value,
}

impl Traced {
    /// Ends the graph that is being built with these results.
    pub fn ending(graph: Rc<Graph>, inputs: Vec<Tensor>, results: Value) -> Result<Rc<Traced>> {
        let outputs = tensors(&results)?
            .iter()
            .map(|result| apply(&IDENTITY, &[result], (), ""))
            .collect::<Result<_>>()?;
        Ok(Rc::new(Traced { trace: Rc::new(Trace::new(graph, inputs, outputs)), results }))
    }
}

impl OfClass for Traced {
    const CLASS: Class = Class::Trace;
}

impl Object for Traced {
    fn graph(&self) -> Option<Rc<Graph>> {
        Some(self.trace.graph.clone())
    }
}

/// The tensors of a list's items. A variable is read, and a composite gives all of its own.
pub fn tensors(values: &Value) -> Result<Vec<Tensor>> {
    values.expanded().iter().map(|value| value.tensor("")).collect()
}

/// A variable enters a trace as its handle.
fn as_inputs(values: &[Value]) -> Result<Vec<Tensor>> {
    let mut inputs = Vec::with_capacity(values.len());
    for value in values {
        match value {
            Value::Variable(variable) => inputs.push(variable.handle.clone()),
            _ if let Some(composite) = value.as_composite() => inputs.extend(composite.tensors()),
            _ => inputs.push(value.tensor("")?),
        }
    }
    Ok(inputs)
}

/// Records what `body` does. It is given the new graph and what `inputs` makes there, and returns a list.
pub fn trace_with(
    body: &Callable,
    scope: &str,
    inputs: &dyn Fn() -> Result<Vec<Value>>,
) -> Result<Rc<Traced>> {
    let (_tracing, graph) = Trace::begin();
    let _scope = enter_name_scope(scope)?;
    let inputs = inputs()?;
    let results = body.call(&[graph.clone().into(), Value::List(inputs.clone())])?;
    Traced::ending(graph, as_inputs(&inputs)?, results)
}

/// A variable like this one whose handle is an input of the trace, so that any other like it can be passed.
pub fn stand_in(variable: &Variable, name: &str) -> Result<Rc<Variable>> {
    let spec = variable.spec();
    let attrs = VarHandle {
        dtype: spec.dtype,
        shape: spec.shape.clone(),
        container: String::new(),
        shared_name: ANONYMOUS.into(),
        debug_name: String::new(),
    };
    Ok(Rc::new(Variable {
        handle: apply(&VAR_HANDLE, &[], attrs, name)?,
        name: variable.name.clone(),
        spec: spec.into(),
        options: variable.options,
        nodes: None,
        assigned: None,
        serial: context().next_serial(),
        constraint: Default::default(),
    }))
}
