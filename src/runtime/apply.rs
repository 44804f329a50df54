//! The one way to use an op: it runs at once or joins the current graph, and the tapes hear of it.

use super::builtin::identity::{CONST, Constant};
use super::dtype_check::{self, Stage};
use super::graph::out_of_scope;
use super::{Node, context, framing, journal, tape};
use crate::op::{Attributes, Configured, Op, Operands, Outputs, Term};
use crate::tensor::{Array, Error, Result, Tensor, error};

/// Applies an op that has one output. In a graph, `name` names the node; empty means the op's name.
pub fn apply<A: Attributes + Clone>(
    op: &'static Op<A>,
    inputs: &[&Tensor],
    attrs: A,
    name: &str,
) -> Result<Tensor> {
    first_output(&op.with(attrs), inputs, name)
}

/// Applies an op, and gives all of its outputs.
pub fn apply_all<A: Attributes + Clone>(
    op: &'static Op<A>,
    inputs: &[&Tensor],
    attrs: A,
    name: &str,
) -> Result<Vec<Tensor>> {
    all_outputs(&op.with(attrs), inputs, name)
}

/// [`apply`] for an op that has its attributes already.
pub fn first_output(op: &dyn Configured, inputs: &[&Tensor], name: &str) -> Result<Tensor> {
    let outputs = if context().is_eager() {
        match eagerly(op, inputs, None)? {
            // The commonest call by far needs no list of outputs.
            Outputs::One(array) => {
                let output = Tensor::from(array);
                tape::record(op, inputs, std::slice::from_ref(&output));
                return Ok(output);
            }
            outputs => recorded(op, inputs, outputs),
        }
    } else {
        all_outputs(op, inputs, name)?
    };
    outputs.into_iter().next().ok_or_else(|| error!(Internal, "{} has no output", op.signature().name))
}

/// [`apply_all`] for an op that has its attributes already.
pub fn all_outputs(op: &dyn Configured, inputs: &[&Tensor], name: &str) -> Result<Vec<Tensor>> {
    dispatch(op, inputs, name, None)
}

/// Applies a graph's node anew, to these inputs.
pub fn run_node(node: &Node, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
    dispatch(&*node.record.configured, inputs, &node.name, Some(node))
}

/// Checks the dtypes of a node's first inputs, as a graph does before it converts the next one.
pub fn check_leading_inputs(op: &dyn Configured, inputs: &[&Tensor]) -> Result<()> {
    dtype_check::check(op, inputs, Stage::Building).map_err(|error| with_operands(error, op, inputs))
}

/// Makes a value a tensor: as it is, or as a graph's constant.
pub fn constant(value: Array, name: &str) -> Result<Tensor> {
    if context().is_eager() { Ok(value.into()) } else { apply(&CONST, &[], Constant { value }, name) }
}

/// Whether ops run at once, and nothing records them, so that only their results matter.
pub fn is_unobserved() -> bool {
    let context = context();
    context.is_eager() && context.tapes.borrow().is_empty() && !journal::is_open()
}

/// Starts a formula.
pub fn term(tensor: &Tensor) -> Term {
    Term::new(all_outputs, tensor)
}

fn dispatch(op: &dyn Configured, inputs: &[&Tensor], name: &str, node: Option<&Node>) -> Result<Vec<Tensor>> {
    let Some(graph) = context().building() else {
        return Ok(recorded(op, inputs, eagerly(op, inputs, node)?));
    };
    let added = dtype_check::check(op, inputs, Stage::Building)
        .and_then(|()| graph.check_inputs(&op.signature(), inputs))
        .and_then(|()| graph.add(op, inputs, name));
    let outputs = added.map_err(|error| with_operands(error, op, inputs))?.record.outputs.clone();
    tape::record(op, inputs, &outputs);
    Ok(outputs)
}

/// Tells the tapes of an op that ran, unless they saw other ops in its place.
fn recorded(op: &dyn Configured, inputs: &[&Tensor], outputs: Outputs) -> Vec<Tensor> {
    let is_inline = matches!(outputs, Outputs::Inline(_));
    let outputs = outputs.into_tensors();
    if !is_inline {
        tape::record(op, inputs, &outputs);
    }
    outputs
}

fn eagerly(op: &dyn Configured, inputs: &[&Tensor], node: Option<&Node>) -> Result<Outputs> {
    let state = context().state.borrow().clone();
    let framed = |error, is_from_kernel| {
        let is_op_error = node.is_none() && !Error::is_type_or_value(&error);
        let error = if is_op_error { framing::eager(error, op, inputs, is_from_kernel) } else { error };
        with_operands(error, op, inputs)
    };
    check_eager(op, inputs, node).map_err(|error| framed(error, false))?;
    op.run(&Operands { inputs, state: &state, node: node.map(|node| node.serial) })
        .map_err(|error| framed(error, true))
}

fn check_eager(op: &dyn Configured, inputs: &[&Tensor], node: Option<&Node>) -> Result<()> {
    match inputs.iter().find(|input| input.array().is_none()) {
        Some(symbolic) => Err(out_of_scope(symbolic)),
        None => {
            dtype_check::check(op, inputs, node.map_or(Stage::Eager, |node| Stage::RunningGraph(&node.name)))
        }
    }
}

#[cold]
fn with_operands(mut error: Error, op: &dyn Configured, inputs: &[&Tensor]) -> Error {
    if error.op.is_none() {
        error.op = Some(op.signature().name);
        error.operands = inputs.iter().map(|input| input.spec()).collect::<Vec<_>>();
    }
    error
}
