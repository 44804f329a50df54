//! The exponential and the functions made from it. Each splits e^x as 2^n · e^r, with |r| ≤ ln 2 / 2.

use std::mem::MaybeUninit;

use super::{Approximation, DOUBLE_ROUNDER, LN_2_HIGH, LN_2_LOW, PIECE, TAYLOR, map_into};
use crate::simd::{F32x4, F64x2, I32x4, I64x2, Vector};
use crate::slices::{whole, whole_mut};

/// Gives r, and `n + bias` in the low bits of an integer.
#[inline(always)]
fn split(x: F32x4, bias: f32) -> (F32x4, I32x4) {
    const HIGH: f32 = 0.693_359_4;
    const LOW: f32 = (std::f64::consts::LN_2 - HIGH as f64) as f32;
    let rounder = 1.5 * (1 << 23) as f32 + bias;
    let rounded = x * std::f32::consts::LOG2_E + rounder;
    let n = rounded - rounder;
    (x - n * HIGH - n * LOW, rounded.bits())
}

/// e^r − 1, with a minimax fit for the terms past the linear one.
#[inline(always)]
fn fraction(r: F32x4) -> F32x4 {
    r * r * polynomial!(r; 0.499_999_94, 0.166_665_21, 0.041_668_39, 0.008_368_711, 0.001_381_461) + r
}

/// Within 1.1 ULP.
pub struct Exp;

impl Approximation for Exp {
    type Input = F32x4;
    type Reduced = F32x4;
    type Kept = I32x4;
    type Approximated = F32x4;
    type Output = F32x4;

    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        split(x.max(-104.0).min(89.0), 2.0 * 127.0)
    }

    #[inline(always)]
    fn approximate(r: F32x4) -> F32x4 {
        fraction(r)
    }

    /// Scales by two halves of 2^n, so that results overflow and become subnormal as they should.
    #[inline(always)]
    fn reconstruct(fraction: F32x4, exponents: I32x4) -> F32x4 {
        let first = (exponents << 22) & (-1 << 23);
        (fraction + 1.0) * first.bits::<F32x4>() * ((exponents << 23) - first).bits::<F32x4>()
    }
}

/// e^(x − `largest`) for each whole vector of `source`, where no x is larger. This is [`Exp`] with less to
/// guard against, except that results below 2⁻¹²⁶ may be zero.
#[inline(never)]
pub fn exp_below(largest: f32, source: &[u8], out: &mut [u8]) {
    let mut reduced = [const { MaybeUninit::uninit() }; PIECE];
    for (inputs, out) in whole::<F32x4>(source).chunks(PIECE).zip(whole_mut::<F32x4>(out).chunks_mut(PIECE)) {
        let reduced = map_into(inputs, &mut reduced, |x| split(({ x.0 } - largest).max(-88.0), 127.0));
        for (out, &(r, exponent)) in out.iter_mut().zip(reduced) {
            out.0 = (fraction(r) + 1.0) * (exponent << 23).bits::<F32x4>();
        }
    }
}

/// Within 3 ULP.
pub struct Tanh;

impl Approximation for Tanh {
    type Input = F32x4;
    type Reduced = F32x4;
    type Kept = F32x4;
    type Approximated = F32x4;
    type Output = F32x4;

    /// tanh |x| = (e^2|x| − 1) / (e^2|x| + 1). The sign of x rides on 2^n.
    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        let magnitude = x.abs().min(10.0);
        let (r, exponent) = split(magnitude + magnitude, 127.0);
        (r, (exponent << 23).bits::<F32x4>() | (x & -0.0))
    }

    #[inline(always)]
    fn approximate(r: F32x4) -> F32x4 {
        fraction(r)
    }

    #[inline(always)]
    fn reconstruct(fraction: F32x4, signed_scale: F32x4) -> F32x4 {
        let scale = signed_scale.abs();
        let exp_minus_one = scale * fraction + (scale - 1.0);
        (exp_minus_one / (exp_minus_one + 2.0)) | (signed_scale ^ scale)
    }
}

/// Within 3 ULP.
pub struct Sigmoid;

impl Approximation for Sigmoid {
    type Input = F32x4;
    type Reduced = F32x4;
    type Kept = (I32x4, F32x4);
    type Approximated = F32x4;
    type Output = F32x4;

    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        let (r, exponents) = Exp::reduce(x | -0.0);
        (r, (exponents, x))
    }

    #[inline(always)]
    fn approximate(r: F32x4) -> F32x4 {
        fraction(r)
    }

    #[inline(always)]
    fn reconstruct(fraction: F32x4, (exponents, x): Self::Kept) -> F32x4 {
        let small = Exp::reconstruct(fraction, exponents);
        x.less(0.0).select(small, 1.0) / (small + 1.0)
    }
}

/// Within 1 ULP.
pub struct ExpDouble;

impl Approximation for ExpDouble {
    type Input = F64x2;
    /// r as a difference of two parts.
    type Reduced = (F64x2, F64x2);
    type Kept = I64x2;
    type Approximated = F64x2;
    type Output = F64x2;

    #[inline(always)]
    fn reduce(x: F64x2) -> (Self::Reduced, Self::Kept) {
        const ROUNDER: f64 = DOUBLE_ROUNDER + 2.0 * 1023.0;
        let x = x.max(-746.0).min(710.0);
        let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
        let n = rounded - ROUNDER;
        ((x - n * LN_2_HIGH, n * LN_2_LOW), rounded.bits())
    }

    #[inline(always)]
    fn approximate((coarse, fine): Self::Reduced) -> F64x2 {
        let (r, t) = (coarse - fine, TAYLOR);
        let (square, fourth) = (r * r, (r * r) * (r * r));
        let high = polynomial!(r; t[6], t[7], t[8], t[9], t[10], t[11], t[12], t[13]);
        let tail = square * polynomial!(r; t[2], t[3], t[4], t[5]) + (square * fourth) * high;
        // What rounding drops from 1 + coarse is added back with the small terms.
        let head = coarse + 1.0;
        head + (((coarse - (head - 1.0)) - fine) + tail)
    }

    #[inline(always)]
    fn reconstruct(power: F64x2, exponents: I64x2) -> F64x2 {
        let first = (exponents << 51) & (-1 << 52);
        power * first.bits::<F64x2>() * ((exponents << 52) - first).bits::<F64x2>()
    }
}

/// [`ExpDouble`] of one number.
pub fn exp(x: f64) -> f64 {
    super::of_one(ExpDouble::map, x)
}
