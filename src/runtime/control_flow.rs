//! Branches and loops in a graph. These ops run traced functions, so they live above the others.
//!
//! Each has one more output than its results: a recording of the run, which its gradient reads.

use std::cell::Cell;
use std::rc::Rc;

use super::backprop::{backpropagate, dense, value_of};
use super::{Tape, Trace, apply, apply_all, term};
use crate::ops::identity::IDENTITY;
use crate::ops::{Attr, Backward, Call, Compute, Effect, Op, Term, Types};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, Tensor, bail, error};

/// The two branches, or a loop's condition and body.
struct Bodies {
    traces: [Rc<Trace>; 2],
    /// Runs are recorded only once a gradient has been asked for.
    is_differentiated: Cell<bool>,
}

struct Recording {
    tape: Rc<Tape>,
    inputs: Vec<Tensor>,
    outputs: Vec<Tensor>,
}

static MIXED: Types = Types::any("");

/// Adds [`IF`] on a predicate, or [`WHILE`] on the first values of the loop's variables.
pub fn add(op: &'static Op, operands: &[Tensor], traces: [Rc<Trace>; 2], name: &str) -> Result<Vec<Tensor>> {
    traces.iter().for_each(|trace| trace.announce_variables());
    let inputs = [operands, &traces[0].captures, &traces[1].captures].concat();
    let bodies = Rc::new(Bodies { traces, is_differentiated: Cell::new(false) });
    let mut outputs =
        apply_all(op, &inputs.iter().collect::<Vec<_>>(), &[("bodies", Attr::Other(bodies))], name)?;
    outputs.pop();
    Ok(outputs)
}

pub static IF: Op = Op {
    name: "If",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| {
            let [then, otherwise] = &bodies(call)?.traces;
            let either = |(left, right): (&Tensor, &Tensor)| {
                Spec::new(left.dtype(), left.shape().common(&right.shape()))
            };
            Ok(with_recording(then.outputs.iter().zip(&otherwise.outputs).map(either).collect::<Vec<_>>()))
        },
        run: |call| run(call, &|operands, invoke| invoke(usize::from(!is_true(&operands[0])?), &[])),
    },
    effect: Effect::Stateful,
    gradient: Some(gradient),
};

pub static WHILE: Op = Op {
    name: "While",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| {
            Ok(with_recording(bodies(call)?.traces[1].inputs.iter().map(Tensor::spec).collect::<Vec<_>>()))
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
    gradient: Some(gradient),
};

fn bodies<'a>(call: &'a Call) -> Result<&'a Bodies> {
    call.attrs.other("bodies").ok_or_else(|| error!(Internal, "A branch or loop has no bodies"))
}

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

fn run(call: &Call, control: Control) -> Result<Vec<Tensor>> {
    let Bodies { traces, is_differentiated } = bodies(call)?;
    let tape = Rc::new(Tape::default());
    let mut inputs: Vec<Tensor> = call.inputs.iter().map(|&input| input.clone()).collect();
    if is_differentiated.get() {
        for input in &mut inputs {
            // One tensor may be several inputs, and each needs a gradient of its own.
            *input = apply(&IDENTITY, &[input], &[], "")?;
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

fn gradient(backward: &Backward, input: usize) -> Term {
    backward.attrs.other::<Bodies>("bodies").inspect(|bodies| bodies.is_differentiated.set(true));
    let results = backward.outputs.len() - 1;
    let reached: Vec<usize> = (0..results).filter(|&output| backward.upstream[output].is_some()).collect();
    let upstream: Vec<Term> = reached.iter().map(|&output| backward.grad_of(output)).collect();
    let source = &backward.inputs[input];
    let Spec { dtype, shape } = source.variable_spec().cloned().unwrap_or_else(|| source.spec());
    let attrs = [
        ("input", Attr::Int(input as i64)),
        ("outputs", Attr::Ints(reached.iter().map(|&output| output as i64).collect::<Vec<_>>())),
        ("dtype", Attr::DType(dtype)),
        ("shape", Attr::Shape(shape)),
    ];
    backward.output(results).apply(&RECORDED_GRADIENT, &upstream, &attrs)
}

/// The gradient of one input of a branch or loop, from its recording and its outputs' gradients.
static RECORDED_GRADIENT: Op = Op {
    name: "RecordedGradient",
    inputs: &[("inputs*", &MIXED)],
    compute: Compute::Inline {
        infer: |call| Ok(vec![Spec::new(call.attrs.dtype("dtype"), call.attrs.shape("shape"))]),
        run: recorded_gradient,
    },
    effect: Effect::Pure,
    gradient: Some(|backward, _| {
        backward.grad().with(Err(error!(
            NotInTensorpad,
            "A second gradient through a branch or loop within one graph is not in Tensorpad. Open the outer tape \
             outside the tf.function."
        )))
    }),
};

fn recorded_gradient(call: &Call) -> Result<Vec<Tensor>> {
    let Some(Recording { tape, inputs, outputs }) = call.array(0).referent() else {
        bail!(Internal, "A branch or loop left no recording");
    };
    let seeded = |(&output, &seed): (&i64, &&Tensor)| (outputs[output as usize].clone(), Some(seed.clone()));
    let targets = call.attrs.ints("outputs").iter().zip(&call.inputs[1..]).map(seeded).collect::<Vec<_>>();
    let source = &inputs[call.attrs.int("input") as usize];
    let records = tape.records.borrow();
    let records = records.iter().map(|record| &**record).collect::<Vec<_>>();
    let gradient = match backpropagate(&records, &targets, std::slice::from_ref(source))?.pop().flatten() {
        Some(flow) => dense(&flow),
        None => term(&value_of(source)?).zeros_like().tensor(),
    };
    Ok(vec![gradient?])
}
