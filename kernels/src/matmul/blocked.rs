//! The general product. A block of the right matrix is packed into narrow panels that stay in cache, and
//! a tile of the output is summed in registers.

use super::Product;
use crate::movers::{copy_plane, copy_run};
use crate::simd::{Ring, U8x16, four};
use crate::slices::{Unaligned, whole, whole_mut};
use crate::walk::Axis;

const TILE_ROWS: usize = 4;
pub const PANEL_BYTES: usize = size_of::<Strip<U8x16>>();
/// The size of a block: its rows, and the bytes of each.
const BLOCK_DEPTH: usize = 256;
const BLOCK_BYTES: usize = 32 * PANEL_BYTES;

/// One row of a panel or of a tile.
type Strip<V> = [V; 2];

/// An instance of [`tile`].
type Tile = fn(&[&[u8]; TILE_ROWS], &[u8], bool, &mut [u8], usize);

/// The room that a packed block needs.
pub fn work_bytes(depth: usize, row_bytes: usize) -> usize {
    depth.min(BLOCK_DEPTH) * row_bytes.min(BLOCK_BYTES).next_multiple_of(PANEL_BYTES)
}

pub fn multiply<V: Ring>(product: Product, out: &mut [u8], work: &mut [u8]) {
    multiply_blocks(tile::<V>, size_of::<V::Lane>(), product, out, work);
}

#[inline(never)]
fn multiply_blocks(tile: Tile, width: usize, product: Product, out: &mut [u8], work: &mut [u8]) {
    let row_bytes = product.columns * width;
    for level in (0..product.depth).step_by(BLOCK_DEPTH) {
        let depth = BLOCK_DEPTH.min(product.depth - level);
        for block_start in (0..row_bytes).step_by(BLOCK_BYTES) {
            let block_bytes = BLOCK_BYTES.min(row_bytes - block_start);
            let packed = &mut work[..work_bytes(depth, block_bytes)];
            if product.is_right_turned {
                let corner = &product.right[block_start * product.depth + level * width..];
                pack_turned(width, corner, product.depth, depth, block_bytes / width, packed);
            } else {
                pack(
                    &product.right[level * row_bytes + block_start..],
                    row_bytes,
                    depth,
                    block_bytes,
                    packed,
                );
            }

            for top in (0..product.rows).step_by(TILE_ROWS) {
                let height = TILE_ROWS.min(product.rows - top);
                // Past the last row, that one is computed again and not stored.
                let mut rows = [product.left; TILE_ROWS];
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = &row[((top + index.min(height - 1)) * product.depth + level) * width..];
                }
                for (index, panel) in packed.chunks_exact(depth * PANEL_BYTES).enumerate() {
                    let corner = &mut out[top * row_bytes + block_start + index * PANEL_BYTES..];
                    let bytes = PANEL_BYTES.min(block_bytes - index * PANEL_BYTES);
                    if height == TILE_ROWS && bytes == PANEL_BYTES {
                        tile(&rows, panel, level > 0, corner, row_bytes);
                        continue;
                    }
                    // A tile that overhangs the edge is computed apart.
                    let mut apart = [[0; PANEL_BYTES]; TILE_ROWS];
                    for row in 0..if level > 0 { height } else { 0 } {
                        copy_run(&corner[row * row_bytes..][..bytes], &mut apart[row][..bytes]);
                    }
                    tile(&rows, panel, level > 0, apart.as_flattened_mut(), PANEL_BYTES);
                    for row in 0..height {
                        copy_run(&apart[row][..bytes], &mut corner[row * row_bytes..][..bytes]);
                    }
                }
            }
        }
    }
}

/// Copies a block so that each panel's strips are contiguous. The last panel is padded with zeros.
#[inline(never)]
pub fn pack(matrix: &[u8], row_bytes: usize, depth: usize, block_bytes: usize, packed: &mut [u8]) {
    let strips = whole_mut::<Strip<U8x16>>(packed);
    for level in 0..depth {
        let row = &matrix[level * row_bytes..][..block_bytes];
        let full = whole::<Strip<U8x16>>(row);
        for (panel, strip) in full.iter().enumerate() {
            strips[panel * depth + level] = *strip;
        }
        let rest = &row[full.len() * PANEL_BYTES..];
        if !rest.is_empty() {
            let strip = &mut strips[full.len() * depth + level];
            *strip = bytemuck::Zeroable::zeroed();
            copy_run(rest, &mut bytemuck::bytes_of_mut(strip)[..rest.len()]);
        }
    }
}

/// [`pack`] from the block's transpose, in which the `columns` start `pitch` elements apart.
fn pack_turned(width: usize, matrix: &[u8], pitch: usize, depth: usize, columns: usize, packed: &mut [u8]) {
    let strip = PANEL_BYTES / width;
    let levels = Axis { length: depth, strides: [1, strip as isize] };
    for (index, panel) in packed.chunks_exact_mut(depth * PANEL_BYTES).enumerate() {
        let across = Axis { length: strip.min(columns - index * strip), strides: [pitch as isize, 1] };
        if across.length < strip {
            panel.fill(0);
        }
        copy_plane(width, levels, across, [index * strip * pitch, 0], matrix, panel);
    }
}

/// Multiplies the starts of `rows` by a panel, and writes or adds the result to rows `row_bytes` apart.
fn tile<V: Ring>(rows: &[&[u8]; TILE_ROWS], panel: &[u8], adds: bool, out: &mut [u8], row_bytes: usize) {
    let panel = whole::<Strip<V>>(panel);
    let mut starts = four(|row| whole::<V::Lane>(rows[row])[..panel.len()].as_ptr());
    let mut totals = four(|_| [V::zeroed(), V::zeroed()]);
    for &Unaligned([left, right]) in panel {
        totals = four(|row| {
            // SAFETY: each row was just sliced to the panel's length. Indexing leaves a check in this loop.
            let factor = V::splat(unsafe { starts[row].read() }.0);
            [totals[row][0] + factor * left, totals[row][1] + factor * right]
        });
        starts = four(|row| starts[row].wrapping_add(1));
    }
    // A loop over the totals would move them through memory.
    put(totals[0], adds, out);
    put(totals[1], adds, &mut out[row_bytes..]);
    put(totals[2], adds, &mut out[2 * row_bytes..]);
    put(totals[3], adds, &mut out[3 * row_bytes..]);
}

#[inline(always)]
fn put<V: Ring>([left, right]: Strip<V>, adds: bool, out: &mut [u8]) {
    let out = &mut whole_mut::<Strip<V>>(out)[0];
    let old = out.0;
    out.0 = if adds { [old[0] + left, old[1] + right] } else { [left, right] };
}
