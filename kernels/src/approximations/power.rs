//! Powers of float32, as 2^(y · log₂ x) in float64.

use std::f64::consts::{LN_2, LOG2_E};

use super::{Approximation, DOUBLE_ROUNDER, LogOfNormal, TAYLOR};
use crate::relaxed::Kind;
use crate::simd::{F32x4, F64x2, I32x4, I64x2, Ring, Vector};

/// |x|^y for a normal x and a finite y, within 0.501 ULP.
pub struct PowerOfNormal;

impl Approximation for PowerOfNormal {
    const KIND: Option<Kind> = Some(Kind::Power);

    /// x and y.
    type Input = [F32x4; 2];
    /// The logarithm's s and n, and y.
    type Reduced = ([F64x2; 2], I32x4, F32x4);
    type Kept = ();
    /// The result's logarithm to base 2.
    type Approximated = [F64x2; 2];
    type Output = F32x4;

    #[inline(always)]
    fn reduce([x, y]: Self::Input) -> (Self::Reduced, ()) {
        let (s, n) = LogOfNormal::reduce(x.abs());
        ((s, n, y), ())
    }

    /// The series is longer than a logarithm's own, since y magnifies its error.
    #[inline(always)]
    fn approximate(([low, high], n, y): Self::Reduced) -> Self::Approximated {
        #[inline(always)]
        fn logarithm(s: F64x2, n: I32x4) -> F64x2 {
            const C: f64 = 2.0 * LOG2_E;
            let series = polynomial!(s * s; C, C / 3.0, C / 5.0, C / 7.0, C / 9.0, C / 11.0, C / 13.0, C / 15.0, C / 17.0);
            s.mul_add(series, F64x2::from_low_integers(n))
        }
        let y = y.to_halves();
        [logarithm(low, n) * y[0], logarithm(high, n.upper()) * y[1]]
    }

    #[inline(always)]
    fn reconstruct([low, high]: Self::Approximated, _: ()) -> F32x4 {
        #[inline(always)]
        fn power_of_two(exponent: F64x2) -> F64x2 {
            const ROUNDER: f64 = DOUBLE_ROUNDER + 1023.0;
            // Beyond these, float32 has only zero and infinity.
            let exponent = exponent.max(-160.0).min(160.0);
            let rounded = exponent + ROUNDER;
            let (r, t) = ((exponent - (rounded - ROUNDER)) * LN_2, TAYLOR);
            let fraction =
                polynomial!(r; t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9], t[10], t[11]);
            fraction * (rounded.bits::<I64x2>() << 52).bits::<F64x2>()
        }
        F32x4::from_halves([power_of_two(low), power_of_two(high)])
    }
}
