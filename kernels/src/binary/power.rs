//! Powers of integers and of float32.

use bytemuck::{cast_slice, cast_slice_mut};

use super::zip::Zip;
use crate::approximations::{Approximation, PowerOfNormal};
use crate::simd::{F32x4, F64x2};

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

/// Computed in float64, which has digits to spare, so that it nearly always rounds as the exact value does.
pub fn float_powers(zip: &Zip) -> usize {
    zip.pieces(|pairs: &[[F32x4; 2]], out| {
        if pairs.iter().any(|&[_, exponents]| (!are_small_and_whole(exponents)).any()) {
            PowerOfNormal::map(cast_slice(pairs), cast_slice_mut(out));
        }
        for (out, &[bases, exponents]) in out.iter_mut().zip(pairs) {
            let are_small = are_small_and_whole(exponents);
            let are_normal = F32x4::from(f32::MIN_POSITIVE).at_most(bases) & bases.less(f32::INFINITY);
            if (!(are_small | (are_normal & exponents.abs().less(f32::INFINITY)))).any() {
                out.0 = with_special_cases(bases, exponents, out.0);
            }
            if are_small.any() {
                out.0 = are_small.select(multiplied_out(bases, exponents & are_small), out.0);
            }
        }
    })
}

#[inline(always)]
fn are_small_and_whole(exponents: F32x4) -> F32x4 {
    exponents.max(0.0).min(8.0).round().equals(exponents)
}

/// Small whole exponents are common, and their powers are exact more often in this way.
#[inline(always)]
fn multiplied_out(bases: F32x4, mut exponents: F32x4) -> F32x4 {
    let (one, mut low, mut high) = (F32x4::from(1.0), F64x2::from(1.0), F64x2::from(1.0));
    while one.at_most(exponents).any() {
        let factors = one.at_most(exponents).select(bases, one).to_halves();
        (low, high, exponents) = (low * factors[0], high * factors[1], exponents - one);
    }
    F32x4::from_halves([low, high])
}

fn is_whole(number: f32) -> bool {
    number.trunc() == number
}

/// The powers of any operands, given what [`PowerOfNormal`] made of them.
#[inline(never)]
fn with_special_cases(bases: F32x4, exponents: F32x4, magnitudes: F32x4) -> F32x4 {
    let mut powers = magnitudes.lanes();
    for (lane, power) in powers.iter_mut().enumerate() {
        let (base, exponent) = (bases.lanes()[lane], exponents.lanes()[lane]);
        if !base.is_normal() || !exponent.is_finite() || (base < 0.0 && !is_whole(exponent)) {
            *power = libm::pow(base.into(), exponent.into()) as f32;
        } else if !is_whole(exponent / 2.0) {
            *power = power.copysign(base);
        }
    }
    F32x4::new(powers)
}
