//! Checks an op's input dtypes. Eager and graph mode word each failure differently.

use crate::ops::{Effect, Op, Types};
use crate::tensor::{DType, Error, Fault, Result, Tensor, error};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Eager,
    Building,
    RunningGraph,
}

pub fn check(op: &Op, inputs: &[&Tensor], stage: Stage) -> Result<()> {
    let count = inputs.len();
    let declared = |index: usize| {
        op.inputs[if count == op.inputs.len() { index } else { op.declared_input(index, count) }]
    };
    let mut refusal = None;
    for (index, input) in inputs.iter().enumerate() {
        let ((name, types), actual) = (declared(index), input.dtype());
        let leader = (0..index).find(|&earlier| declared(earlier).1.is_tied_to(types));
        let expected = leader.map(|leader| inputs[leader].dtype());
        if let Some(expected) = expected.or_else(|| types.fixed()).filter(|&expected| expected != actual) {
            let leader = leader.map(|leader| declared(leader).0);
            let error = mismatch(op, inputs, index, (name, leader), expected, stage);
            return Err(error.at(Fault::DTypeMismatch { expected, actual }));
        }
        if refusal.is_none()
            && !(types.allows(actual) && (stage == Stage::Building || types.has_kernel(actual)))
        {
            let error = refused(op, name, types, actual, stage);
            refusal = Some(error.at(Fault::DTypeRefused { actual, allowed: types.usable() }));
            // Eagerly, a mismatch between later inputs is reported first.
            if stage == Stage::Building {
                break;
            }
        }
    }
    refusal.map_or(Ok(()), Err)
}

/// Checks a dtype that is given as an attribute, and not by an input.
pub fn check_dtype_attr(op: &Op, types: &Types, actual: DType) -> Result<()> {
    if types.allows(actual) {
        return Ok(());
    }
    let stage = if super::context().is_eager() { Stage::Eager } else { Stage::Building };
    Err(refused(op, types.attr, types, actual, stage)
        .at(Fault::DTypeRefused { actual, allowed: types.usable() }))
}

#[cold]
fn mismatch(
    op: &Op,
    inputs: &[&Tensor],
    index: usize,
    (name, leader): (&str, Option<&str>),
    expected: DType,
    stage: Stage,
) -> Error {
    let (op, actual) = (op.name, inputs[index].dtype());
    if stage != Stage::Building {
        let (expected, actual) = (expected.kernel_name(), actual.kernel_name());
        return error!(
            InvalidArgument,
            "cannot compute {op} as input #{index}(zero-based) was expected to be a {expected} tensor but is a \
             {actual} tensor"
        );
    }
    match (name.strip_suffix('*'), leader) {
        (Some(name), _) => {
            let mut listed = Vec::new();
            for input in inputs {
                listed.push(input.dtype().name());
            }
            // An axis may follow the list.
            listed.truncate(inputs.len() - usize::from(op == "ConcatV2"));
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
fn refused(op: &Op, name: &str, types: &Types, actual: DType, stage: Stage) -> Error {
    let is_pure = !matches!(op.effect, Effect::Stateful);
    let (op, attr, listed) = (op.name, types.attr, types.listed);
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
        _ if !types.allows(actual) => {
            let actual = actual.kernel_name();
            error!(
                InvalidArgument,
                "Value for attr '{attr}' of {actual} is not in the list of allowed values: {listed}"
            )
        }
        Stage::Eager if is_pure => {
            error!(
                NotFound,
                "Could not find device for node: {{{{node {op}}}}} = {op}[{attr}={}]",
                actual.enum_name()
            )
        }
        _ => error!(
            InvalidArgument,
            "No OpKernel was registered to support Op '{op}' used by {{{{node {op}}}}} with these attrs: [{attr}={}]",
            actual.enum_name()
        ),
    }
}
