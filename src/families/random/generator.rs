//! A generator's state: an int64 variable that holds the counter's two words and the key.

use tensorpad_kernels::random::Philox;

use crate::op::slots::{current, store};
use crate::op::{Compute, Effect, Gradient, Op, Operands, Types};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{Array, DType, Result, Spec, bail};

/// The variable ops look for the handle in their first input.
fn on_handle<'a>(call: &Operands<'a>, input: usize) -> Operands<'a> {
    Operands { inputs: &call.inputs[input..], ..*call }
}

pub(super) fn position(call: &Operands, input: usize) -> Result<Philox> {
    let state = current(&on_handle(call, input))?;
    if state.dtype() != DType::Int64 {
        bail!(
            InvalidArgument,
            "dtype of RNG state variable must be int64, not {}",
            state.dtype().kernel_name()
        );
    }
    match *state.elements::<u64>() {
        [low, high, key] => Ok(Philox::new(key, u128::from(high) << 64 | u128::from(low))),
        _ => bail!(Unimplemented, "Non-XLA devices don't support the ThreeFry algorithm."),
    }
}

pub(super) fn advance(call: &Operands, input: usize, philox: Philox) -> Result<()> {
    let words = [philox.counter as i64, (philox.counter >> 64) as i64, philox.key as i64];
    store(&on_handle(call, input), Array::vector(DType::Int64, &words)?)
}

/// Moves a generator on as if it had drawn this many numbers.
pub(super) fn skip(call: &Operands, input: usize, count: u64) -> Result<()> {
    let mut philox = position(call, input)?;
    philox.counter = philox.counter.wrapping_add(count.wrapping_mul(256).into());
    advance(call, input, philox)
}

pub static READ_AND_SKIP: Op = Op {
    name: "RngReadAndSkip",
    inputs: &[("resource", &RESOURCE), ("delta", &Types::exactly(DType::UInt64))],
    compute: Compute::One {
        infer: |call| call.shape(1).with_rank(0).map(|_| Spec::new(DType::Int64, vec![3])),
        kernel: |call| {
            call.check_rank(1, 0, Some(0), "input 2 (0-based) must have shape [], not {shape}")?;
            let before = current(call)?;
            skip(call, 0, call.array(1).elements()[0])?;
            Ok(before)
        },
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};
