//! Softmax over the last axis, in TensorFlow's steps, on blocks of rows that stay in cache.

use crate::approximations::Exponential;
use crate::binary::{Kernel, Operand};
use crate::reduce::Fold;
use crate::{
    Binary, Buffer, Element, Failure, Reduction, Unary, View, binary, fill, reduce, transpose, unary,
};

const BLOCK_BYTES: usize = 8192;
/// Rows shorter than this are transposed, if a block has so many.
const SHORT_ROW: i64 = 32;
const MANY_ROWS: i64 = 32;
/// Rows of float32 from this length on are worked on one by one.
const LONG_ROW: usize = 128;

/// Turns each row of floats into probabilities.
///
/// ```
/// use tensorpad_kernels::{Element, View, softmax};
/// let logits = View { bytes: bytemuck::cast_slice(&[1000f32, 1000.0]), shape: &[2] };
/// let mut out = [0f32; 2];
/// softmax(Element::F32, logits, bytemuck::cast_slice_mut(&mut out)).unwrap();
/// assert_eq!(out, [0.5, 0.5]);
/// ```
pub fn softmax(element: Element, logits: View, out: &mut [u8]) -> Result<(), Failure> {
    normalize(false, element, logits, out)
}

/// The logarithm of [`softmax`], which stays finite where that underflows.
pub fn log_softmax(element: Element, logits: View, out: &mut [u8]) -> Result<(), Failure> {
    normalize(true, element, logits, out)
}

#[inline(never)]
fn normalize(is_log: bool, element: Element, logits: View, out: &mut [u8]) -> Result<(), Failure> {
    if out.is_empty() {
        return Ok(());
    }
    let (width, classes) = (element.width(), logits.length_from_end(0));
    if element == Element::F32 && !is_log && classes >= LONG_ROW {
        return long_rows(logits.bytes, classes, out);
    }
    let block_bytes = BLOCK_BYTES.next_multiple_of(classes * width).min(out.len());
    let mut room = Buffer::scratch(block_bytes, 2)?;
    let mut per_row = Buffer::scratch(block_bytes / classes, 2)?;
    for (bytes, out) in logits.bytes.chunks(block_bytes).zip(out.chunks_mut(block_bytes)) {
        let (shifted, powers) = room[..2 * out.len()].split_at_mut(out.len());
        let (totals, scales) = per_row[..out.len() / classes * 2].split_at_mut(out.len() / classes);
        let (rows, classes) = ((totals.len() / width) as i64, classes as i64);
        // Many short rows are worked on transposed, which makes every loop long.
        let is_turned = classes < SHORT_ROW && rows >= MANY_ROWS;
        let (shape, line, axis) =
            if is_turned { (&[classes, rows], &[1, rows], 0) } else { (&[rows, classes], &[rows, 1], 1) };
        let by_row = |op, bytes: &[u8], values: &[u8], out: &mut [u8]| {
            binary(op, element, View { bytes, shape }, View { bytes: values, shape: line }, shape, out)
        };
        if is_turned {
            transpose(width, View { bytes, shape: &[rows, classes] }, &[1, 0], out);
        }
        let bytes = if is_turned { &*out } else { bytes };

        reduce(Reduction::Max, element, View { bytes, shape }, &[axis], totals)?;
        by_row(Binary::Sub, bytes, totals, shifted)?;
        unary(Unary::Exp, element, shifted, powers)?;
        reduce(Reduction::InnerSum, element, View { bytes: powers, shape }, &[axis], totals)?;
        unary(if is_log { Unary::Log } else { Unary::Reciprocal }, element, totals, scales)?;
        let (op, values, spare) =
            if is_log { (Binary::Sub, shifted, powers) } else { (Binary::Mul, powers, shifted) };
        if is_turned {
            by_row(op, values, scales, spare)?;
            transpose(width, View { bytes: spare, shape }, &[1, 0], out);
        } else {
            by_row(op, values, scales, out)?;
        }
    }
    Ok(())
}

/// The same steps for float32, a row at a time and in place.
fn long_rows(logits: &[u8], classes: usize, out: &mut [u8]) -> Result<(), Failure> {
    use Element::F32;
    let (largest, sum) = (Fold::new(Binary::Maximum, F32)?, Fold::new(Binary::Add, F32)?);
    let multiply = Kernel::new(Binary::Mul, F32)?;
    let (row_bytes, mut total) = (classes * F32.width(), [0; 4]);
    for (row, out) in logits.chunks_exact(row_bytes).zip(out.chunks_exact_mut(row_bytes)) {
        largest.run(row, classes, 1, &mut total)?;
        if !f32::from_le_bytes(total).is_finite() {
            fill(out, &f32::NAN.to_le_bytes());
            continue;
        }
        let exp_below = Exponential::ExpBelow(f32::from_le_bytes(total));
        exp_below.map(row, out);
        if !row_bytes.is_multiple_of(16) {
            // The last vector overlaps its neighbour.
            exp_below.map(&row[row_bytes - 16..], &mut out[row_bytes - 16..]);
        }
        sum.run(out, classes, 1, &mut total)?;
        let scale = f32::from_le_bytes(total).recip().to_le_bytes();
        multiply.run([Operand::Output, Operand::Same(&scale)], out);
    }
    Ok(())
}
