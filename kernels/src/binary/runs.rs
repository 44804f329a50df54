//! Cutting a broadcast into runs that are long enough for a loop.

use super::{Kernel, Operand};
use crate::room::Room;
use crate::walk::Walk;
use crate::{Buffer, Failure, View, broadcast, fill};

/// Below this many elements, a run costs more to start than to compute.
const SHORT_RUN: usize = 24;
const TILE_BYTES: usize = 8192;

/// `full_bytes` is the size of an operand that has the whole `shape`.
pub fn broadcasting(
    kernel: &Kernel,
    views: [View; 2],
    shape: &[i64],
    full_bytes: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    let width = kernel.element.width();
    let mut walk = Walk::broadcasting(views.map(|view| view.shape), shape);
    let run = walk.take(0);
    let repeating = views.iter().position(|view| view.bytes.len() == run.length * width);
    if let (Some(side), [1, 1], 1) = (repeating, run.strides, walk.axes().len())
        && run.length * width <= TILE_BYTES / 2
    {
        tiled(kernel, views.map(|view| view.bytes), side, out);
        return Ok(());
    }
    if run.length < SHORT_RUN && full_bytes > 4 * run.length * width {
        return spelled_out(kernel, views, shape, full_bytes, out);
    }
    let mut outs = out.chunks_exact_mut(run.length * kernel.op.output(kernel.element).width());
    walk.for_each([0, 0], &mut |offsets| {
        let operand = |side: usize| {
            let bytes = &views[side].bytes[offsets[side] * width..];
            if run.strides[side] == 0 {
                Operand::Same(&bytes[..width])
            } else {
                Operand::Each(&bytes[..run.length * width])
            }
        };
        kernel.run([operand(0), operand(1)], outs.next().unwrap_or_default());
    });
    Ok(())
}

/// Makes long runs when the operand on one `side` is a short row that repeats, by repeating it in a tile.
fn tiled(kernel: &Kernel, operands: [&[u8]; 2], side: usize, out: &mut [u8]) {
    let (row, full) = (operands[side], operands[1 - side]);
    let mut room = Room::<TILE_BYTES>::new();
    let tile = room.bytes(full.len().min(TILE_BYTES / row.len() * row.len()));
    fill(tile, row);
    let outs = out.chunks_mut(tile.len() / (full.len() / out.len()));
    for (full, out) in full.chunks(tile.len()).zip(outs) {
        let (tile, full) = (Operand::Each(&tile[..full.len()]), Operand::Each(full));
        kernel.run(if side == 0 { [tile, full] } else { [full, tile] }, out);
    }
}

/// Makes one long run of many short ones by repeating the operands first, in the output where it fits.
fn spelled_out(
    kernel: &Kernel,
    views: [View; 2],
    shape: &[i64],
    full_bytes: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    let width = kernel.element.width();
    let mut is_output_free = out.len() == full_bytes;
    let mut copies = [None, None];
    let mut operands = [Operand::Output; 2];
    for (side, copy) in copies.iter_mut().enumerate() {
        let view = views[side];
        if view.bytes.len() == full_bytes {
            operands[side] = Operand::Each(view.bytes);
        } else if std::mem::take(&mut is_output_free) {
            broadcast(width, view, shape, out);
        } else {
            let copy = copy.insert(Buffer::scratch(full_bytes, 1)?);
            broadcast(width, view, shape, copy);
            operands[side] = Operand::Each(copy);
        }
    }
    kernel.run(operands, out);
    Ok(())
}
