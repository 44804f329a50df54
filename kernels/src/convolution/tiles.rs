//! The product of a packed block and the matrix product's panels. The block's rows are a fixed distance apart, so
//! the inner loop reaches all of a tile's factors from one pointer, whether it reads rows or columns.

use super::Loops;
use crate::Element;
use crate::matmul::{PANEL_BYTES, TILE_ROWS, put};
use crate::relaxed::{Job, Kind};
use crate::rows::{Rows, copy};
use crate::simd::{F32x4, F64x2, I32x4, Ring, four};
use crate::slices::Unaligned;

/// The size of a block: its rows, and the bytes of each.
pub const BLOCK_ROWS: usize = 96;
pub const BLOCK_BYTES: usize = 1024;
/// How far apart the rows start. A power of two would put them all in one set of the cache.
pub const PITCH: usize = BLOCK_BYTES + 64;

/// The most rows that a product has, which is when it reads a block of the narrowest lanes by columns.
const MOST_ROWS: usize = BLOCK_BYTES / 4;
pub const SPARE_BYTES: usize = MOST_ROWS * PANEL_BYTES;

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
        let (&Product { block, is_turned, depth, .. }, element) = (self, loops.element);
        let count = self.rows.div_ceil(TILE_ROWS);
        let tiles = |panels, adds, out: &mut [u8], pitch| {
            Tiles { element, block, is_turned, panels, depth, count, adds, out, pitch }.run();
        };
        let whole = if count * TILE_ROWS == self.rows { self.bytes - self.bytes % PANEL_BYTES } else { 0 };
        tiles(&self.panels[..whole * depth], adds, out, pitch);
        // Tiles that overhang an edge are computed apart.
        for start in (whole..self.bytes).step_by(PANEL_BYTES) {
            tiles(&self.panels[start * depth..][..depth * PANEL_BYTES], false, spare, PANEL_BYTES);
            let bytes = PANEL_BYTES.min(self.bytes - start);
            let rows = Rows { count: self.rows, bytes, steps: [PANEL_BYTES, pitch] };
            (if adds { loops.add } else { copy })(rows, spare, &mut out[start..]);
        }
    }
}

/// The product of `count` tiles of a block and some whole panels.
#[repr(C)]
pub struct Tiles<'a> {
    element: Element,
    block: &'a [u8],
    is_turned: bool,
    panels: &'a [u8],
    depth: usize,
    count: usize,
    adds: bool,
    out: &'a mut [u8],
    pitch: usize,
}

impl Job for Tiles<'_> {
    const KIND: Option<Kind> = Some(Kind::Tiles);

    fn run_here(&mut self) {
        let tiles = match (self.element, self.is_turned) {
            (Element::F32, false) => tiles::<F32x4, false>,
            (Element::F32, true) => tiles::<F32x4, true>,
            (Element::F64, false) => tiles::<F64x2, false>,
            (Element::F64, true) => tiles::<F64x2, true>,
            (_, false) => tiles::<I32x4, false>,
            (_, true) => tiles::<I32x4, true>,
        };
        for (index, panel) in self.panels.chunks_exact(self.depth * PANEL_BYTES).enumerate() {
            tiles(self.block, panel, self.count, self.adds, &mut self.out[index * PANEL_BYTES..], self.pitch);
        }
    }
}

/// Multiplies `count` tiles of the block by one panel. Each tile is summed in registers.
fn tiles<V: Ring, const IS_TURNED: bool>(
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
                [factor.mul_add(left, totals[row][0]), factor.mul_add(right, totals[row][1])]
            });
            factors = factors.wrapping_add(level_step);
        }
        // SAFETY: the last row's strip was checked above.
        unsafe { put(totals, adds, out, pitch) };
        (top, out) = (top.wrapping_add(TILE_ROWS * row_step), out.wrapping_add(TILE_ROWS * pitch));
    }
}
