//! What is known of a node's outputs while its graph is built, for later nodes' shape inference.

use super::builtin::identity::Constant;
use super::builtin::variables::VarHandle;
use crate::op::{Configured, Effect, Operands};
use crate::tensor::{Array, DType, Known, Spec, Tensor};

/// Only values that could be a shape, an axis or a count are worth computing early.
const MOST_FOLDED: i64 = 512;

/// One entry for each output, or none when nothing is known.
pub fn outputs(op: &dyn Configured, call: &Operands, specs: &[Spec]) -> Vec<Known> {
    if let Some(Constant { value }) = op.attributes_as() {
        return vec![Known::Value(value.clone())];
    }
    let Some(first) = specs.first() else { return Vec::new() };
    if first.dtype == DType::Resource {
        let declared =
            || op.attributes_as::<VarHandle>().map(|handle| Spec::new(handle.dtype, handle.shape.clone()));
        let spec = call.inputs.first().map_or_else(declared, |handle| handle.variable_spec().cloned());
        return spec.into_iter().map(Known::Variable).collect::<Vec<_>>();
    }
    let arrays = match op.signature().effect {
        Effect::Stateful => None,
        Effect::Describes(describe) => described(describe(call), first),
        Effect::Pure | Effect::Moves | Effect::Lanewise(_) => folded(op, call, specs),
    };
    arrays.unwrap_or_default().into_iter().map(classify).collect()
}

fn is_index(dtype: DType) -> bool {
    matches!(dtype, DType::Int32 | DType::Int64)
}

fn classify(array: Array) -> Known {
    let has_gap = is_index(array.dtype()) && array.ints().is_ok_and(|values| values.contains(&Known::GAP));
    if has_gap { Known::Partly(array) } else { Known::Value(array) }
}

fn described(values: Option<Vec<i64>>, spec: &Spec) -> Option<Vec<Array>> {
    Some(vec![Array::from_ints(spec.dtype, spec.shape.full()?.to_vec(), &values?).ok()?])
}

/// Runs the kernel on what is known. An op that only moves integers also moves the gaps among them.
fn folded(configured: &dyn Configured, call: &Operands, specs: &[Spec]) -> Option<Vec<Array>> {
    let op = configured.signature();
    let is_small = |spec: &Spec| spec.shape.element_count().is_some_and(|count| count <= MOST_FOLDED);
    if !specs.iter().all(is_small) {
        return None;
    }
    let moves_indices = matches!(op.effect, Effect::Moves) && is_index(specs[0].dtype);
    let mut values = Vec::new();
    for (index, input) in call.inputs.iter().enumerate() {
        let is_moved =
            moves_indices && is_index(input.dtype()) && op.declared_input(index, call.inputs.len()) == 0;
        values.push(Tensor::from(match (input.static_value(), input.partial_value()) {
            _ if !is_small(&input.spec()) => return None,
            (Some(value), _) => value.clone(),
            _ if !is_moved => return None,
            (_, Some(partial)) => partial.clone(),
            _ => {
                let gap = Array::number(input.dtype(), Known::GAP as f64).ok()?;
                crate::op::elementwise::filled(input.shape().0?, &gap).ok()?
            }
        }));
    }
    let inputs: Vec<&Tensor> = values.iter().collect();
    let call = Operands { inputs: &inputs, ..*call };
    let runs = |(index, input): (usize, &&Tensor)| {
        op.inputs[op.declared_input(index, inputs.len())].1.has_kernel(input.dtype())
    };
    if op.is_inline || !inputs.iter().enumerate().all(runs) {
        return None;
    }
    configured.run(&call).ok()?.into_tensors().iter().map(|output| output.array().cloned()).collect()
}
