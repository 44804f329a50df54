//! The core's side of `tf.function`, `tf.cond` and `tf.while_loop`.

use std::rc::Rc;

use crate::api::call::{Callable, Object};
use crate::api::prelude::*;
use crate::families::tracing::tensor_spec::TensorSpec;
use crate::runtime::builtin::identity::{IDENTITY, PLACEHOLDER, Placeholder};
use crate::runtime::builtin::variables::{ANONYMOUS, VAR_HANDLE, VarHandle};
use crate::runtime::control_flow::{self, IF, WHILE};
use crate::runtime::{Graph, Trace, Variable, enter_name_scope};
use crate::tensor::{Error, Spec};

pub static FUNCTIONS: &[Function] = &[
    define("python internal core.trace(body: any, specs: any, scope: text) -> Trace", "", |args| {
        let [body, specs, scope] = args.take();
        let input = |spec| {
            let TensorSpec { spec, name } = TensorSpec::read(spec)?;
            placeholder(&spec, &name.unwrap_or_default()).map(Value::from)
        };
        let inputs = || specs.items().unwrap_or_default().iter().map(input).collect();
        Ok(trace_with(body.callable("body")?, scope.name()?, &inputs)?.into())
    }),
    define("python internal Trace.call(self: Trace, arguments: tensors) -> tensors", "", |args| {
        let (trace, arguments) = (trace(&args[0])?, args[1].items().unwrap_or_default());
        for argument in arguments {
            if let Value::Variable(variable) = argument {
                variable.accessed();
            }
        }
        Ok(Value::list(trace.call(&as_inputs(arguments)?)?))
    }),
    define("python internal Trace.outputs(self: Trace) -> tensors", "", |args| {
        Ok(Value::list(trace(&args[0])?.outputs.clone()))
    }),
    define("python internal Trace.variables(self: Trace) -> Variable[]", "", |args| {
        Ok(Value::list(trace(&args[0])?.variables()))
    }),
    define("python internal core.cond(pred, then: Trace, otherwise: Trace, name=None) -> tensors", "", cond),
    define(
        "python internal core.while_loop(cond: Trace, body: Trace, initial: tensors, name=None) -> tensors",
        "",
        while_loop,
    ),
    define("python internal core.static_value(x) -> any", "", |args| {
        let Value::Tensor(tensor) = &args[0] else { return Ok(Value::None) };
        Ok(tensor
            .static_value()
            .map_or(Value::None, |array| Value::Array(array.clone(), crate::api::call::Origin::NumPy)))
    }),
];

impl OfClass for Trace {
    const CLASS: Class = Class::Trace;
}

impl Object for Trace {
    fn graph(&self) -> Option<Rc<Graph>> {
        Some(self.graph.clone())
    }
}

fn trace(value: &Value) -> Result<Rc<Trace>> {
    value.object()
}

fn tensors(values: &Value) -> Result<Vec<Tensor>> {
    values.items().unwrap_or_default().iter().map(|value| value.tensor("")).collect()
}

/// A variable enters a trace as its handle.
fn as_inputs(values: &[Value]) -> Result<Vec<Tensor>> {
    let input = |value: &Value| match value {
        Value::Variable(variable) => Ok(variable.handle.clone()),
        _ => value.tensor(""),
    };
    values.iter().map(input).collect()
}

/// Records what `body` does. It is given the new graph and what `inputs` makes there, and returns a list.
pub fn trace_with(
    body: &Callable,
    scope: &str,
    inputs: &dyn Fn() -> Result<Vec<Value>>,
) -> Result<Rc<Trace>> {
    let (_tracing, graph) = Trace::begin();
    let _scope = enter_name_scope(scope)?;
    let inputs = inputs()?;
    let results = tensors(&body.call(&[graph.clone().into(), Value::List(inputs.clone())])?)?;
    let outputs = results.iter().map(|result| apply(&IDENTITY, &[result], (), "")).collect::<Result<_>>()?;
    Ok(Rc::new(Trace::new(graph, as_inputs(&inputs)?, outputs)))
}

