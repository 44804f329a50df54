//! The three products of a convolution, block by block.

use std::ops::Range;

use super::patches::Patches;
use super::tiles::{BLOCK_BYTES, BLOCK_ROWS, PITCH, Product, SPARE_BYTES};
use super::{Convolution, Loops, Pass};
use crate::matmul::{PANEL_BYTES, pack};
use crate::movers::transposed;
use crate::rows::{Rows, copy};
use crate::{Buffer, Failure};

/// One group's work. Sizes are in bytes.
struct Group<'a> {
    loops: &'a Loops,
    patches: Patches<'a>,
    /// How many cells the output has.
    cells: usize,
    patch_bytes: usize,
    /// The channels of an output cell, which are also a row of the filter, and the group's share of them.
    output_cell: usize,
    filters: Range<usize>,
    block: &'a mut [u8],
    spare: &'a mut [u8],
}

/// A gradient is added to `out`.
pub fn run(
    pass: Pass,
    loops: &Loops,
    convolution: &Convolution,
    [first, second]: [&[u8]; 2],
    out: &mut [u8],
) -> Result<(), Failure> {
    let (window, groups) = (&convolution.window, convolution.groups as usize);
    let [cell, output_cell] =
        [window.channels, convolution.filters].map(|count| count as usize * loops.width);
    let share = |group: usize, bytes: usize| group * (bytes / groups)..(group + 1) * (bytes / groups);
    let mut room = Buffer::scratch(BLOCK_ROWS * PITCH + SPARE_BYTES, 1)?;
    let (block, spare) = room.split_at_mut(BLOCK_ROWS * PITCH);
    if pass == Pass::FilterGradient {
        // Tiles overhang short patches all the way down, and stale bytes that are subnormal would be slow there.
        block.fill(0);
    }
    let turned = match pass {
        Pass::InputGradient => {
            Some(transposed(loops.width, second, second.len() / output_cell, convolution.filters as usize)?)
        }
        _ => None,
    };
    for index in 0..groups {
        let mut group = Group {
            loops,
            patches: Patches { window, cell, group: share(index, cell) },
            cells: (window.batch * window.rows.output * window.columns.output) as usize,
            patch_bytes: (window.rows.taps * window.columns.taps) as usize * (cell / groups),
            output_cell,
            filters: share(index, output_cell),
            block,
            spare,
        };
        match &turned {
            Some(filter) => group.input_gradient(first, &filter[share(index, filter.len())], out)?,
            None if pass == Pass::Output => group.output(first, second, out)?,
            None => group.filter_gradient(first, second, out)?,
        }
    }
    Ok(())
}

/// `0..length` in parts of at most `most`.
fn parts(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(most).map(move |start| start..length.min(start + most))
}

/// The right side of a product. Each slab of rows that a block's row multiplies is packed by itself.
struct Panels {
    packed: Buffer,
    width: usize,
    row_bytes: usize,
}

impl Panels {
    /// The first `bytes` of `depth` rows that are `pitch` apart.
    fn new(width: usize, matrix: &[u8], pitch: usize, depth: usize, bytes: usize) -> Result<Panels, Failure> {
        let row_bytes = bytes.next_multiple_of(PANEL_BYTES);
        let mut packed = Buffer::scratch(depth, row_bytes)?;
        for slab in parts(depth, BLOCK_BYTES / width) {
            let out = &mut packed[slab.start * row_bytes..slab.end * row_bytes];
            pack(&matrix[slab.start * pitch..], pitch, slab.len(), bytes, out);
        }
        Ok(Panels { packed, width, row_bytes })
    }

    /// The product of a block, whose rows hold the bytes `part` of the left matrix's, and some bytes of columns.
    fn after<'a>(
        &'a self,
        block: &'a [u8],
        rows: usize,
        part: &Range<usize>,
        columns: Range<usize>,
    ) -> Product<'a> {
        let depth = part.len() / self.width;
        let panels = &self.packed[part.start / self.width * self.row_bytes + columns.start * depth..];
        Product { block, is_turned: false, panels, rows, depth, bytes: columns.len() }
    }
}

impl Group<'_> {
    /// patches · filter
    fn output(&mut self, input: &[u8], filter: &[u8], out: &mut [u8]) -> Result<(), Failure> {
        let (width, pitch, bytes) = (self.loops.width, self.output_cell, self.filters.len());
        let panels =
            Panels::new(width, &filter[self.filters.start..], pitch, self.patch_bytes / width, bytes)?;
        for cells in parts(self.cells, BLOCK_ROWS) {
            let out = &mut out[cells.start * pitch + self.filters.start..];
            for part in parts(self.patch_bytes, BLOCK_BYTES) {
                self.patches.pack(input, cells.clone(), part.clone(), self.block);
                let product = panels.after(self.block, cells.len(), &part, 0..bytes);
                product.put(self.loops, part.start > 0, out, pitch, self.spare);
            }
        }
        Ok(())
    }

    /// gradient · filterᵀ gives the patches' gradients, which are added where the patches came from.
    fn input_gradient(&mut self, grad: &[u8], turned: &[u8], out: &mut [u8]) -> Result<(), Failure> {
        let (width, pitch) = (self.loops.width, self.output_cell);
        let panels =
            Panels::new(width, turned, self.patch_bytes, self.filters.len() / width, self.patch_bytes)?;
        let mut result = Buffer::scratch(BLOCK_ROWS, PITCH)?;
        for cells in parts(self.cells, BLOCK_ROWS) {
            let grad = &grad[cells.start * pitch + self.filters.start..];
            for part in parts(self.patch_bytes, BLOCK_BYTES) {
                for filters in parts(self.filters.len(), BLOCK_BYTES) {
                    if part.start == 0 || self.filters.len() > BLOCK_BYTES {
                        let rows = Rows { count: cells.len(), bytes: filters.len(), steps: [pitch, PITCH] };
                        copy(rows, &grad[filters.start..], self.block);
                    }
                    // The result has room for whole panels, which are quicker than an edge.
                    let columns = part.start..part.end.next_multiple_of(PANEL_BYTES);
                    let product = panels.after(self.block, cells.len(), &filters, columns);
                    product.put(self.loops, filters.start > 0, &mut result, PITCH, self.spare);
                }
                self.patches.add_back(self.loops.add, &result, cells.clone(), part, out);
            }
        }
        Ok(())
    }

    /// patchesᵀ · gradient
    fn filter_gradient(&mut self, input: &[u8], grad: &[u8], out: &mut [u8]) -> Result<(), Failure> {
        let (width, pitch, bytes) = (self.loops.width, self.output_cell, self.filters.len());
        let mut panels = Buffer::scratch(BLOCK_ROWS.min(self.cells), bytes.next_multiple_of(PANEL_BYTES))?;
        for cells in parts(self.cells, BLOCK_ROWS) {
            let depth = cells.len();
            pack(&grad[cells.start * pitch + self.filters.start..], pitch, depth, bytes, &mut panels);
            for part in parts(self.patch_bytes, BLOCK_BYTES) {
                self.patches.pack(input, cells.clone(), part.clone(), self.block);
                let (block, rows) = (&*self.block, part.len() / width);
                let out = &mut out[part.start / width * pitch + self.filters.start..];
                let product = Product { block, is_turned: true, panels: &panels, rows, depth, bytes };
                product.put(self.loops, true, out, pitch, self.spare);
            }
        }
        Ok(())
    }
}
