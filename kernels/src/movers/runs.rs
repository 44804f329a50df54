//! Copying contiguous runs of bytes.

use std::sync::atomic::{Ordering, compiler_fence};

use bytemuck::Pod;

use crate::simd::U8x16;
use crate::slices::{whole, whole_mut};

/// Copies the rows of `source` that `rows` names, in that order. A row has any number of bytes.
///
/// ```
/// let mut out = [0; 4];
/// tensorpad_kernels::gather_rows(2, &[1, 2, 3, 4, 5, 6], &[2, 0], &mut out);
/// assert_eq!(out, [5, 6, 1, 2]);
/// ```
pub fn gather_rows(row_bytes: usize, source: &[u8], rows: &[u32], out: &mut [u8]) {
    fn gather<T: Pod>(source: &[u8], rows: &[u32], out: &mut [u8]) {
        let source = whole::<T>(source);
        for (out, &row) in whole_mut::<T>(out).iter_mut().zip(rows) {
            *out = source[row as usize];
        }
    }
    match row_bytes {
        0 => {}
        1 => gather::<u8>(source, rows, out),
        4 => gather::<u32>(source, rows, out),
        8 => gather::<u64>(source, rows, out),
        _ => {
            for (out, &row) in out.chunks_exact_mut(row_bytes).zip(rows) {
                copy_run(&source[row as usize * row_bytes..][..row_bytes], out);
            }
        }
    }
}

/// `copy_from_slice` without its call out of WebAssembly, which costs more than a short run does.
#[inline(never)]
pub(crate) fn copy_run(source: &[u8], out: &mut [u8]) {
    /// Copies whole `T`s, and one more that ends at the end.
    #[inline(always)]
    fn overlapping<T: Pod>(source: &[u8], out: &mut [u8]) {
        let last = source.len() - size_of::<T>();
        for (out, item) in whole_mut::<T>(out).iter_mut().zip(whole::<T>(source)) {
            // The barrier keeps the compiler from turning this loop back into that call.
            compiler_fence(Ordering::SeqCst);
            *out = *item;
        }
        whole_mut::<T>(&mut out[last..])[0] = whole::<T>(&source[last..])[0];
    }
    match source.len() {
        0 => {}
        1..4 => overlapping::<u8>(source, out),
        4..16 => overlapping::<u32>(source, out),
        16..=512 => overlapping::<U8x16>(source, out),
        _ => out.copy_from_slice(source),
    }
}
