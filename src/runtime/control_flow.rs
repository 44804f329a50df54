//! Branches and loops in a graph. These ops run traced functions, so they live above the others.

use std::rc::Rc;

use super::recording::{Recorder, with_recording};
use super::{Trace, apply_all};
use crate::op::{Attributes, Backward, Call, Compute, Effect, Gradient, Op, Term, Types};
use crate::tensor::{DType, Result, Spec, Tensor, bail};

/// The two branches, or a loop's condition and body.
#[derive(Clone)]
pub struct Bodies {
    traces: [Rc<Trace>; 2],
    recorder: Recorder,
}

impl Attributes for Bodies {}

static MIXED: Types = Types::any("");

/// Adds [`IF`] on a predicate, or [`WHILE`] on the first values of the loop's variables.
pub fn add(
    op: &'static Op<Bodies>,
    operands: &[Tensor],
    traces: [Rc<Trace>; 2],
    name: &str,
) -> Result<Vec<Tensor>> {
    traces.iter().for_each(|trace| trace.announce_variables());
    let inputs = [operands, &traces[0].captures, &traces[1].captures].concat();
    let bodies = Bodies { traces, recorder: Recorder::default() };
    let mut outputs = apply_all(op, &inputs.iter().collect::<Vec<_>>(), bodies, name)?;
    outputs.pop();
    Ok(outputs)
}

pub static IF: Op<Bodies> = Op {
    name: "If",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| {
            let [then, otherwise] = &call.attrs.traces;
            let either = |(left, right): (&Tensor, &Tensor)| {
                Spec::new(left.dtype(), left.shape().common(&right.shape()))
            };
            Ok(with_recording(then.outputs.iter().zip(&otherwise.outputs).map(either).collect::<Vec<_>>()))
        },
        run: |call| run(call, &|operands, invoke| invoke(usize::from(!is_true(&operands[0])?), &[])),
    },
    effect: Effect::Stateful,
    gradient: Gradient::Together(gradient),
};

pub static WHILE: Op<Bodies> = Op {
    name: "While",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| {
            Ok(with_recording(call.attrs.traces[1].inputs.iter().map(Tensor::spec).collect::<Vec<_>>()))
        },
        run: |call| {
            run(call, &|operands, invoke| {
                let mut values = operands.to_vec();
                while invoke(0, &values)?.first().map_or(Ok(false), is_true)? {
                    values = invoke(1, &values)?;
                }
                Ok(values)
            })
        },
    },
    effect: Effect::Stateful,
    gradient: Gradient::Together(gradient),
};

fn is_true(predicate: &Tensor) -> Result<bool> {
    match predicate.array() {
        Some(array) if array.len() == 1 && array.dtype() == DType::String => Ok(!array.string(0).is_empty()),
        Some(array) if array.len() == 1 => Ok(array.cast(DType::Bool)?.bytes()[0] != 0),
        _ => bail!(InvalidArgument, "The condition must be a scalar, but it has shape {}", predicate.shape()),
    }
}

/// Runs the first or the second body on some arguments.
type Invoke<'a> = &'a dyn Fn(usize, &[Tensor]) -> Result<Vec<Tensor>>;
type Control<'a> = &'a dyn Fn(&[Tensor], Invoke) -> Result<Vec<Tensor>>;

fn run(call: &Call<Bodies>, control: Control) -> Result<Vec<Tensor>> {
    let Bodies { traces, recorder } = call.attrs;
    recorder.run(call.inputs, &|inputs| {
        let (rest, second) = inputs.split_at(inputs.len() - traces[1].captures.len());
        let (operands, first) = rest.split_at(rest.len() - traces[0].captures.len());
        control(operands, &|body, arguments| traces[body].run(arguments, [first, second][body]))
    })
}

fn gradient(backward: &Backward<Bodies>) -> Result<Vec<Term>> {
    backward.attrs.recorder.gradient(backward)
}
