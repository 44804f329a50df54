//! Operations that change the type of lanes, or move them.

#[cfg(any(test, not(target_feature = "simd128")))]
use std::array::from_fn;

use super::*;

/// Stamps `fn name(a: From, ...) -> Self` from an instruction and the scalar rule for lane `i`.
macro_rules! conversions {
    ($name:ty: $($(#[$doc:meta])* $method:ident($($arg:ident: $from:ty),*) $instruction:ident |$i:ident| $lane:expr;)*) => {
        impl $name {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $method($($arg: $from),*) -> Self {
                twin!($instruction($($arg.0),*), { $(let $arg = $arg.lanes();)* from_fn(|$i| $lane) })
            }
        )*}
    };
}

conversions! { F32x4:
    from_integers(a: I32x4) f32x4_convert_i32x4 |i| a[i] as f32;
    /// The upper two lanes are zero.
    from_doubles(a: F64x2) f32x4_demote_f64x2_zero |i| if i < 2 { a[i] as f32 } else { 0.0 };
}

conversions! { F64x2:
    from_low_floats(a: F32x4) f64x2_promote_low_f32x4 |i| f64::from(a[i]);
    from_low_integers(a: I32x4) f64x2_convert_low_i32x4 |i| f64::from(a[i]);
}

conversions! { I32x4:
    /// Rounds towards zero and saturates. NaN gives 0.
    from_floats(a: F32x4) i32x4_trunc_sat_f32x4 |i| a[i] as i32;
    /// The sums of the products of neighbouring lanes.
    dot(a: I16x8, b: I16x8) i32x4_dot_i16x8
        |i| (i32::from(a[2 * i]) * i32::from(b[2 * i])).wrapping_add(i32::from(a[2 * i + 1]) * i32::from(b[2 * i + 1]));
    from_low_unsigned(a: I16x8) u32x4_extend_low_u16x8 |i| i32::from(a[i] as u16);
    from_high_unsigned(a: I16x8) u32x4_extend_high_u16x8 |i| i32::from(a[i + 4] as u16);
}

conversions! { I64x2:
    /// The full products of the lower two lanes, read as unsigned.
    low_products(a: I32x4, b: I32x4) u64x2_extmul_low_u32x4 |i| (a[i] as u32 as u64 * b[i] as u32 as u64) as i64;
    /// The full products of the upper two lanes, read as unsigned.
    high_products(a: I32x4, b: I32x4) u64x2_extmul_high_u32x4
        |i| (a[i + 2] as u32 as u64 * b[i + 2] as u32 as u64) as i64;
}

conversions! { I16x8:
    from_low_bytes(a: U8x16) u16x8_extend_low_u8x16 |i| i16::from(a[i]);
    from_high_bytes(a: U8x16) u16x8_extend_high_u8x16 |i| i16::from(a[i + 8]);
    saturating(a: I32x4, b: I32x4) i16x8_narrow_i32x4 |i| [a, b][i / 4][i % 4].clamp(-0x8000, 0x7FFF) as i16;
    saturating_unsigned(a: I32x4, b: I32x4) u16x8_narrow_i32x4 |i| [a, b][i / 4][i % 4].clamp(0, 0xFFFF) as i16;
}

conversions! { U8x16:
    saturating(a: I16x8, b: I16x8) u8x16_narrow_i16x8 |i| [a, b][i / 8][i % 8].clamp(0, 0xFF) as u8;
    /// The bytes of `a` at `indices`, or zero for an index past the end.
    pick(a: U8x16, indices: U8x16) u8x16_swizzle |i| *a.get(usize::from(indices[i])).unwrap_or(&0);
}

macro_rules! shuffles {
    ($($name:ty),*) => {$(
        impl $name {
            /// Four lanes chosen from the eight of `self` and `other`.
            #[inline(always)]
            pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(self, other: Self) -> Self {
                twin!(
                    i32x4_shuffle::<A, B, C, D>(self.0, other.0),
                    [A, B, C, D].map(|i| [self, other][i / 4].lanes()[i % 4])
                )
            }

            /// The upper two lanes, moved down.
            #[inline(always)]
            pub fn upper(self) -> Self {
                self.shuffle::<2, 3, 2, 3>(self)
            }

            /// Swaps the rows and columns of a 4 × 4 matrix.
            #[inline(always)]
            pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
                let (ab_low, ab_high) = (a.shuffle::<0, 4, 1, 5>(b), a.shuffle::<2, 6, 3, 7>(b));
                let (cd_low, cd_high) = (c.shuffle::<0, 4, 1, 5>(d), c.shuffle::<2, 6, 3, 7>(d));
                [
                    ab_low.shuffle::<0, 1, 4, 5>(cd_low),
                    ab_low.shuffle::<2, 3, 6, 7>(cd_low),
                    ab_high.shuffle::<0, 1, 4, 5>(cd_high),
                    ab_high.shuffle::<2, 3, 6, 7>(cd_high),
                ]
            }
        }
    )*};
}

shuffles!(F32x4, I32x4);

impl I32x4 {
    /// Widens sixteen bytes.
    #[inline(always)]
    pub fn from_bytes(bytes: U8x16) -> [Self; 4] {
        let (low, high) = (I16x8::from_low_bytes(bytes), I16x8::from_high_bytes(bytes));
        [
            Self::from_low_unsigned(low),
            Self::from_high_unsigned(low),
            Self::from_low_unsigned(high),
            Self::from_high_unsigned(high),
        ]
    }

    /// Narrows sixteen lanes to bytes, saturating.
    #[inline(always)]
    pub fn to_bytes([a, b, c, d]: [Self; 4]) -> U8x16 {
        U8x16::saturating(I16x8::saturating(a, b), I16x8::saturating(c, d))
    }
}

impl F32x4 {
    #[inline(always)]
    pub fn to_halves(self) -> [F64x2; 2] {
        [F64x2::from_low_floats(self), F64x2::from_low_floats(self.upper())]
    }

    #[inline(always)]
    pub fn from_halves([low, high]: [F64x2; 2]) -> Self {
        // The compiler converts lane by lane unless it believes that the zeros above each pair are needed.
        let high = Self::from_doubles(high).bits::<I32x4>() ^ 0;
        (Self::from_doubles(low).bits::<I32x4>() | high.shuffle::<2, 3, 0, 1>(high)).bits()
    }
}