pub fn placeholder(spec: &Spec, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Placeholder")?;
    let attrs = Placeholder {
        dtype: spec.dtype,
        shape: spec.shape.clone(),
        name: scope.name.trim_end_matches('/').into(),
    };
    apply(&PLACEHOLDER, &[], attrs, &scope.name)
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

pub const AS_BOOL: &str = "Using a symbolic `tf.Tensor` as a Python `bool`";

/// The error for what needs the value of a symbolic tensor.
pub fn not_allowed_in_graph(what: &str) -> Error {
    error!(
        OperatorNotAllowedInGraph,
        "{what} is not allowed. You can attempt the following resolutions to the problem: If you are running in \
         Graph mode, use Eager execution mode or decorate this function with @tf.function. If you are using \
         AutoGraph, you can try decorating this function with @tf.function. If that does not work, then you may be \
         using an unsupported feature or your source code may not be visible to AutoGraph. See \
         https://github.com/tensorflow/tensorflow/blob/master/tensorflow/python/autograph/g3doc/reference/\
         limitations.md#access-to-source-code for more information."
    )
}

fn cond(args: &Args) -> Result<Value> {
    let [predicate, then, otherwise, name] = args.take();
    let (then, otherwise) = (trace(then)?, trace(otherwise)?);
    if then.outputs.len() != otherwise.outputs.len() {
        bail!(
            Value,
            "true_fn and false_fn arguments to tf.cond must have the same number, type, and overall structure of return values."
        );
    }
    for (left, right) in then.outputs.iter().zip(&otherwise.outputs) {
        let (expected, actual) = (left.dtype(), right.dtype());
        if expected != actual {
            return Err(error!(
                Type,
                "true_fn and false_fn arguments to tf.cond must have the same number, type, and overall structure of \
                 return values.\n\ntrue_fn gives {expected} where false_fn gives {actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual }));
        }
    }
    let scope = name_scope(name.name()?, "cond")?;
    named_results(control_flow::add(&IF, &[predicate.tensor("")?], [then, otherwise], &scope.name)?)
}

fn while_loop(args: &Args) -> Result<Value> {
    let [condition, body, initial, name] = args.take();
    let (condition, body, initial) = (trace(condition)?, trace(body)?, tensors(initial)?);
    if initial.len() != body.outputs.len() || initial.len() != body.inputs.len() {
        bail!(
            Value,
            "The loop has {} variables, but its body returns {}.",
            initial.len(),
            body.outputs.len()
        );
    }
    for ((first, before), after) in initial.iter().zip(&body.inputs).zip(&body.outputs) {
        let name = first.symbol().map_or("", |symbol| &symbol.name);
        let (expected, actual) = (before.dtype(), after.dtype());
        if expected != actual {
            return Err(error!(Type, "Loop var {name} enters the loop with type <dtype: '{expected}'> but has type <dtype: '{actual}'> after 1 iteration. {name} type should remain constant.")
                .at(Fault::DTypeMismatch { expected, actual }));
        }
        let (before, after) = (before.shape(), after.shape());
        if before.common(&after) != before {
            let error = error!(
                Value,
                "Input tensor `{name}` enters the loop with shape {}, but has shape {} after one iteration. To allow \
                 the shape to vary across iterations, use the `shape_invariants` argument of tf.while_loop to specify \
                 a less-specific shape.",
                before.python(),
                after.python()
            );
            return Err(before.blame(&after, error));
        }
    }
    let scope = name_scope(name.name()?, "while")?;
    Ok(Value::list(control_flow::add(&WHILE, &initial, [condition, body], &scope.name)?))
}

/// A branch's results are named `cond/Identity`, as in TensorFlow.
fn named_results(results: Vec<Tensor>) -> Result<Value> {
    Ok(Value::list(
        results.iter().map(|result| apply(&IDENTITY, &[result], (), "")).collect::<Result<Vec<_>>>()?,
    ))
}
