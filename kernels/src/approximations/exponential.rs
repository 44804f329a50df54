//! The exponential of float64, which splits e^x as 2^n · e^r, with |r| ≤ ln 2 / 2.

use super::{Approximation, DOUBLE_ROUNDER, LN_2_HIGH, LN_2_LOW, TAYLOR};
use crate::relaxed::Kind;
use crate::simd::{F64x2, I64x2, Ring, Vector};

/// Within 1 ULP.
pub struct ExpDouble;

impl Approximation for ExpDouble {
    const KIND: Option<Kind> = None;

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
