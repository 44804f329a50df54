//! The convolution in which each channel has one filter of its own, as direct loops over vectors of channels.

use std::ops::BitAnd;

use super::Pass;
use crate::matmul::Ring;
use crate::sweep::{Stretch, VECTOR_BYTES, fold, load, store};

pub type Visit = fn(&Stretch, [&[u8]; 2], &mut [u8]);

pub fn find<V: Ring + BitAnd<Output = V>>(pass: Pass) -> Visit {
    match pass {
        Pass::Output => |stretch, operands, out| {
            // Saying so spares the loop from asking.
            assert!(!operands[1].is_empty());
            fold(
                stretch,
                operands,
                out,
                V::zeroed(),
                |total, values, weights| total + values * weights,
                |it| it,
            );
        },
        Pass::InputGradient => input_gradient::<V>,
        Pass::FilterGradient => filter_gradient::<V>,
    }
}

fn input_gradient<V: Ring + BitAnd<Output = V>>(
    stretch: &Stretch,
    [grad, filter]: [&[u8]; 2],
    out: &mut [u8],
) {
    for channel in (0..stretch.cell).step_by(VECTOR_BYTES) {
        let own = stretch.own_lanes::<V>(channel);
        for &[distance, weight] in stretch.taps {
            let weights = load::<V>(filter, weight + channel);
            for (window, place) in stretch.places() {
                let at = window + distance + channel;
                store(out, at, load::<V>(out, at) + ((load::<V>(grad, place + channel) * weights) & own));
            }
        }
    }
}

fn filter_gradient<V: Ring + BitAnd<Output = V>>(
    stretch: &Stretch,
    [input, grad]: [&[u8]; 2],
    out: &mut [u8],
) {
    for channel in (0..stretch.cell).step_by(VECTOR_BYTES) {
        let own = stretch.own_lanes::<V>(channel);
        for &[distance, weight] in stretch.taps {
            let total = stretch.places().fold(V::zeroed(), |total, (window, place)| {
                total + load::<V>(input, window + distance + channel) * load::<V>(grad, place + channel)
            });
            store(out, weight + channel, load::<V>(out, weight + channel) + (total & own));
        }
    }
}
