//! Checks an op's input dtypes. Eager and graph mode word each failure differently.

use crate::op::{Configured, Effect, Op, Signature, Types};
use crate::tensor::{DType, Error, Fault, Result, Tensor, error};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage<'a> {
    Eager,
    Building,
    /// With the node's name.
    RunningGraph(&'a str),
}

pub fn check(configured: &dyn Configured, inputs: &[&Tensor], stage: Stage) -> Result<()> {
    let (op, count) = (&configured.signature(), inputs.len());
    let declared = |index: usize| {
        op.inputs[if count == op.inputs.len() { index } else { op.declared_input(index, count) }]
    };
    let mut clash = None;
    for (index, input) in inputs.iter().enumerate() {
        let ((name, types), actual) = (declared(index), input.dtype());
        let rivals = if types.attr.is_empty() { 0 } else { index };
        let leader = (0..rivals).find(|&earlier| declared(earlier).1.is_tied_to(types));
        let expected = leader.map(|leader| inputs[leader].dtype());
        if let Some(expected) = expected.or_else(|| types.fixed()).filter(|&expected| expected != actual) {
            let leader = leader.map(|leader| declared(leader).0);
            clash = clash.or_else(|| {
                let error = mismatch(op, inputs, index, (name, leader), expected, stage);
                Some(error.at(Fault::DTypeMismatch { expected, actual }))
            });
            // Eagerly, the kernel is looked up before the inputs are compared.
            if stage == Stage::Building {
                break;
            }
        } else if !(types.allows(actual) && (stage == Stage::Building || types.has_kernel(actual))) {
            let error = match stage {
                _ if !types.allows(actual) => refused(name, types, actual, stage),
                Stage::RunningGraph(node) => without_kernel(configured, inputs, node),
                _ => without_kernel(configured, inputs, ""),
            };
            return Err(error.at(Fault::DTypeRefused { actual, allowed: types.usable() }));
        }
    }
    clash.map_or(Ok(()), Err)
}

/// Checks a dtype that is given as an attribute, and not by an input.
pub fn check_dtype_attr<A>(op: &Op<A>, types: &Types, actual: DType) -> Result<()> {
    check_dtype_of(op.name, types, actual)
}

fn check_dtype_of(op: &'static str, types: &Types, actual: DType) -> Result<()> {
    if types.allows(actual) {
        return Ok(());
    }
    let stage = if super::context().is_eager() { Stage::Eager } else { Stage::Building };
    let mut error = refused(types.attr, types, actual, stage);
    error.op = Some(op);
    Err(error.at(Fault::DTypeRefused { actual, allowed: types.usable() }))
}

#[cold]
fn mismatch(
    signature: &Signature,
    inputs: &[&Tensor],
    index: usize,
    (name, leader): (&str, Option<&str>),
    expected: DType,
    stage: Stage,
) -> Error {
    let (op, actual) = (signature.name, inputs[index].dtype());
    if stage != Stage::Building {
        let (expected, actual) = (expected.kernel_name(), actual.kernel_name());
        return error!(
            InvalidArgument,
            "cannot compute {op} as input #{index}(zero-based) was expected to be a {expected} tensor but is a \
             {actual} tensor"
        ).of_kind(crate::tensor::ErrorKind::MixedDtypes);
    }
    match (name.strip_suffix('*'), leader) {
        (Some(name), _) => {
            let mut listed = Vec::new();
            for input in inputs {
                listed.push(input.dtype().name());
            }
            // An axis may follow the list.
            listed.truncate(inputs.len() - (signature.inputs.len() - 1));
            let listed = listed.join(", ");
            error!(
                Type,
                "Tensors in list passed to '{name}' of '{op}' Op have types [{listed}] that don't all match."
            )
        }
        (None, Some(leader)) => error!(
            Type,
            "Input '{name}' of '{op}' Op has type {actual} that does not match type {expected} of argument '{leader}'."
        ),
        (None, None) => {
            error!(
                Type,
                "Input '{name}' of '{op}' Op has type {actual} that does not match expected type of {expected}."
            )
        }
    }
}

#[cold]
fn refused(name: &str, types: &Types, actual: DType, stage: Stage) -> Error {
    let (attr, listed) = (types.attr, types.listed);
    match stage {
        Stage::Building => {
            let python = |word| DType::from_name(word).map_or(word, DType::name);
            let (name, listed) = (
                name.trim_end_matches('*'),
                listed.split(',').map(str::trim_ascii).map(python).collect::<Vec<_>>().join(", "),
            );
            error!(
                Type,
                "Value passed to parameter '{name}' has DataType {actual} not in list of allowed values: {listed}"
            )
        }
        _ => {
            let actual = actual.kernel_name();
            error!(
                InvalidArgument,
                "Value for attr '{attr}' of {actual} is not in the list of allowed values: {listed}"
            )
        }
    }
}

/// The failure of an op whose definition allows dtypes for which the CPU has no kernel. `node` is its
/// name in a graph, and empty eagerly.
#[cold]
fn without_kernel(op: &dyn Configured, inputs: &[&Tensor], node: &str) -> Error {
    let (attrs, op) = (op.attributes(), &op.signature());
    // The attributes of our stateful ops are not TensorFlow's.
    let is_pure = !matches!(op.effect, Effect::Stateful);
    let (settings, name) = (super::framing::settings(op, inputs, if is_pure { attrs } else { &() }), op.name);
    if node.is_empty() && is_pure {
        return error!(NotFound, "Could not find device for node: {{{{node {name}}}}} = {name}[{settings}]");
    }
    let node = if node.is_empty() { name } else { node };
    error!(
        InvalidArgument,
        "No OpKernel was registered to support Op '{name}' used by {{{{node {node}}}}} with these attrs: [{settings}]"
    )
}
