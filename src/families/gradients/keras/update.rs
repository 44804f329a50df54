//! The op that moves all of a step's variables, or none.

use std::rc::Rc;

use tensorpad_kernels::{Descent, Stride, descend};

use crate::api::prelude::*;
use crate::op::slots::{lookup, wrong_dtype};
use crate::op::{Attributes, Call, Compute, Effect, Gradient, Operands, Types};
use crate::tensor::Slot;

#[derive(Clone)]
pub struct Update {
    pub rule: Descent,
    pub decay: f64,
}

impl Attributes for Update {}

/// Takes the handle that counts the steps, and the learning rate. For each variable there follow its gradient,
/// the gradient's squares or else the gradient again, and the handles of the variable and of its slots.
pub static APPLY_GRADIENTS: Op<Update> = Op {
    name: "ApplyGradients",
    inputs: &[("inputs*", &Types::any(""))],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: apply_gradients },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn apply_gradients(call: &Call<Update>) -> Result<Vec<Array>> {
    let Update { rule, decay } = *call.attrs;
    let counter = lookup(call)?;
    let taken = counter.borrow().as_ref().map_or(Ok(Vec::new()), Array::floats)?;
    let (&[taken], &[rate]) = (&taken[..], &call.array(1).floats()?[..]) else {
        bail!(InvalidArgument, "The number of steps and the learning rate must be scalars");
    };
    let stride = Stride { rule, rate, decay, number: taken + 1.0 };
    let count = Array::number(DType::Int32, stride.number)?;

    // Whatever can fail comes before the first change.
    let is_used = [true].into_iter().chain(rule.slots().map(|slot| slot.is_some()));
    let (mut moves, mut next) = (Vec::new(), 2);
    while next < call.inputs.len() {
        let (first, mut state) = (next, <[Option<Rc<Slot>>; 4]>::default());
        next += 2;
        for (place, _) in state.iter_mut().zip(is_used.clone()).filter(|(_, is_used)| *is_used) {
            *place = Some(writable(call, next, call.array(first))?);
            next += 1;
        }
        moves.push((first, state));
    }

    for (first, state) in moves {
        let (gradient, squares) = (call.array(first), call.array(first + 1));
        let squares = if std::ptr::eq(gradient.bytes(), squares.bytes()) { &[] } else { squares.bytes() };
        let mut values = state.each_ref().map(|slot| slot.as_ref().map(|slot| slot.borrow_mut()));
        let bytes = values.each_mut().map(|value| {
            value.as_mut().and_then(|value| value.as_mut()).and_then(Array::bytes_mut).unwrap_or_default()
        });
        descend(&stride, gradient.dtype().element(), bytes, gradient.bytes(), squares)?;
    }
    counter.replace(Some(count));
    Ok(Vec::new())
}

/// The slot of this input's variable, once its value fits the gradient and nothing else holds it.
fn writable(call: &Operands, input: usize, gradient: &Array) -> Result<Rc<Slot>> {
    let slot = lookup(&Operands { inputs: &call.inputs[input..], ..*call })?;
    if let Some(value) = &mut *slot.borrow_mut() {
        if value.dtype() != gradient.dtype() {
            return Err(wrong_dtype("update", value.dtype(), gradient.dtype()));
        }
        if value.shape() != gradient.shape() {
            let (ours, theirs) = (value.spec().shape, gradient.spec().shape);
            let error =
                error!(InvalidArgument, "A variable of shape {ours} got a gradient of shape {theirs}.");
            return Err(ours.blame(&theirs, error));
        }
        if value.bytes_mut().is_none() {
            *value = Array::build(value.dtype(), value.shape().to_vec(), |copy| {
                copy.copy_from_slice(value.bytes());
                Ok(())
            })?;
        }
    }
    Ok(slot)
}
