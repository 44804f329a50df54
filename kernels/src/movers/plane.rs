//! Copying a two-dimensional strided region.

use bytemuck::Pod;

use super::{copy_run, fill};
use crate::buffer::Stack;
use crate::simd::{I32x4, U8x16, whole, whole_mut};
use crate::walk::Axis;

/// The side of a tile, in elements: the cache lines that a tile reads and writes stay cached.
const TILE: usize = 128;
/// Lines of 4-byte elements that are a multiple of this apart share a few sets of the cache.
const EVICTING_STRIDE: isize = 128;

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
            fill(&mut out[to * width..][..columns.length * width], &source[from * width..][..width]);
        }
        return;
    }
    // A thin region gets long tiles, so that each still holds many elements.
    let tile_rows = (TILE * TILE / columns.length).max(TILE);
    let is_read_in_order = columns.strides[0].unsigned_abs() <= 1;
    let tile_columns = if is_read_in_order { columns.length } else { (TILE * TILE / rows.length).max(TILE) };
    for row in (0..rows.length).step_by(tile_rows) {
        for column in (0..columns.length).step_by(tile_columns) {
            let corner = advance(advance(start, rows, row), columns, column);
            let rows = Axis { length: tile_rows.min(rows.length - row), ..rows };
            let columns = Axis { length: tile_columns.min(columns.length - column), ..columns };
            let transposes = rows.strides[0] == 1
                && columns.strides[1] == 1
                && columns.strides[0] > 0
                && rows.strides[1] > 0;
            let copy_tile = match width {
                1 => copy_elements::<u8>,
                2 => copy_elements::<u16>,
                4 if transposes && rows.length >= 4 && columns.length >= 4 => transpose_words,
                4 => copy_elements::<u32>,
                8 => copy_elements::<u64>,
                _ => copy_elements::<U8x16>,
            };
            copy_tile(rows, columns, corner, source, out);
        }
    }
}

#[inline(always)]
fn advance(offsets: [usize; 2], axis: Axis, steps: usize) -> [usize; 2] {
    let moved =
        |side: usize| offsets[side].wrapping_add_signed(axis.strides[side].wrapping_mul(steps as isize));
    [moved(0), moved(1)]
}

fn copy_elements<T: Pod>(rows: Axis, columns: Axis, corner: [usize; 2], source: &[u8], out: &mut [u8]) {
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

/// Transposes 4-byte elements in blocks of 4 × 4. The last block of a side overlaps its neighbour.
fn transpose_words(rows: Axis, mut columns: Axis, mut corner: [usize; 2], source: &[u8], out: &mut [u8]) {
    // Lines that would evict each other are first brought together.
    let mut room = Stack::<{ 4 * TILE * TILE }>::new();
    let mut source = source;
    if columns.strides[0] % EVICTING_STRIDE == 0 && rows.length * columns.length <= TILE * TILE {
        let gathered = room.bytes(4 * rows.length * columns.length);
        for (column, line) in gathered.chunks_exact_mut(4 * rows.length).enumerate() {
            copy_run(&source[4 * advance(corner, columns, column)[0]..][..line.len()], line);
        }
        (source, corner[0], columns.strides[0]) = (gathered, 0, rows.length as isize);
    }
    let (read_step, write_step) = (columns.strides[0] as usize, rows.strides[1] as usize);
    let source = &whole::<u32>(source)[corner[0]..][..(columns.length - 1) * read_step + rows.length];
    let out = &mut whole_mut::<u32>(out)[corner[1]..][..(rows.length - 1) * write_step + columns.length];
    for row in (0..rows.length).step_by(4).map(|row| row.min(rows.length - 4)) {
        for column in (0..columns.length.div_ceil(4)).map(|block| (4 * block).min(columns.length - 4)) {
            // SAFETY: the block lies within the tile, whose whole span was sliced above.
            unsafe {
                let from = source.as_ptr().add(column * read_step + row);
                let read = |line: usize| from.add(line * read_step).cast::<I32x4>().read_unaligned();
                let lines = I32x4::transpose([read(0), read(1), read(2), read(3)]);
                let to = out.as_mut_ptr().add(row * write_step + column);
                for line in 0..4 {
                    to.add(line * write_step).cast::<I32x4>().write_unaligned(lines[line]);
                }
            }
        }
    }
}
