//! Copying and adding short rows that lie at even distances.

use std::sync::atomic::{Ordering, compiler_fence};

use bytemuck::Pod;

use crate::simd::{Ring, U8x16};

/// So many rows of so many bytes, and how far apart they start in the source and in the output.
#[derive(Clone, Copy)]
pub struct Rows {
    pub count: usize,
    pub bytes: usize,
    pub steps: [usize; 2],
}

/// [`copy`], or an instance of [`add`].
pub type Move = fn(Rows, &[u8], &mut [u8]);

impl Rows {
    /// Calls `visit` with the start of each row on both sides, having checked that all rows are in bounds.
    #[inline(always)]
    fn each(self, source: &[u8], out: &mut [u8], visit: impl Fn(*const u8, *mut u8)) {
        let Some(last) = self.count.checked_sub(1) else { return };
        let end = |step: usize| last as u64 * step as u64 + self.bytes as u64;
        assert!(end(self.steps[0]) <= source.len() as u64 && end(self.steps[1]) <= out.len() as u64);
        let (mut source, mut out) = (source.as_ptr(), out.as_mut_ptr());
        for _ in 0..self.count {
            visit(source, out);
            (source, out) = (source.wrapping_add(self.steps[0]), out.wrapping_add(self.steps[1]));
        }
    }
}

/// Replaces the `T` at `at` in `out` by `function` of its counterpart in `source` and itself.
///
/// # Safety
/// Both rows must hold a whole `T` there.
#[inline(always)]
unsafe fn update<T: Pod>(source: *const u8, out: *mut u8, at: usize, function: impl Fn(T, T) -> T) {
    // SAFETY: the caller's promise, and any bits are a `T`.
    unsafe {
        let (source, out) = (source.add(at).cast::<T>(), out.add(at).cast::<T>());
        out.write_unaligned(function(source.read_unaligned(), out.read_unaligned()));
    }
}

/// Copies rows of at least four bytes.
#[inline(never)]
pub fn copy(rows: Rows, source: &[u8], out: &mut [u8]) {
    /// Whole `T`s, and one more that ends at the end.
    #[inline(always)]
    fn overlapping<T: Pod>(rows: Rows, source: &[u8], out: &mut [u8], is_short: bool) {
        let last = rows.bytes.checked_sub(size_of::<T>()).expect("a row holds a T");
        rows.each(source, out, |source, out| {
            // SAFETY: no place is past `last`, where the row's last whole `T` starts.
            let put = |at| unsafe { update::<T>(source, out, at, |value, _| value) };
            put(0);
            let mut at = size_of::<T>();
            while !is_short && at < last {
                // The barrier keeps the compiler from turning this loop into a call out of WebAssembly.
                compiler_fence(Ordering::SeqCst);
                put(at);
                at += size_of::<T>();
            }
            put(last);
        });
    }
    match rows.bytes {
        0 => {}
        1..8 => overlapping::<u32>(rows, source, out, true),
        8..16 => overlapping::<u64>(rows, source, out, true),
        16..32 => overlapping::<U8x16>(rows, source, out, true),
        32..=64 => overlapping::<[U8x16; 2]>(rows, source, out, true),
        // A larger `T` would itself be copied by a call.
        _ => overlapping::<[U8x16; 2]>(rows, source, out, false),
    }
}

/// Adds each row to the output's, in order, so that those may overlap.
pub fn add<V: Ring>(rows: Rows, source: &[u8], out: &mut [u8]) {
    let (vector, lane) = (size_of::<V>(), size_of::<V::Lane>());
    rows.each(source, out, |source, out| {
        let mut at = 0;
        while at + vector <= rows.bytes {
            // SAFETY: the row holds a vector from here on.
            unsafe { update::<V>(source, out, at, |value, total| total + value) };
            at += vector;
        }
        while at + lane <= rows.bytes {
            // SAFETY: the row holds a lane from here on.
            unsafe { update(source, out, at, |value, total| (V::splat(total) + V::splat(value)).first()) };
            at += lane;
        }
    });
}
