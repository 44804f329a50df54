//! Which loop computes each binary function, for the elements that have their own.

use num_complex::{Complex32, Complex64};

use super::Binary::{self, *};
use super::division::{float_floor_mod, floor_div_mod};
use super::power::{float_powers, integer_power};
use super::zip::Loop;
use crate::Element::{self, *};
use crate::complex;
use crate::simd::{F32x4, F64x2, I16x8, I32x4, I64x2, U8x16, Vector};

macro_rules! each {
    ($type:ty, |$a:ident, $b:ident| $result:expr) => {
        |zip| zip.each(|$a: $type, $b: $type| $result)
    };
}

macro_rules! vector_comparisons {
    ($op:expr, $type:ty) => {
        match $op {
            Equal => |zip| zip.masks::<$type, { <$type>::LANES }>(<$type>::equals),
            NotEqual => |zip| zip.masks::<$type, { <$type>::LANES }>(<$type>::differs),
            Less => |zip| zip.masks::<$type, { <$type>::LANES }>(<$type>::less),
            LessEqual => |zip| zip.masks::<$type, { <$type>::LANES }>(<$type>::at_most),
            _ => return None,
        }
    };
}

macro_rules! floats {
    ($op:expr, $vector:ty) => {
        match $op {
            Add => |zip| zip.unrolled(|a: $vector, b| a + b),
            Sub => |zip| zip.unrolled(|a: $vector, b| a - b),
            Mul => |zip| zip.unrolled(|a: $vector, b| a * b),
            Div => |zip| zip.unrolled(|a: $vector, b| a / b),
            FloorDiv => each!($vector, |a, b| (a / b).floor()),
            DivNoNan => each!($vector, |a, b| (a / b) & b.differs(0.0)),
            Mask => each!($vector, |a, b| a & b.differs(0.0)),
            MulStep => each!($vector, |a, b| a * ((-b).less(0.0) & 1.0)),
            SquaredDifference => each!($vector, |a, b| (a - b) * (a - b)),
            Maximum => each!($vector, |a, b| a.differs(a).select(a, b.max(a))),
            Minimum => each!($vector, |a, b| a.differs(a).select(a, b.min(a))),
            _ => vector_comparisons!($op, $vector),
        }
    };
}

/// The functions of 64-bit integers that depend on their sign. Zero divisors were refused earlier.
macro_rules! ordered_integers {
    ($op:expr, $type:ty) => {
        match $op {
            Div => each!($type, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
            ShiftRight => each!($type, |a, b| a.wrapping_shr(b as u32)),
            Maximum => each!($type, |a, b| a.max(b)),
            Minimum => each!($type, |a, b| a.min(b)),
            Less => each!($type, |a, b| u8::from(a < b)),
            LessEqual => each!($type, |a, b| u8::from(a <= b)),
            _ => return None,
        }
    };
}

/// `Greater` and `GreaterEqual` have no loops: their operands are swapped.
pub fn find(op: Binary, element: Element) -> Option<Loop> {
    Some(match (element, op) {
        (F32, Pow) => float_powers,
        (F32, _) => floats!(op, F32x4),
        (F64, Pow) => each!(f64, |a, b| libm::pow(a, b)),
        (F64, Atan2) => each!(f64, |a, b| libm::atan2(a, b)),
        (F64, Polygamma) => each!(f64, |a, b| crate::special::polygamma(a, b)),
        (F64, FloorMod) => each!(f64, |a, b| float_floor_mod(a, b)),
        (F64, _) => floats!(op, F64x2),

        (U8 | I8, Add) => |zip| zip.unrolled(|a: U8x16, b| a + b),
        (U8 | I8, Sub) => each!(U8x16, |a, b| a - b),
        (U8 | I8, Mul) => each!(U8x16, |a, b| byte_products(a.bits(), b.bits())),
        (U8, Maximum) | (Bool, Or) => each!(U8x16, |a, b| a.max(b)),
        (U8, Minimum) | (Bool, And) => each!(U8x16, |a, b| a.min(b)),
        (Bool, Xor) => return find(NotEqual, U8),
        (U8 | Bool, _) | (I8, Equal | NotEqual) => vector_comparisons!(op, U8x16),

        (I32 | U32, Add) => |zip| zip.unrolled(|a: I32x4, b| a + b),
        (I32 | U32, Sub) => each!(I32x4, |a, b| a - b),
        (I32 | U32, Mul) => each!(I32x4, |a, b| a * b),
        (I32, Maximum) => each!(I32x4, |a, b| a.max(b)),
        (I32, Minimum) => each!(I32x4, |a, b| a.min(b)),
        (I32, _) | (U32, Equal | NotEqual) => vector_comparisons!(op, I32x4),

        (I64 | U64, Add) => each!(I64x2, |a, b| a + b),
        (I64 | U64, Sub) => each!(I64x2, |a, b| a - b),
        (I64 | U64, Mul) => each!(u64, |a, b| a.wrapping_mul(b)),
        (I64 | U64, SquaredDifference) => each!(u64, |a, b| a.wrapping_sub(b).wrapping_pow(2)),
        (I64 | U64, Pow) => each!(u64, |a, b| integer_power(a, b)),
        (I64 | U64, Equal) => each!(u64, |a, b| u8::from(a == b)),
        (I64 | U64, NotEqual) => each!(u64, |a, b| u8::from(a != b)),
        (I64 | U64, And) => each!(I64x2, |a, b| a & b),
        (I64 | U64, Or) => each!(I64x2, |a, b| a | b),
        (I64 | U64, Xor) => each!(I64x2, |a, b| a ^ b),
        (I64 | U64, ShiftLeft) => each!(u64, |a, b| a.wrapping_shl(b as u32)),
        (I64, FloorDiv) => each!(i64, |a, b| floor_div_mod(a, b).0),
        (I64, FloorMod) => each!(i64, |a, b| floor_div_mod(a, b).1),
        (I64, _) => ordered_integers!(op, i64),
        (U64, FloorDiv) => return find(Div, U64),
        (U64, FloorMod) => each!(u64, |a, b| a.checked_rem(b).unwrap_or(0)),
        (U64, _) => ordered_integers!(op, u64),

        (C64, Mul) => each!(Complex32, |a, b| a * b),
        (C64, Div) => each!(Complex32, |a, b| complex::divide_single(a, b)),
        (C128, Add) => return find(Add, F64),
        (C128, Sub) => return find(Sub, F64),
        (C128, Mul) => each!(Complex64, |a, b| a * b),
        (C128, Div) => each!(Complex64, |a, b| complex::divide(a, b)),
        (C128, DivNoNan) => each!(Complex64, |a, b| if b == Complex64::ZERO {
            Complex64::ZERO
        } else {
            complex::divide(a, b)
        }),
        (C128, Mask) => each!(Complex64, |a, b| if b == Complex64::ZERO { Complex64::ZERO } else { a }),
        (C128, SquaredDifference) => each!(Complex64, |a, b| (a - b).conj() * (a - b)),
        (C128, Pow) => each!(Complex64, |a, b| complex::power(a, b)),
        (C128, Equal) => each!(Complex64, |a, b| u8::from(a == b)),
        (C128, NotEqual) => each!(Complex64, |a, b| u8::from(a != b)),
        _ => return None,
    })
}

/// SIMD128 cannot multiply bytes, so even and odd ones are multiplied as 16-bit lanes.
#[inline(always)]
fn byte_products(a: I16x8, b: I16x8) -> U8x16 {
    (((a * b) & 0xFF) | (((a >> 8) * (b >> 8)) << 8)).bits()
}
