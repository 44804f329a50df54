//! Conversions between elements.

mod halves;
mod scalar;
mod truncation;
mod vector;

#[cfg(feature = "relaxed")]
pub(crate) use truncation::Truncation;

use crate::Element::{self, *};
use crate::remainder::padded;
use crate::room::{CHUNK, with_chunks};

/// Converts each element of `source` as TensorFlow does.
///
/// Integers wrap around. A float goes to an integer by rounding towards zero; past the integer's range,
/// where TensorFlow is undefined, it saturates, and NaN gives 0. Half-precision types are reached through
/// float32, so a float64 is rounded twice. A complex number gives its real part, even to `Bool`.
///
/// ```
/// use tensorpad_kernels::{Element, cast};
/// let mut out = [0; 2];
/// cast(Element::F32, bytemuck::cast_slice(&[2.9f32, 300.0]), Element::U8, &mut out);
/// assert_eq!(out, [2, 255]);
/// ```
pub fn cast(from: Element, source: &[u8], to: Element, out: &mut [u8]) {
    if from == to || (from.width() == to.width() && to.is_integer() && (from.is_integer() || from == Bool)) {
        return out[..source.len()].copy_from_slice(source);
    }
    if let Some((convert, lanes)) = vector::find(from, to) {
        return padded(convert, source, lanes * from.width(), out, lanes * to.width());
    }
    if let Some(convert) = scalar::find(from, to) {
        return convert(source, out);
    }
    let step = stepping_stone(from, to);
    with_chunks(source.len() / from.width(), |[room, ..]| {
        for (source, out) in source.chunks(CHUNK * from.width()).zip(out.chunks_mut(CHUNK * to.width())) {
            let between = &mut room[..source.len() / from.width() * step.width()];
            cast(from, source, step, between);
            cast(step, between, to, out);
        }
    });
}

/// The element to pass through when a pair has no loop, chosen so that the result is unchanged.
fn stepping_stone(from: Element, to: Element) -> Element {
    match (from, to) {
        (F16 | BF16 | C64, _) => F32,
        (C128, _) => F64,
        (_, F16 | BF16 | C64) => F32,
        (_, C128) | (F32, _) => F64,
        (Bool | I8 | U8 | I16 | U16, _) => I32,
        (I32 | U32 | U64, _) => I64,
        (_, Bool | I8 | U8 | I16 | U16 | I32 | U32 | I64 | U64 | F32 | F64) => I32,
    }
}
