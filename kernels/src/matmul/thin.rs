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
    let (weights, row_bytes) = (whole::<V::Lane>(product.left), out.len());
    let (out, out_rest) = out.split_at_mut(row_bytes / 16 * 16);
    let (vector_bytes, out) = (out.len(), whole_mut::<V>(out));
    for (weights, rows) in weights.chunks(4).zip(product.right.chunks(row_bytes.saturating_mul(4))) {
        if let [a, b, c, d] = *weights {
            let [a, b, c, d] = four(|index| V::splat([a, b, c, d][index].0));
            let mut top = rows[..4 * row_bytes].as_ptr();
            for out in &mut *out {
                // SAFETY: the four rows were just sliced, and none is shorter than `out`. Indexing is slower.
                let item = |index: usize| unsafe { top.add(index * row_bytes).cast::<V>().read_unaligned() };
                out.0 = { out.0 } + a * item(0) + b * item(1) + c * item(2) + d * item(3);
                top = top.wrapping_add(size_of::<V>());
            }
        } else {
            for (index, weight) in weights.iter().enumerate() {
                for (out, item) in out.iter_mut().zip(whole::<V>(&rows[index * row_bytes..])) {
                    out.0 = { out.0 } + V::splat(weight.0) * item.0;
                }
            }
        }
        for (column, out) in whole_mut::<V::Lane>(out_rest).iter_mut().enumerate() {
            for (index, weight) in weights.iter().enumerate() {
                let item = whole::<V::Lane>(&rows[index * row_bytes + vector_bytes..])[column];
                out.0 = (V::splat(out.0) + V::splat(weight.0) * V::splat(item.0)).first();
            }
        }
    }
}
