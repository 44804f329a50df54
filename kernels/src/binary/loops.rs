//! Which loop computes each binary function, for the elements that have their own.

use num_complex::{Complex32, Complex64};

use super::Binary::{self, *};
use super::zip::Loop;
use crate::Element::{self, *};
use crate::complex;
use crate::simd::{F32x4, F64x2, I16x8, I32x4, I64x2, U8x16, Vector};

macro_rules! vectors {
    ($type:ty, |$a:ident, $b:ident| $result:expr) => {
        |zip| zip.vectors(|$a: $type, $b: $type| $result)
    };
}

macro_rules! scalars {
    ($type:ty, |$a:ident, $b:ident| $result:expr) => {
        |zip| zip.scalars(|$a: $type, $b: $type| $result)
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
            Div => vectors!($vector, |a, b| a / b),
            FloorDiv => vectors!($vector, |a, b| (a / b).floor()),
            DivNoNan => vectors!($vector, |a, b| (a / b) & b.differs(0.0)),
            Mask => vectors!($vector, |a, b| a & b.differs(0.0)),
            MulStep => vectors!($vector, |a, b| a * ((-b).less(0.0) & 1.0)),
            SquaredDifference => vectors!($vector, |a, b| (a - b) * (a - b)),
            Maximum => vectors!($vector, |a, b| a.differs(a).select(a, b.max(a))),
            Minimum => vectors!($vector, |a, b| a.differs(a).select(a, b.min(a))),
            _ => vector_comparisons!($op, $vector),
        }
    };
}

