//! Transcendental functions of vectors. Each states its largest error, in units in the last place (ULP),
//! and its test holds it to that.

use std::f32::consts::LOG2_E;
use std::f64::consts::{FRAC_2_PI, LN_2};

use crate::simd::{F32x4, F64x2, I32x4, I64x2, Vector};

/// Adding one of these rounds a small number to an integer, and leaves that integer in the low bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const DOUBLE_ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// ln 2 in two parts. The first is short enough for its product with an exponent to be exact.
const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// Horner's rule, with the constant term first.
macro_rules! polynomial {
    ($x:expr; $constant:expr, $linear:expr) => { $x * $linear + $constant };
    ($x:expr; $constant:expr, $($higher:expr),+) => { polynomial!($x; $($higher),+) * $x + $constant };
}

/// Splits e^x as 2^n · (1 + fraction), and gives `n << 23` and the fraction.
#[inline(always)]
fn exp_parts(x: F32x4) -> (I32x4, F32x4) {
    // ln 2 in two parts. The first is short enough for its product with n to be exact.
    const HIGH: f32 = 0.693_359_4;
    const LOW: f32 = (LN_2 - HIGH as f64) as f32;
    let rounded = x * LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = x - n * HIGH - n * LOW;
    // A minimax fit of (e^r − 1 − r) / r² for |r| ≤ ln 2 / 2.
    let tail = polynomial!(r; 0.499_999_94, 0.166_665_21, 0.041_668_39, 0.008_368_711, 0.001_381_461);
    (rounded.bits::<I32x4>() << 23, r * r * tail + r)
}

/// Within 1 ULP.
#[inline(always)]
pub fn exp(x: F32x4) -> F32x4 {
    if (!x.abs().less(86.0)).any() {
        return exp_of_any(x);
    }
    let (exponent, fraction) = exp_parts(x);
    ((fraction + 1.0).bits::<I32x4>() + exponent).bits()
}

/// Scales in two steps, so that results overflow and become subnormal as they should.
#[inline(always)]
fn exp_of_any(x: F32x4) -> F32x4 {
    let (exponent, fraction) = exp_parts(x.max(-104.0).min(89.0));
    let is_negative = x.less(0.0).bits::<I32x4>();
    let first_step = is_negative.select(-64 << 23, 64 << 23);
    let one = F32x4::splat(1.0).bits::<I32x4>();
    (fraction + 1.0) * (exponent - first_step + one).bits::<F32x4>() * (first_step + one).bits::<F32x4>()
}

/// Within 3 ULP.
#[inline(always)]
pub fn tanh(x: F32x4) -> F32x4 {
    let magnitude = x.abs().min(10.0);
    let (exponent, fraction) = exp_parts(magnitude + magnitude);
    let scale = (exponent + F32x4::splat(1.0).bits::<I32x4>()).bits::<F32x4>();
    let exp_minus_one = scale * fraction + (scale - 1.0);
    (exp_minus_one / (exp_minus_one + 2.0)) | (x & -0.0)
}

/// Within 3 ULP.
#[inline(always)]
pub fn sigmoid(x: F32x4) -> F32x4 {
    let small = exp(x | -0.0);
    x.less(0.0).select(small, 1.0) / (small + 1.0)
}

/// Within 0.501 ULP.
#[inline(always)]
pub fn log(x: F32x4) -> F32x4 {
    let is_subnormal = x.less(f32::MIN_POSITIVE);
    let normal = is_subnormal.select(x * (1 << 24) as f32, x);
    let finite = scaled_log(normal, is_subnormal.bits::<I32x4>() & -24);
    let not_positive = x.equals(0.0).select(f32::NEG_INFINITY, f32::NAN);
    x.at_most(0.0).select(not_positive, x.less(f32::INFINITY).select(finite, x))
}

/// ln(x · 2^`scale`) for a positive normal x. It is computed in float64, so that it nearly always rounds
/// as the exact value does.
#[inline(always)]
pub fn scaled_log(x: F32x4, scale: I32x4) -> F32x4 {
    #[inline(always)]
    fn lower_half(significand: F32x4, exponent: I32x4) -> F64x2 {
        let m = F64x2::from_low_floats(significand);
        let s = (m - 1.0) / (m + 1.0);
        let z = s * s;
        let series = polynomial!(z; 2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0);
        F64x2::from_low_integers(exponent) * LN_2 + s * series
    }
    // The significand is taken from √½ to √2.
    const SMALLEST: i32 = std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32;
    let shifted = x.bits::<I32x4>() + (1f32.to_bits() as i32 - SMALLEST);
    let exponent = (shifted >> 23) - 127 + scale;
    let significand = ((shifted & 0x007F_FFFF) + SMALLEST).bits::<F32x4>();
    F32x4::from_halves([lower_half(significand, exponent), lower_half(significand.upper(), exponent.upper())])
}

/// Up to here [`sin_cos`] holds its bound.
pub const LARGEST_ANGLE: f32 = 65536.0;

