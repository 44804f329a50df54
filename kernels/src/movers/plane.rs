//! Copying a two-dimensional strided region.

use bytemuck::Pod;

use super::{copy_run, fill_short, words};
use crate::simd::{U8x16, whole, whole_mut};
use crate::walk::Axis;

/// The side of a tile, in elements: the cache lines that a tile reads and writes stay cached.
pub const TILE: usize = 128;

/// Copies `rows × columns` elements from the first layout to the second.
pub fn copy(width: usize, rows: Axis, columns: Axis, start: [usize; 2], source: &[u8], out: &mut [u8]) {
    if columns.strides == [1, 1] {
        let length = columns.length * width;
        for row in 0..rows.length {
            let [from, to] = advance(start, rows, row);
            copy_run(&source[from * width..][..length], &mut out[to * width..][..length]);
        }
        return;
    }
    if columns.strides == [0, 1] && columns.length * width >= 16 {
        for row in 0..rows.length {
            let [from, to] = advance(start, rows, row);
            fill_short(&mut out[to * width..][..columns.length * width], &source[from * width..][..width]);
        }
        return;
    }
    let transposes = width == 4
        && rows.strides[0] == 1
        && columns.strides[1] == 1
        && columns.strides[0] > 0
        && rows.strides[1] > 0;
    // A thin region gets long tiles, so that each still holds many elements.
    let tile_rows = (TILE * TILE / columns.length).max(TILE);
    let is_read_in_order = columns.strides[0].unsigned_abs() <= 1;
    let tile_columns = if is_read_in_order { columns.length } else { (TILE * TILE / rows.length).max(TILE) };
    for row in (0..rows.length).step_by(tile_rows) {
        for column in (0..columns.length).step_by(tile_columns) {
            let corner = advance(advance(start, rows, row), columns, column);
            let rows = Axis { length: tile_rows.min(rows.length - row), ..rows };
            let columns = Axis { length: tile_columns.min(columns.length - column), ..columns };
            let copy_tile = match width {
                _ if transposes => words::transpose,
                1 => copy_elements::<u8>,
                2 => copy_elements::<u16>,
                4 => copy_elements::<u32>,
                8 => copy_elements::<u64>,
                _ => copy_elements::<U8x16>,
            };
            copy_tile(rows, columns, corner, source, out);
        }
    }
}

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
