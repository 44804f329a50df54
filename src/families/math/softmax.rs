//! Softmax and its logarithm, over the last axis.

use tensorpad_kernels::{self as kernels, Element, Failure, View};

use crate::op::{Call, Compute, Effect, Gradient, Op, Term, Types, like_input};
use crate::tensor::{Array, Result, Spec};

static LOGITS: Types = Types::of("T", "half, bfloat16, float, double");

pub static SOFTMAX: Op = Op {
    name: "Softmax",
    inputs: &[("logits", &LOGITS)],
    compute: Compute::One { infer, kernel: |call| normalize(call, kernels::softmax) },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let (grad, softmax) = (backward.grad(), backward.output(0));
        (grad.clone() - row_totals(grad * softmax.clone())) * softmax
    }),
};

pub static LOG_SOFTMAX: Op = Op {
    name: "LogSoftmax",
    inputs: &[("logits", &LOGITS)],
    compute: Compute::One { infer, kernel: |call| normalize(call, kernels::log_softmax) },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad() - row_totals(backward.grad()) * backward.output(0).exp()
    }),
};

fn row_totals(values: Term) -> Term {
    let last = values.int(-1);
    values.sum(last, true)
}

fn infer(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    like_input(call)
}

type Normalize = fn(Element, View, &mut [u8]) -> std::result::Result<(), Failure>;

fn normalize(call: &Call, kernel: Normalize) -> Result<Array> {
    call.check_rank(0, 1, None, "logits must have >= 1 dimension, got []")?;
    let logits = call.array(0);
    Array::build(logits.dtype(), logits.shape().to_vec(), |out| {
        Ok(kernel(logits.dtype().element(), logits.view(), out)?)
    })
}
