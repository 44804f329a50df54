//! The general product. A block of the right matrix is packed into narrow panels that stay in cache, and
//! a tile of the output is summed in registers.

use super::Product;
use super::tile::{Block, MOST_DEPTH, PANEL_BYTES, Strip, padded};
use crate::movers::copy_plane;
use crate::relaxed::Job;
use crate::simd::{U8x16, four};
use crate::slices::{whole, whole_mut};
use crate::walk::Axis;

/// The most bytes in a row of a block.
const BLOCK_BYTES: usize = 32 * PANEL_BYTES;
/// An engine only optimizes a loop between its runs, so one job is kept short.
const BLOCK_ROWS: usize = 64;

/// The room that a packed block needs.
pub fn work_bytes(depth: usize, row_bytes: usize) -> usize {
    depth.min(MOST_DEPTH) * row_bytes.min(BLOCK_BYTES).next_multiple_of(PANEL_BYTES)
}

pub fn multiply(product: Product, out: &mut [u8], work: &mut [u8]) {
    let Product { element, left, right, turned: [is_left_turned, is_right_turned], .. } = product;
    let width = element.width();
    let pitch = product.columns * width;
    let [row_step, level_step] =
        if is_left_turned { [width, product.rows * width] } else { [product.depth * width, width] };
    for level in (0..product.depth).step_by(MOST_DEPTH) {
        let depth = MOST_DEPTH.min(product.depth - level);
        for start in (0..pitch).step_by(BLOCK_BYTES) {
            let bytes = BLOCK_BYTES.min(pitch - start);
            let panels = &mut work[..work_bytes(depth, bytes)];
            if is_right_turned {
                let corner = &right[start * product.depth + level * width..];
                pack_turned(width, corner, product.depth, depth, bytes / width, panels);
            } else {
                pack(&right[level * pitch + start..], pitch, depth, bytes, panels);
            }
            for top in (0..product.rows).step_by(BLOCK_ROWS) {
                let block = Block {
                    element,
                    left: &left[top * row_step + level * level_step..],
                    steps: [row_step, level_step],
                    panels,
                    rows: BLOCK_ROWS.min(product.rows - top),
                    depth,
                    bytes,
                    adds: level > 0,
                    out: &mut out[top * pitch + start..],
                    pitch,
                };
                block.run();
            }
        }
    }
}

/// Copies a block so that each panel's strips are contiguous. The last panel is padded with zeros.
#[inline(never)]
pub fn pack(matrix: &[u8], row_bytes: usize, depth: usize, block_bytes: usize, packed: &mut [u8]) {
    /// Panels lie a power of two apart, so each is given whole lines of the cache at once.
    const LEVELS: usize = 4;
    let (strips, full) = (whole_mut::<Strip<U8x16>>(packed), block_bytes / PANEL_BYTES);
    let row = |level: usize| &matrix[level * row_bytes..][..block_bytes];
    let grouped = depth - depth % LEVELS;
    for level in (0..grouped).step_by(LEVELS) {
        let rows = four(|offset| &whole::<Strip<U8x16>>(row(level + offset))[..full]);
        for panel in 0..full {
            let group = &mut strips[panel * depth + level..][..LEVELS];
            (group[0], group[1], group[2], group[3]) = four(|offset| rows[offset][panel]).into();
        }
    }
    for level in grouped..depth {
        for (panel, strip) in whole(row(level)).iter().enumerate() {
            strips[panel * depth + level] = *strip;
        }
    }
    if full * PANEL_BYTES < block_bytes {
        for (level, strip) in strips[full * depth..][..depth].iter_mut().enumerate() {
            *strip = padded(&row(level)[full * PANEL_BYTES..]);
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
