//! Copying a two-dimensional strided region.

use std::ops::Range;

use super::elements::{advance, copy_elements};
use super::fill::fill_short;
use super::runs::copy_run;
use super::words;
use crate::room::Room;
use crate::rows::Rows;
use crate::simd::U8x16;
use crate::walk::Axis;

/// The side of a tile, in elements: long enough for the processor to prefetch along its lines, and short
/// enough for them all to stay cached.
const TILE: usize = 64;
const WORD_TILE: usize = 128;
/// Lines that are a multiple of this many bytes apart share a few sets of the cache, and evict each other.
const EVICTING_BYTES: usize = 512;
const CACHE_LINE: usize = 64;
/// Rows that are copied by one loop, since a call for each would cost more than its bytes.
const SHORT_ROW_BYTES: Range<usize> = 4..512;

/// Copies `rows × columns` elements from the first layout to the second.
pub fn copy(width: usize, rows: Axis, columns: Axis, start: [usize; 2], source: &[u8], out: &mut [u8]) {
    if columns.strides == [1, 1] {
        let length = columns.length * width;
        if SHORT_ROW_BYTES.contains(&length) && rows.strides[0] >= 0 && rows.strides[1] >= 0 {
            let steps = [rows.strides[0] as usize * width, rows.strides[1] as usize * width];
            let rows = Rows { count: rows.length, bytes: length, steps };
            return crate::rows::copy(rows, &source[start[0] * width..], &mut out[start[1] * width..]);
        }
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
    let transposes =
        rows.strides[0] == 1 && columns.strides[1] == 1 && columns.strides[0] > 0 && rows.strides[1] > 0;
    let (copy_tile, side): (CopyTile, _) = match width {
        1 => (copy_elements::<u8>, TILE),
        2 => (copy_elements::<u16>, TILE),
        4 if transposes => (words::transpose, WORD_TILE),
        4 => (copy_elements::<u32>, TILE),
        8 => (copy_elements::<u64>, TILE),
        _ => (copy_elements::<U8x16>, TILE),
    };
    let gathers = transposes
        && (columns.strides[0] as usize * width).is_multiple_of(EVICTING_BYTES)
        && columns.length.min(rows.length) >= side / 4;
    // A thin region gets long tiles, so that each still holds many elements.
    let tile_rows = if gathers { side } else { (side * side / columns.length).max(side) };
    let is_read_in_order = columns.strides[0].unsigned_abs() <= 1;
    let tile_columns = if is_read_in_order { columns.length } else { side * side / rows.length.min(side) };
    for row in (0..rows.length).step_by(tile_rows) {
        for column in (0..columns.length).step_by(tile_columns) {
            let corner = advance(advance(start, rows, row), columns, column);
            let rows = Axis { length: tile_rows.min(rows.length - row), ..rows };
            let columns = Axis { length: tile_columns.min(columns.length - column), ..columns };
            if gathers {
                copy_gathered(copy_tile, width, rows, columns, corner, source, out);
            } else {
                copy_tile(rows, columns, corner, source, out);
            }
        }
    }
}

/// Takes a tile's rows and columns, the offsets of its corner, the source and the output.
type CopyTile = fn(Axis, Axis, [usize; 2], &[u8], &mut [u8]);

/// Brings a tile's columns together before it is transposed.
#[inline(never)]
fn copy_gathered(
    copy_tile: CopyTile,
    width: usize,
    rows: Axis,
    columns: Axis,
    corner: [usize; 2],
    source: &[u8],
    out: &mut [u8],
) {
    let mut room = Room::<{ WORD_TILE * (4 * WORD_TILE + CACHE_LINE) }>::new();
    // The padding spreads the lines over the cache's sets.
    let (line_bytes, step) = (rows.length * width, rows.length * width + CACHE_LINE);
    let gathered = room.bytes(columns.length * step);
    for (column, line) in gathered.chunks_exact_mut(step).enumerate() {
        line[..line_bytes]
            .copy_from_slice(&source[advance(corner, columns, column)[0] * width..][..line_bytes]);
    }
    copy_tile(rows, Axis { strides: [(step / width) as isize, 1], ..columns }, [0, corner[1]], gathered, out);
}
