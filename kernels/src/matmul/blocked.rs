//! The general product. A block of the right matrix is packed into narrow panels that stay in cache, and
//! a tile of the output is summed in registers.

use super::{Product, Ring};
use crate::buffer::Stack;
use crate::movers::copy_run;
use crate::simd::{four, typed, typed_mut, whole, whole_mut};

const TILE_ROWS: usize = 4;
const TILE_VECTORS: usize = 2;
const PANEL_BYTES: usize = 16 * TILE_VECTORS;
/// The size of a block: its rows, and the bytes of each.
const BLOCK_DEPTH: usize = 256;
const BLOCK_BYTES: usize = 32 * PANEL_BYTES;

/// One row of a panel or of a tile.
type Strip<V> = [V; TILE_VECTORS];

/// The room that a packed block needs.
pub fn work_bytes(depth: usize, row_bytes: usize) -> usize {
    depth.min(BLOCK_DEPTH) * row_bytes.min(BLOCK_BYTES).next_multiple_of(PANEL_BYTES)
}

pub fn multiply<V: Ring>(product: Product, out: &mut [u8], work: &mut [u8]) {
    let row_bytes = product.columns * size_of::<V::Lane>();
    let left = typed::<V::Lane>(product.left);
    let mut room = Stack::<{ BLOCK_DEPTH * TILE_ROWS * 8 }>::new();
    let columns = typed_mut::<[V::Lane; TILE_ROWS]>(
        room.bytes(product.depth.min(BLOCK_DEPTH) * size_of::<[V::Lane; TILE_ROWS]>()),
    );
    for level in (0..product.depth).step_by(BLOCK_DEPTH) {
        let depth = BLOCK_DEPTH.min(product.depth - level);
        for block_start in (0..row_bytes).step_by(BLOCK_BYTES) {
            let block_bytes = BLOCK_BYTES.min(row_bytes - block_start);
            let packed = &mut work[..work_bytes(depth, block_bytes)];
            pack(&product.right[level * row_bytes + block_start..], row_bytes, depth, block_bytes, packed);

            for top in (0..product.rows).step_by(TILE_ROWS) {
                // Past the last row, that one is computed again and not stored.
                let row =
                    |row: usize| &left[(top + row).min(product.rows - 1) * product.depth + level..][..depth];
                let rows = four(row);
                for (index, column) in columns[..depth].iter_mut().enumerate() {
                    *column = four(|row| rows[row][index]);
                }
                let height = TILE_ROWS.min(product.rows - top);
                for (index, panel) in typed::<Strip<V>>(packed).chunks_exact(depth).enumerate() {
                    let corner = &mut out[top * row_bytes + block_start + index * PANEL_BYTES..];
                    let bytes = PANEL_BYTES.min(block_bytes - index * PANEL_BYTES);
                    let totals = tile(columns, panel);
                    for (row, strip) in totals.iter().take(height).enumerate() {
                        store(strip, level > 0, &mut corner[row * row_bytes..][..bytes]);
                    }
                }
            }
        }
    }
}

/// Copies a block so that each panel's strips are contiguous. The last panel is padded with zeros.
#[inline(never)]
fn pack(matrix: &[u8], row_bytes: usize, depth: usize, block_bytes: usize, packed: &mut [u8]) {
    let strips = typed_mut::<Strip<u128>>(packed);
    for level in 0..depth {
        let row = &matrix[level * row_bytes..][..block_bytes];
        let full = whole::<Strip<crate::simd::U8x16>>(row);
        for (panel, strip) in full.iter().enumerate() {
            whole_mut(&mut strips[panel * depth + level])[0] = *strip;
        }
        let rest = &row[full.len() * PANEL_BYTES..];
        if !rest.is_empty() {
            let strip = &mut strips[full.len() * depth + level];
            *strip = [0; TILE_VECTORS];
            copy_run(rest, &mut bytemuck::bytes_of_mut(strip)[..rest.len()]);
        }
    }
}

#[inline(never)]
fn tile<V: Ring>(columns: &[[V::Lane; TILE_ROWS]], panel: &[Strip<V>]) -> [Strip<V>; TILE_ROWS] {
    let mut totals = [[V::zeroed(); TILE_VECTORS]; TILE_ROWS];
    for (column, &[left, right]) in columns.iter().zip(panel) {
        totals = four(|row| {
            let factor = V::splat(column[row]);
            [totals[row][0] + factor * left, totals[row][1] + factor * right]
        });
    }
    totals
}

/// Writes as much of a strip as `out` holds, or adds it to what is there.
#[inline(always)]
fn store<V: Ring>(strip: &Strip<V>, adds: bool, out: &mut [u8]) {
    if let [out] = whole_mut::<Strip<V>>(out) {
        let old = out.0;
        out.0 = if adds { [old[0] + strip[0], old[1] + strip[1]] } else { *strip };
    } else {
        for (out, &lane) in
            whole_mut::<V::Lane>(out).iter_mut().zip(bytemuck::cast_slice::<V, V::Lane>(strip))
        {
            out.0 = if adds { (V::splat(out.0) + V::splat(lane)).first() } else { lane };
        }
    }
}
