//! Bytes seen as elements or vectors, and the plain loops over them.

use bytemuck::{Pod, Zeroable};

/// A value in memory of any alignment.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Unaligned<T>(pub T);

// SAFETY: packing one plain field adds no padding and no invalid values.
unsafe impl<T: Pod> Zeroable for Unaligned<T> {}
// SAFETY: as above.
unsafe impl<T: Pod> Pod for Unaligned<T> {}

/// As many whole `T`s as `items` holds.
#[inline(always)]
pub fn whole<T: Pod>(items: &[impl Pod]) -> &[Unaligned<T>] {
    let bytes: &[u8] = bytemuck::cast_slice(items);
    bytemuck::cast_slice(&bytes[..bytes.len() / size_of::<T>() * size_of::<T>()])
}

/// As many whole `T`s as `items` holds, to write.
#[inline(always)]
pub fn whole_mut<T: Pod>(items: &mut [impl Pod]) -> &mut [Unaligned<T>] {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(items);
    let length = bytes.len() / size_of::<T>() * size_of::<T>();
    bytemuck::cast_slice_mut(&mut bytes[..length])
}

/// Applies `function` to each whole `T` of `source`.
#[inline(always)]
pub fn map<T: Pod, O: Pod>(source: &[u8], out: &mut [u8], function: impl Fn(T) -> O) {
    for (out, item) in whole_mut::<O>(out).iter_mut().zip(whole::<T>(source)) {
        out.0 = function(item.0);
    }
}

/// Replaces each whole `T` of `out` by `function` of its counterpart in `source` and itself.
#[inline(always)]
pub fn update<T: Pod>(source: &[u8], out: &mut [u8], function: impl Fn(T, T) -> T) {
    for (out, item) in whole_mut::<T>(out).iter_mut().zip(whole::<T>(source)) {
        out.0 = function(item.0, out.0);
    }
}

/// Aligned bytes as elements.
#[inline(always)]
pub fn typed<T: Pod>(bytes: &[u8]) -> &[T] {
    if bytes.is_empty() { &[] } else { bytemuck::cast_slice(bytes) }
}

/// Aligned bytes as elements, to write.
#[inline(always)]
pub fn typed_mut<T: Pod>(bytes: &mut [u8]) -> &mut [T] {
    if bytes.is_empty() { &mut [] } else { bytemuck::cast_slice_mut(bytes) }
}
