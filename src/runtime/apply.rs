//! The one way to use an op: it runs at once or joins the current graph, and the tapes hear of it.

use super::dtype_check::{self, Stage};
use super::graph::out_of_scope;
use super::{Node, context, framing, tape};
use crate::ops::identity::CONST;
use crate::ops::{Attr, Attrs, Call, Compute, NamedAttr, Op, Term};
use crate::tensor::{Array, Error, Result, Tensor, error};

/// Applies an op that has one output. In a graph, `name` names the node; empty means the op's name.
pub fn apply(op: &'static Op, inputs: &[&Tensor], attrs: &[NamedAttr], name: &str) -> Result<Tensor> {
    // The commonest call by far needs no list of outputs.
    if let Compute::One { kernel, .. } = op.compute
        && context().is_eager()
    {
        let output = Tensor::from(eagerly(op, inputs, attrs, None, kernel)?);
        tape::record(op, inputs, attrs, std::slice::from_ref(&output));
        return Ok(output);
    }
    apply_all(op, inputs, attrs, name)?
        .into_iter()
        .next()
        .ok_or_else(|| error!(Internal, "{} has no output", op.name))
}

/// Applies an op, and gives all of its outputs.
pub fn apply_all(
    op: &'static Op,
    inputs: &[&Tensor],
    attrs: &[NamedAttr],
    name: &str,
) -> Result<Vec<Tensor>> {
    dispatch(op, inputs, attrs, name, None)
}

/// Applies a graph's node anew, to these inputs.
pub fn run_node(node: &Node, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
    dispatch(node.record.op, inputs, &node.record.attrs, &node.name, Some(node))
}

/// Makes a value a tensor: as it is, or as a graph's constant.
pub fn constant(array: Array, name: &str) -> Result<Tensor> {
    if context().is_eager() {
        Ok(array.into())
    } else {
        apply(&CONST, &[], &[("value", Attr::Array(array))], name)
    }
}

/// Starts a formula.
pub fn term(tensor: &Tensor) -> Term {
    Term::new(apply_all, tensor)
}

fn dispatch(
    op: &'static Op,
    inputs: &[&Tensor],
    attrs: &[NamedAttr],
    name: &str,
    node: Option<&Node>,
) -> Result<Vec<Tensor>> {
    let outputs = match (context().building(), &op.compute) {
        (Some(graph), _) => {
            let added = dtype_check::check(op, inputs, attrs, Stage::Building)
                .and_then(|()| graph.check_inputs(op, inputs))
                .and_then(|()| graph.add(op, inputs, attrs, name));
            added.map_err(|error| with_operands(error, op, inputs))?.record.outputs.clone()
        }
        (None, Compute::One { kernel, .. }) => vec![eagerly(op, inputs, attrs, node, *kernel)?.into()],
        (None, Compute::Many { kernel, .. }) => {
            eagerly(op, inputs, attrs, node, *kernel)?.into_iter().map(Tensor::from).collect::<Vec<_>>()
        }
        (None, Compute::Inline { run, .. }) => return eagerly(op, inputs, attrs, node, *run),
    };
    tape::record(op, inputs, attrs, &outputs);
    Ok(outputs)
}

fn eagerly<T>(
    op: &'static Op,
    inputs: &[&Tensor],
    attrs: &[NamedAttr],
    node: Option<&Node>,
    kernel: fn(&Call) -> Result<T>,
) -> Result<T> {
    let state = context().state.borrow().clone();
    let framed = |error, is_from_kernel| {
        let is_op_error = context().speaks_python() && node.is_none() && !Error::is_type_or_value(&error);
        let error = if is_op_error { framing::eager(error, op, inputs, is_from_kernel) } else { error };
        with_operands(error, op, inputs)
    };
    check_eager(op, inputs, attrs, node).map_err(|error| framed(error, false))?;
    kernel(&Call { inputs, attrs: Attrs(attrs), state: &state, node: node.map(|node| node.serial) })
        .map_err(|error| framed(error, true))
}

fn check_eager(op: &Op, inputs: &[&Tensor], attrs: &[NamedAttr], node: Option<&Node>) -> Result<()> {
    match inputs.iter().find(|input| input.array().is_none()) {
        Some(symbolic) => Err(out_of_scope(symbolic)),
        None => dtype_check::check(
            op,
            inputs,
            attrs,
            node.map_or(Stage::Eager, |node| Stage::RunningGraph(&node.name)),
        ),
    }
}

#[cold]
fn with_operands(mut error: Error, op: &Op, inputs: &[&Tensor]) -> Error {
    if error.op.is_none() {
        error.op = Some(op.name);
        error.operands = inputs.iter().map(|input| input.spec()).collect::<Vec<_>>();
    }
    error
}
