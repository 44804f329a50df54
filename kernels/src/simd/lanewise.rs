//! Operations that treat each lane alone. A comparison gives a mask: all ones in a lane where it holds.

#[cfg(any(test, not(target_feature = "simd128")))]
use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::*;

/// The right operand of an operator may be a vector or one lane.
macro_rules! operators {
    ($name:ty: $($trait:ident $method:ident $instruction:ident $scalar:expr;)*) => {$(
        impl<R: Into<$name>> $trait<R> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: R) -> Self {
                let other: Self = other.into();
                twin!($instruction(self.0, other.0), from_fn(|i| $scalar(self.lanes()[i], other.lanes()[i])))
            }
        }
    )*};
}

macro_rules! binary_methods {
    ($name:ty: $($method:ident $instruction:ident $scalar:expr;)*) => {
        impl $name {$(
            #[inline(always)]
            pub fn $method(self, other: impl Into<Self>) -> Self {
                let other: Self = other.into();
                twin!($instruction(self.0, other.0), from_fn(|i| $scalar(self.lanes()[i], other.lanes()[i])))
            }
        )*}
    };
}

macro_rules! unary_methods {
    ($name:ty: $($method:ident $instruction:ident $scalar:expr;)*) => {
        impl $name {$(
            #[inline(always)]
            pub fn $method(self) -> Self {
                twin!($instruction(self.0), self.lanes().map($scalar))
            }
        )*}
    };
}

fn mask<T: Pod>(holds: bool) -> T {
    bytemuck::pod_read_unaligned(&[if holds { 0xFF } else { 0 }; 8][..size_of::<T>()])
}

macro_rules! comparisons {
    ($($name:ty: $equal:ident $differs:ident $less:ident $at_most:ident;)*) => {$(
        binary_methods! { $name:
            equals $equal |a, b| mask(a == b);
            differs $differs |a, b| mask(a != b);
            less $less |a, b| mask(a < b);
            at_most $at_most |a, b| mask(a <= b);
        }
    )*};
}

comparisons! {
    F32x4: f32x4_eq f32x4_ne f32x4_lt f32x4_le;
    F64x2: f64x2_eq f64x2_ne f64x2_lt f64x2_le;
    U8x16: u8x16_eq u8x16_ne u8x16_lt u8x16_le;
    I32x4: i32x4_eq i32x4_ne i32x4_lt i32x4_le;
}

macro_rules! bitwise {
    ($($name:ty),*) => {$(
        bitwise!($name: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                twin!(v128_not(self.0), bytemuck::cast(!self.bits::<u128>()))
            }
        }

        impl $name {
            /// The bits of `set` where this mask has ones, and of `clear` elsewhere.
            #[inline(always)]
            pub fn select(self, set: impl Into<Self>, clear: impl Into<Self>) -> Self {
                let (set, clear): (Self, Self) = (set.into(), clear.into());
                twin!(v128_bitselect(set.0, clear.0, self.0), ((self & set) | (!self & clear)).lanes())
            }

            /// Whether any bit is set.
            #[inline(always)]
            pub fn any(self) -> bool {
                #[cfg(target_feature = "simd128")]
                return core::arch::wasm32::v128_any_true(self.0);
                #[cfg(not(target_feature = "simd128"))]
                return self.0 != 0;
            }
        }
    )*};
    ($name:ty: $($trait:ident $method:ident $instruction:ident),*) => {$(
        impl<R: Into<$name>> $trait<R> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: R) -> Self {
                let other: Self = other.into();
                twin!($instruction(self.0, other.0), bytemuck::cast(u128::$method(self.bits(), other.bits::<u128>())))
            }
        }
    )*};
}

bitwise!(F32x4, F64x2, U8x16, I16x8, I32x4, I64x2);

