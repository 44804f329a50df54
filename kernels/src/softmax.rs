//! Softmax over the last axis, in TensorFlow's steps, on blocks of rows that stay in cache.

use crate::{Binary, Buffer, Element, Failure, Reduction, Unary, View, binary, reduce, unary};

const BLOCK_BYTES: usize = 8192;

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
    let block_bytes = (BLOCK_BYTES.next_multiple_of(classes * width)).min(out.len());
    let mut rooms = [
        Buffer::scratch(block_bytes, 1)?,
        Buffer::scratch(block_bytes, 1)?,
        Buffer::scratch(block_bytes / classes, 2)?,
    ];
    for (bytes, out) in logits.bytes.chunks(block_bytes).zip(out.chunks_mut(block_bytes)) {
        let [shifted, powers, columns] = &mut rooms;
        let (shifted, powers) = (&mut shifted[..out.len()], &mut powers[..out.len()]);
        let (totals, scales) = columns[..out.len() / classes * 2].split_at_mut(out.len() / classes);
        let rows = (totals.len() / width) as i64;
        let (shape, column) = (&[rows, classes as i64], &[rows, 1]);
        let by_row = |op, bytes: &[u8], values: &[u8], out: &mut [u8]| {
            binary(op, element, View { bytes, shape }, View { bytes: values, shape: column }, shape, out)
        };

        reduce(Reduction::Max, element, View { bytes, shape }, &[1], totals)?;
        by_row(Binary::Sub, bytes, totals, shifted)?;
        unary(Unary::Exp, element, shifted, powers)?;
        reduce(Reduction::Sum, element, View { bytes: powers, shape }, &[1], totals)?;
        unary(if is_log { Unary::Log } else { Unary::Reciprocal }, element, totals, scales)?;
        let (op, values) = if is_log { (Binary::Sub, shifted) } else { (Binary::Mul, powers) };
        by_row(op, values, scales, out)?;
    }
    Ok(())
}
