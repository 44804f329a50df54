//! The gradient of an op that runs other ops, such as a loop.
//!
//! Such an op has one more output than its results: a recording of the run. Its gradient is one backward pass
//! over that.

use std::cell::Cell;
use std::rc::Rc;

use super::builtin::identity::IDENTITY;
use super::{Tape, apply, backpropagate, dense, term, value_of};
use crate::op::{Applied, Call, Compute, Effect, Flow, Gradient, Op, Term, Types, attributes};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, Tensor, bail};

/// Part of the op's attributes. It records runs only once a gradient has been asked for.
#[derive(Clone, Default)]
pub struct Recorder(Rc<Cell<bool>>);

struct Recording {
    tape: Rc<Tape>,
    inputs: Vec<Tensor>,
    outputs: Vec<Tensor>,
}

static MIXED: Types = Types::any("");

/// The specs of the op's outputs, given those of its results.
pub fn with_recording(mut specs: Vec<Spec>) -> Vec<Spec> {
    specs.push(Spec::new(DType::Resource, PartialShape::SCALAR));
    specs
}

type Body<'a> = &'a dyn Fn(&[Tensor]) -> Result<Vec<Tensor>>;

impl Recorder {
    /// The results of `body` on the op's inputs, and then the recording.
    pub fn run(&self, inputs: &[&Tensor], body: Body) -> Result<Vec<Tensor>> {
        let tape = Rc::new(Tape::default());
        let mut inputs: Vec<Tensor> = inputs.iter().map(|&input| input.clone()).collect();
        if self.0.get() {
            for input in &mut inputs {
                // One tensor may be several inputs, and each needs a gradient of its own.
                *input = apply(&IDENTITY, &[input], (), "")?;
                tape.watch(input);
            }
            tape.set_recording(true);
        }
        let outcome = body(&inputs);
        tape.set_recording(false);
        let mut outputs = outcome?;
        outputs.push(Array::resource(Rc::new(Recording { tape, inputs, outputs: outputs.clone() }))?.into());
        Ok(outputs)
    }

    pub fn gradient(&self, backward: &Applied) -> Result<Vec<Term>> {
        self.0.set(true);
        let results = backward.outputs.len() - 1;
        let reached: Vec<usize> =
            (0..results).filter(|&output| backward.upstream[output].is_some()).collect();
        let upstream: Vec<Term> = reached.iter().map(|&output| backward.grad_of(output)).collect();
        let with_spec = |&input: &usize| {
            let source = &backward.inputs[input];
            (input, source.variable_spec().cloned().unwrap_or_else(|| source.spec()))
        };
        let attrs = Replay { reached, wanted: backward.wanted.iter().map(with_spec).collect() };
        let gradients = backward.output(results).apply_all("", &RECORDED_GRADIENT, &upstream, attrs)?;
        Ok(gradients.iter().map(term).collect())
    }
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
        // A list that no gradient has reached is empty.
        None if source.dtype() == DType::Resource && source.variable_spec().is_none() => {
            Array::zeros(DType::Resource, Vec::new()).map(Tensor::from)
        }
        None => term(&value_of(source)?).zeros_like().tensor(),
    };
    backpropagate(&|tensor| tape.producer(tensor), &targets, &sources)?
        .into_iter()
        .zip(&sources)
        .map(dense_or_zeros)
        .collect()
}
