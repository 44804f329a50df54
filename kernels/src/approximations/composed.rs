//! Functions of float64 that are made from simpler ones, a pass at a time.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use super::{Approximation, ExpDouble, LogDouble};
use crate::room::Room;
use crate::simd::{F64x2, Ring};
use crate::slices::{map, update};

const PIECE_BYTES: usize = 2048;

/// Takes its arguments, room for as many, and the output.
pub type Composed = fn(&[u8], &mut [u8], &mut [u8]);

/// Applies `function` to each whole vector of `source`.
#[inline(never)]
pub fn in_pieces(function: Composed, source: &[u8], out: &mut [u8]) {
    let mut room = Room::<PIECE_BYTES>::new();
    for (source, out) in source.chunks(PIECE_BYTES).zip(out.chunks_mut(PIECE_BYTES)) {
        function(source, room.bytes(source.len()), out);
    }
}

/// Good to 11 digits, and so only for results that go on to be rounded to float32.
pub fn expm1(source: &[u8], _room: &mut [u8], out: &mut [u8]) {
    ExpDouble::map(source, out);
    update(source, out, |x: F64x2, power| x.abs().less(1e-5).select(x * (x * 0.5 + 1.0), power - 1.0));
}

/// e^−|x|, which cannot overflow.
#[inline(never)]
fn small_power(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    map(source, room, |x: F64x2| x | -0.0);
    ExpDouble::map(room, out);
}

pub fn sigmoid(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    small_power(source, room, out);
    update(source, out, |x: F64x2, small| x.less(0.0).select(small, 1.0) / (small + 1.0));
}

/// max(x, 0) + ln(1 + e^−|x|).
pub fn softplus(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    small_power(source, room, out);
    map(out, room, |small: F64x2| small + 1.0);
    // What rounding dropped from that sum is put back after the logarithm.
    update(room, out, |sum: F64x2, small| (small - (sum - 1.0)) / sum);
    let logarithms = &mut Room::<PIECE_BYTES>::new();
    let logarithms = logarithms.bytes(source.len());
    LogDouble::map(room, logarithms);
    update(logarithms, out, |logarithm: F64x2, dropped| logarithm + dropped);
    update(source, out, |x: F64x2, excess| x.max(0.0) + excess);
}

/// Good to 11 digits down to float32's smallest number, and so only for results that go on to be rounded to that.
pub fn erfc(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    map(source, room, |x: F64x2| -(x * x));
    ExpDouble::map(room, out);
    // (x + 3) · erfc(x) · e^x² varies little. This interpolates it for x up to 11, at Chebyshev's nodes of q.
    map(source, room, |x: F64x2| F64x2::from(1.0) / (x.abs().min(11.0) + 3.0));
    update(room, out, |reciprocal: F64x2, power| {
        let q = reciprocal * -6.0 + 1.0;
        polynomial!(q; 1.074_006_907_089_5, -0.883_394_453_191_52, 0.590_228_356_943_67, -0.310_467_260_433_22, 0.119_527_765_244_67, -0.026_827_262_047_12, -0.001_212_460_795_57,
            0.003_034_281_922_52, -0.000_548_013_073_13, -0.000_277_639_977_99, 0.000_106_334_739_59, 0.000_031_953_051_68, -0.000_014_673_221_12, -0.000_005_402_400_88)
            * (reciprocal * power)
    });
    update(source, out, |x: F64x2, tail| x.less(0.0).select(-tail + 2.0, tail));
}

/// Like the two below, good to 10 digits, and so only for results that go on to be rounded to float32.
#[inline(never)]
pub fn atan(source: &[u8], _room: &mut [u8], out: &mut [u8]) {
    // The angle is measured from the nearest of 0, π/4 and π/2. These tangents lie halfway between them.
    const LOW: f64 = SQRT_2 - 1.0;
    const HIGH: f64 = SQRT_2 + 1.0;
    map(source, out, |x: F64x2| {
        let (x, is_low, is_middle) = (x.abs(), x.abs().less(LOW), x.abs().less(HIGH));
        is_low.select(x, is_middle.select(x - 1.0, -1.0)) / is_low.select(1.0, is_middle.select(x + 1.0, x))
    });
    update(source, out, |x: F64x2, t| {
        let series = polynomial!(t * t; 1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0,
            -1.0 / 15.0, 1.0 / 17.0, -1.0 / 19.0, 1.0 / 21.0, -1.0 / 23.0);
        let nearest = x.abs().less(LOW).select(0.0, x.abs().less(HIGH).select(FRAC_PI_4, FRAC_PI_2));
        (t * series + nearest) | (x & -0.0)
    });
}

pub fn asin(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    map(source, room, |x: F64x2| x / (-(x * x) + 1.0).sqrt());
    atan(room, &mut [], out);
}

pub fn acos(source: &[u8], room: &mut [u8], out: &mut [u8]) {
    map(source, room, |x: F64x2| ((-x + 1.0) / (x + 1.0)).sqrt());
    atan(room, &mut [], out);
    update(source, out, |_, half: F64x2| half + half);
}
