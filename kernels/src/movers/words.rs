//! Transposing a tile of 4-byte elements, in blocks of 4 × 4. Its rows are contiguous in the source, its
//! columns in the output, and both other strides are positive.

use super::elements::{advance, copy_elements};
use crate::simd::{I32x4, four};
use crate::slices::{whole, whole_mut};
use crate::walk::Axis;

pub fn transpose(rows: Axis, columns: Axis, corner: [usize; 2], source: &[u8], out: &mut [u8]) {
    if rows.length < 4 || columns.length < 4 {
        return thin(rows, columns, corner, source, out);
    }
    let (read_step, write_step) = (columns.strides[0] as usize, rows.strides[1] as usize);
    let source = &whole::<u32>(source)[corner[0]..][..(columns.length - 1) * read_step + rows.length];
    let out = &mut whole_mut::<u32>(out)[corner[1]..][..(rows.length - 1) * write_step + columns.length];
    let (source, out) = (source.as_ptr(), out.as_mut_ptr());
    let copy_block = |from: usize, to: usize| {
        // SAFETY: the block lies within the tile, whose whole span was sliced above.
        unsafe {
            let (from, to) = (source.add(from), out.add(to));
            let lines = four(|line| from.add(line * read_step).cast::<I32x4>().read_unaligned());
            let lines = I32x4::transpose(lines);
            four(|line| to.add(line * write_step).cast::<I32x4>().write_unaligned(lines[line]));
        }
    };
    // The last block of a side overlaps its neighbour.
    let (last_row, last_column) = (rows.length - 4, columns.length - 4);
    for row in (0..rows.length).step_by(4) {
        let row = row.min(last_row);
        let mut column = 0;
        while column < last_column {
            copy_block(column * read_step + row, row * write_step + column);
            column += 4;
        }
        copy_block(last_column * read_step + row, row * write_step + last_column);
    }
}

/// Three interleaved channels, as of an image or a list of points, have shuffles of their own.
fn thin(mut rows: Axis, mut columns: Axis, mut corner: [usize; 2], source: &[u8], out: &mut [u8]) {
    if rows.length == 3 && columns.strides[0] == 3 && rows.strides[1] as usize >= columns.length {
        let done = columns.length / 4 * 4;
        let (first, rest) = out[4 * corner[1]..].split_at_mut(4 * rows.strides[1] as usize);
        let (second, third) = rest.split_at_mut(first.len());
        let (first, second) = (whole_mut::<I32x4>(first), whole_mut::<I32x4>(second));
        let planes = first.iter_mut().zip(second).zip(whole_mut::<I32x4>(third));
        for (((x, y), z), mixed) in planes.zip(whole::<[I32x4; 3]>(&source[4 * corner[0]..][..12 * done])) {
            let [a, b, c] = mixed.0;
            let (early, late) = (a.shuffle::<1, 2, 4, 5>(b), b.shuffle::<2, 3, 5, 6>(c));
            (x.0, y.0, z.0) = (
                a.shuffle::<0, 3, 4, 6>(late),
                early.shuffle::<0, 2, 5, 7>(late),
                early.shuffle::<1, 3, 4, 7>(c),
            );
        }
        (corner, columns.length) = (advance(corner, columns, done), columns.length - done);
    } else if columns.length == 3 && rows.strides[1] == 3 {
        let done = rows.length / 4 * 4;
        let plane = |channel| whole::<I32x4>(&source[4 * advance(corner, columns, channel)[0]..]);
        let planes = plane(0).iter().zip(plane(1)).zip(plane(2));
        for (((x, y), z), mixed) in
            planes.zip(whole_mut::<[I32x4; 3]>(&mut out[4 * corner[1]..][..12 * done]))
        {
            let (x, y, z) = (x.0, y.0, z.0);
            let (xy, yz, zx) =
                (x.shuffle::<0, 2, 4, 6>(y), y.shuffle::<1, 3, 5, 7>(z), z.shuffle::<0, 2, 5, 7>(x));
            mixed.0 =
                [xy.shuffle::<0, 2, 4, 6>(zx), yz.shuffle::<0, 2, 5, 7>(xy), zx.shuffle::<1, 3, 5, 7>(yz)];
        }
        (corner, rows.length) = (advance(corner, rows, done), rows.length - done);
    }
    copy_elements::<u32>(rows, columns, corner, source, out);
}
