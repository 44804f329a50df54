//! The common casts, a vector at a time.

use super::halves;
use super::truncation::Truncation;
use crate::Element::{self, *};
use crate::relaxed::Job;
use crate::remainder::Loop;
use crate::simd::{F32x4, F64x2, I32x4, U8x16, Vector, four};
use crate::slices::map;

/// The loop for a pair, and how many elements each of its steps converts.
pub fn find(from: Element, to: Element) -> Option<(Loop, usize)> {
    macro_rules! steps {
        ($lanes:literal, $convert:expr) => {
            (|source, out| map(source, out, $convert), $lanes)
        };
    }
    Some(match (from, to) {
        (F32, I32) => (|source, out| Truncation { source, out }.run(), 16),
        (I32, F32) => steps!(16, |x| each(x, F32x4::from_integers)),
        (F32, F64) => steps!(4, F32x4::to_halves),
        (C64, C128) => steps!(2, F32x4::to_halves),
        (F64, F32) => steps!(4, F32x4::from_halves),
        (C128, C64) => steps!(2, F32x4::from_halves),
        (I32, F64) => {
            steps!(4, |x: I32x4| [F64x2::from_low_integers(x), F64x2::from_low_integers(x.upper())])
        }
        (U8 | Bool, I32) => steps!(16, I32x4::from_bytes),
        (U8 | Bool, F32) => steps!(16, |x| each(I32x4::from_bytes(x), F32x4::from_integers)),
        (I32, U8 | I8) => steps!(16, |x| I32x4::to_bytes(each(x, |x: I32x4| x & 0xFF))),
        (F32, U8) => steps!(16, |x| I32x4::to_bytes(each(x, I32x4::from_floats))),
        (F32, Bool) => steps!(16, |x| bools(each(x, |x: F32x4| x.differs(0.0).bits()))),
        (F32, F16) => steps!(8, halves::to_float16),
        (F16, F32) => steps!(8, halves::from_float16),
        (F32, BF16) => steps!(8, halves::to_bfloat16),
        (BF16, F32) => steps!(8, halves::from_bfloat16),
        _ => return None,
    })
}

#[inline(always)]
fn each<T: Copy, O>(items: [T; 4], function: impl Fn(T) -> O) -> [O; 4] {
    four(|index| function(items[index]))
}

#[inline(always)]
fn bools(masks: [I32x4; 4]) -> U8x16 {
    I32x4::to_bytes(each(masks, |mask| mask & 1))
}
