//! The backward pass over recorded ops, for tapes and graphs alike.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Record, all_outputs, apply, term};
use crate::ops::variables::{READ_VARIABLE, Read};
use crate::ops::{Applied, Flow, IndexedSlices};
use crate::tensor::{Result, Tensor};

/// For each tensor that depends on a source, by id: the gradient that has reached it so far.
type Arrived = FxHashMap<usize, Option<Flow>>;

/// The gradient of the targets' sum with respect to each source, or None where they are not
/// connected. A target comes with its own gradient, or None for ones. `records` are in order.
pub fn backpropagate(
    records: &[&Record],
    targets: &[(Tensor, Option<Tensor>)],
    sources: &[Tensor],
) -> Result<Vec<Option<Flow>>> {
    let mut arrived = Arrived::default();
    let depend = |arrived: &mut Arrived, tensors: &[Tensor]| {
        for tensor in tensors.iter().filter(|tensor| tensor.dtype().is_differentiable()) {
            arrived.insert(tensor.id(), None);
        }
    };
    depend(&mut arrived, sources);
    for record in records.iter().filter(|record| record.op.is_differentiable) {
        if record.inputs.iter().any(|input| arrived.contains_key(&input.id())) {
            depend(&mut arrived, &record.outputs);
        }
    }
    for (target, given) in targets.iter().filter(|(target, _)| target.dtype().is_differentiable()) {
        if let Some(sum) = arrived.get_mut(&target.id()) {
            let seed = given.clone().map_or_else(|| term(&value_of(target)?).ones_like().tensor(), Ok)?;
            accumulate(sum, Flow::Dense(seed))?;
        }
    }
    for record in records.iter().rev() {
        step(record, sources, &mut arrived)?;
    }
    Ok(sources.iter().map(|source| arrived.get(&source.id()).cloned().flatten()).collect())
}

/// A variable's value for its handle, and any other tensor itself.
pub fn value_of(tensor: &Tensor) -> Result<Tensor> {
    match tensor.variable_spec() {
        Some(spec) => apply(&READ_VARIABLE, &[tensor], Read { dtype: spec.dtype }, ""),
        None => Ok(tensor.clone()),
    }
}

fn step(record: &Record, sources: &[Tensor], arrived: &mut Arrived) -> Result<()> {
    let Record { op, configured, inputs, outputs } = record;
    let wanted: Vec<usize> =
        (0..inputs.len()).filter(|&index| arrived.contains_key(&inputs[index].id())).collect();
    if !op.is_differentiable || wanted.is_empty() {
        return Ok(());
    }
    let mut flows = Vec::new();
    for output in &record.outputs {
        // Only a source's gradient is needed again, so the others are freed as the pass goes.
        let is_source = sources.iter().any(|source| source.id() == output.id());
        flows.push(
            arrived.get_mut(&output.id()).and_then(|flow| if is_source { flow.clone() } else { flow.take() }),
        );
    }
    if flows.iter().all(Option::is_none) {
        return Ok(());
    }
    if let (true, Some(Some(sparse @ Flow::Slices(_)))) = (op.hands_gradient_on, flows.first()) {
        return arrived.get_mut(&record.inputs[0].id()).map_or(Ok(()), |sum| accumulate(sum, sparse.clone()));
    }
    let upstream =
        flows.iter().map(|flow| flow.as_ref().map(dense).transpose()).collect::<Result<Vec<_>>>()?;
    let applied = Applied { apply: all_outputs, inputs, outputs, upstream: &upstream, wanted: &wanted };
    for (&index, gradient) in wanted.iter().zip(configured.gradients(&applied)?) {
        let input = &inputs[index];
        if let Some(sum) = arrived.get_mut(&input.id())
            && let Some(flow) = gradient.flow()?
        {
            refine(&flow, input);
            accumulate(sum, flow)?;
        }
    }
    Ok(())
}

/// A gradient has its tensor's shape, even where the ops that make it cannot tell.
fn refine(flow: &Flow, input: &Tensor) {
    if let Flow::Dense(gradient) = flow
        && let Some(symbol) = gradient.symbol()
        && let Ok(shape) = gradient
            .shape()
            .merge(&input.variable_spec().map_or_else(|| input.shape(), |spec| spec.shape.clone()))
    {
        symbol.shape.replace(shape);
    }
}

fn accumulate(sum: &mut Option<Flow>, flow: Flow) -> Result<()> {
    *sum = Some(match (sum.take(), flow) {
        (None, flow) => flow,
        // Rows at a repeated index add up, so joining two sparse gradients is their sum.
        (Some(Flow::Slices(earlier)), Flow::Slices(later)) => {
            let join = |first, second| term(first).concat(&[term(second).cast(first.dtype())], 0).tensor();
            let (values, indices) =
                (join(&earlier.values, &later.values)?, join(&earlier.indices, &later.indices)?);
            Flow::Slices(Rc::new(IndexedSlices { values, indices, dense_shape: later.dense_shape.clone() }))
        }
        (Some(earlier), flow) => Flow::Dense((term(&dense(&earlier)?) + term(&dense(&flow)?)).tensor()?),
    });
    Ok(())
}

/// A gradient as an ordinary tensor.
pub fn dense(flow: &Flow) -> Result<Tensor> {
    match flow {
        Flow::Dense(tensor) => Ok(tensor.clone()),
        Flow::Slices(slices) => match &slices.dense_shape {
            Some(shape) => term(&slices.values).scatter_rows(term(&slices.indices), term(shape)).tensor(),
            None => crate::tensor::bail!(
                Value,
                "Tensor conversion requested for IndexedSlices for argument `value` without dense_shape"
            ),
        },
    }
}