/// Each within 0.501 ULP, since they too are computed in float64.
#[inline(always)]
pub fn sin_cos(x: F32x4) -> [F32x4; 2] {
    #[inline(always)]
    fn lower_half(x: F32x4) -> (I32x4, F64x2, F64x2) {
        // π/2 in two parts. The first has 33 bits, so that its product with n is exact.
        const HIGH: f64 = 1.570_796_326_734_125_6;
        const LOW: f64 = 6.077_100_506_506_192e-11;
        let x = F64x2::from_low_floats(x);
        let rounded = x * FRAC_2_PI + DOUBLE_ROUNDER;
        let n = rounded - DOUBLE_ROUNDER;
        let r = x - n * HIGH - n * LOW;
        let z = r * r;
        let sin = polynomial!(z; 1.0, -taylor(3), taylor(5), -taylor(7), taylor(9), -taylor(11)) * r;
        let cos = polynomial!(z; 1.0, -taylor(2), taylor(4), -taylor(6), taylor(8), -taylor(10), taylor(12));
        (rounded.bits(), sin, cos)
    }
    let (low, high) = (lower_half(x), lower_half(x.upper()));
    let quadrant = low.0.shuffle::<0, 2, 4, 6>(high.0);
    let (sin, cos) = (F32x4::from_halves([low.1, high.1]), F32x4::from_halves([low.2, high.2]));
    let is_even = (quadrant & 1).equals(0).bits::<F32x4>();
    let sign = |quadrant: I32x4| ((quadrant & 2) << 30).bits::<F32x4>();
    [is_even.select(sin, cos) ^ sign(quadrant), is_even.select(cos, sin) ^ sign(quadrant + 1)]
}

/// 1 / n!
#[inline(always)]
fn taylor(n: usize) -> f64 {
    const COEFFICIENTS: [f64; 14] = {
        let (mut table, mut factorial, mut n) = ([1.0; 14], 1.0, 1);
        while n < table.len() {
            factorial *= n as f64;
            table[n] = 1.0 / factorial;
            n += 1;
        }
        table
    };
    COEFFICIENTS[n]
}

/// Within 1 ULP.
#[inline(always)]
pub fn exp_double(x: F64x2) -> F64x2 {
    let x = x.max(-746.0).min(710.0);
    let rounded = x * std::f64::consts::LOG2_E + DOUBLE_ROUNDER;
    let n = rounded - DOUBLE_ROUNDER;
    let (coarse, fine) = (x - n * LN_2_HIGH, n * LN_2_LOW);
    let r = coarse - fine;
    let z = r * r;
    let even = polynomial!(z; taylor(2), taylor(4), taylor(6), taylor(8), taylor(10), taylor(12));
    let odd = polynomial!(z; taylor(3), taylor(5), taylor(7), taylor(9), taylor(11), taylor(13));
    // What rounding drops from 1 + coarse is added back with the small terms.
    let head = coarse + 1.0;
    let significand = head + ((coarse - (head - 1.0)) + (z * (even + odd * r) - fine));
    let first_step = x.less(0.0).bits::<I64x2>().select(-512 << 52, 512 << 52);
    let one = F64x2::splat(1.0).bits::<I64x2>();
    let second_step = (rounded.bits::<I64x2>() << 52) - first_step;
    significand * (second_step + one).bits::<F64x2>() * (first_step + one).bits::<F64x2>()
}

/// Within 1 ULP, and nearly always rounded as the exact value is.
#[inline(always)]
pub fn log_double(x: F64x2) -> F64x2 {
    const SMALLEST: i64 = std::f64::consts::FRAC_1_SQRT_2.to_bits() as i64;
    let is_subnormal = x.less(f64::MIN_POSITIVE);
    let shifted =
        is_subnormal.select(x * (1u64 << 54) as f64, x).bits::<I64x2>() + (1f64.to_bits() as i64 - SMALLEST);
    let biased = ((shifted >> 52) + DOUBLE_ROUNDER.to_bits() as i64).bits::<F64x2>();
    let exponent = biased - (DOUBLE_ROUNDER + 1023.0) - (is_subnormal & 54.0);
    let f = ((shifted & ((1 << 52) - 1)) + SMALLEST).bits::<F64x2>() - 1.0;

    // ln(1 + f) = 2 atanh s, where s = f / (2 + f). Its leading term is carried in two parts.
    let shortened = |value: F64x2| value & f64::from_bits(u64::MAX << 32);
    let reciprocal = F64x2::splat(1.0) / (f + 2.0);
    let (s_high, f_high) = (shortened(f * reciprocal), shortened(f));
    let s_low = (f - (s_high + s_high) - s_high * f_high - s_high * (f - f_high)) * reciprocal;
    let s = s_high + s_low;
    let (z, w) = (s * s, (s * s) * (s * s));
    let even = polynomial!(w; 2.0 / 3.0, 2.0 / 7.0, 2.0 / 11.0, 2.0 / 15.0, 2.0 / 19.0, 2.0 / 23.0);
    let odd = polynomial!(w; 2.0 / 5.0, 2.0 / 9.0, 2.0 / 13.0, 2.0 / 17.0, 2.0 / 21.0);
    let small_terms = s * z * (even + odd * z) + (s_low + s_low) + exponent * LN_2_LOW;
    let (whole, leading) = (exponent * LN_2_HIGH, s_high + s_high);
    let head = whole + leading;
    let finite = head + ((leading - (head - whole)) + small_terms);

    let not_positive = x.equals(0.0).select(f64::NEG_INFINITY, f64::NAN);
    x.at_most(0.0).select(not_positive, x.less(f64::INFINITY).select(finite, x))
}

/// [`log_double`] of one number. It has the C library's last digit more often than `libm` does.
#[inline(never)]
pub fn ln(x: f64) -> f64 {
    log_double(F64x2::splat(x)).first()
}
