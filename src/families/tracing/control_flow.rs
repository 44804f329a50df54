//! Branches and loops in a graph, made from traces.

use std::rc::Rc;

use super::composites::are_alike;
use super::trace::{Traced, tensors};
use crate::api::prelude::*;
use crate::op::IndexedSlices;
use crate::runtime::Trace;
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::control_flow::{self, IF, WHILE};

pub static FUNCTIONS: Functions = functions![Internal: cond, while_loop];

const UNLIKE_BRANCHES: &str = "true_fn and false_fn arguments to tf.cond must have the same number, type, and overall \
                               structure of return values.";

/// Runs one of two traces, as `pred` says.
#[function("core.cond", internal)]
fn cond(pred: TensorLike, then: Rc<Traced>, otherwise: Rc<Traced>, name: Name) -> Result<Value> {
    if !are_alike(&then.results, &otherwise.results) {
        let counts_differ = then.results.leaves().len() != otherwise.results.leaves().len();
        return Err(if counts_differ {
            error!(Value, "{UNLIKE_BRANCHES}")
        } else {
            error!(Type, "{UNLIKE_BRANCHES}")
        });
    }
    let (then, otherwise) = (with_wide_indices(&then, &otherwise)?, with_wide_indices(&otherwise, &then)?);
    for (left, right) in then.trace.outputs.iter().zip(&otherwise.trace.outputs) {
        let (expected, actual) = (left.dtype(), right.dtype());
        if expected != actual {
            return Err(error!(
                Type,
                "{UNLIKE_BRANCHES}\n\ntrue_fn gives {expected} where false_fn gives {actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual }));
        }
    }
    let scope = name_scope(&name, "cond")?;
    let traces = [then.trace.clone(), otherwise.trace.clone()];
    let outputs = control_flow::add(&IF, &[pred.tensor("")?], traces, &scope.name)?;
    // A branch's results are named `cond/Identity`, as in TensorFlow.
    let named = outputs.iter().map(|output| apply(&IDENTITY, &[output], (), ""));
    then.results.refilled_beside(&otherwise.results, &named.collect::<Result<Vec<_>>>()?)
}

/// The branch, with int64 indices in each of its `IndexedSlices` where the other branch has them.
fn with_wide_indices(branch: &Rc<Traced>, other: &Traced) -> Result<Rc<Traced>> {
    let index_dtypes = |traced: &Traced| {
        let leaves = traced.results.leaves().into_iter();
        leaves.map(|leaf| leaf.as_object::<IndexedSlices>().map(|rows| rows.indices.dtype()))
    };
    let pairs = index_dtypes(branch).zip(index_dtypes(other));
    let are_narrow: Vec<bool> = pairs.map(|pair| pair == (Some(DType::Int32), Some(DType::Int64))).collect();
    if !are_narrow.contains(&true) {
        return Ok(branch.clone());
    }
    let (_tracing, graph) = Trace::begin();
    let mut are_narrow = are_narrow.into_iter();
    let results = branch.results.refilled(&branch.trace.call(&[])?)?.map_leaves(&mut |leaf| {
        let (Some(true), Some(rows)) = (are_narrow.next(), leaf.as_object::<IndexedSlices>()) else {
            return Ok(leaf.clone());
        };
        let indices = term(&rows.indices).cast(DType::Int64).tensor()?;
        Ok(Value::of_object(IndexedSlices { indices, ..IndexedSlices::clone(&rows) }))
    })?;
    Traced::ending(graph, Vec::new(), results)
}

/// Runs `body` for as long as `cond` holds.
#[function("core.while_loop", internal)]
fn while_loop(cond: Rc<Traced>, body: Rc<Traced>, initial: &Value, name: Name) -> Result<Value> {
    let results = &body.results;
    if initial.leaves().len() == results.leaves().len() && !are_alike(initial, results) {
        bail!(
            Value,
            "The two structures don't have the same nested structure. The loop starts with {}, and its body returns {}.",
            initial.repr(),
            results.repr()
        );
    }
    let before = initial;
    let (cond, body, initial) = (cond.trace.clone(), body.trace.clone(), tensors(initial)?);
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
    let scope = name_scope(&name, "while")?;
    results.refilled_beside(before, &control_flow::add(&WHILE, &initial, [cond, body], &scope.name)?)
}
