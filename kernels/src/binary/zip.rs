//! The inner loop of every binary function.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::slice;

use bytemuck::Pod;

use crate::movers::{copy_run, repeated};
use crate::simd::{U8x16, Vector, four};
use crate::slices::{Unaligned, whole};

/// The most vectors that a loop takes in one step.
const UNROLLED: usize = 4;

/// The most elements that [`Zip::pieces`] hands over at once.
const PIECE: usize = 64;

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

/// Says how many bytes of the output it wrote. It may leave what is less than a vector of operands.
pub type Loop = fn(&Zip) -> usize;

impl Zip<'_> {
    /// Runs `kernel` over the operands.
    pub fn run(kernel: Loop, operands: [Operand; 2], out: &mut [u8]) {
        let done = Zip::run_whole(kernel, operands, out);
        if done == out.len() {
            return;
        }
        // The rest is padded to a vector here, which spares each loop a second one for it.
        let [left, right, results] = &mut [[0; 16]; 3];
        let mut padded = operands;
        for (operand, room) in padded.iter_mut().zip([left, right]) {
            let rest = match *operand {
                Operand::Each(bytes) => &bytes[done * (bytes.len() / out.len())..],
                Operand::Output => &out[done..],
                Operand::Same(_) => continue,
            };
            copy_run(rest, &mut room[..rest.len()]);
            *operand = Operand::Each(room);
        }
        Zip::run_whole(kernel, padded, results);
        copy_run(&results[..out.len() - done], &mut out[done..]);
    }

    #[inline(never)]
    fn run_whole(kernel: Loop, operands: [Operand; 2], out: &mut [u8]) -> usize {
        // Clearing these would be a call out of WebAssembly.
        let mut vectors = [const { MaybeUninit::uninit() }; 2];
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
                    let vector = vector.write([repeated(element); UNROLLED]);
                    zip.inputs[side] = (&raw const *vector).cast();
                    zip.steps[side] = 0;
                }
                Operand::Output => zip.input_bytes = zip.input_bytes.min(out_bytes),
            }
        }
        kernel(&zip)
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

    /// One element or one vector at a time.
    #[inline(always)]
    pub fn each<T: Pod, O: Pod>(&self, function: impl Fn(T, T) -> O) -> usize {
        self.apply(0, function) * size_of::<O>()
    }

    /// Many elements at a time, for a function of several passes. It gets copies of its operands, in pairs.
    #[inline(always)]
    pub fn pieces<T: Pod>(&self, mut function: impl FnMut(&[[T; 2]], &mut [Unaligned<T>])) -> usize {
        let count = self.input_bytes.min(self.out_bytes) / size_of::<T>();
        let mut pairs = [[T::zeroed(); 2]; PIECE];
        for first in (0..count).step_by(PIECE) {
            let pairs = &mut pairs[..PIECE.min(count - first)];
            // SAFETY: as in `apply`. The output is only borrowed once the operands have been copied.
            unsafe {
                for (index, pair) in pairs.iter_mut().enumerate() {
                    let read = |side: usize| {
                        self.inputs[side].cast::<T>().add((first + index) * self.steps[side]).read_unaligned()
                    };
                    *pair = [read(0), read(1)];
                }
                function(
                    pairs,
                    slice::from_raw_parts_mut(self.out.cast::<Unaligned<T>>().add(first), pairs.len()),
                );
            }
        }
        count * size_of::<T>()
    }

    /// For the commonest functions: four vectors at a time, so that only memory bounds the loop, and the
    /// last elements without padding.
    #[inline(always)]
    pub fn unrolled<V: Vector>(&self, function: impl Fn(V, V) -> V) -> usize {
        let steps = self.apply(0, |a: [V; UNROLLED], b| four(|index| function(a[index], b[index])));
        let vectors = self.apply(steps * UNROLLED, &function);
        self.apply(vectors * V::LANES, |left, right| function(V::splat(left), V::splat(right)).first());
        self.out_bytes
    }

    /// A vector at a time, turning the masks that `compare` gives into `LANES` booleans.
    #[inline(always)]
    pub fn masks<V: Vector, const LANES: usize>(&self, compare: impl Fn(V, V) -> V) -> usize {
        let lane_starts = U8x16::new(std::array::from_fn(|lane| (lane * 16 / LANES) as u8));
        self.each(|left, right| {
            let bools = U8x16::pick(compare(left, right).bits(), lane_starts) & 1;
            whole::<[u8; LANES]>(&bools.lanes())[0].0
        })
    }
}
