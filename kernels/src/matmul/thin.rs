//! Products of a matrix and a vector. They read each element once, so packing would only add to that.

use super::Product;
use crate::simd::{Ring, four};
use crate::slices::{whole, whole_mut};

/// Four rows of a matrix from `first` on. Past the last row, that one repeats.
#[inline(always)]
fn four_rows(matrix: &[u8], row_bytes: usize, rows: usize, first: usize) -> [&[u8]; 4] {
    four(|offset| &matrix[(first + offset).min(rows - 1) * row_bytes..][..row_bytes])
}

/// A matrix times a column: dot products, four at a time.
pub fn by_column<V: Ring>(product: Product, out: &mut [u8], _work: &mut [u8]) {
    let row_bytes = product.right.len();
    let (column, column_rest) =
        (whole::<V>(product.right), whole::<V::Lane>(&product.right[row_bytes / 16 * 16..]));
    for (group, outs) in whole_mut::<V::Lane>(out).chunks_mut(4).enumerate() {
        let rows = four_rows(product.left, row_bytes, product.rows, 4 * group);
        let vectors = four(|row| &whole::<V>(rows[row])[..column.len()]);
        let mut totals = [V::zeroed(); 4];
        for (index, factor) in column.iter().enumerate() {
            totals = four(|row| totals[row] + vectors[row][index].0 * factor.0);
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

/// A row times a matrix: a weighted sum of its rows, four at a time.
pub fn by_row<V: Ring>(product: Product, out: &mut [u8], _work: &mut [u8]) {
    out.fill(0);
    let vector_bytes = out.len() / 16 * 16;
    for (group, weights) in whole::<V::Lane>(product.left).chunks(4).enumerate() {
        let rows = four_rows(product.right, out.len(), product.depth, 4 * group);
        let mut done = 0;
        if let &[a, b, c, d] = weights {
            let [a, b, c, d] = [V::splat(a.0), V::splat(b.0), V::splat(c.0), V::splat(d.0)];
            let out = whole_mut::<V>(out);
            let vectors = four(|row| &whole::<V>(rows[row])[..out.len()]);
            for (index, out) in out.iter_mut().enumerate() {
                let items = four(|row| vectors[row][index].0);
                out.0 = { out.0 } + a * items[0] + b * items[1] + c * items[2] + d * items[3];
            }
            done = vector_bytes;
        }
        for (weight, row) in weights.iter().zip(rows) {
            for (out, item) in
                whole_mut::<V::Lane>(&mut out[done..]).iter_mut().zip(whole::<V::Lane>(&row[done..]))
            {
                out.0 = (V::splat(out.0) + V::splat(weight.0) * V::splat(item.0)).first();
            }
        }
    }
}
