//! Copying between two layouts of the same elements.

use super::fill::repeat_start;
use super::plane;
use crate::walk::Walk;
use crate::{Buffer, Failure, View};

/// Reorders axes: axis `i` of the output is axis `permutation[i]` of `source`.
///
/// ```
/// use tensorpad_kernels::{View, transpose};
/// let mut out = [0; 6];
/// transpose(1, View { bytes: &[1, 2, 3, 4, 5, 6], shape: &[2, 3] }, &[1, 0], &mut out);
/// assert_eq!(out, [1, 4, 2, 5, 3, 6]);
/// ```
pub fn transpose(width: usize, source: View, permutation: &[usize], out: &mut [u8]) {
    if out.is_empty() {
        return;
    }
    let mut walk = Walk::new();
    let mut step = 1;
    for &axis in permutation.iter().rev() {
        let length = source.shape[axis] as isize;
        walk.push(length as usize, [source.shape[axis + 1..].iter().product::<i64>() as isize, step]);
        step *= length;
    }
    copy_walk(width, &mut walk, [0, 0], source.bytes, out);
}

/// A copy of a stack of `rows × columns` matrices, each transposed.
pub(crate) fn transposed(
    width: usize,
    source: &[u8],
    rows: usize,
    columns: usize,
) -> Result<Buffer, Failure> {
    let mut out = Buffer::scratch(source.len(), 1)?;
    let shape = [source.len() / (rows * columns * width), rows, columns].map(|length| length as i64);
    transpose(width, View { bytes: source, shape: &shape }, &[0, 2, 1], &mut out);
    Ok(out)
}

/// Repeats `source` along the axes that it lacks, or that have length 1, to fill `out_shape`.
pub fn broadcast(width: usize, source: View, out_shape: &[i64], out: &mut [u8]) {
    if out.is_empty() {
        return;
    }
    let mut walk = Walk::broadcasting([source.shape, out_shape], out_shape);
    let mut period = out.len();
    if let Some(outermost) = walk.axes().last()
        && outermost.strides[0] == 0
    {
        period /= walk.take(walk.axes().len() - 1).length;
    }
    copy_walk(width, &mut walk, [0, 0], source.bytes, out);
    repeat_start(out, period);
}

/// Reads the element at `offset + index · strides` for each index of `out_shape`. Offsets and strides
/// count elements, and a stride may be zero or negative.
///
/// ```
/// let mut out = [0; 3];
/// tensorpad_kernels::copy_strided(1, &[1, 2, 3, 4, 5], 4, &[-2], &[3], &mut out);
/// assert_eq!(out, [5, 3, 1]);
/// ```
pub fn copy_strided(
    width: usize,
    source: &[u8],
    offset: usize,
    strides: &[isize],
    out_shape: &[i64],
    out: &mut [u8],
) {
    if !out.is_empty() {
        copy_walk(width, &mut beside_dense(out_shape, strides, 0), [offset, 0], source, out);
    }
}

/// The inverse of [`copy_strided`]: writes each element of `source` to `offset + index · strides`.
pub fn write_strided(width: usize, target: &mut [u8], offset: usize, strides: &[isize], source: View) {
    if !source.bytes.is_empty() {
        copy_walk(width, &mut beside_dense(source.shape, strides, 1), [0, offset], source.bytes, target);
    }
}

/// A walk with `strides` on the given side and the row-major layout on the other.
fn beside_dense(shape: &[i64], strides: &[isize], side: usize) -> Walk {
    let mut walk = Walk::new();
    let mut step = 1;
    for (&length, &stride) in shape.iter().zip(strides).rev() {
        walk.push(length as usize, if side == 0 { [stride, step] } else { [step, stride] });
        step *= length as isize;
    }
    walk
}

/// Copies from the walk's first layout to its second, two axes at a time.
pub(crate) fn copy_walk(width: usize, walk: &mut Walk, start: [usize; 2], source: &[u8], out: &mut [u8]) {
    let columns = walk.take(0);
    // Pairing the innermost axis with the one that is contiguous in the source lets tiles use both caches.
    let contiguous = walk.axes().iter().position(|axis| axis.strides[0] == 1);
    let rows = walk.take(contiguous.unwrap_or(0));
    walk.for_each(start, &mut |offsets| plane::copy(width, rows, columns, offsets, source, out));
}
