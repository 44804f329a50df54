//! Computing in a wider element what has no loop in its own.

use crate::{Buffer, Element, Failure, cast};

/// A kernel with a small result converts so many bytes of its source at a time, and not all of it.
pub const CONVERTED_BYTES: usize = 16384;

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
