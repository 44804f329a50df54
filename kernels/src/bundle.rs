//! One vector or several, treated alike. A loop that is written for any bundle is unrolled by its size.

use crate::simd::{U8x16, Vector};
use crate::slices::{whole, whole_mut};

pub const VECTOR_BYTES: usize = 16;

pub trait Bundle<V: Vector>: Copy {
    fn of(vector: V) -> Self;

    /// Combines each vector with its counterparts in two other bundles.
    fn zip(self, others: [Self; 2], combine: impl Fn(V, V, V) -> V + Copy) -> Self;

    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(V, V) -> V + Copy) -> Self {
        self.zip([other, other], move |left, right, _| combine(left, right))
    }

    fn load(bytes: &[u8], at: usize) -> Self;

    fn store(self, bytes: &mut [u8], at: usize);

    /// Adds to what is stored.
    #[inline(always)]
    fn add_to(self, bytes: &mut [u8], at: usize)
    where
        V: std::ops::Add<Output = V>,
    {
        Self::load(bytes, at).with(self, |total, term| total + term).store(bytes, at);
    }
}

#[derive(Clone, Copy)]
pub struct One<V>(pub V);

/// A vector that may reach past the end of its memory, where it reads zeros and writes nothing.
#[derive(Clone, Copy)]
pub struct Last<V>(pub V);

/// Not an array, which the compiler would move through memory.
#[derive(Clone, Copy)]
pub struct Pair<B>(B, B);

/// The bytes of a `T`, found with one comparison where slicing takes two.
#[inline(always)]
fn part<T>(bytes: &[u8], at: usize) -> &[u8] {
    assert!(at < bytes.len().saturating_sub(size_of::<T>() - 1));
    // SAFETY: just checked.
    unsafe { bytes.get_unchecked(at..at + size_of::<T>()) }
}

#[inline(always)]
fn part_mut<T>(bytes: &mut [u8], at: usize) -> &mut [u8] {
    assert!(at < bytes.len().saturating_sub(size_of::<T>() - 1));
    // SAFETY: just checked.
    unsafe { bytes.get_unchecked_mut(at..at + size_of::<T>()) }
}

impl<V: Vector> One<V> {
    /// A mask of the first bytes.
    #[inline(always)]
    pub fn first_bytes(count: usize) -> Self {
        Self::load([[0xFF; VECTOR_BYTES], [0; VECTOR_BYTES]].as_flattened(), VECTOR_BYTES - count)
    }

    /// The bits of a vector that this mask has.
    #[inline(always)]
    pub fn keep(self, vector: V) -> V {
        (vector.bits::<U8x16>() & self.0.bits::<U8x16>()).bits()
    }
}

impl<V: Vector> Bundle<V> for One<V> {
    #[inline(always)]
    fn of(vector: V) -> Self {
        One(vector)
    }

    #[inline(always)]
    fn zip(self, [left, right]: [Self; 2], combine: impl Fn(V, V, V) -> V + Copy) -> Self {
        One(combine(self.0, left.0, right.0))
    }

    #[inline(always)]
    fn load(bytes: &[u8], at: usize) -> Self {
        One(whole::<V>(part::<V>(bytes, at))[0].0)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8], at: usize) {
        whole_mut::<V>(part_mut::<V>(bytes, at))[0].0 = self.0;
    }
}

impl<V: Vector> Bundle<V> for Last<V> {
    #[inline(always)]
    fn of(vector: V) -> Self {
        Last(vector)
    }

    #[inline(always)]
    fn zip(self, [left, right]: [Self; 2], combine: impl Fn(V, V, V) -> V + Copy) -> Self {
        Last(combine(self.0, left.0, right.0))
    }

    fn load(bytes: &[u8], at: usize) -> Self {
        let mut vector = V::zeroed();
        copy_shorter(&bytes[at..], bytemuck::bytes_of_mut(&mut vector));
        Last(vector)
    }

    fn store(self, bytes: &mut [u8], at: usize) {
        copy_shorter(bytemuck::bytes_of(&self.0), &mut bytes[at..]);
    }
}

#[inline(never)]
fn copy_shorter(source: &[u8], out: &mut [u8]) {
    let length = source.len().min(out.len());
    crate::movers::copy_run(&source[..length], &mut out[..length]);
}

impl<V: Vector, B: Bundle<V>> Bundle<V> for Pair<B> {
    #[inline(always)]
    fn of(vector: V) -> Self {
        Pair(B::of(vector), B::of(vector))
    }

    #[inline(always)]
    fn zip(self, [left, right]: [Self; 2], combine: impl Fn(V, V, V) -> V + Copy) -> Self {
        Pair(self.0.zip([left.0, right.0], combine), self.1.zip([left.1, right.1], combine))
    }

    #[inline(always)]
    fn load(bytes: &[u8], at: usize) -> Self {
        let bytes = part::<Self>(bytes, at);
        Pair(B::load(bytes, 0), B::load(bytes, size_of::<B>()))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8], at: usize) {
        let bytes = part_mut::<Self>(bytes, at);
        self.0.store(bytes, 0);
        self.1.store(bytes, size_of::<B>());
    }
}
