//! Vector loops for the common reductions.

use crate::Binary::{self, *};
use crate::Element::{self, *};
use crate::simd::{F32x4, F64x2, I32x4, U8x16, Vector, four};
use crate::slices::{whole, whole_mut};

#[derive(Clone, Copy)]
pub struct Loops {
    /// Folds each line of so many bytes into one element. The last line may be shorter.
    pub along: fn(&[u8], usize, &mut [u8]),
    /// Combines an output of a vector or more with four rows as long as itself, in order.
    pub across: fn(&[u8], &mut [u8]),
}

/// Four pairs of vectors, which is enough to keep the processor busy.
type Block<V> = [[V; 2]; 4];

/// An identity and a way to combine, and perhaps a quicker way to fold whole blocks into one pair.
macro_rules! loops {
    ($type:ty, $identity:expr, |$a:ident, $b:ident| $result:expr) => {
        loops!($type, $identity, |$a, $b| $result, |blocks, identity| fold_blocks(
            blocks,
            identity,
            |$a, $b| $result
        ))
    };
    ($type:ty, $identity:expr, |$a:ident, $b:ident| $result:expr, $blocks:expr) => {
        Loops {
            along: |source, bytes, out| {
                along(source, bytes, out, $identity, |$a: $type, $b| $result, $blocks)
            },
            across: |rows, out| across(rows, out, |$a: $type, $b| $result),
        }
    };
}

pub fn find(op: Binary, element: Element) -> Option<Loops> {
    Some(match (element, op) {
        (F32, Add) => loops!(F32x4, 0.0, |a, b| a + b),
        // A NaN sets every bit, which is a NaN that `max` and `min` then keep.
        (F32, Maximum) => loops!(F32x4, f32::NEG_INFINITY, |a, b| a.max(b) | b.differs(b), |blocks, _| {
            [F32x4::splat(extreme_float(true, blocks)); 2]
        }),
        (F32, Minimum) => loops!(F32x4, f32::INFINITY, |a, b| a.min(b) | b.differs(b), |blocks, _| {
            [F32x4::splat(extreme_float(false, blocks)); 2]
        }),
        (F64, Add) => loops!(F64x2, 0.0, |a, b| a + b),
        (F64, Maximum) => loops!(F64x2, f64::NEG_INFINITY, |a, b| a.max(b) | b.differs(b)),
        (I32 | U32, Add) => loops!(I32x4, 0, |a, b| a + b),
        (I32, Maximum) => loops!(I32x4, i32::MIN, |a, b| a.max(b)),
        (U8, Maximum) => loops!(U8x16, 0, |a, b| a.max(b)),
        _ => return None,
    })
}

/// The order is that of TensorFlow's AVX build, whose vectors are twice as wide, so that short sums have its
/// last digit.
#[inline(always)]
fn along<V: Vector + From<V::Lane>>(
    mut source: &[u8],
    line_bytes: usize,
    out: &mut [u8],
    identity: V::Lane,
    combine: impl Fn(V, V) -> V + Copy,
    fold_blocks: impl Fn(&[u8], V) -> [V; 2],
) {
    let identity = V::from(identity);
    for out in whole_mut::<V::Lane>(out) {
        let line;
        (line, source) = source.split_at(line_bytes.min(source.len()));
        let (blocks, rest) = line.split_at(line.len() - line.len() % size_of::<Block<V>>());
        let (pairs, last) = rest.split_at(rest.len() - rest.len() % size_of::<[V; 2]>());
        let mut totals = if blocks.is_empty() { [identity; 2] } else { fold_blocks(blocks, identity) };
        for pair in whole::<[V; 2]>(pairs) {
            totals = pairwise(totals, pair.0, combine);
        }
        let last =
            whole::<V::Lane>(last).iter().fold(identity, |total, item| combine(total, V::splat(item.0)));
        out.0 = combine(last, combine(totals[0], totals[1]).fold_lanes(combine)).first();
    }
}

#[inline(always)]
fn pairwise<V: Vector>(a: [V; 2], b: [V; 2], combine: impl Fn(V, V) -> V) -> [V; 2] {
    [combine(a[0], b[0]), combine(a[1], b[1])]
}

#[inline(always)]
fn fold_blocks<V: Vector>(blocks: &[u8], identity: V, combine: impl Fn(V, V) -> V + Copy) -> [V; 2] {
    let mut totals = [[identity; 2]; 4];
    for block in whole::<Block<V>>(blocks) {
        totals = four(|pair| pairwise(totals[pair], { block.0 }[pair], combine));
    }
    let [a, b, c, d] = totals;
    pairwise(pairwise(pairwise(a, b, combine), c, combine), d, combine)
}

/// The largest or smallest float32 of whole blocks, or NaN if there is one. Comparing bits as integers is
/// quicker than comparing floats and looking for NaN: the signed maximum is the positive number that is
/// farthest from zero, the unsigned one is the negative, and each NaN lies beyond its infinity.
#[inline(never)]
fn extreme_float(is_max: bool, blocks: &[u8]) -> f32 {
    let (mut signed, mut unsigned) = (I32x4::from(i32::MIN), I32x4::splat(0));
    for block in whole::<[I32x4; 4]>(blocks) {
        let [a, b, c, d] = block.0;
        signed = signed.max(a.max(b).max(c.max(d)));
        unsigned = unsigned.max_unsigned(a.max_unsigned(b).max_unsigned(c.max_unsigned(d)));
    }
    let float = |bits: I32x4| bits.bits::<F32x4>().first();
    let positive = float(signed.fold_lanes(I32x4::max));
    let negative = float(unsigned.fold_lanes(I32x4::max_unsigned));
    let farthest = if is_max { positive } else { negative };
    if positive.is_nan() || negative.is_nan() {
        return f32::NAN;
    }
    if farthest.is_sign_positive() == is_max {
        return farthest;
    }
    // All have the other sign, so the answer is the one nearest to zero.
    let mut nearest = signed;
    for block in whole::<[I32x4; 4]>(blocks) {
        let [a, b, c, d] = block.0;
        nearest = nearest.min(a.min(b).min(c.min(d)));
    }
    float(nearest.fold_lanes(I32x4::min))
}

#[inline(always)]
fn across<V: Vector>(rows: &[u8], out: &mut [u8], combine: impl Fn(V, V) -> V) {
    let row_bytes = out.len();
    assert!(row_bytes >= size_of::<V>() && rows.len() / 4 >= row_bytes);
    let (rows, out, last) = (rows.as_ptr(), out.as_mut_ptr(), row_bytes - size_of::<V>());
    // SAFETY: no offset is past `last`, so each vector lies within the output or its row.
    unsafe {
        let read = |start: *const u8, offset: usize| start.add(offset).cast::<V>().read_unaligned();
        let total = |offset| {
            let [a, b, c, d] = four(|row| read(rows.add(row * row_bytes), offset));
            combine(combine(combine(combine(read(out, offset), a), b), c), d)
        };
        // The last vector may overlap its neighbour, so it is read before that is written.
        let last_total = total(last);
        let mut offset = 0;
        while offset < last {
            out.add(offset).cast::<V>().write_unaligned(total(offset));
            offset += size_of::<V>();
        }
        out.add(last).cast::<V>().write_unaligned(last_total);
    }
}
