//! Vector loops for the common reductions.

use crate::Binary::{self, *};
use crate::Element::{self, *};
use crate::simd::{F32x4, F64x2, I32x4, U8x16, Vector, four, whole, whole_mut};

/// A longer row is folded in two halves, which keeps a sum's rounding error small.
const SEQUENTIAL_BYTES: usize = 16384;

#[derive(Clone, Copy)]
pub struct Loops {
    /// Folds each row of so many elements into one.
    pub along: fn(&[u8], usize, &mut [u8]),
    /// Combines the output with rows as long as itself, four at a time, and says how many bytes it took.
    pub across: fn(&[u8], &mut [u8]) -> usize,
}

/// An identity and a way to combine, and perhaps a quicker way to fold whole blocks, which may decline.
macro_rules! loops {
    ($type:ty, $identity:expr, |$a:ident, $b:ident| $result:expr) => {
        loops!($type, $identity, |$a, $b| $result, |blocks| Some(fold_blocks(
            blocks,
            <$type>::from($identity),
            |$a, $b| $result
        )))
    };
    ($type:ty, $identity:expr, |$a:ident, $b:ident| $result:expr, $blocks:expr) => {
        Loops {
            along: |source, length, out| {
                along(source, length, out, $identity, |$a: $type, $b: $type| $result, $blocks)
            },
            across: |rows, out| across(rows, out, |$a: $type, $b: $type| $result),
        }
    };
}

pub fn find(op: Binary, element: Element) -> Option<Loops> {
    Some(match (element, op) {
        (F32, Add) => loops!(F32x4, 0.0, |a, b| a + b),
        // A NaN sets every bit, which is a NaN that `max` and `min` then keep.
        (F32, Maximum) => {
            loops!(F32x4, f32::NEG_INFINITY, |a, b| a.max(b) | b.differs(b), largest_unless_nan)
        }
        (F32, Minimum) => loops!(F32x4, f32::INFINITY, |a, b| a.min(b) | b.differs(b)),
        (F64, Add) => loops!(F64x2, 0.0, |a, b| a + b),
        (F64, Maximum) => loops!(F64x2, f64::NEG_INFINITY, |a, b| a.max(b) | b.differs(b)),
        (I32 | U32, Add) => loops!(I32x4, 0, |a, b| a + b),
        (I32, Maximum) => loops!(I32x4, i32::MIN, |a, b| a.max(b)),
        (U8, Maximum) => loops!(U8x16, 0, |a, b| a.max(b)),
        _ => return None,
    })
}

/// The element in which the largest or smallest of some `element`s is found.
pub fn for_comparing(element: Element) -> Element {
    match element {
        Bool => U8,
        I8 | I16 | U16 => I32,
        F16 | BF16 => F32,
        _ => element,
    }
}

#[inline(always)]
fn along<V: Vector>(
    source: &[u8],
    length: usize,
    out: &mut [u8],
    identity: V::Lane,
    combine: impl Fn(V, V) -> V + Copy,
    blocks: impl Fn(&[u8]) -> Option<[V; 2]> + Copy,
) {
    let rows = source.chunks_exact(length * size_of::<V::Lane>());
    for (out, row) in whole_mut::<V::Lane>(out).iter_mut().zip(rows) {
        let identity = V::splat(identity);
        let vectors = row.len() / 32 * 32;
        let mut total = identity;
        for item in whole::<V::Lane>(&row[vectors..]) {
            total = combine(total, V::splat(item.0));
        }
        if vectors > 0 {
            total =
                combine(total, fold_vectors(&row[..vectors], identity, combine, blocks).fold_lanes(combine));
        }
        out.0 = total.first();
    }
}

/// Folds pairs of vectors into one vector. The order is that of TensorFlow's AVX build, whose vectors are
/// twice as wide, so that short sums have its last digit.
fn fold_vectors<V: Vector>(
    bytes: &[u8],
    identity: V,
    combine: impl Fn(V, V) -> V + Copy,
    blocks: impl Fn(&[u8]) -> Option<[V; 2]> + Copy,
) -> V {
    if bytes.len() > SEQUENTIAL_BYTES {
        let (first, second) = bytes.split_at(bytes.len() / 256 * 128);
        return combine(
            fold_vectors(first, identity, combine, blocks),
            fold_vectors(second, identity, combine, blocks),
        );
    }
    let (mut total, rest) = match blocks(bytes) {
        Some(total) => (total, &bytes[bytes.len() / 128 * 128..]),
        None => ([identity; 2], bytes),
    };
    for pair in whole::<[V; 2]>(rest) {
        let pair = pair.0;
        total = [combine(total[0], pair[0]), combine(total[1], pair[1])];
    }
    combine(total[0], total[1])
}

/// Folds whole blocks of four pairs into one pair.
#[inline(always)]
fn fold_blocks<V: Vector>(bytes: &[u8], identity: V, combine: impl Fn(V, V) -> V) -> [V; 2] {
    let pairwise = |a: [V; 2], b: [V; 2]| [combine(a[0], b[0]), combine(a[1], b[1])];
    let [mut a, mut b, mut c, mut d] = [[identity; 2]; 4];
    for block in whole::<[[V; 2]; 4]>(bytes) {
        let block = block.0;
        (a, b, c, d) =
            (pairwise(a, block[0]), pairwise(b, block[1]), pairwise(c, block[2]), pairwise(d, block[3]));
    }
    pairwise(pairwise(pairwise(a, b), c), d)
}

/// A sum shows a NaN at half the cost of looking for one. It may also cry wolf, at two infinities.
#[inline(always)]
fn largest_unless_nan(bytes: &[u8]) -> Option<[F32x4; 2]> {
    let (mut largest, mut sum) = ([F32x4::from(f32::NEG_INFINITY); 2], F32x4::splat(0.0));
    for block in whole::<[F32x4; 8]>(bytes) {
        let [a, b, c, d, e, f, g, h] = block.0;
        largest = [largest[0].max(a.max(b).max(c.max(d))), largest[1].max(e.max(f).max(g.max(h)))];
        sum = sum + (((a + b) + (c + d)) + ((e + f) + (g + h)));
    }
    (!sum.differs(sum).any()).then_some(largest)
}

#[inline(always)]
fn across<V: Vector>(rows: &[u8], out: &mut [u8], combine: impl Fn(V, V) -> V) -> usize {
    let (row_bytes, vector_bytes) = (out.len(), out.len() / 16 * 16);
    let fold = |total, [a, b, c, d]: [V; 4]| combine(combine(combine(combine(total, a), b), c), d);
    for group in rows.chunks_exact(4 * row_bytes) {
        let rows = four(|row| group[row * row_bytes..][..row_bytes].split_at(vector_bytes));
        let (totals, last_totals) = out.split_at_mut(vector_bytes);
        let totals = whole_mut::<V>(totals);
        let vectors = four(|row| &whole::<V>(rows[row].0)[..totals.len()]);
        for (index, total) in totals.iter_mut().enumerate() {
            total.0 = fold(total.0, four(|row| vectors[row][index].0));
        }
        for (index, total) in whole_mut::<V::Lane>(last_totals).iter_mut().enumerate() {
            total.0 =
                fold(V::splat(total.0), four(|row| V::splat(whole::<V::Lane>(rows[row].1)[index].0))).first();
        }
    }
    rows.len() - rows.len() % (4 * row_bytes)
}
