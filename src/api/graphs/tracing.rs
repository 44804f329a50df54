//! The core's side of `tf.function`, `tf.cond` and `tf.while_loop`.
//!
//! The core never calls back, so Python runs the user's function itself: within the block of
//! `core.tracing()` it makes a placeholder for each tensor argument, calls the function, and gives
//! the placeholders and the flat results to `core.finish_trace`.

use std::rc::Rc;

use crate::api::call::{Object, Scope};
use crate::api::prelude::*;
use crate::ops::identity::IDENTITY;
use crate::runtime::control_flow::{self, IF, WHILE};
use crate::runtime::{Frame, Graph, Trace, swap};

pub static FUNCTIONS: &[Function] = &[
    define("python internal core.tracing() -> Scope", "", |_| {
        Scope::of(|| {
            let (guard, graph) = Trace::begin();
            Ok((guard, graph.into()))
        })
    }),
    // Computes unseen: neither adds to a graph nor reaches a tape.
    define("python internal core.eagerly() -> Scope", "", |_| {
        Scope::of(|| {
            let no_tapes = swap(context(), |context| &context.tapes, Vec::new());
            Ok((no_tapes.and(context().enter(Frame::Eager)), Value::None))
        })
    }),
    define("python internal core.finish_trace(inputs: tensors, outputs: tensors) -> Trace", "", finish),
    define("python internal Trace.call(self: Trace, arguments: tensors) -> tensors", "", |args| {
        Ok(Value::list(trace(&args[0])?.call(&tensors(&args[1])?)?))
    }),
    define("python internal Trace.outputs(self: Trace) -> tensors", "", |args| {
        Ok(Value::list(trace(&args[0])?.outputs.clone()))
    }),
    define("python internal Trace.variables(self: Trace) -> Variable[]", "", |args| {
        Ok(Value::list(trace(&args[0])?.graph.accessed_variables.borrow().clone()))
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

impl Object for Trace {
    fn class(&self) -> Class {
        Class::Trace
    }

    fn graph(&self) -> Option<Rc<Graph>> {
        Some(self.graph.clone())
    }
}

fn trace(value: &Value) -> Result<Rc<Trace>> {
    value.object(Class::Trace)
}

fn tensors(values: &Value) -> Result<Vec<Tensor>> {
    values.items().unwrap_or_default().iter().map(|value| value.tensor("")).collect()
}

fn finish(args: &Args) -> Result<Value> {
    let Some(graph) = context().building().filter(|graph| graph.traced_in.is_some()) else {
        bail!(Runtime, "No function is being traced");
    };
    let outputs = tensors(&args[1])?
        .iter()
        .map(|output| apply(&IDENTITY, &[output], (), ""))
        .collect::<Result<Vec<_>>>()?;
    Ok(Value::of_object(Trace::new(graph, tensors(&args[0])?, outputs)))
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
