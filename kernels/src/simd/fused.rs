//! The operations that the [relaxed module](crate::relaxed) has instructions of its own for.

use super::*;

impl Ring for I32x4 {}

macro_rules! fused {
    ($($name:ty: $instruction:ident;)*) => {$(
        impl Ring for $name {
            #[cfg(feature = "relaxed")]
            #[inline(always)]
            fn mul_add(self, factor: impl Into<Self>, term: impl Into<Self>) -> Self {
                let (factor, term): (Self, Self) = (factor.into(), term.into());
                twin!(
                    $instruction(self.0, factor.0, term.0),
                    std::array::from_fn(|i| self.lanes()[i].mul_add(factor.lanes()[i], term.lanes()[i]))
                )
            }
        }

        // Given relaxed SIMD, LLVM turns a plain selection into a relaxed maximum or minimum, which may lose a NaN.
        // A mask that has passed through a hidden zero is safe from that.
        #[cfg(feature = "relaxed")]
        impl $name {
            #[inline(always)]
            pub fn max(self, other: impl Into<Self> + Copy) -> Self {
                (self.less(other) ^ Self(hidden_zero())).select(other, self)
            }

            #[inline(always)]
            pub fn min(self, other: impl Into<Self> + Copy) -> Self {
                (other.into().less(self) ^ Self(hidden_zero())).select(other, self)
            }
        }
    )*};
}

fused! { F32x4: f32x4_relaxed_madd; F64x2: f64x2_relaxed_madd; }

impl I32x4 {
    /// [`from_floats`](Self::from_floats), except that a lane that would saturate, or is NaN, may give anything.
    #[inline(always)]
    pub fn from_floats_in_range(floats: F32x4) -> Self {
        #[cfg(all(feature = "relaxed", target_feature = "simd128"))]
        return Self(core::arch::wasm32::i32x4_relaxed_trunc_f32x4(floats.0));
        #[cfg(not(all(feature = "relaxed", target_feature = "simd128")))]
        return Self::from_floats(floats);
    }
}
