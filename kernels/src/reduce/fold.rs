//! Folding one axis, whatever the lengths on either side of it.

use super::loops::{self, Loops};
use crate::binary::{Kernel, Operand};
use crate::cast::cast;
use crate::movers::{copy_run, transposed};
use crate::simd::U8x16;
use crate::widening::{CONVERTED_BYTES, converted};
use crate::{Binary, Buffer, Element, Failure};

/// More rows than this are folded in two halves, and a longer line in pieces, which keeps a sum's rounding
/// error small.
const SEQUENTIAL_ROWS: usize = 128;
const SEQUENTIAL_BYTES: usize = 16384;
/// Narrow rows are joined until they have about this many bytes, to make full use of vectors.
const JOINED_BYTES: usize = 2048;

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

    pub fn element(&self) -> Element {
        self.step.element
    }

    /// [`Fold::run`] on elements that must first be widened. A long source is halved until a copy is small.
    pub fn run_from(
        &self,
        element: Element,
        source: &[u8],
        length: usize,
        inner: usize,
        out: &mut [u8],
    ) -> Result<(), Failure> {
        let wide = self.element();
        let (outer, row_bytes) = (out.len() / (inner * self.width), inner * element.width());
        if length == 1 {
            cast(element, source, wide, out);
        } else if element == wide || source.len() <= CONVERTED_BYTES {
            self.run(converted(element, source, wide, &mut None)?, length, inner, out)?;
        } else if outer > 1 {
            let (first, second) = source.split_at(outer / 2 * length * row_bytes);
            let (first_out, second_out) = out.split_at_mut(outer / 2 * inner * self.width);
            self.run_from(element, first, length, inner, first_out)?;
            self.run_from(element, second, length, inner, second_out)?;
        } else {
            let (first, second) = source.split_at(length / 2 * row_bytes);
            self.run_from(element, first, length / 2, inner, out)?;
            let mut partial = Buffer::scratch(out.len(), 1)?;
            self.run_from(element, second, length - length / 2, inner, &mut partial)?;
            self.accumulate(&partial, out);
        }
        Ok(())
    }

    /// Folds the middle axis of `[outer, length, inner]`.
    pub fn run(&self, source: &[u8], length: usize, inner: usize, out: &mut [u8]) -> Result<(), Failure> {
        let (row_bytes, line_bytes) = (inner * self.width, length * self.width);
        let longest_turned = if self.loops.is_some() { SHORT_LINE } else { SEQUENTIAL_ROWS };
        if inner == 1 && length <= longest_turned && out.len() >= MANY_LINES * self.width {
            return self.turned(source, length, out);
        }
        let along = self.loops.filter(|_| inner == 1).map(|loops| loops.along);
        if let Some(along) = along
            && line_bytes <= SEQUENTIAL_BYTES
        {
            along(source, line_bytes, out);
            return Ok(());
        }
        for (rows, out) in source.chunks_exact(length * row_bytes).zip(out.chunks_exact_mut(row_bytes)) {
            if let Some(along) = along {
                let pieces = line_bytes.div_ceil(SEQUENTIAL_BYTES);
                let mut partial = Buffer::scratch(pieces, self.width)?;
                along(rows, SEQUENTIAL_BYTES, &mut partial);
                self.run(&partial, pieces, 1, out)?;
            } else {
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
    fn accumulate(&self, mut rows: &[u8], out: &mut [u8]) {
        let row_bytes = out.len();
        while let Some(loops) = self.loops
            && row_bytes >= size_of::<U8x16>()
            && let Some((group, rest)) = rows.split_at_checked(row_bytes.saturating_mul(4))
        {
            (loops.across)(group, out);
            rows = rest;
        }
        for row in rows.chunks_exact(row_bytes) {
            self.step.run([Operand::Output, Operand::Each(row)], out);
        }
    }
}