/// The functions of 64-bit integers that depend on their sign. Zero divisors were refused earlier.
macro_rules! ordered_integers {
    ($op:expr, $type:ty) => {
        match $op {
            Div => scalars!($type, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
            Maximum => scalars!($type, |a, b| a.max(b)),
            Minimum => scalars!($type, |a, b| a.min(b)),
            Less => scalars!($type, |a, b| u8::from(a < b)),
            LessEqual => scalars!($type, |a, b| u8::from(a <= b)),
            _ => return None,
        }
    };
}

/// `Greater` and `GreaterEqual` have no loops: their operands are swapped.
pub fn find(op: Binary, element: Element) -> Option<Loop> {
    Some(match (element, op) {
        (F32, Pow) => scalars!(f32, |a, b| if b == 2.0 { a * a } else { float_power(a, b) }),
        (F32, _) => floats!(op, F32x4),
        (F64, Pow) => scalars!(f64, |a, b| libm::pow(a, b)),
        (F64, Atan2) => scalars!(f64, |a, b| libm::atan2(a, b)),
        (F64, FloorMod) => scalars!(f64, |a, b| float_floor_mod(a, b)),
        (F64, _) => floats!(op, F64x2),

        (U8 | I8, Add) => |zip| zip.unrolled(|a: U8x16, b| a + b),
        (U8 | I8, Sub) => vectors!(U8x16, |a, b| a - b),
        (U8 | I8, Mul) => vectors!(U8x16, |a, b| byte_products(a.bits(), b.bits())),
        (U8, Maximum) | (Bool, Or) => vectors!(U8x16, |a, b| a.max(b)),
        (U8, Minimum) | (Bool, And) => vectors!(U8x16, |a, b| a.min(b)),
        (Bool, Xor) => return find(NotEqual, U8),
        (U8 | Bool, _) | (I8, Equal | NotEqual) => vector_comparisons!(op, U8x16),

        (I32 | U32, Add) => |zip| zip.unrolled(|a: I32x4, b| a + b),
        (I32 | U32, Sub) => vectors!(I32x4, |a, b| a - b),
        (I32 | U32, Mul) => vectors!(I32x4, |a, b| a * b),
        (I32, Maximum) => vectors!(I32x4, |a, b| a.max(b)),
        (I32, Minimum) => vectors!(I32x4, |a, b| a.min(b)),
        (I32, _) | (U32, Equal | NotEqual) => vector_comparisons!(op, I32x4),

        (I64 | U64, Add) => vectors!(I64x2, |a, b| a + b),
        (I64 | U64, Sub) => vectors!(I64x2, |a, b| a - b),
        (I64 | U64, Mul) => scalars!(u64, |a, b| a.wrapping_mul(b)),
        (I64 | U64, SquaredDifference) => scalars!(u64, |a, b| a.wrapping_sub(b).wrapping_pow(2)),
        (I64 | U64, Pow) => scalars!(u64, |a, b| integer_power(a, b)),
        (I64 | U64, Equal) => scalars!(u64, |a, b| u8::from(a == b)),
        (I64 | U64, NotEqual) => scalars!(u64, |a, b| u8::from(a != b)),
        (I64 | U64, And) => vectors!(I64x2, |a, b| a & b),
        (I64 | U64, Or) => vectors!(I64x2, |a, b| a | b),
        (I64 | U64, Xor) => vectors!(I64x2, |a, b| a ^ b),
        (I64, FloorDiv) => scalars!(i64, |a, b| floor_div_mod(a, b).0),
        (I64, FloorMod) => scalars!(i64, |a, b| floor_div_mod(a, b).1),
        (I64, _) => ordered_integers!(op, i64),
        (U64, FloorDiv) => return find(Div, U64),
        (U64, FloorMod) => scalars!(u64, |a, b| a.checked_rem(b).unwrap_or(0)),
        (U64, _) => ordered_integers!(op, u64),

        (C64, Mul) => scalars!(Complex32, |a, b| a * b),
        (C64, Div) => scalars!(Complex32, |a, b| complex::divide_single(a, b)),
        (C128, Add) => return find(Add, F64),
        (C128, Sub) => return find(Sub, F64),
        (C128, Mul) => scalars!(Complex64, |a, b| a * b),
        (C128, Div) => scalars!(Complex64, |a, b| complex::divide(a, b)),
        (C128, DivNoNan) => scalars!(Complex64, |a, b| if b == Complex64::ZERO {
            Complex64::ZERO
        } else {
            complex::divide(a, b)
        }),
        (C128, Mask) => scalars!(Complex64, |a, b| if b == Complex64::ZERO { Complex64::ZERO } else { a }),
        (C128, SquaredDifference) => scalars!(Complex64, |a, b| (a - b).conj() * (a - b)),
        (C128, Pow) => scalars!(Complex64, |a, b| complex::power(a, b)),
        (C128, Equal) => scalars!(Complex64, |a, b| u8::from(a == b)),
        (C128, NotEqual) => scalars!(Complex64, |a, b| u8::from(a != b)),
        _ => return None,
    })
}

/// SIMD128 cannot multiply bytes, so even and odd ones are multiplied as 16-bit lanes.
#[inline(always)]
fn byte_products(a: I16x8, b: I16x8) -> U8x16 {
    (((a * b) & 0xFF) | (((a >> 8) * (b >> 8)) << 8)).bits()
}

fn floor_div_mod(a: i64, b: i64) -> (i64, i64) {
    let quotient = if b == 0 { 0 } else { a.wrapping_div(b) };
    let remainder = a.wrapping_sub(quotient.wrapping_mul(b));
    if remainder != 0 && (remainder < 0) != (b < 0) {
        (quotient - 1, remainder + b)
    } else {
        (quotient, remainder)
    }
}

fn float_floor_mod(a: f64, b: f64) -> f64 {
    let remainder = a % b;
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder }
}

/// Small whole exponents are common, and float64 has the bits to multiply them out.
fn float_power(base: f32, exponent: f32) -> f32 {
    if exponent.trunc() == exponent && (0.0..=8.0).contains(&exponent) {
        (0..exponent as u32).fold(1.0, |power, _| power * f64::from(base)) as f32
    } else {
        libm::pow(base.into(), exponent.into()) as f32
    }
}

fn integer_power(mut base: u64, mut exponent: u64) -> u64 {
    let mut power = 1u64;
    while exponent != 0 {
        if exponent & 1 == 1 {
            power = power.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    power
}
