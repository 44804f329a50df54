//! The inner loop of every binary function.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::movers::repeated;
use crate::simd::{U8x16, Vector, four};

/// The most vectors that a loop takes in one step.
const UNROLLED: usize = 4;

/// Where one operand of a run comes from.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    /// An element for each result.
    Each(&'a [u8]),
    /// One element for all of them.
    Same(&'a [u8]),
    /// The output, before it is overwritten.
    Output,
}

/// Two operands and an output, which may be one of them. A single loop thereby serves contiguous, scalar
/// and in-place operands alike.
pub struct Zip<'a> {
    inputs: [*const u8; 2],
    /// 1 where an input advances, and 0 where it points at vectors full of one element.
    steps: [usize; 2],
    /// The length of the shortest input that advances.
    input_bytes: usize,
    out: *mut u8,
    out_bytes: usize,
    borrows: PhantomData<&'a mut [u8]>,
}

pub type Loop = fn(&Zip);

impl Zip<'_> {
    /// Runs `kernel` over the operands.
    #[inline]
    pub fn run(kernel: Loop, operands: [Operand; 2], out: &mut [u8]) {
        let mut vectors = [[U8x16::splat(0); UNROLLED]; 2];
        let (out_bytes, out) = (out.len(), out.as_mut_ptr());
        let mut zip = Zip {
            inputs: [out; 2],
            steps: [1; 2],
            input_bytes: usize::MAX,
            out,
            out_bytes,
            borrows: PhantomData,
        };
        for (side, vector) in vectors.iter_mut().enumerate() {
            match operands[side] {
                Operand::Each(bytes) => {
                    zip.inputs[side] = bytes.as_ptr();
                    zip.input_bytes = zip.input_bytes.min(bytes.len());
                }
                Operand::Same(element) => {
                    *vector = [repeated(element); UNROLLED];
                    zip.inputs[side] = (&raw const *vector).cast();
                    zip.steps[side] = 0;
                }
                Operand::Output => zip.input_bytes = zip.input_bytes.min(out_bytes),
            }
        }
        kernel(&zip);
    }

    /// Applies `function` to `T`s from the `first` on, and returns how many there are in all.
    #[inline(always)]
    fn apply<T: Pod, O: Pod>(&self, first: usize, function: impl Fn(T, T) -> O) -> usize {
        const { assert!(size_of::<T>() <= size_of::<[U8x16; UNROLLED]>()) };
        let count = (self.input_bytes / size_of::<T>()).min(self.out_bytes / size_of::<O>());
        let [left_step, right_step] = self.steps;
        let mut left = self.inputs[0].cast::<T>().wrapping_add(first * left_step);
        let mut right = self.inputs[1].cast::<T>().wrapping_add(first * right_step);
        let mut out = self.out.cast::<O>().wrapping_add(first);
        for _ in first..count {
            // SAFETY: `count` keeps each advancing pointer within the bytes that `run` borrowed, and a
            // resting one points at a whole step. Any bytes are a valid `T`, and no reference to the
            // output exists meanwhile.
            unsafe { out.write_unaligned(function(left.read_unaligned(), right.read_unaligned())) };
            (left, right, out) =
                (left.wrapping_add(left_step), right.wrapping_add(right_step), out.wrapping_add(1));
        }
        count
    }

    /// One element at a time.
    #[inline(always)]
    pub fn scalars<T: Pod, O: Pod>(&self, function: impl Fn(T, T) -> O) {
        self.apply(0, function);
    }

    /// A vector at a time.
    #[inline(always)]
    pub fn vectors<V: Vector>(&self, function: impl Fn(V, V) -> V) {
        self.vectors_from(0, function);
    }

    /// Four vectors at a time, for the commonest functions: then only memory bounds the loop.
    #[inline(always)]
    pub fn unrolled<V: Vector>(&self, function: impl Fn(V, V) -> V) {
        let steps = self.apply(0, |a: [V; UNROLLED], b| four(|index| function(a[index], b[index])));
        self.vectors_from(steps * UNROLLED, function);
    }

    #[inline(always)]
    fn vectors_from<V: Vector>(&self, first: usize, function: impl Fn(V, V) -> V) {
        let done = self.apply(first, &function) * V::LANES;
        self.apply(done, |left, right| function(V::splat(left), V::splat(right)).first());
    }

    /// A vector at a time, turning the masks that `compare` gives into `LANES` booleans.
    #[inline(always)]
    pub fn masks<V: Vector, const LANES: usize>(&self, compare: impl Fn(V, V) -> V) {
        let lane_starts = U8x16::new(std::array::from_fn(|lane| (lane * 16 / LANES) as u8));
        let bools = |left, right| U8x16::pick(compare(left, right).bits(), lane_starts) & 1;
        let done =
            self.apply(0, |left, right| crate::simd::whole::<[u8; LANES]>(&bools(left, right).lanes())[0].0);
        self.apply(done * LANES, |left, right| bools(V::splat(left), V::splat(right)).first());
    }
}
