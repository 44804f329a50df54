//! Casting float32 to int32. The instruction that saturates is several on x86, and few numbers need it.

use crate::relaxed::{Job, Kind};
use crate::simd::{F32x4, I32x4, Vector, four};
use crate::slices::{map, whole, whole_mut};

const PIECE_BYTES: usize = 4096;

/// Casts each whole run of sixteen.
#[repr(C)]
pub struct Truncation<'a> {
    pub source: &'a [u8],
    pub out: &'a mut [u8],
}

impl Job for Truncation<'_> {
    const KIND: Option<Kind> = Some(Kind::Truncation);

    fn run_here(&mut self) {
        for (source, out) in self.source.chunks(PIECE_BYTES).zip(self.out.chunks_mut(PIECE_BYTES)) {
            if !(cfg!(feature = "relaxed") && all_fit(source, out)) {
                map(source, out, |floats: [F32x4; 4]| four(|index| I32x4::from_floats(floats[index])));
            }
        }
    }
}

/// Casts the quick way, and says whether that was right for every number.
fn all_fit(source: &[u8], out: &mut [u8]) -> bool {
    // Doubling its bits drops a float's sign, and leaves NaN the largest.
    let doubled = |floats: F32x4| floats.bits::<I32x4>() + floats.bits::<I32x4>();
    let mut largest = I32x4::splat(0);
    for (out, floats) in whole_mut::<[I32x4; 4]>(out).iter_mut().zip(whole::<[F32x4; 4]>(source)) {
        let floats = floats.0;
        out.0 = four(|index| I32x4::from_floats_in_range(floats[index]));
        let [a, b, c, d] = four(|index| doubled(floats[index]));
        largest = largest.max_unsigned(a.max_unsigned(b).max_unsigned(c.max_unsigned(d)));
    }
    (largest.fold_lanes(I32x4::max_unsigned).first() as u32) < 2_147_483_648_f32.to_bits() << 1
}
