//! Moving patches between the images and a block, which has one patch, or a part of it, in each row.

use std::ops::Range;

use super::rows::{Move, Rows, copy};
use super::tiles::{BLOCK_BYTES, PITCH};
use crate::Window;
use crate::window::steps_within;

static ZEROS: [u8; BLOCK_BYTES] = [0; BLOCK_BYTES];

/// The patches of one group of channels. Sizes are in bytes.
pub struct Patches<'a> {
    pub window: &'a Window,
    /// The channels of one cell.
    pub cell: usize,
    /// Those of them that belong to the group.
    pub group: Range<usize>,
}

/// The same bytes of some neighbouring patches: where they start in the block, and in the images unless they are
/// padding. The steps are those of the images and of the block.
struct Piece {
    rows: Rows,
    block: usize,
    images: Option<usize>,
}

impl Patches<'_> {
    /// Fills a block with the bytes `part` of the patches of some output cells.
    pub fn pack(&self, images: &[u8], cells: Range<usize>, part: Range<usize>, block: &mut [u8]) {
        self.pieces(cells, part, &mut |piece| match piece.images {
            Some(start) => copy(piece.rows, &images[start..], &mut block[piece.block..]),
            None => copy(Rows { steps: [0, PITCH], ..piece.rows }, &ZEROS, &mut block[piece.block..]),
        });
    }

    /// Adds such a block to the cells that it would have come from.
    pub fn add_back(
        &self,
        add: Move,
        block: &[u8],
        cells: Range<usize>,
        part: Range<usize>,
        images: &mut [u8],
    ) {
        self.pieces(cells, part, &mut |piece| {
            if let Some(start) = piece.images {
                let rows = Rows { steps: [PITCH, piece.rows.steps[0]], ..piece.rows };
                add(rows, &block[piece.block..], &mut images[start..]);
            }
        });
    }

    fn pieces(&self, cells: Range<usize>, part: Range<usize>, visit: &mut dyn FnMut(Piece)) {
        let Window { rows, columns, .. } = self.window;
        // A run is contiguous in the images: a whole row of the window if it can be, and otherwise one tap.
        let is_dense = columns.dilation == 1 && self.group.len() == self.cell;
        let runs_across = if is_dense { 1 } else { columns.taps as usize };
        let run_bytes = self.group.len() * columns.taps as usize / runs_across;
        let (cell, across) = (self.cell as i64, columns.output as usize);
        let (row_bytes, step) = (columns.input * cell, columns.stride * cell);
        let mut first = cells.start;
        while first < cells.end {
            let (line, column) = (first / across, first % across);
            let (image, row) = (line / rows.output as usize, line % rows.output as usize);
            let count = (across - column).min(cells.end - first);
            for run in part.start / run_bytes..part.end.div_ceil(run_bytes) {
                let start = part.start.max(run * run_bytes);
                let bytes = part.end.min((run + 1) * run_bytes) - start;
                let block = (first - cells.start) * PITCH + start - part.start;
                let mut piece = |patches: Range<i64>, within: Range<i64>, images: Option<i64>| {
                    let [count, bytes] = [&patches, &within].map(|range| (range.end - range.start) as usize);
                    let block = block + patches.start as usize * PITCH + within.start as usize;
                    if count > 0 {
                        let rows = Rows { count, bytes, steps: [step as usize, PITCH] };
                        visit(Piece { rows, block, images: images.map(|start| start as usize) });
                    }
                };
                let (count, bytes) = (count as i64, bytes as i64);
                let y = rows.position(row as i64, (run / runs_across) as i64);
                if !(0..rows.input).contains(&y) {
                    piece(0..count, 0..bytes, None);
                    continue;
                }
                let row_start = (image as i64 * rows.input + y) * row_bytes;
                let left = columns.position(column as i64, (run % runs_across) as i64) * cell
                    + (self.group.start + start - run * run_bytes) as i64;
                let inside = steps_within(left, step, row_bytes - bytes + 1, count);
                piece(inside.clone(), 0..bytes, Some(row_start + left + inside.start * step));
                for edge in [0..inside.start, inside.end..count] {
                    piece(edge.clone(), 0..bytes, None);
                    for patch in edge {
                        let left = left + patch * step;
                        let real = (-left).max(0)..bytes.min(row_bytes - left);
                        if !real.is_empty() {
                            piece(patch..patch + 1, real.clone(), Some(row_start + left + real.start));
                        }
                    }
                }
            }
            first += count;
        }
    }
}
