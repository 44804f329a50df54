//! Branches and loops in a graph, made from traces.

use std::rc::Rc;

use super::trace::tensors;
use crate::api::prelude::*;
use crate::runtime::Trace;
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::control_flow::{self, IF, WHILE};

pub static FUNCTIONS: Functions = functions![Internal: cond, while_loop];

/// Runs one of two traces, as `pred` says.
#[function("core.cond", internal, python)]
fn cond(pred: TensorLike, then: Rc<Trace>, otherwise: Rc<Trace>, name: Name) -> Result<Vec<Tensor>> {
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
    let scope = name_scope(&name, "cond")?;
    let results = control_flow::add(&IF, &[pred.tensor("")?], [then, otherwise], &scope.name)?;
    // A branch's results are named `cond/Identity`, as in TensorFlow.
    results.iter().map(|result| apply(&IDENTITY, &[result], (), "")).collect()
}

/// Runs `body` for as long as `cond` holds.
#[function("core.while_loop", internal, python)]
fn while_loop(cond: Rc<Trace>, body: Rc<Trace>, initial: TensorsLike, name: Name) -> Result<Vec<Tensor>> {
    let initial = tensors(&initial)?;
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
    control_flow::add(&WHILE, &initial, [cond, body], &scope.name)
}
