//! Folding one axis, whatever the lengths on either side of it.

use super::loops::{self, Loops};
use crate::binary::{Kernel, Operand};
use crate::movers::{copy_run, transposed};
use crate::{Binary, Buffer, Element, Failure};

/// More rows than this are folded in two halves, which keeps a sum's rounding error small.
const SEQUENTIAL_ROWS: usize = 128;
/// Narrow rows are joined until they have about this many bytes, to make full use of vectors.
const JOINED_BYTES: usize = 1024;

/// Lines up to this long are too short for a vector loop each, once there are so many of them.
const SHORT_LINE: usize = 15;
const MANY_LINES: usize = 64;
/// About so many bytes of them are transposed at a time.
const TURNED_BYTES: usize = 12288;

/// A way to combine elements: its own loops if it has any, and otherwise the element-wise kernel.
pub struct Fold {
    width: usize,
    loops: Option<Loops>,
    step: Kernel,
}

impl Fold {
    pub fn new(op: Binary, element: Element) -> Result<Fold, Failure> {
        Ok(Fold { width: element.width(), loops: loops::find(op, element), step: Kernel::new(op, element)? })
    }

    /// Folds the middle axis of `[outer, length, inner]`.
    pub fn run(&self, source: &[u8], length: usize, inner: usize, out: &mut [u8]) -> Result<(), Failure> {
        let row_bytes = inner * self.width;
        let longest_turned = if self.loops.is_some() { SHORT_LINE } else { SEQUENTIAL_ROWS };
        if length == 1 {
            out.copy_from_slice(source);
        } else if inner == 1 && length <= longest_turned && out.len() >= MANY_LINES * self.width {
            self.turned(source, length, out)?;
        } else if let (1, Some(loops)) = (inner, self.loops) {
            (loops.along)(source, length, out);
        } else {
            for (rows, out) in source.chunks_exact(length * row_bytes).zip(out.chunks_exact_mut(row_bytes)) {
                self.across(rows, out)?;
            }
        }
        Ok(())
    }

    /// Folds many short lines by transposing a block of them at a time, so that they become a few long rows.
    fn turned(&self, lines: &[u8], length: usize, out: &mut [u8]) -> Result<(), Failure> {
        let out_bytes = (TURNED_BYTES / length).next_multiple_of(64);
        for (lines, out) in lines.chunks(length * out_bytes).zip(out.chunks_mut(out_bytes)) {
            self.across(&transposed(self.width, lines, out.len() / self.width, length)?, out)?;
        }
        Ok(())
    }

    /// Folds rows as long as `out` into it. The depth of recursion is the logarithm of their number.
    fn across(&self, rows: &[u8], out: &mut [u8]) -> Result<(), Failure> {
        let count = rows.len() / out.len();
        if count <= SEQUENTIAL_ROWS {
            let (first, rest) = rows.split_at(out.len());
            copy_run(first, out);
            self.accumulate(rest, out);
            return Ok(());
        }
        let joined = (JOINED_BYTES / out.len()).min(SEQUENTIAL_ROWS / 2) / 4 * 4;
        let mut partial = Buffer::scratch(joined.max(1), out.len())?;
        if let Some(joined_rows) = count.checked_div(joined) {
            let (whole, rest) = rows.split_at(joined_rows * partial.len());
            self.across(whole, &mut partial)?;
            self.across(&partial, out)?;
            self.accumulate(rest, out);
        } else {
            let (first, second) = rows.split_at(count / 2 * out.len());
            self.across(first, out)?;
            self.across(second, &mut partial)?;
            self.accumulate(&partial, out);
        }
        Ok(())
    }

    /// Combines `out` with each row in order.
    fn accumulate(&self, rows: &[u8], out: &mut [u8]) {
        let done = self.loops.map_or(0, |loops| (loops.across)(rows, out));
        for row in rows[done..].chunks_exact(out.len()) {
            self.step.run([Operand::Output, Operand::Each(row)], out);
        }
    }
}
