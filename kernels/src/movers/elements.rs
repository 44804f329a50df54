//! Copying a tile an element at a time.

use bytemuck::Pod;

use crate::slices::{whole, whole_mut};
use crate::walk::Axis;

#[inline(always)]
pub fn advance(offsets: [usize; 2], axis: Axis, steps: usize) -> [usize; 2] {
    let moved =
        |side: usize| offsets[side].wrapping_add_signed(axis.strides[side].wrapping_mul(steps as isize));
    [moved(0), moved(1)]
}

#[inline(never)]
pub fn copy_elements<T: Pod>(rows: Axis, columns: Axis, corner: [usize; 2], source: &[u8], out: &mut [u8]) {
    let (source, out) = (whole::<T>(source), whole_mut::<T>(out));
    let (outer, inner) = if columns.length < rows.length.min(8) { (columns, rows) } else { (rows, columns) };
    for line in 0..outer.length {
        let mut offsets = advance(corner, outer, line);
        for _ in 0..inner.length {
            out[offsets[1]] = source[offsets[0]];
            offsets = advance(offsets, inner, 1);
        }
    }
}
