//! Branches and loops in a graph. These ops run traced functions, so they live above the others.
//!
//! Each has one more output than its results: a recording of the run, which its gradient reads.

use std::cell::Cell;
use std::rc::Rc;

use super::builtin::identity::IDENTITY;
use super::{Tape, Trace, apply, apply_all, term};
use super::{backpropagate, dense, value_of};
use crate::op::{Attributes, Backward, Call, Compute, Effect, Flow, Gradient, Op, Term, Types, attributes};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, Tensor, bail};

/// The two branches, or a loop's condition and body.
#[derive(Clone)]
pub struct Bodies {
    traces: [Rc<Trace>; 2],
    /// Runs are recorded only once a gradient has been asked for.
    is_differentiated: Rc<Cell<bool>>,
}

impl Attributes for Bodies {}

struct Recording {
    tape: Rc<Tape>,
    inputs: Vec<Tensor>,
    outputs: Vec<Tensor>,
}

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
    let bodies = Bodies { traces, is_differentiated: Rc::default() };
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

fn with_recording(mut specs: Vec<Spec>) -> Vec<Spec> {
    specs.push(Spec::new(DType::Resource, PartialShape::SCALAR));
    specs
}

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
    let Bodies { traces, is_differentiated } = call.attrs;
    let tape = Rc::new(Tape::default());
    let mut inputs: Vec<Tensor> = call.inputs.iter().map(|&input| input.clone()).collect();
    if is_differentiated.get() {
        for input in &mut inputs {
            // One tensor may be several inputs, and each needs a gradient of its own.
            *input = apply(&IDENTITY, &[input], (), "")?;
            tape.watch(input);
        }
        tape.set_recording(true);
    }
    let (rest, second) = inputs.split_at(inputs.len() - traces[1].captures.len());
    let (operands, first) = rest.split_at(rest.len() - traces[0].captures.len());
    let outcome = control(operands, &|body, arguments| traces[body].run(arguments, [first, second][body]));
    tape.set_recording(false);
    let mut outputs = outcome?;
    outputs.push(Array::resource(Rc::new(Recording { tape, inputs, outputs: outputs.clone() }))?.into());
    Ok(outputs)
}

fn gradient(backward: &Backward<Bodies>) -> Result<Vec<Term>> {
    backward.attrs.is_differentiated.set(true);
    let results = backward.outputs.len() - 1;
    let reached: Vec<usize> = (0..results).filter(|&output| backward.upstream[output].is_some()).collect();
    let upstream: Vec<Term> = reached.iter().map(|&output| backward.grad_of(output)).collect();
    let with_spec = |&input: &usize| {
        let source = &backward.inputs[input];
        (input, source.variable_spec().cloned().unwrap_or_else(|| source.spec()))
    };
    let attrs = Replay { reached, wanted: backward.wanted.iter().map(with_spec).collect() };
    let gradients = backward.output(results).apply_all("", &RECORDED_GRADIENT, &upstream, attrs)?;
    Ok(gradients.iter().map(term).collect())
}

attributes! {
    Replay {
        /// The outputs whose gradients follow the recording among the inputs.
        reached: Vec<usize>,
        /// The index of each input that needs a gradient, and the dtype and shape of that.
        wanted: Vec<(usize, Spec)>,
    }
}

/// The gradients of a branch's or loop's inputs, from one backward pass over its recording.
static RECORDED_GRADIENT: Op<Replay> = Op {
    name: "RecordedGradient",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| Ok(call.attrs.wanted.iter().map(|(_, spec)| spec.clone()).collect()),
        run: recorded_gradient,
    },
    effect: Effect::Pure,
    gradient: Gradient::Together(|_| {
        bail!(
            NotInTensorpad,
            "A second gradient through a branch or loop within one graph is not in Tensorpad. Open the outer tape \
             outside the tf.function."
        )
    }),
};

fn recorded_gradient(call: &Call<Replay>) -> Result<Vec<Tensor>> {
    let Some(Recording { tape, inputs, outputs }) = call.array(0).referent() else {
        bail!(Internal, "A branch or loop left no recording");
    };
    let seeded = |(&output, &seed): (&usize, &&Tensor)| (outputs[output].clone(), Some(seed.clone()));
    let targets = call.attrs.reached.iter().zip(&call.inputs[1..]).map(seeded).collect::<Vec<_>>();
    let sources: Vec<Tensor> = call.attrs.wanted.iter().map(|&(input, _)| inputs[input].clone()).collect();

    let dense_or_zeros = |(flow, source): (Option<Flow>, &Tensor)| match flow {
        Some(flow) => dense(&flow),
        None => term(&value_of(source)?).zeros_like().tensor(),
    };
    backpropagate(&|tensor| tape.producer(tensor), &targets, &sources)?
        .into_iter()
        .zip(&sources)
        .map(dense_or_zeros)
        .collect()
}