operators! { F32x4: Add add f32x4_add f32::add; Sub sub f32x4_sub f32::sub; }
operators! { F32x4: Mul mul f32x4_mul f32::mul; Div div f32x4_div f32::div; }
operators! { F64x2: Add add f64x2_add f64::add; Sub sub f64x2_sub f64::sub; }
operators! { F64x2: Mul mul f64x2_mul f64::mul; Div div f64x2_div f64::div; }
operators! { U8x16: Add add u8x16_add u8::wrapping_add; Sub sub u8x16_sub u8::wrapping_sub; }
operators! { I16x8: Mul mul i16x8_mul i16::wrapping_mul; }
operators! { I32x4: Add add i32x4_add i32::wrapping_add; Sub sub i32x4_sub i32::wrapping_sub; }
operators! { I32x4: Mul mul i32x4_mul i32::wrapping_mul; }
operators! { I64x2: Add add i64x2_add i64::wrapping_add; Sub sub i64x2_sub i64::wrapping_sub; }

// `max` and `min` of floats keep `self` on a tie and when either is NaN: one machine instruction.
fn larger<T: PartialOrd>(kept: T, other: T) -> T {
    if kept < other { other } else { kept }
}

fn smaller<T: PartialOrd>(kept: T, other: T) -> T {
    if other < kept { other } else { kept }
}

#[cfg(not(feature = "relaxed"))]
binary_methods! { F32x4: max f32x4_pmax larger; min f32x4_pmin smaller; }
#[cfg(not(feature = "relaxed"))]
binary_methods! { F64x2: max f64x2_pmax larger; min f64x2_pmin smaller; }
binary_methods! { U8x16: max u8x16_max larger; min u8x16_min smaller; }
binary_methods! { I32x4: max i32x4_max larger; min i32x4_min smaller; }
binary_methods! { I32x4: max_unsigned u32x4_max |a, b| larger(a as u32, b as u32) as i32; }
binary_methods! { I32x4: min_unsigned u32x4_min |a, b| smaller(a as u32, b as u32) as i32; }
binary_methods! { I16x8: min_unsigned u16x8_min |a, b| smaller(a as u16, b as u16) as i16; }

unary_methods! { F32x4:
    abs f32x4_abs f32::abs;
    sqrt f32x4_sqrt f32::sqrt;
    floor f32x4_floor f32::floor;
    ceil f32x4_ceil f32::ceil;
    round f32x4_nearest f32::round_ties_even;
}
unary_methods! { F64x2:
    abs f64x2_abs f64::abs;
    sqrt f64x2_sqrt f64::sqrt;
    floor f64x2_floor f64::floor;
    ceil f64x2_ceil f64::ceil;
    round f64x2_nearest f64::round_ties_even;
}
unary_methods! { I32x4: abs i32x4_abs i32::wrapping_abs; }

macro_rules! negation {
    ($($name:ty: $instruction:ident $scalar:expr;)*) => {$(
        impl Neg for $name {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                twin!($instruction(self.0), self.lanes().map($scalar))
            }
        }
    )*};
}

negation! { F32x4: f32x4_neg f32::neg; F64x2: f64x2_neg f64::neg; I32x4: i32x4_neg i32::wrapping_neg; }

/// `>>` shifts zeros in.
macro_rules! shifts {
    ($($name:ty: $unsigned:ty, $left:ident $right:ident;)*) => {$(
        impl Shl<u32> for $name {
            type Output = Self;

            #[inline(always)]
            fn shl(self, bits: u32) -> Self {
                twin!($left(self.0, bits), self.lanes().map(|lane| lane << bits))
            }
        }

        impl Shr<u32> for $name {
            type Output = Self;

            #[inline(always)]
            fn shr(self, bits: u32) -> Self {
                twin!($right(self.0, bits), self.lanes().map(|lane| (lane as $unsigned >> bits) as _))
            }
        }
    )*};
}

shifts! { I16x8: u16, i16x8_shl u16x8_shr; I32x4: u32, i32x4_shl u32x4_shr; I64x2: u64, i64x2_shl u64x2_shr; }
