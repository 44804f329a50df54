//! The float32 convolution in which each channel has one filter of its own, as direct loops over the channels.

use super::Pass;
use crate::bundle::Bundle;
use crate::rows::{Rows, add, copy};
use crate::simd::{F32x4, Vector};
use crate::sweep::{Channelwise, Spot, Tap, repeats, sweep, tap_bytes};
use crate::{Buffer, Failure, Window};

const WIDTH: usize = size_of::<f32>();

/// A gradient is added to `out`.
pub fn run(pass: Pass, window: &Window, [first, second]: [&[u8]; 2], out: &mut [u8]) -> Result<(), Failure> {
    let (bytes, pitch) = (window.channels as usize * WIDTH, tap_bytes(window, WIDTH));
    let count = (window.rows.taps * window.columns.taps) as usize;
    // The filter or its gradient, as the sweep wants it.
    let mut filter = Buffer::scratch(count, pitch)?;
    filter.fill(0);
    let copies = (0..repeats(window)).map(|index| index * bytes);
    if pass == Pass::FilterGradient {
        sweep(window, WIDTH, &mut |stretch| {
            stretch.apply(ToFilter { input: first, grad: second, out: &mut filter })
        })?;
        copies.for_each(|start| {
            add::<F32x4>(Rows { count, bytes, steps: [pitch, bytes] }, &filter[start..], out)
        });
        return Ok(());
    }
    copies.for_each(|start| copy(Rows { count, bytes, steps: [bytes, pitch] }, second, &mut filter[start..]));
    let filter = &*filter;
    match pass {
        Pass::Output => {
            sweep(window, WIDTH, &mut |stretch| stretch.apply(Forward { input: first, filter, out }))
        }
        _ => sweep(window, WIDTH, &mut |stretch| stretch.apply(ToInput { grad: first, filter, out })),
    }
}

struct Forward<'a> {
    input: &'a [u8],
    filter: &'a [u8],
    out: &'a mut [u8],
}

impl Channelwise<F32x4> for Forward<'_> {
    const WIDEST: usize = 8;

    #[inline(always)]
    fn visit<B: Bundle<F32x4>>(&mut self, taps: &[Tap], spot: Spot, _: impl Fn(B) -> B) {
        let mut total = B::of(F32x4::splat(0.0));
        for [distance, weight] in taps {
            let factors =
                [B::load(self.input, spot.input + distance), B::load(self.filter, spot.channel + weight)];
            total = total.zip(factors, |total, value, weight| total + value * weight);
        }
        total.store(self.out, spot.output);
    }
}

struct ToInput<'a> {
    grad: &'a [u8],
    filter: &'a [u8],
    out: &'a mut [u8],
}

impl Channelwise<F32x4> for ToInput<'_> {
    const WIDEST: usize = 2;

    #[inline(always)]
    fn visit<B: Bundle<F32x4>>(&mut self, taps: &[Tap], spot: Spot, own: impl Fn(B) -> B) {
        let grad = B::load(self.grad, spot.output);
        for [distance, weight] in taps {
            let product =
                grad.with(B::load(self.filter, spot.channel + weight), |grad, weight| grad * weight);
            own(product).add_to(self.out, spot.input + distance);
        }
    }
}

struct ToFilter<'a> {
    input: &'a [u8],
    grad: &'a [u8],
    out: &'a mut [u8],
}

impl Channelwise<F32x4> for ToFilter<'_> {
    const WIDEST: usize = 2;

    #[inline(always)]
    fn visit<B: Bundle<F32x4>>(&mut self, taps: &[Tap], spot: Spot, own: impl Fn(B) -> B) {
        let grad = B::load(self.grad, spot.output);
        for [distance, weight] in taps {
            let product = grad.with(B::load(self.input, spot.input + distance), |grad, value| grad * value);
            own(product).add_to(self.out, spot.channel + weight);
        }
    }
}
