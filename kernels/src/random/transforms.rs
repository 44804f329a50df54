//! From random words to floats.

use std::f64::consts::TAU;

use super::PIECE_BYTES;
use crate::approximations::{Approximation, LogOfNormal, SinCos, ln};
use crate::remainder::Loop;
use crate::room::Room;
use crate::simd::{F32x4, I32x4};
use crate::slices::{map, whole, whole_mut};
use crate::{Element, Failure};

/// Box and Muller's method takes a logarithm of a uniform number, which is kept at least this large.
const SMALLEST_UNIFORM: f64 = 1e-7;

/// The low `bits` of each word as a fraction.
#[inline(always)]
fn fractions(bits: u32, words: I32x4) -> F32x4 {
    F32x4::from_integers(words & ((1 << bits) - 1)) * (1.0 / (1 << bits) as f32)
}

#[inline(never)]
pub fn uniform_floats(bits: u32, words: &[u8], out: &mut [u8]) {
    map(words, out, |words| fractions(bits, words));
}

pub fn uniform_double([high, low]: [u32; 2]) -> f64 {
    f64::from_bits(1f64.to_bits() | u64::from(high & 0xF_FFFF) << 32 | u64::from(low)) - 1.0
}

/// The type in which normal numbers of `element` are drawn, and the transform that draws them.
pub fn normal(element: Element) -> Result<(Element, Loop), Failure> {
    match element {
        Element::F16 | Element::BF16 | Element::F32 => Ok((Element::F32, normal_floats)),
        Element::F64 => Ok((Element::F64, |words, out| map(words, out, normal_doubles))),
        _ => Err(Failure::Unsupported),
    }
}

/// Box and Muller's method, a step at a time: each pair of words gives a radius and an angle.
fn normal_floats(words: &[u8], out: &mut [u8]) {
    let mut room = Room::<{ 3 * PIECE_BYTES / 2 }>::new();
    let (uniforms, room) = room.bytes(3 * words.len() / 2).split_at_mut(words.len() / 2);
    let (angles, logarithms) = room.split_at_mut(words.len() / 2);
    map(words, uniforms, |[first, second]: [I32x4; 2]| {
        fractions(23, first.shuffle::<0, 2, 4, 6>(second)).max(SMALLEST_UNIFORM as f32)
    });
    map(words, angles, |[first, second]: [I32x4; 2]| {
        // TensorFlow multiplies by 2π in float64, and rounds the angle to float32.
        let [low, high] = fractions(23, first.shuffle::<1, 3, 5, 7>(second)).to_halves();
        F32x4::from_halves([low * TAU, high * TAU])
    });
    LogOfNormal::map(uniforms, logarithms);
    SinCos::map(angles, out);
    for (out, logarithm) in whole_mut::<[F32x4; 2]>(out).iter_mut().zip(whole::<F32x4>(logarithms)) {
        let (radius, [sin, cos]) = (({ logarithm.0 } * -2.0).sqrt(), out.0);
        let (sin, cos) = (sin * radius, cos * radius);
        out.0 = [sin.shuffle::<0, 4, 1, 5>(cos), sin.shuffle::<2, 6, 3, 7>(cos)];
    }
}

pub fn normal_doubles([first, second]: [[u32; 2]; 2]) -> [f64; 2] {
    let radius = (-2.0 * ln(uniform_double(first).max(SMALLEST_UNIFORM))).sqrt();
    let (sin, cos) = libm::sincos(TAU * uniform_double(second));
    [sin * radius, cos * radius]
}
