//! The product of a packed block and the matrix product's panels. The block's rows are a fixed distance apart, so
//! the inner loop reaches all of a tile's factors from one pointer, whether it reads rows or columns.

use super::Loops;
use crate::matmul::PANEL_BYTES;
use crate::rows::{Rows, copy};
use crate::simd::{Ring, four};
use crate::slices::Unaligned;

/// The size of a block: its rows, and the bytes of each.
pub const BLOCK_ROWS: usize = 96;
pub const BLOCK_BYTES: usize = 1024;
/// How far apart the rows start. A power of two would put them all in one set of the cache.
pub const PITCH: usize = BLOCK_BYTES + 64;

const TILE_ROWS: usize = 4;
/// The most rows that a product has, which is when it reads a block of the narrowest lanes by columns.
const MOST_ROWS: usize = BLOCK_BYTES / 4;
pub const SPARE_BYTES: usize = MOST_ROWS * PANEL_BYTES;

/// An instance of [`tiles`].
pub type Tiles = fn(&[u8], &[u8], usize, bool, &mut [u8], usize);

/// `[rows, depth] · [depth, bytes of columns]`.
pub struct Product<'a> {
    pub block: &'a [u8],
    /// Whether the left matrix is the block's transpose.
    pub is_turned: bool,
    pub panels: &'a [u8],
    pub rows: usize,
    pub depth: usize,
    pub bytes: usize,
}

impl Product<'_> {
    /// Writes or adds the product to rows that are `pitch` apart. `spare` has [`SPARE_BYTES`].
    pub fn put(&self, loops: &Loops, adds: bool, out: &mut [u8], pitch: usize, spare: &mut [u8]) {
        let tiles = if self.is_turned { loops.by_columns } else { loops.by_rows };
        let count = self.rows.div_ceil(TILE_ROWS);
        for start in (0..self.bytes).step_by(PANEL_BYTES) {
            let panel = &self.panels[start * self.depth..][..self.depth * PANEL_BYTES];
            let bytes = PANEL_BYTES.min(self.bytes - start);
            if bytes == PANEL_BYTES && count * TILE_ROWS == self.rows {
                tiles(self.block, panel, count, adds, &mut out[start..], pitch);
                continue;
            }
            // Tiles that overhang an edge are computed apart.
            tiles(self.block, panel, count, false, spare, PANEL_BYTES);
            let rows = Rows { count: self.rows, bytes, steps: [PANEL_BYTES, pitch] };
            (if adds { loops.add } else { copy })(rows, spare, &mut out[start..]);
        }
    }
}

/// Multiplies `count` tiles of the block by one panel. Each tile is summed in registers.
pub fn tiles<V: Ring, const IS_TURNED: bool>(
    block: &[u8],
    panel: &[u8],
    count: usize,
    adds: bool,
    out: &mut [u8],
    pitch: usize,
) {
    let (lane, depth, rows) = (size_of::<V::Lane>(), panel.len() / PANEL_BYTES, count * TILE_ROWS);
    let (row_step, level_step) = if IS_TURNED { (lane, PITCH) } else { (PITCH, lane) };
    assert!((1..=MOST_ROWS).contains(&rows) && (1..=MOST_ROWS).contains(&depth));
    assert!((rows - 1) * row_step + (depth - 1) * level_step + lane <= block.len());
    assert!((rows - 1) as u64 * pitch as u64 + PANEL_BYTES as u64 <= out.len() as u64);
    let panel = crate::slices::whole::<[V; 2]>(panel);
    let (mut top, mut out) = (block.as_ptr(), out.as_mut_ptr());
    for _ in 0..count {
        let (mut totals, mut factors) = (four(|_| [V::zeroed(), V::zeroed()]), top);
        for &Unaligned([left, right]) in panel {
            totals = four(|row| {
                // SAFETY: the last row's last factor was checked above. Indexing leaves checks in this loop.
                let factor =
                    V::splat(unsafe { factors.add(row * row_step).cast::<V::Lane>().read_unaligned() });
                [totals[row][0] + factor * left, totals[row][1] + factor * right]
            });
            factors = factors.wrapping_add(level_step);
        }
        four(|row| {
            let ([left, right], strip) = (totals[row], out.wrapping_add(row * pitch).cast::<[V; 2]>());
            // SAFETY: the last row's strip was checked above.
            unsafe {
                let old = strip.read_unaligned();
                strip.write_unaligned(if adds { [old[0] + left, old[1] + right] } else { [left, right] });
            }
        });
        (top, out) = (top.wrapping_add(TILE_ROWS * row_step), out.wrapping_add(TILE_ROWS * pitch));
    }
}
