//! Products of a matrix and a vector. They read each element once, so packing would only add to that.

use super::{Product, Ring};
use crate::simd::{whole, whole_mut};

/// Four rows of a matrix from `first` on. Past the last row, that one repeats.
#[inline(always)]
fn four_rows(matrix: &[u8], row_bytes: usize, rows: usize, first: usize) -> [&[u8]; 4] {
    let row = |offset: usize| &matrix[(first + offset).min(rows - 1) * row_bytes..][..row_bytes];
    [row(0), row(1), row(2), row(3)]
}

/// A matrix times a column: dot products, four at a time.
pub fn by_column<V: Ring>(product: Product, out: &mut [u8], _work: &mut [u8]) {
    let row_bytes = product.right.len();
    let (column, column_rest) =
        (whole::<V>(product.right), whole::<V::Lane>(&product.right[row_bytes / 16 * 16..]));
    for (group, outs) in whole_mut::<V::Lane>(out).chunks_mut(4).enumerate() {
        let rows = four_rows(product.left, row_bytes, product.rows, 4 * group);
        let vectors = [whole::<V>(rows[0]), whole::<V>(rows[1]), whole::<V>(rows[2]), whole::<V>(rows[3])];
        let mut totals = [V::zeroed(); 4];
        for (index, factor) in column.iter().enumerate() {
            for (total, row) in totals.iter_mut().zip(vectors) {
                *total = *total + row[index].0 * factor.0;
            }
        }
        for (index, out) in outs.iter_mut().enumerate() {
            let mut total = totals[index].fold_lanes(V::add);
            for (item, factor) in
                whole::<V::Lane>(&rows[index][row_bytes / 16 * 16..]).iter().zip(column_rest)
            {
                total = total + V::splat(item.0) * V::splat(factor.0);
            }
            out.0 = total.first();
        }
    }
}

/// A row times a matrix: a weighted sum of its rows.
pub fn by_row<V: Ring>(product: Product, out: &mut [u8], _work: &mut [u8]) {
    out.fill(0);
    let vector_bytes = out.len() / 16 * 16;
    for (weight, row) in whole::<V::Lane>(product.left).iter().zip(product.right.chunks_exact(out.len())) {
        let weight = V::splat(weight.0);
        for (out, item) in whole_mut::<V>(out).iter_mut().zip(whole::<V>(row)) {
            out.0 = { out.0 } + weight * item.0;
        }
        for (out, item) in whole_mut::<V::Lane>(&mut out[vector_bytes..])
            .iter_mut()
            .zip(whole::<V::Lane>(&row[vector_bytes..]))
        {
            out.0 = (V::splat(out.0) + weight * V::splat(item.0)).first();
        }
    }
}
