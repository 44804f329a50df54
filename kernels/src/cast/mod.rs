//! Conversions between elements.

mod halves;
mod vector;

use crate::Element::{self, *};
use crate::simd::{Loop, map};
use crate::{Buffer, Failure};

/// How many elements a chunk on the stack holds while it passes through another type.
pub(crate) const CHUNK: usize = 256;

/// A kernel with a small result converts so many bytes of its source at a time, and not all of it.
pub(crate) const CONVERTED_BYTES: usize = 16384;

/// Lends three rooms on the stack, each for `count` elements of any type, or [`CHUNK`] if that is fewer.
pub(crate) fn with_chunks<R>(count: usize, work: impl FnOnce([&mut [u8]; 3]) -> R) -> R {
    let mut room = crate::buffer::Stack::<{ 3 * CHUNK * 16 }>::new();
    let bytes = count.min(CHUNK) * 16;
    let (first, rest) = room.bytes(3 * bytes).split_at_mut(bytes);
    let (second, third) = rest.split_at_mut(bytes);
    work([first, second, third])
}

type Work<'a> = dyn FnMut(&[u8], &mut [u8]) -> Result<(), Failure> + 'a;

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
        return crate::simd::padded(convert, source, lanes * from.width(), out, lanes * to.width());
    }
    if let Some(convert) = scalar(from, to) {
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

/// Computes in `wide` what has no loop in `element`: `work` gets converted copies of `source` and `out`.
pub(crate) fn computing_in(
    wide: Element,
    element: Element,
    source: &[u8],
    out: &mut [u8],
    work: &mut Work,
) -> Result<(), Failure> {
    if wide == element {
        return work(source, out);
    }
    let mut result = Buffer::scratch(out.len() / element.width(), wide.width())?;
    work(converted(element, source, wide, &mut None)?, &mut result)?;
    cast(wide, &result, element, out);
    Ok(())
}

/// `source` as elements of `to`: itself, or a copy that `room` keeps.
pub(crate) fn converted<'a>(
    from: Element,
    source: &'a [u8],
    to: Element,
    room: &'a mut Option<Buffer>,
) -> Result<&'a [u8], Failure> {
    if from == to {
        return Ok(source);
    }
    let copy = room.insert(Buffer::scratch(source.len() / from.width(), to.width())?);
    cast(from, source, to, copy);
    Ok(copy)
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

fn scalar(from: Element, to: Element) -> Option<Loop> {
    macro_rules! plain {
        ($from:ty, $to:ty) => {
            |source, out| map(source, out, |value: $from| value as $to)
        };
    }
    Some(match (from, to) {
        (I8, I32) => plain!(i8, i32),
        (I16, I32) => plain!(i16, i32),
        (U16, I32) => plain!(u16, i32),
        (I32, I16 | U16) => plain!(i32, i16),
        (I32, I64 | U64) => plain!(i32, i64),
        (U32, I64 | U64) => plain!(u32, i64),
        (I64 | U64, I32 | U32) => plain!(i64, i32),
        (I64, F32) => plain!(i64, f32),
        (I64, F64) => plain!(i64, f64),
        (U64, F32) => plain!(u64, f32),
        (U64, F64) => plain!(u64, f64),
        (F64, I8) => plain!(f64, i8),
        (F64, U8) => plain!(f64, u8),
        (F64, I16) => plain!(f64, i16),
        (F64, U16) => plain!(f64, u16),
        (F64, I32) => plain!(f64, i32),
        (F64, U32) => plain!(f64, u32),
        (F64, I64) => plain!(f64, i64),
        (F64, U64) => plain!(f64, u64),
        (I64, Bool) => |source, out| map(source, out, |value: i64| u8::from(value != 0)),
        (F64, Bool) => |source, out| map(source, out, |value: f64| u8::from(value != 0.0)),
        (F32, C64) => |source, out| map(source, out, |real: f32| [real, 0.0]),
        (F64, C128) => |source, out| map(source, out, |real: f64| [real, 0.0]),
        (C64, F32) => |source, out| map(source, out, |[real, _]: [f32; 2]| real),
        (C128, F64) => |source, out| map(source, out, |[real, _]: [f64; 2]| real),
        _ => return None,
    })
}
