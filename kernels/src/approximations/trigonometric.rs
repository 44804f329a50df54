//! Sine and cosine. They split x as n · π/2 + r, with |r| ≤ π/4.

use super::{Approximation, DOUBLE_ROUNDER, PIECE, TAYLOR};
use crate::relaxed::Kind;
use crate::room::Room;
use crate::simd::{F32x4, F64x2, I32x4, Ring, Vector};
use crate::slices::{whole, whole_mut};

/// Up to here [`SinCos`] holds its bound.
const LARGEST_ANGLE: f32 = 65536.0;

/// Each within 0.501 ULP: they are computed in float64, and so nearly always round as exact values do.
pub struct SinCos;

impl Approximation for SinCos {
    const KIND: Option<Kind> = Some(Kind::SinCos);

    type Input = F32x4;
    type Reduced = [F64x2; 2];
    type Kept = I32x4;
    type Approximated = [F32x4; 2];
    type Output = [F32x4; 2];

    #[inline(always)]
    fn reduce(x: F32x4) -> (Self::Reduced, Self::Kept) {
        #[inline(always)]
        fn split(x: F64x2) -> (F64x2, I32x4) {
            // π/2 in two parts. The first has 33 bits, so that its product with n is exact.
            const HIGH: f64 = 1.570_796_326_734_125_6;
            const LOW: f64 = 6.077_100_506_506_192e-11;
            let rounded = x.mul_add(std::f64::consts::FRAC_2_PI, DOUBLE_ROUNDER);
            let n = rounded - DOUBLE_ROUNDER;
            (n.mul_add(-LOW, n.mul_add(-HIGH, x)), rounded.bits())
        }
        let [low, high] = x.to_halves();
        let (low, high) = (split(low), split(high));
        ([low.0, high.0], low.1.shuffle::<0, 2, 4, 6>(high.1))
    }

    #[inline(always)]
    fn approximate([low, high]: Self::Reduced) -> Self::Approximated {
        #[inline(always)]
        fn sin(r: F64x2) -> F64x2 {
            r * polynomial!(r * r; 1.0, -TAYLOR[3], TAYLOR[5], -TAYLOR[7], TAYLOR[9], -TAYLOR[11])
        }
        #[inline(always)]
        fn cos(r: F64x2) -> F64x2 {
            polynomial!(r * r; 1.0, -TAYLOR[2], TAYLOR[4], -TAYLOR[6], TAYLOR[8], -TAYLOR[10], TAYLOR[12])
        }
        [F32x4::from_halves([sin(low), sin(high)]), F32x4::from_halves([cos(low), cos(high)])]
    }

    #[inline(always)]
    fn reconstruct([sin, cos]: Self::Approximated, n: I32x4) -> [F32x4; 2] {
        let exchange = (sin ^ cos) & (n & 1).equals(1).bits::<F32x4>();
        let sign = |n: I32x4| ((n << 30) & i32::MIN).bits::<F32x4>();
        [sin ^ exchange ^ sign(n), cos ^ exchange ^ sign(n + 1)]
    }
}

/// One of the two for each whole vector of `source`, at any angle.
#[inline(never)]
pub fn sin_or_cos(is_cos: bool, source: &[u8], out: &mut [u8]) {
    let mut room = Room::<{ 32 * PIECE }>::new();
    for (source, out) in source.chunks(16 * PIECE).zip(out.chunks_mut(16 * PIECE)) {
        let pairs = room.bytes(2 * source.len());
        SinCos::map(source, pairs);
        let mut largest = F32x4::splat(0.0);
        for ((out, pair), x) in
            whole_mut(out).iter_mut().zip(whole::<[F32x4; 2]>(pairs)).zip(whole::<F32x4>(source))
        {
            out.0 = { pair.0 }[usize::from(is_cos)];
            largest = largest.max({ x.0 }.abs());
        }
        if largest.fold_lanes(F32x4::max).first() <= LARGEST_ANGLE {
            continue;
        }
        for (out, x) in whole_mut::<f32>(out).iter_mut().zip(whole::<f32>(source)) {
            if { x.0 }.abs() > LARGEST_ANGLE {
                let (sin, cos) = libm::sincos(x.0.into());
                out.0 = (if is_cos { cos } else { sin }) as f32;
            }
        }
    }
}
