//! 128-bit vectors. Each operation is a SIMD128 instruction beside its scalar twin, which other
//! targets run in its place. A kernel is therefore written once, and gives the same bits everywhere, unless it
//! runs in the [relaxed module](crate::relaxed).

// Not every stamped operation is used on every type.
#![allow(dead_code)]

use std::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};

/// The instruction where there is SIMD128, and its twin elsewhere. Tests in wasm run both, and compare.
macro_rules! twin {
    ($vector:expr, $scalar:expr) => {{
        #[cfg(target_feature = "simd128")]
        let result = {
            use core::arch::wasm32::*;
            Self($vector)
        };
        #[cfg(all(target_feature = "simd128", test))]
        $crate::simd::assert_twins(result, &|| Self::new($scalar), stringify!($vector));
        #[cfg(not(target_feature = "simd128"))]
        let result = Self::new($scalar);
        result
    }};
}

mod conversions;
mod fused;
mod lanewise;

#[cfg(target_feature = "simd128")]
type Register = core::arch::wasm32::v128;
#[cfg(not(target_feature = "simd128"))]
type Register = u128;

/// A zero that the compiler cannot see through. V8 rebuilds a vector constant from integers at every use,
/// even in a loop, which can triple the loop's time. Combined with this, a constant is instead computed once
/// before the loop and kept.
#[inline(always)]
fn hidden_zero() -> Register {
    #[used]
    static mut ZERO: Register = bytemuck::must_cast(0u128);
    // SAFETY: nothing writes it.
    unsafe { ZERO }
}

/// What loops need of any vector.
pub trait Vector: Pod {
    type Lane: Pod;
    const LANES: usize = 16 / size_of::<Self::Lane>();

    fn splat(lane: Self::Lane) -> Self;

    fn first(self) -> Self::Lane;

    /// Combines the upper half of the lanes with the lower, again and again. The first lane has the result.
    #[inline(always)]
    fn fold_lanes(self, combine: impl Fn(Self, Self) -> Self) -> Self {
        let words = |vector: Self| vector.bits::<I32x4>();
        let mut total = combine(self, words(self).upper().bits());
        if Self::LANES > 2 {
            total = combine(total, words(total).shuffle::<1, 1, 1, 1>(words(total)).bits());
        }
        if Self::LANES > 4 {
            total = combine(total, (words(total) >> 16).bits());
        }
        if Self::LANES > 8 {
            total = combine(total, (words(total) >> 8).bits());
        }
        total
    }

    /// The same bits as another type.
    #[inline(always)]
    fn bits<V: Pod>(self) -> V {
        bytemuck::cast(self)
    }
}

/// Vectors that can be multiplied and added.
pub trait Ring: Vector + Add<Output = Self> + Mul<Output = Self> {
    /// `self * factor + term`. Only the [relaxed module](crate::relaxed) may round that once.
    #[inline(always)]
    fn mul_add(self, factor: impl Into<Self>, term: impl Into<Self>) -> Self {
        self * factor.into() + term.into()
    }
}

macro_rules! vectors {
    ($($name:ident = [$lane:ty; $count:literal], $splat:ident, $extract:ident, $keep:tt;)*) => {$(
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $name(Register);

        // SAFETY: a transparent wrapper of 128 plain bits.
        unsafe impl Zeroable for $name {}
        // SAFETY: as above.
        unsafe impl Pod for $name {}

        impl $name {
            #[inline(always)]
            pub fn new(lanes: [$lane; $count]) -> Self {
                bytemuck::cast(lanes)
            }

            #[inline(always)]
            pub fn lanes(self) -> [$lane; $count] {
                bytemuck::cast(self)
            }
        }

        impl Vector for $name {
            type Lane = $lane;

            #[inline(always)]
            fn splat(lane: $lane) -> Self {
                twin!($splat(lane), [lane; $count])
            }

            #[inline(always)]
            fn first(self) -> $lane {
                #[cfg(target_feature = "simd128")]
                return core::arch::wasm32::$extract::<0>(self.0);
                #[cfg(not(target_feature = "simd128"))]
                return self.lanes()[0];
            }
        }

        /// For constants. See [`hidden_zero`].
        impl From<$lane> for $name {
            #[inline(always)]
            fn from(lane: $lane) -> Self {
                Self::splat(lane) $keep Self(hidden_zero())
            }
        }
    )*};
}

// The last column is an operator for which zero changes nothing, and that the compiler does not regroup.
vectors! {
    F32x4 = [f32; 4], f32x4_splat, f32x4_extract_lane, -;
    F64x2 = [f64; 2], f64x2_splat, f64x2_extract_lane, -;
    U8x16 = [u8; 16], u8x16_splat, u8x16_extract_lane, ^;
    I16x8 = [i16; 8], i16x8_splat, i16x8_extract_lane, ^;
    I32x4 = [i32; 4], i32x4_splat, i32x4_extract_lane, ^;
    I64x2 = [i64; 2], i64x2_splat, i64x2_extract_lane, ^;
}

/// Equal bits, except that a computed NaN may have any sign and payload.
#[cfg(all(target_feature = "simd128", test))]
#[inline(never)]
fn assert_twins<V: Vector>(vector: V, scalar: &dyn Fn() -> V, instruction: &str) {
    let scalar = scalar();
    use std::any::type_name;
    let is_nan = |lane: &[u8]| match type_name::<V::Lane>() {
        "f32" => bytemuck::pod_read_unaligned::<f32>(lane).is_nan(),
        "f64" => bytemuck::pod_read_unaligned::<f64>(lane).is_nan(),
        _ => false,
    };
    let [left, right] =
        [&vector, &scalar].map(|vector| bytemuck::bytes_of(vector).chunks(size_of::<V::Lane>()));
    assert!(
        left.zip(right).all(|(left, right)| left == right || (is_nan(left) && is_nan(right))),
        "{instruction}"
    );
}

/// `array::from_fn` that is sure to be unrolled, so that the results can stay in registers.
#[inline(always)]
pub fn four<T>(make: impl Fn(usize) -> T) -> [T; 4] {
    [make(0), make(1), make(2), make(3)]
}
