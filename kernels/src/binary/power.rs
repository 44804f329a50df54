//! Powers of integers and of float32.

use super::zip::{PIECE, Zip};
use crate::approximations::{Approximation, ExpDouble, LogDouble};
use crate::room::Room;
use crate::slices::{typed, typed_mut};

pub fn integer_power(mut base: u64, mut exponent: u64) -> u64 {
    let mut power = 1u64;
    while exponent != 0 {
        if exponent & 1 == 1 {
            power = power.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    power
}

/// e^(b ln |a|) in float64, which has digits to spare, so that it nearly always rounds as the exact value does.
pub fn float_powers(zip: &Zip) -> usize {
    let mut room = Room::<{ 2 * 8 * PIECE }>::new();
    zip.pieces(|pairs: &[[f32; 2]], out| {
        let bytes = 8 * pairs.len().next_multiple_of(2);
        let (powers, logarithms) = room.bytes(2 * bytes).split_at_mut(bytes);
        if !pairs.iter().all(|&[_, exponent]| is_small_and_whole(exponent)) {
            for (magnitude, &[base, _]) in typed_mut::<f64>(powers).iter_mut().zip(pairs) {
                *magnitude = base.abs().into();
            }
            LogDouble::map(powers, logarithms);
            for (logarithm, &[_, exponent]) in typed_mut::<f64>(logarithms).iter_mut().zip(pairs) {
                *logarithm *= f64::from(exponent);
            }
            ExpDouble::map(logarithms, powers);
        }
        for ((out, &[base, exponent]), &magnitude) in out.iter_mut().zip(pairs).zip(typed::<f64>(powers)) {
            out.0 = finish(base, exponent, magnitude) as f32;
        }
    })
}

fn is_whole(number: f32) -> bool {
    number.trunc() == number
}

fn is_small_and_whole(exponent: f32) -> bool {
    is_whole(exponent) && (0.0..=8.0).contains(&exponent)
}

/// The power, given its `magnitude` unless the exponent is small and whole.
#[inline(always)]
fn finish(base: f32, exponent: f32, magnitude: f64) -> f64 {
    if is_small_and_whole(exponent) {
        // These are common, and are exact more often when they are multiplied out.
        (0..exponent as u32).fold(1.0, |power, _| power * f64::from(base))
    } else if base > 0.0 && !magnitude.is_nan() {
        magnitude
    } else if magnitude.is_nan() || !is_whole(exponent) {
        libm::pow(base.into(), exponent.into())
    } else if is_whole(exponent / 2.0) {
        magnitude
    } else {
        magnitude.copysign(base.into())
    }
}
