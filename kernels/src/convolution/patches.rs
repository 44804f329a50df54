//! Moving patches between the images and a block, which has one patch, or a part of it, in each row.

use std::ops::Range;

use super::tiles::{BLOCK_BYTES, PITCH};
use crate::Window;
use crate::rows::{Move, Rows, copy};

static ZEROS: [u8; BLOCK_BYTES] = [0; BLOCK_BYTES];

/// The patches of one group of channels. Sizes are in bytes.
pub struct Patches<'a> {
    pub window: &'a Window,
    /// The channels of one cell.
    pub cell: usize,
    /// Those of them that belong to the group.
    pub group: Range<usize>,
}

/// Rows that start at `block` in the block, and at `images` in the images. The steps are those of the images and of
/// the block. Without `images`, the rows hold some padding, and later pieces give the rest of them.
struct Piece {
    rows: Rows,
    block: usize,
    images: Option<usize>,
}

impl Patches<'_> {
    /// Fills a block with the bytes `part` of the patches of some output cells.
    pub fn pack(&self, images: &[u8], cells: Range<usize>, part: Range<usize>, block: &mut [u8]) {
        self.pieces(cells, part, &mut |piece| {
            let source = piece.images.map_or(&ZEROS[..], |start| &images[start..]);
            copy(piece.rows, source, &mut block[piece.block..]);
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
                let rows = Rows { steps: [piece.rows.steps[1], piece.rows.steps[0]], ..piece.rows };
                add(rows, &block[piece.block..], &mut images[start..]);
            }
        });
    }

    /// The bytes of one row of the window.
    fn window_row(&self) -> usize {
        self.group.len() * self.window.columns.taps as usize
    }

    /// The run that starts at a byte of the patch, and ends at `end` or before.
    fn run(&self, start: usize, end: usize) -> Run {
        let (columns, window_row, depth) = (&self.window.columns, self.window_row(), self.group.len());
        let (top, within) = ((start / window_row) as i64, start % window_row);
        let is_dense = columns.dilation == 1 && depth == self.cell;
        let bytes = (end - start).min(if is_dense { window_row - within } else { depth - within % depth });
        let height = if bytes == window_row { (end - start) / window_row } else { 1 };
        let tap = (within / depth) as i64 * columns.dilation * self.cell as i64;
        Run { down: top..top + height as i64, left: tap + (self.group.start + within % depth) as i64, bytes }
    }

    fn pieces(&self, cells: Range<usize>, part: Range<usize>, visit: &mut dyn FnMut(Piece)) {
        let Window { rows, columns, .. } = self.window;
        let (cell, across, interior) = (self.cell as i64, columns.output as usize, columns.interior());
        let (row_bytes, window_row) = (columns.input * cell, self.window_row());
        let along = [(columns.stride * cell) as usize, PITCH];
        let downwards = [(rows.dilation * row_bytes) as usize, window_row];
        let mut first = cells.start;
        // The cells of one output row at a time.
        while first < cells.end {
            let (line, column) = (first / across, (first % across) as i64);
            let (image, row) = ((line / rows.output as usize) as i64, (line % rows.output as usize) as i64);
            let count = (across - column as usize).min(cells.end - first);
            let [inner, outer] =
                [interior.start, interior.end].map(|x| (x - column).clamp(0, count as i64) as usize);
            let (real, top) = (rows.real_taps(row), (first - cells.start) * PITCH);
            let edges = [0..inner, outer..count];
            let has_all_rows = real == (0..rows.taps);
            for padded in if has_all_rows { edges.clone() } else { [0..count, 0..0] } {
                if !padded.is_empty() {
                    let rows = Rows { count: padded.len(), bytes: part.len(), steps: [0, PITCH] };
                    visit(Piece { rows, block: top + padded.start * PITCH, images: None });
                }
            }
            let mut start = part.start;
            while start < part.end {
                let Run { down, left, bytes } = self.run(start, part.end);
                let (from, to) = (down.start.max(real.start), down.end.min(real.end));
                if from < to {
                    let block = top + start - part.start + (from - down.start) as usize * window_row;
                    let row_start = ((image * rows.input + rows.position(row, from)) * row_bytes) as usize;
                    let left = |patch: usize| columns.position(column + patch as i64, 0) * cell + left;
                    let height = (to - from) as usize;
                    for level in 0..if inner < outer { height } else { 0 } {
                        let rows = Rows { count: outer - inner, bytes, steps: along };
                        let images = Some(row_start + level * downwards[0] + left(inner) as usize);
                        visit(Piece { rows, block: block + inner * PITCH + level * window_row, images });
                    }
                    for patch in edges[0].clone().chain(edges[1].clone()) {
                        let left = left(patch);
                        let (skipped, end) = ((-left).max(0), (row_bytes - left).min(bytes as i64));
                        if skipped < end {
                            let rows =
                                Rows { count: height, bytes: (end - skipped) as usize, steps: downwards };
                            let images = Some(row_start + (left + skipped) as usize);
                            visit(Piece { rows, block: block + patch * PITCH + skipped as usize, images });
                        }
                    }
                }
                start += bytes * (down.end - down.start) as usize;
            }
            first += count;
        }
    }
}

/// The same bytes of some rows of the window, which are contiguous in the images.
struct Run {
    down: Range<i64>,
    /// How far they are from the start of the window's row in the images.
    left: i64,
    bytes: usize,
}
