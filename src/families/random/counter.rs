//! A generator's state as kernels see it: an int64 variable that holds the counter's two words and the key.

use tensorpad_kernels::random::Philox;

use crate::op::Operands;
use crate::op::slots::{current, store};
use crate::tensor::{Array, DType, Result, bail};

/// The variable ops look for the handle in their first input.
fn on_handle<'a>(call: &Operands<'a>, input: usize) -> Operands<'a> {
    Operands { inputs: &call.inputs[input..], ..*call }
}

pub fn position(call: &Operands, input: usize) -> Result<Philox> {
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

pub fn advance(call: &Operands, input: usize, philox: Philox) -> Result<()> {
    let words = [philox.counter as i64, (philox.counter >> 64) as i64, philox.key as i64];
    store(&on_handle(call, input), Array::vector(DType::Int64, &words)?)
}

/// Moves a generator on as if it had drawn this many numbers.
pub fn skip(call: &Operands, input: usize, count: u64) -> Result<()> {
    let mut philox = position(call, input)?;
    philox.counter = philox.counter.wrapping_add(count.wrapping_mul(256).into());
    advance(call, input, philox)
}
