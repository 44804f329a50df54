//! The functions of float32 that are made from e^x. Each splits that as 2^n · e^r, with |r| ≤ ln 2 / 2, in one pass
//! over a small piece, and finishes in a second.

use std::mem::MaybeUninit;

use super::{PIECE, map_into};
use crate::relaxed::{Job, Kind};
use crate::simd::{F32x4, I32x4, Ring, Vector};
use crate::slices::{Unaligned, whole, whole_mut};

/// Up to this magnitude of x, the 2^n of e^2x is a normal number.
const TAME: f32 = 43.0;
const BIAS: f32 = 127.0;

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Exponential {
    /// Within 1.1 ULP.
    Exp,
    /// e^(x − largest), where no x is larger or NaN, and that is finite. Results below 2⁻¹²⁶ may be zero.
    ExpBelow(f32),
    /// Within 3 ULP, as is `Sigmoid`.
    Tanh,
    Sigmoid,
}

impl Exponential {
    /// Applies the function to each whole vector of `source`.
    pub fn map(self, source: &[u8], out: &mut [u8]) {
        Exponentials { function: self, source, out }.run();
    }
}

/// The job of [`Exponential::map`].
#[repr(C)]
pub struct Exponentials<'a> {
    function: Exponential,
    source: &'a [u8],
    out: &'a mut [u8],
}

type Piece = [Unaligned<F32x4>];

impl Job for Exponentials<'_> {
    const KIND: Option<Kind> = Some(Kind::Exponentials);

    fn run_here(&mut self) {
        for (xs, out) in whole(self.source).chunks(PIECE).zip(whole_mut(self.out).chunks_mut(PIECE)) {
            match self.function {
                Exponential::Exp => exp(xs, out),
                Exponential::ExpBelow(largest) => exp_below(largest, xs, out),
                Exponential::Tanh => tanh(xs, out),
                Exponential::Sigmoid => sigmoid(xs, out),
            }
        }
    }
}

/// r, and `n + bias` in the low bits of an integer.
type Split = (F32x4, I32x4);

#[inline(always)]
fn split(x: F32x4, bias: f32) -> Split {
    const HIGH: f32 = 0.693_359_4;
    const LOW: f32 = (std::f64::consts::LN_2 - HIGH as f64) as f32;
    let rounder = 1.5 * (1 << 23) as f32 + bias;
    let rounded = x.mul_add(std::f32::consts::LOG2_E, rounder);
    let n = rounded - rounder;
    (n.mul_add(-LOW, n.mul_add(-HIGH, x)), rounded.bits())
}

/// e^r − 1, with a minimax fit for the terms past the linear one.
#[inline(always)]
fn fraction(r: F32x4) -> F32x4 {
    (r * r).mul_add(polynomial!(r; 0.499_999_94, 0.166_665_21, 0.041_668_39, 0.008_368_711, 0.001_381_461), r)
}

/// e^x from its split, for a tame x.
#[inline(always)]
fn joined((r, exponent): Split) -> F32x4 {
    (fraction(r) + 1.0) * (exponent << 23).bits::<F32x4>()
}

/// e^x for any x. It scales by two halves of 2^n, so that results overflow and become subnormal as they should.
#[inline(always)]
fn any_power(x: F32x4) -> F32x4 {
    let (r, exponents) = split(x.max(-104.0).min(89.0), 2.0 * BIAS);
    let first = (exponents << 22) & (-1 << 23);
    (fraction(r) + 1.0) * first.bits::<F32x4>() * ((exponents << 23) - first).bits::<F32x4>()
}

/// Writes `quick(x, its argument's split)` if every x is tame, and otherwise `careful(x)`, which must give the
/// same bits for those that are.
#[inline(always)]
fn in_two_passes(
    xs: &Piece,
    out: &mut Piece,
    argument: impl Fn(F32x4) -> F32x4,
    quick: impl Fn(F32x4, Split) -> F32x4,
    careful: impl Fn(F32x4) -> F32x4,
) {
    let (mut room, mut largest) = ([const { MaybeUninit::uninit() }; PIECE], I32x4::splat(0));
    let splits = map_into(xs, &mut room, |x| {
        largest = largest.max_unsigned((x.0 | -0.0).bits::<I32x4>());
        split(argument(x.0), BIAS)
    });
    let pairs = out.iter_mut().zip(xs);
    if largest.fold_lanes(I32x4::max_unsigned).first() as u32 <= (-TAME).to_bits() {
        for ((out, x), &split) in pairs.zip(splits) {
            out.0 = quick(x.0, split);
        }
    } else {
        for (out, x) in pairs {
            out.0 = careful(x.0);
        }
    }
}

#[inline(never)]
fn exp(xs: &Piece, out: &mut Piece) {
    in_two_passes(xs, out, |x| x, |_, split| joined(split), any_power);
}

#[inline(never)]
fn sigmoid(xs: &Piece, out: &mut Piece) {
    #[inline(always)]
    fn finish(x: F32x4, small: F32x4) -> F32x4 {
        // The numerator is 1 unless x is negative. Positive floats are in the order of their bits.
        let one_or_zero = (F32x4::splat(0.0).at_most(x) & 1.0).bits::<I32x4>();
        small.bits::<I32x4>().max(one_or_zero).bits::<F32x4>() / (small + 1.0)
    }
    in_two_passes(
        xs,
        out,
        |x| x | -0.0,
        |x, split| finish(x, joined(split)),
        |x| finish(x, any_power(x | -0.0)),
    );
}

/// tanh |x| = (e^2|x| − 1) / (e^2|x| + 1).
#[inline(never)]
fn tanh(xs: &Piece, out: &mut Piece) {
    #[inline(always)]
    fn finish(x: F32x4, (r, exponent): Split) -> F32x4 {
        let scale = (exponent << 23).bits::<F32x4>();
        let power_less_one = scale.mul_add(fraction(r), scale - 1.0);
        (power_less_one / (power_less_one + 2.0)) | (x & -0.0)
    }
    let argument = |x: F32x4| (x | -0.0) * -2.0;
    in_two_passes(xs, out, argument, finish, |x| finish(x, split(argument(x).min(2.0 * TAME), BIAS)));
}

#[inline(never)]
fn exp_below(largest: f32, xs: &Piece, out: &mut Piece) {
    const LEAST: i32 = (-88f32).to_bits() as i32;
    let mut room = [const { MaybeUninit::uninit() }; PIECE];
    let splits =
        map_into(xs, &mut room, |x| split((x.0 - largest).bits::<I32x4>().min_unsigned(LEAST).bits(), BIAS));
    for (out, &split) in out.iter_mut().zip(splits) {
        out.0 = joined(split);
    }
}
