//! What each pooling does with one window.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul};

use crate::bundle::{Bundle, VECTOR_BYTES};
use crate::simd::{F32x4, F64x2, I64x2, Vector};
use crate::sweep::{Channelwise, Spot, Tap};

pub trait Ordered: Vector {
    /// Only float32 is worth the code of wide loops.
    const WIDEST: usize = if Self::LANES == 4 { 8 } else { 1 };

    /// Keeps `self` on a tie, and when either is NaN.
    fn larger(self, other: Self) -> Self;
}

impl Ordered for I64x2 {
    fn larger(self, other: Self) -> Self {
        I64x2::new([0, 1].map(|lane| self.lanes()[lane].max(other.lanes()[lane])))
    }
}

pub trait Float:
    Ordered
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn count(count: usize) -> Self;

    /// Ones where `self` is `best`, or that is NaN.
    fn matches(self, best: Self) -> Self;
}

macro_rules! floats {
    ($($vector:ty),*) => {$(
        impl Ordered for $vector {
            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                self.max(other)
            }
        }

        impl Float for $vector {
            #[inline(always)]
            fn count(count: usize) -> Self {
                Self::splat(count as _)
            }

            #[inline(always)]
            fn matches(self, best: Self) -> Self {
                self.equals(best) | best.differs(best)
            }
        }
    )*};
}

floats!(F32x4, F64x2);

pub struct Max<'a, V> {
    pub source: &'a [u8],
    pub least: V,
    pub out: &'a mut [u8],
}

impl<V: Ordered> Channelwise<V> for Max<'_, V> {
    const WIDEST: usize = V::WIDEST;

    #[inline(always)]
    fn visit<B: Bundle<V>>(&mut self, taps: &[Tap], spot: Spot, _: impl Fn(B) -> B) {
        let mut best = B::of(self.least);
        match taps.as_chunks() {
            // Overlapping windows are bound by instructions and not by memory, so the commonest is written out.
            ([top, middle, bottom], []) if size_of::<B>() >= 4 * VECTOR_BYTES => {
                best = self.take_three(best, spot, top);
                best = self.take_three(best, spot, middle);
                best = self.take_three(best, spot, bottom);
            }
            _ => {
                for tap in taps {
                    best = self.take(best, spot, tap);
                }
            }
        }
        best.store(self.out, spot.output);
    }
}

impl<V: Ordered> Max<'_, V> {
    #[inline(always)]
    fn take<B: Bundle<V>>(&self, best: B, spot: Spot, [distance, _]: &Tap) -> B {
        best.with(B::load(self.source, spot.input + distance), V::larger)
    }

    #[inline(always)]
    fn take_three<B: Bundle<V>>(&self, best: B, spot: Spot, [first, second, third]: &[Tap; 3]) -> B {
        self.take(self.take(self.take(best, spot, first), spot, second), spot, third)
    }
}

pub struct Mean<'a, V> {
    pub source: &'a [u8],
    pub count: V,
    pub out: &'a mut [u8],
}

impl<V: Float> Channelwise<V> for Mean<'_, V> {
    const WIDEST: usize = V::WIDEST;

    #[inline(always)]
    fn visit<B: Bundle<V>>(&mut self, taps: &[Tap], spot: Spot, _: impl Fn(B) -> B) {
        let mut total = B::of(V::zeroed());
        for [distance, _] in taps {
            total = total.with(B::load(self.source, spot.input + distance), V::add);
        }
        total.with(B::of(self.count), V::div).store(self.out, spot.output);
    }
}

pub struct Shares<'a, V> {
    pub source: &'a [u8],
    pub fraction: V,
    pub out: &'a mut [u8],
}

impl<V: Float> Channelwise<V> for Shares<'_, V> {
    const WIDEST: usize = V::WIDEST.div_ceil(4);

    #[inline(always)]
    fn visit<B: Bundle<V>>(&mut self, taps: &[Tap], spot: Spot, own: impl Fn(B) -> B) {
        let share = own(B::load(self.source, spot.output).with(B::of(self.fraction), V::mul));
        for [distance, _] in taps {
            share.add_to(self.out, spot.input + distance);
        }
    }
}

/// Moves values to the first greatest cell of each window of the images, or if it `PICKS`, from there. A NaN in a
/// window's first cell counts as the greatest.
pub struct AtMax<'a, const PICKS: bool> {
    pub source: &'a [u8],
    pub images: &'a [u8],
    pub out: &'a mut [u8],
}

impl<V: Float, const PICKS: bool> Channelwise<V> for AtMax<'_, PICKS> {
    const WIDEST: usize = if PICKS { 1 } else { V::WIDEST.div_ceil(4) };

    #[inline(always)]
    fn visit<B: Bundle<V>>(&mut self, taps: &[Tap], spot: Spot, own: impl Fn(B) -> B) {
        let mut best = B::load(self.images, spot.input);
        for [distance, _] in &taps[1..] {
            best = best.with(B::load(self.images, spot.input + distance), V::larger);
        }
        // What has yet to find its cell: the gradient, or for a pick all ones.
        let mut waiting =
            own(if PICKS { best.with(best, V::matches) } else { B::load(self.source, spot.output) });
        let mut picked = B::of(V::zeroed());
        for [distance, _] in taps {
            let at = spot.input + distance;
            let found = waiting
                .zip([B::load(self.images, at), best], |waiting, value, best| waiting & value.matches(best));
            waiting = waiting.with(found, V::bitxor);
            if PICKS {
                picked = picked
                    .zip([found, B::load(self.source, at)], |picked, found, value| picked | (found & value));
            } else {
                found.add_to(self.out, at);
            }
        }
        if PICKS {
            picked.store(self.out, spot.output);
        }
    }
}
