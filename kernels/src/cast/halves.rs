//! float16 and bfloat16 by bit arithmetic. Rounding is to the nearest, and ties go to even.

use crate::simd::{F32x4, I16x8, I32x4, Vector};

const SIGN: i32 = i32::MIN;
const EXPONENT: i32 = 0x7F80_0000;

/// The bits of the float32 2^`exponent`.
const fn power_of_two(exponent: i32) -> i32 {
    (127 + exponent) << 23
}

#[inline(always)]
pub fn to_float16([low, high]: [F32x4; 2]) -> I16x8 {
    // Narrowing with signed saturation keeps each sign in the top bit.
    let signs = I16x8::saturating(low.bits(), high.bits()) & i16::MIN;
    // NaN saturates too, and then becomes the usual one.
    I16x8::saturating(float16_magnitude(low), float16_magnitude(high)).min_unsigned(0x7E00) | signs
}

#[inline(always)]
fn float16_magnitude(x: F32x4) -> I32x4 {
    // 65536 becomes infinity, and so stands for everything larger.
    let magnitude = (x.bits::<I32x4>() & !SIGN).bits::<F32x4>().min(65536.0);
    // Adding a number 2^13 times larger makes the processor round to float16's 11 bits. Subnormal
    // results all round at the place of the smallest normal one.
    let addend = (magnitude.bits::<I32x4>() & EXPONENT).max(power_of_two(-14)) + (13 << 23);
    let sum = magnitude + addend.bits::<F32x4>();
    // The sum's low half is the significand, and its high half the exponent times 2^7. The significand's
    // leading bit, and any carry from rounding, add to the exponent.
    I32x4::dot(sum.bits(), I32x4::from(8 << 16 | 1).bits()) - (power_of_two(-14 + 13) >> 13)
}

#[inline(always)]
pub fn from_float16(halves: I16x8) -> [F32x4; 2] {
    #[inline(always)]
    fn widen(half: I32x4) -> F32x4 {
        let magnitude = half & 0x7FFF;
        let normal = (magnitude << 13) + ((127 - 15) << 23);
        let normal = normal | (I32x4::from(0x7BFF).less(magnitude) & EXPONENT);
        let subnormal = F32x4::from_integers(magnitude) * f32::from_bits(power_of_two(-24) as u32);
        (magnitude.less(0x0400).select(subnormal.bits::<I32x4>(), normal) | ((half << 16) & SIGN)).bits()
    }
    [widen(I32x4::from_low_unsigned(halves)), widen(I32x4::from_high_unsigned(halves))]
}

#[inline(always)]
pub fn to_bfloat16([low, high]: [F32x4; 2]) -> I16x8 {
    #[inline(always)]
    fn narrow(x: F32x4) -> I32x4 {
        let bits: I32x4 = x.bits();
        let rounded = bits + ((bits >> 16) & 1) + 0x7FFF;
        // Rounding could carry a NaN's payload into its sign, or drop all of it.
        x.differs(x).bits::<I32x4>().select((bits & SIGN) | 0x7FC0_0000, rounded) >> 16
    }
    I16x8::saturating_unsigned(narrow(low), narrow(high))
}

#[inline(always)]
pub fn from_bfloat16(halves: I16x8) -> [F32x4; 2] {
    [(I32x4::from_low_unsigned(halves) << 16).bits(), (I32x4::from_high_unsigned(halves) << 16).bits()]
}
