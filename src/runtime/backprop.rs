//! The backward pass over recorded ops, for tapes and graphs alike.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sum::{Sum, dense};
use super::{Record, all_outputs, journal, term, value_of};
use crate::op::{Applied, Flow};
use crate::tensor::{Result, Tensor};

/// Finds the record that made a tensor, and its place in the order of recording.
pub type Producer<'a> = &'a dyn Fn(&Tensor) -> Option<(usize, Rc<Record>)>;

/// For each tensor that depends on a source, by id: the gradients that have reached it so far.
type Arrived = FxHashMap<usize, Sum>;

/// The gradient of the targets' sum with respect to each source, or None where they are not
/// connected. A target comes with its own gradient, or None for ones.
pub fn backpropagate(
    producer: Producer,
    targets: &[(Tensor, Option<Tensor>)],
    sources: &[Tensor],
) -> Result<Vec<Option<Flow>>> {
    let records = ancestors(producer, targets, sources);
    let mut arrived = Arrived::default();
    let depend = |arrived: &mut Arrived, tensors: &[Tensor]| {
        for tensor in tensors.iter().filter(|tensor| tensor.dtype().is_differentiable()) {
            arrived.insert(tensor.id(), Sum::default());
        }
    };
    depend(&mut arrived, sources);
    for record in records.values() {
        if record.inputs.iter().any(|input| arrived.contains_key(&input.id())) {
            depend(&mut arrived, &record.outputs);
        }
    }
    for (target, given) in targets {
        if let Some(sum) = arrived.get_mut(&target.id()) {
            let seed = given.clone().map_or_else(|| term(&value_of(target)?).ones_like().tensor(), Ok)?;
            sum.add(Flow::Dense(seed))?;
        }
    }
    let source_ids = sources.iter().map(Tensor::id).collect();
    for record in records.values().rev() {
        step(record, &source_ids, &mut arrived)?;
    }
    sources.iter().map(|source| total(&mut arrived, source)).collect()
}

/// A tensor's gradient, once all of it has arrived.
fn total(arrived: &mut Arrived, tensor: &Tensor) -> Result<Option<Flow>> {
    let flow = arrived.get_mut(&tensor.id()).map_or(Ok(None), Sum::total)?;
    journal::note_gradient(tensor, flow.as_ref());
    Ok(flow)
}

/// The records that may lie between the sources and the targets, by their place. A pass costs only
/// these, however long the tape or the graph is.
fn ancestors(
    producer: Producer,
    targets: &[(Tensor, Option<Tensor>)],
    sources: &[Tensor],
) -> BTreeMap<usize, Rc<Record>> {
    // What was recorded before every source cannot depend on one.
    let earliest = sources.iter().map(|source| producer(source).map_or(0, |(place, _)| place)).min();
    let mut records = BTreeMap::new();
    let mut pending: Vec<Tensor> = targets.iter().map(|(target, _)| target.clone()).collect();
    while let Some(tensor) = pending.pop() {
        if let Some((place, record)) = producer(&tensor)
            && earliest.is_some_and(|earliest| place >= earliest)
            && record.op.is_differentiable
            && records.insert(place, record.clone()).is_none()
        {
            pending.extend(record.inputs.iter().filter(|input| input.dtype().is_differentiable()).cloned());
        }
    }
    records
}

fn step(record: &Record, source_ids: &FxHashSet<usize>, arrived: &mut Arrived) -> Result<()> {
    let Record { op, configured, inputs, outputs } = record;
    let wanted: Vec<usize> =
        (0..inputs.len()).filter(|&index| arrived.contains_key(&inputs[index].id())).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let mut flows = Vec::new();
    for output in outputs {
        flows.push(total(arrived, output)?);
        // Only a source's gradient is needed again, so the others are freed as the pass goes.
        if !source_ids.contains(&output.id()) {
            arrived.remove(&output.id());
        }
    }
    if flows.iter().all(Option::is_none) {
        return Ok(());
    }
    if let (true, Some(Some(sparse @ Flow::Slices(_)))) = (op.hands_gradient_on, flows.first()) {
        return arrived.entry(inputs[0].id()).or_default().add(sparse.clone());
    }
    let upstream =
        flows.iter().map(|flow| flow.as_ref().map(dense).transpose()).collect::<Result<Vec<_>>>()?;
    let applied = Applied { apply: all_outputs, inputs, outputs, upstream: &upstream, wanted: &wanted };
    for (&index, gradient) in wanted.iter().zip(configured.gradients(&applied)?) {
        if let Some(flow) = gradient.flow()? {
            refine(&flow, &inputs[index]);
            arrived.entry(inputs[index].id()).or_default().add(flow)?;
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::runtime::Tape;
    use crate::tensor::{Array, DType};

    /// How many tensors a pass looks up, from the last of `length` steps to the input of that step.
    fn lookups(length: usize, is_chain: bool) -> usize {
        let (tape, x) = (Rc::new(Tape::default()), Tensor::from(Array::number(DType::Float32, 1.0).unwrap()));
        tape.watch(&x);
        tape.set_recording(true);
        let (mut source, mut target) = (x.clone(), x.clone());
        for _ in 0..length {
            source = if is_chain { target } else { x.clone() };
            target = term(&source).square().tensor().unwrap();
        }
        tape.set_recording(false);
        let count = Cell::new(0);
        let counting = |tensor: &Tensor| {
            count.set(count.get() + 1);
            tape.producer(tensor)
        };
        let flow = backpropagate(&counting, &[(target, None)], &[source]).unwrap().remove(0).unwrap();
        assert_eq!(dense(&flow).unwrap().array().unwrap().floats().unwrap(), [2.0]);
        count.get()
    }

    #[test]
    fn a_pass_costs_no_more_on_a_longer_tape() {
        for is_chain in [false, true] {
            assert_eq!(lookups(500, is_chain), lookups(5, is_chain));
        }
    }
}
