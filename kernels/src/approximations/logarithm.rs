//! Logarithms. Each splits x as 2^n · m, with m from √½ to √2, and sums the series of
//! ln m = 2 atanh s, where s = (m − 1) / (m + 1).

use super::{Approximation, DOUBLE_ROUNDER, LN_2_HIGH, LN_2_LOW};
use crate::relaxed::Kind;
use crate::simd::{F32x4, F64x2, I32x4, I64x2, Ring, Vector};

/// The result for zero, negative, infinite and NaN arguments, in place of `finite`.
macro_rules! with_edges {
    ($x:expr, $finite:expr, $float:ty) => {
        $x.at_most(0.0).select(
            $x.equals(0.0).select(<$float>::NEG_INFINITY, <$float>::NAN),
            $x.less(<$float>::INFINITY).select($finite, $x),
        )
    };
}

/// [`Log`] of positive normal numbers only.
pub struct LogOfNormal;

impl Approximation for LogOfNormal {
    const KIND: Option<Kind> = Some(Kind::LogOfNormal);

    type Input = F32x4;
    type Reduced = [F64x2; 2];
    type Kept = I32x4;
    type Approximated = [F64x2; 2];
    type Output = F32x4;

    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        const SMALLEST: i32 = std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32;
        let shifted = x.bits::<I32x4>() + (1f32.to_bits() as i32 - SMALLEST);
        let [low, high] = ((shifted & 0x007F_FFFF) + SMALLEST).bits::<F32x4>().to_halves();
        ([(low - 1.0) / (low + 1.0), (high - 1.0) / (high + 1.0)], (shifted >> 23) - 127)
    }

    #[inline(always)]
    fn approximate([low, high]: Self::Reduced) -> Self::Approximated {
        #[inline(always)]
        fn series(s: F64x2) -> F64x2 {
            s * polynomial!(s * s; 2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0)
        }
        [series(low), series(high)]
    }

    #[inline(always)]
    fn reconstruct([low, high]: Self::Approximated, n: I32x4) -> F32x4 {
        let plus = |n, series| F64x2::from_low_integers(n).mul_add(std::f64::consts::LN_2, series);
        F32x4::from_halves([plus(n, low), plus(n.upper(), high)])
    }
}

/// Within 0.501 ULP: it is computed in float64, and so nearly always rounds as the exact value does.
pub struct Log;

impl Approximation for Log {
    const KIND: Option<Kind> = Some(Kind::Log);

    type Input = F32x4;
    type Reduced = [F64x2; 2];
    type Kept = (I32x4, F32x4);
    type Approximated = [F64x2; 2];
    type Output = F32x4;

    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        let is_subnormal = x.less(f32::MIN_POSITIVE);
        let (s, n) = LogOfNormal::reduce(is_subnormal.select(x * (1 << 24) as f32, x));
        (s, (n - (is_subnormal.bits::<I32x4>() & 24), x))
    }

    #[inline(always)]
    fn approximate(s: Self::Reduced) -> Self::Approximated {
        LogOfNormal::approximate(s)
    }

    #[inline(always)]
    fn reconstruct(series: Self::Approximated, (n, x): Self::Kept) -> F32x4 {
        with_edges!(x, LogOfNormal::reconstruct(series, n), f32)
    }
}

/// ln(1 + x), within 0.501 ULP.
pub struct Log1p;

impl Approximation for Log1p {
    const KIND: Option<Kind> = Some(Kind::Log1p);

    type Input = F32x4;
    type Reduced = [F64x2; 2];
    type Kept = (I32x4, F32x4);
    type Approximated = [F64x2; 2];
    type Output = F32x4;

    /// The rounded sum only chooses n. s comes from x itself, and so keeps all of its digits.
    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        #[inline(always)]
        fn ratio(x: F64x2, half_power: F64x2) -> F64x2 {
            let power = half_power + half_power;
            (x - (power - 1.0)) / (x + (power + 1.0))
        }
        let (_, n) = LogOfNormal::reduce(x + 1.0);
        // 2^n itself could overflow.
        let (halves, half_powers) = (x.to_halves(), ((n + 126) << 23).bits::<F32x4>().to_halves());
        ([ratio(halves[0], half_powers[0]), ratio(halves[1], half_powers[1])], (n, x))
    }

    #[inline(always)]
    fn approximate(s: Self::Reduced) -> Self::Approximated {
        LogOfNormal::approximate(s)
    }

    #[inline(always)]
    fn reconstruct(series: Self::Approximated, (n, x): Self::Kept) -> F32x4 {
        with_edges!(x + 1.0, LogOfNormal::reconstruct(series, n) | (x & -0.0), f32)
    }
}

/// Within 1 ULP, and nearly always rounded as the exact value is.
pub struct LogDouble;

impl Approximation for LogDouble {
    const KIND: Option<Kind> = None;

    type Input = F64x2;
    /// m − 1 and 1 / (m + 1).
    type Reduced = [F64x2; 2];
    /// n and x.
    type Kept = [F64x2; 2];
    /// The leading bits of ln m, and the rest of it.
    type Approximated = [F64x2; 2];
    type Output = F64x2;

    #[inline(always)]
    fn reduce(x: F64x2) -> (Self::Reduced, Self::Kept) {
        const SMALLEST: i64 = std::f64::consts::FRAC_1_SQRT_2.to_bits() as i64;
        let is_subnormal = x.less(f64::MIN_POSITIVE);
        let normal = is_subnormal.select(x * (1u64 << 54) as f64, x);
        let shifted = normal.bits::<I64x2>() + (1f64.to_bits() as i64 - SMALLEST);
        let biased = ((shifted >> 52) + DOUBLE_ROUNDER.to_bits() as i64).bits::<F64x2>();
        let m = ((shifted & ((1 << 52) - 1)) + SMALLEST).bits::<F64x2>();
        let n = biased - (DOUBLE_ROUNDER + 1023.0) - (is_subnormal & 54.0);
        ([m - 1.0, F64x2::from(1.0) / (m + 1.0)], [n, x])
    }

    /// s is carried in two parts, of which the first is short enough to multiply exactly.
    #[inline(always)]
    fn approximate([f, reciprocal]: Self::Reduced) -> Self::Approximated {
        let shortened = |value: F64x2| (value.bits::<I64x2>() & (-1 << 32)).bits::<F64x2>();
        let (s_high, f_high) = (shortened(f * reciprocal), shortened(f));
        let s_low = (f - (s_high + s_high) - s_high * f_high - s_high * (f - f_high)) * reciprocal;
        let s = s_high + s_low;
        let series = polynomial!(s * s; 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0,
            2.0 / 15.0, 2.0 / 17.0, 2.0 / 19.0, 2.0 / 21.0, 2.0 / 23.0);
        [s_high + s_high, s * s * s * series + (s_low + s_low)]
    }

    #[inline(always)]
    fn reconstruct([leading, rest]: Self::Approximated, [n, x]: Self::Kept) -> F64x2 {
        let whole = n * LN_2_HIGH;
        let head = whole + leading;
        with_edges!(x, head + ((leading - (head - whole)) + (rest + n * LN_2_LOW)), f64)
    }
}

/// [`LogDouble`] of one number. It has the C library's last digit more often than `libm` does.
pub fn ln(x: f64) -> f64 {
    super::of_one(LogDouble::map, x)
}
