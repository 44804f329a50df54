//! Transcendental functions of vectors. Each states its largest error, in units in the last place (ULP),
//! and `tests/approximations.rs` holds it to that.

/// A polynomial with the constant term first, by Estrin's scheme: its chain of operations is half as long
/// as Horner's.
macro_rules! polynomial {
    ($x:expr; $a:expr, $b:expr) => { $x.mul_add($b, $a) };
    ($x:expr; $a:expr, $b:expr, $c:expr) => { ($x * $x).mul_add($c, polynomial!($x; $a, $b)) };
    ($x:expr; $a:expr, $b:expr, $c:expr, $d:expr) => {
        ($x * $x).mul_add(polynomial!($x; $c, $d), polynomial!($x; $a, $b))
    };
    ($x:expr; $a:expr, $b:expr, $c:expr, $d:expr, $e:expr) => {
        (($x * $x) * ($x * $x)).mul_add($e, polynomial!($x; $a, $b, $c, $d))
    };
    ($x:expr; $a:expr, $b:expr, $c:expr, $d:expr, $($higher:expr),+) => {
        (($x * $x) * ($x * $x)).mul_add(polynomial!($x; $($higher),+), polynomial!($x; $a, $b, $c, $d))
    };
}

pub mod composed;
mod exponential;
mod logarithm;
mod power;
mod powers_of_e;
mod trigonometric;

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use bytemuck::Pod;
pub use exponential::{ExpDouble, exp};
pub use logarithm::{Log, Log1p, LogDouble, LogOfNormal, ln};
pub use power::PowerOfNormal;
pub use powers_of_e::Exponential;
#[cfg(feature = "relaxed")]
pub use powers_of_e::Exponentials;
pub use trigonometric::{SinCos, sin_or_cos};

use crate::relaxed::{Job, Kind};
use crate::remainder::Loop;
use crate::slices::{whole, whole_mut};

/// How many vectors pass through one stage before the next begins.
const PIECE: usize = 128;

/// Adding this rounds a small number to an integer, and leaves that integer in the low bits.
const DOUBLE_ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// ln 2 in two parts. The first is short enough for its product with an exponent to be exact.
const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// 1 / n!
const TAYLOR: [f64; 14] = {
    let (mut table, mut factorial, mut n) = ([1.0; 14], 1.0, 1);
    while n < table.len() {
        factorial *= n as f64;
        table[n] = 1.0 / factorial;
        n += 1;
    }
    table
};

/// A function in the three classical stages.
pub trait Approximation: Sized {
    /// Its [`Job::KIND`].
    const KIND: Option<Kind>;

    /// One vector.
    type Input: Pod;
    type Reduced: Copy;
    /// What `reconstruct` needs to know of the reduction.
    type Kept: Copy;
    type Approximated: Copy;
    type Output: Pod;

    /// Brings the argument into a small range.
    fn reduce(input: Self::Input) -> (Self::Reduced, Self::Kept);

    /// Evaluates a polynomial there.
    fn approximate(reduced: Self::Reduced) -> Self::Approximated;

    /// Undoes the reduction.
    fn reconstruct(approximated: Self::Approximated, kept: Self::Kept) -> Self::Output;

    /// Applies the function to each whole input of `source`.
    #[inline(never)]
    fn map(source: &[u8], out: &mut [u8]) {
        Mapping::<Self> { source, out, function: PhantomData }.run();
    }
}

/// The job of [`Approximation::map`].
#[repr(C)]
pub struct Mapping<'a, A> {
    source: &'a [u8],
    out: &'a mut [u8],
    function: PhantomData<A>,
}

impl<A: Approximation> Job for Mapping<'_, A> {
    const KIND: Option<Kind> = A::KIND;

    fn run_here(&mut self) {
        in_stages::<A>(self.source, self.out);
    }
}

/// All three stages in one loop would be a chain of operations too long for a processor to overlap with the next,
/// so each passes over a small piece.
#[inline(never)]
fn in_stages<A: Approximation>(source: &[u8], out: &mut [u8]) {
    let mut reduced = [const { MaybeUninit::uninit() }; PIECE];
    let mut approximated = [const { MaybeUninit::uninit() }; PIECE];
    let outs = whole_mut::<A::Output>(out).chunks_mut(PIECE);
    for (inputs, out) in whole::<A::Input>(source).chunks(PIECE).zip(outs) {
        let reduced = map_into(inputs, &mut reduced, |input| A::reduce(input.0));
        let approximated = map_into(reduced, &mut approximated, |(reduced, _)| A::approximate(reduced));
        for ((out, &approximated), &(_, kept)) in out.iter_mut().zip(approximated).zip(reduced) {
            out.0 = A::reconstruct(approximated, kept);
        }
    }
}

/// Applies a loop over float64 to one number.
fn of_one(function: Loop, x: f64) -> f64 {
    let mut out = [0.0; 2];
    function(bytemuck::bytes_of(&[x; 2]), bytemuck::bytes_of_mut(&mut out));
    out[0]
}

#[inline(always)]
fn map_into<'a, T: Copy, O>(
    items: &[T],
    room: &'a mut [MaybeUninit<O>],
    mut function: impl FnMut(T) -> O,
) -> &'a [O] {
    let room = &mut room[..items.len()];
    for (slot, &item) in room.iter_mut().zip(items) {
        slot.write(function(item));
    }
    // SAFETY: the loop wrote every slot.
    unsafe { std::slice::from_raw_parts(room.as_ptr().cast(), room.len()) }
}
