//! Cutting a broadcast into runs that are long enough for a loop.

use super::{Kernel, Operand};
use crate::movers::copy_walk;
use crate::room::Room;
use crate::walk::{Axis, Walk};
use crate::{View, fill};

/// Below this many elements, a run costs more to start than to compute.
const SHORT_RUN: usize = 100;
const TILE_BYTES: usize = 8192;

/// `full_bytes` is the size of an operand that has the whole `shape`.
pub fn broadcasting(kernel: &Kernel, views: [View; 2], shape: &[i64], full_bytes: usize, out: &mut [u8]) {
    let width = kernel.element.width();
    let mut walk = Walk::broadcasting(views.map(|view| view.shape), shape);
    let run = walk.take(0);
    let repeating = views.iter().position(|view| view.bytes.len() == run.length * width);
    if let (Some(side), [1, 1], 1) = (repeating, run.strides, walk.axes().len())
        && run.length * width <= TILE_BYTES / 2
    {
        return tiled(kernel, views.map(|view| view.bytes), side, out);
    }
    if run.length < SHORT_RUN && full_bytes > 4 * run.length * width {
        return spelled_out(kernel, views.map(|view| view.bytes), run, walk, out);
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

/// Makes long runs of many short ones by repeating the operands first, a tile at a time. A tile has the `run`, as
/// many more of the inner axes as fit, and a part of the next one.
fn spelled_out(kernel: &Kernel, operands: [&[u8]; 2], run: Axis, mut outer: Walk, mut out: &mut [u8]) {
    let (width, out_width) = (kernel.element.width(), kernel.op.output(kernel.element).width());
    let (most, full_bytes) = (TILE_BYTES / width, out.len() / out_width * width);
    let (mut middle, mut slice) = (Vec::new(), run.length);
    while outer.axes().len() > 1 && slice * outer.axes()[0].length <= most {
        let axis = outer.take(0);
        middle.push((axis, slice));
        slice *= axis.length;
    }
    let (cut, most_slices) = (outer.take(0), most / slice);
    let mut room = Room::<{ 2 * TILE_BYTES }>::new();
    let tiles = room.bytes(2 * TILE_BYTES).as_chunks_mut::<TILE_BYTES>().0;
    // Where in its operand each tile came from. One that repeats is spelled out only once.
    let mut origins = [None; 2];
    outer.for_each([0, 0], &mut |offsets| {
        for first in (0..cut.length).step_by(most_slices) {
            let slices = most_slices.min(cut.length - first);
            let (count, mut spelled) = (slices * slice, [Operand::Output; 2]);
            for (side, tile) in tiles.iter_mut().enumerate() {
                let (source, origin) = (operands[side], offsets[side] + first * cut.strides[side] as usize);
                if source.len() == full_bytes {
                    spelled[side] = Operand::Each(&source[origin * width..][..count * width]);
                    continue;
                }
                if origins[side].replace(origin) != Some(origin) {
                    let mut walk = Walk::new();
                    walk.push(run.length, [run.strides[side], 1]);
                    // The copy loops over its first two axes, and this one tends to be the longest.
                    walk.push(slices, [cut.strides[side], slice as isize]);
                    for &(axis, step) in &middle {
                        walk.push(axis.length, [axis.strides[side], step as isize]);
                    }
                    copy_walk(width, &mut walk, [origin, 0], source, tile);
                }
                spelled[side] = Operand::Each(&tile[..count * width]);
            }
            kernel.run(spelled, out.split_off_mut(..count * out_width).unwrap_or_default());
        }
    });
}
