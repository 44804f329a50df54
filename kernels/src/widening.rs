//! Computing in a wider element what has no loop in its own.

use crate::buffer::Stack;
use crate::{Buffer, Element, Failure, cast};

/// How many elements a chunk on the stack holds while it passes through another type.
pub const CHUNK: usize = 256;

/// A kernel with a small result converts so many bytes of its source at a time, and not all of it.
pub const CONVERTED_BYTES: usize = 16384;

/// Lends three rooms on the stack, each for `count` elements of any type, or [`CHUNK`] if that is fewer.
pub fn with_chunks<R>(count: usize, work: impl FnOnce([&mut [u8]; 3]) -> R) -> R {
    let mut room = Stack::<{ 3 * CHUNK * 16 }>::new();
    let bytes = count.min(CHUNK) * 16;
    let (first, rest) = room.bytes(3 * bytes).split_at_mut(bytes);
    let (second, third) = rest.split_at_mut(bytes);
    work([first, second, third])
}

type Work<'a> = dyn FnMut(&[u8], &mut [u8]) -> Result<(), Failure> + 'a;

/// Computes in `wide` what has no loop in `element`: `work` gets converted copies of `source` and `out`.
pub fn computing_in(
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
pub fn converted<'a>(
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
