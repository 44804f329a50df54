//! Repeating an element or a pattern.

use super::runs::copy_run;
use crate::simd::{I16x8, I32x4, I64x2, U8x16, Vector};
use crate::slices::{whole, whole_mut};

/// So much stays in the first-level cache. A long repetition is made of copies of this length.
const CACHED_BYTES: usize = 16384;

/// Repeats `element`, which may have any length, to the end of `out`.
///
/// ```
/// let mut out = [0; 6];
/// tensorpad_kernels::fill(&mut out, &[1, 2]);
/// assert_eq!(out, [1, 2, 1, 2, 1, 2]);
/// ```
pub fn fill(out: &mut [u8], element: &[u8]) {
    if out.is_empty() {
        return;
    }
    if !element.len().is_power_of_two() || element.len() > 16 {
        out[..element.len()].copy_from_slice(element);
        return repeat_start(out, element.len());
    }
    if out.len() > 4 * CACHED_BYTES {
        // The engine copies with wider vectors than SIMD128's.
        fill(&mut out[..CACHED_BYTES], element);
        return repeat_start(out, CACHED_BYTES);
    }
    let pattern = repeated(element);
    let (blocks, rest) = out.split_at_mut(out.len() - out.len() % size_of::<[U8x16; 8]>());
    for [a, b, c, d, e, f, g, h] in whole_mut(blocks).as_chunks_mut().0 {
        (a.0, b.0, c.0, d.0) = (pattern, pattern, pattern, pattern);
        (e.0, f.0, g.0, h.0) = (pattern, pattern, pattern, pattern);
    }
    fill_short(rest, element);
}

/// For an element that divides a vector.
#[inline]
pub(super) fn fill_short(out: &mut [u8], element: &[u8]) {
    let pattern = repeated(element);
    let Some(last) = out.len().checked_sub(16) else {
        return copy_run(&pattern.lanes()[..out.len()], out);
    };
    whole_mut(out).iter_mut().for_each(|vector| vector.0 = pattern);
    whole_mut(&mut out[last..])[0].0 = pattern;
}

/// A vector full of one element.
#[inline(never)]
pub(crate) fn repeated(element: &[u8]) -> U8x16 {
    match element.len() {
        1 => U8x16::splat(element[0]),
        2 => I16x8::splat(whole(element)[0].0).bits(),
        4 => I32x4::splat(whole(element)[0].0).bits(),
        8 => I64x2::splat(whole(element)[0].0).bits(),
        _ => whole(element)[0].0,
    }
}

/// Repeats the first `period` bytes to the end of `out`.
pub(super) fn repeat_start(out: &mut [u8], period: usize) {
    let (mut done, mut span) = (period, period);
    while done < out.len() {
        let length = span.min(out.len() - done);
        out.copy_within(..length, done);
        done += length;
        if span < CACHED_BYTES {
            span = done;
        }
    }
}
