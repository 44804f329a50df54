//! Kernels that only move elements, and so need no more than their width: 1, 2, 4, 8 or 16 bytes.

mod plane;
mod select;
mod words;

pub use select::select;

use crate::simd::{U8x16, whole, whole_mut};
use crate::walk::Walk;
use crate::{Buffer, Failure, View};

/// So much stays in the first-level cache. The engine copies with wider vectors than SIMD128 has, so a long
/// repetition is made of copies of this length.
const CACHED_BYTES: usize = 8192;

/// Repeats `element`, which may have any length, to the end of `out`.
///
/// ```
/// let mut out = [0; 6];
/// tensorpad_kernels::fill(&mut out, &[1, 2]);
/// assert_eq!(out, [1, 2, 1, 2, 1, 2]);
/// ```
pub fn fill(out: &mut [u8], element: &[u8]) {
    if out.is_empty() {
        return;
    }
    if !element.len().is_power_of_two() || element.len() > 16 {
        out[..element.len()].copy_from_slice(element);
        return repeat_start(out, element.len());
    }
    if out.len() > 2 * CACHED_BYTES {
        fill_short(&mut out[..CACHED_BYTES], element);
        return repeat_start(out, CACHED_BYTES);
    }
    fill_short(out, element);
}

/// For an element that divides a vector.
#[inline]
fn fill_short(out: &mut [u8], element: &[u8]) {
    let pattern = repeated(element);
    let Some(last) = out.len().checked_sub(16) else {
        return copy_run(&pattern.lanes()[..out.len()], out);
    };
    whole_mut(out).iter_mut().for_each(|vector| vector.0 = pattern);
    whole_mut(&mut out[last..])[0].0 = pattern;
}

/// A vector full of one element.
#[inline]
pub(crate) fn repeated(element: &[u8]) -> U8x16 {
    use crate::simd::{I16x8, I32x4, I64x2, Vector};
    match element.len() {
        1 => U8x16::splat(element[0]),
        2 => I16x8::splat(whole(element)[0].0).bits(),
        4 => I32x4::splat(whole(element)[0].0).bits(),
        8 => I64x2::splat(whole(element)[0].0).bits(),
        _ => whole(element)[0].0,
    }
}

/// Repeats the first `period` bytes to the end of `out`.
fn repeat_start(out: &mut [u8], period: usize) {
    let (mut done, mut span) = (period, period);
    while done < out.len() {
        let length = span.min(out.len() - done);
        out.copy_within(..length, done);
        done += length;
        if span < CACHED_BYTES {
            span = done;
        }
    }
}

/// Reorders axes: axis `i` of the output is axis `permutation[i]` of `source`.
///
/// ```
/// use tensorpad_kernels::{View, transpose};
/// let mut out = [0; 6];
/// transpose(1, View { bytes: &[1, 2, 3, 4, 5, 6], shape: &[2, 3] }, &[1, 0], &mut out);
/// assert_eq!(out, [1, 4, 2, 5, 3, 6]);
/// ```
pub fn transpose(width: usize, source: View, permutation: &[usize], out: &mut [u8]) {
    if out.is_empty() {
        return;
    }
    let mut walk = Walk::new();
    let mut step = 1;
    for &axis in permutation.iter().rev() {
        let length = source.shape[axis] as isize;
        walk.push(length as usize, [source.shape[axis + 1..].iter().product::<i64>() as isize, step]);
        step *= length;
    }
    copy(width, &mut walk, [0, 0], source.bytes, out);
}

/// A copy of a stack of `rows × columns` matrices, each transposed.
pub(crate) fn transposed(
    width: usize,
    source: &[u8],
    rows: usize,
    columns: usize,
) -> Result<Buffer, Failure> {
    let mut out = Buffer::scratch(source.len(), 1)?;
    let shape = [source.len() / (rows * columns * width), rows, columns].map(|length| length as i64);
    transpose(width, View { bytes: source, shape: &shape }, &[0, 2, 1], &mut out);
    Ok(out)
}

/// Repeats `source` along the axes that it lacks, or that have length 1, to fill `out_shape`.
pub fn broadcast(width: usize, source: View, out_shape: &[i64], out: &mut [u8]) {
    if out.is_empty() {
        return;
    }
    let mut walk = Walk::broadcasting([source.shape, out_shape], out_shape);
    let mut period = out.len();
    if let Some(outermost) = walk.axes().last()
        && outermost.strides[0] == 0
    {
        period /= walk.take(walk.axes().len() - 1).length;
    }
    copy(width, &mut walk, [0, 0], source.bytes, out);
    repeat_start(out, period);
}

/// Reads the element at `offset + index · strides` for each index of `out_shape`. Offsets and strides
/// count elements, and a stride may be zero or negative.
///
/// ```
/// let mut out = [0; 3];
/// tensorpad_kernels::copy_strided(1, &[1, 2, 3, 4, 5], 4, &[-2], &[3], &mut out);
/// assert_eq!(out, [5, 3, 1]);
/// ```
pub fn copy_strided(
    width: usize,
    source: &[u8],
    offset: usize,
    strides: &[isize],
    out_shape: &[i64],
    out: &mut [u8],
) {
    if !out.is_empty() {
        copy(width, &mut beside_dense(out_shape, strides, 0), [offset, 0], source, out);
    }
}

/// The inverse of [`copy_strided`]: writes each element of `source` to `offset + index · strides`.
pub fn write_strided(width: usize, target: &mut [u8], offset: usize, strides: &[isize], source: View) {
    if !source.bytes.is_empty() {
        copy(width, &mut beside_dense(source.shape, strides, 1), [0, offset], source.bytes, target);
    }
}

/// A walk with `strides` on the given side and the row-major layout on the other.
fn beside_dense(shape: &[i64], strides: &[isize], side: usize) -> Walk {
    let mut walk = Walk::new();
    let mut step = 1;
    for (&length, &stride) in shape.iter().zip(strides).rev() {
        walk.push(length as usize, if side == 0 { [stride, step] } else { [step, stride] });
        step *= length as isize;
    }
    walk
}

/// Copies from the walk's first layout to its second, two axes at a time.
fn copy(width: usize, walk: &mut Walk, start: [usize; 2], source: &[u8], out: &mut [u8]) {
    let columns = walk.take(0);
    // Pairing the innermost axis with the one that is contiguous in the source lets tiles use both caches.
    let contiguous = walk.axes().iter().position(|axis| axis.strides[0] == 1);
    let rows = walk.take(contiguous.unwrap_or(0));
    walk.for_each(start, &mut |offsets| plane::copy(width, rows, columns, offsets, source, out));
}

/// Copies the rows of `source` that `rows` names, in that order. A row has any number of bytes.
///
/// ```
/// let mut out = [0; 4];
/// tensorpad_kernels::gather_rows(2, &[1, 2, 3, 4, 5, 6], &[2, 0], &mut out);
/// assert_eq!(out, [5, 6, 1, 2]);
/// ```
pub fn gather_rows(row_bytes: usize, source: &[u8], rows: &[u32], out: &mut [u8]) {
    fn gather<T: bytemuck::Pod>(source: &[u8], rows: &[u32], out: &mut [u8]) {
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
    fn overlapping<T: bytemuck::Pod>(source: &[u8], out: &mut [u8]) {
        let last = source.len() - size_of::<T>();
        for (out, item) in whole_mut::<T>(out).iter_mut().zip(whole::<T>(source)) {
            // The barrier keeps the compiler from turning this loop back into that call.
            std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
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
