//! Which loop computes each unary function, for the elements that have their own.

use num_complex::Complex64;

use super::Unary::{self, *};
use crate::Element::{self, *};
use crate::approximations::{self, Approximation, Exponential, composed};
use crate::complex;
use crate::remainder::Loop;
use crate::simd::{F32x4, F64x2, I32x4, U8x16, Vector};
use crate::slices::map;

macro_rules! vectors {
    ($type:ty, |$x:ident| $result:expr) => {
        (|source, out| map(source, out, |$x: $type| $result), <$type>::LANES)
    };
}

macro_rules! scalars {
    ($type:ty, |$x:ident| $result:expr) => {
        (|source, out| map(source, out, |$x: $type| $result), 1)
    };
}

/// For functions so long that calling them costs nothing, which can then share one loop.
macro_rules! calls {
    ($type:ty, $function:expr) => {
        (|source, out| call_on_each::<$type>($function, source, out), 1)
    };
}

macro_rules! composed {
    ($function:ident) => {
        (|source, out| composed::in_pieces(composed::$function, source, out), F64x2::LANES)
    };
}

#[inline(never)]
fn call_on_each<T: bytemuck::Pod>(function: fn(T) -> T, source: &[u8], out: &mut [u8]) {
    map(source, out, function);
}

macro_rules! exact_floats {
    ($op:expr, $type:ty) => {
        match $op {
            Neg => vectors!($type, |x| -x),
            Abs => vectors!($type, |x| x.abs()),
            Sign => vectors!($type, |x| x.equals(x).select(((x & -0.0) | 1.0) & x.differs(0.0), x)),
            Square => vectors!($type, |x| x * x),
            Sqrt => vectors!($type, |x| x.sqrt()),
            Rsqrt => vectors!($type, |x| <$type>::from(1.0) / x.sqrt()),
            Reciprocal => vectors!($type, |x| <$type>::from(1.0) / x),
            Floor => vectors!($type, |x| x.floor()),
            Ceil => vectors!($type, |x| x.ceil()),
            Round => vectors!($type, |x| x.round()),
            // Adding zero turns −0 into 0.
            Relu => vectors!($type, |x| x.max(0.0) + 0.0),
            _ => return None,
        }
    };
}

/// The loop, and how many elements each of its steps takes. Results that `are_narrowed` need fewer digits.
pub fn find(op: Unary, element: Element, are_narrowed: bool) -> Option<(Loop, usize)> {
    Some(match (element, op) {
        (F32, Exp) => (|source, out| Exponential::Exp.map(source, out), F32x4::LANES),
        (F32, Log) => (approximations::Log::map, F32x4::LANES),
        (F32, Log1p) => (approximations::Log1p::map, F32x4::LANES),
        (F32, Tanh) => (|source, out| Exponential::Tanh.map(source, out), F32x4::LANES),
        (F32, Sigmoid) => (|source, out| Exponential::Sigmoid.map(source, out), F32x4::LANES),
        (F32, Sin) => (|source, out| approximations::sin_or_cos(false, source, out), F32x4::LANES),
        (F32, Cos) => (|source, out| approximations::sin_or_cos(true, source, out), F32x4::LANES),
        (F32, _) => exact_floats!(op, F32x4),

        (F64, Exp) => (approximations::ExpDouble::map, F64x2::LANES),
        (F64, Expm1) if are_narrowed => composed!(expm1),
        (F64, Expm1) => calls!(f64, libm::expm1),
        (F64, Log) => (approximations::LogDouble::map, F64x2::LANES),
        (F64, Log1p) => calls!(f64, libm::log1p),
        (F64, Sin) => calls!(f64, |x| libm::sincos(x).0),
        (F64, Cos) => calls!(f64, |x| libm::sincos(x).1),
        (F64, Tan) => calls!(f64, libm::tan),
        (F64, Asin) if are_narrowed => composed!(asin),
        (F64, Asin) => calls!(f64, libm::asin),
        (F64, Acos) if are_narrowed => composed!(acos),
        (F64, Acos) => calls!(f64, libm::acos),
        (F64, Atan) if are_narrowed => composed!(atan),
        (F64, Atan) => calls!(f64, libm::atan),
        (F64, Sinh) => calls!(f64, libm::sinh),
        (F64, Cosh) => calls!(f64, libm::cosh),
        (F64, Asinh) => calls!(f64, libm::asinh),
        (F64, Acosh) => calls!(f64, libm::acosh),
        (F64, Atanh) => calls!(f64, libm::atanh),
        (F64, Erf) => calls!(f64, libm::erf),
        (F64, Erfc) if are_narrowed => composed!(erfc),
        (F64, Erfc) => calls!(f64, libm::erfc),
        (F64, Lgamma) => calls!(f64, libm::lgamma),
        (F64, Digamma) => calls!(f64, crate::special::digamma),
        (F64, Tanh) => calls!(f64, libm::tanh),
        (F64, Sigmoid) => composed!(sigmoid),
        (F64, Softplus) => composed!(softplus),
        (F64, IsNan) => scalars!(f64, |x| u8::from(x.is_nan())),
        (F64, IsInf) => scalars!(f64, |x| u8::from(x.is_infinite())),
        (F64, IsFinite) => scalars!(f64, |x| u8::from(x.is_finite())),
        (F64, _) => exact_floats!(op, F64x2),

        (Bool, Not) => vectors!(U8x16, |x| x ^ 1),
        (I32, Neg) => vectors!(I32x4, |x| -x),
        (I32, Abs) => vectors!(I32x4, |x| x.abs()),
        (I32, Square) => vectors!(I32x4, |x| x * x),
        (I64 | U64, Neg) => calls!(i64, i64::wrapping_neg),
        (I64 | U64, Square) => calls!(i64, |x| x.wrapping_mul(x)),
        (I64 | U64, Floor | Ceil | Round) | (U64, Abs | Relu) => calls!(i64, |x| x),
        (I64, Abs) => calls!(i64, i64::wrapping_abs),
        (I64, Sign) => calls!(i64, i64::signum),
        (I64, Relu) => calls!(i64, |x| x.max(0)),
        (U64, Sign) => calls!(i64, |x| i64::from(x != 0)),

        (C128, Abs) => scalars!(Complex64, |z| libm::hypot(z.re, z.im)),
        (C128, Real) => scalars!(Complex64, |z| z.re),
        (C128, Imag) => scalars!(Complex64, |z| z.im),
        (C128, Neg) => calls!(Complex64, |z| -z),
        (C128, Conj) => calls!(Complex64, |z| z.conj()),
        (C128, Sign) => calls!(Complex64, complex::sign),
        (C128, Square) => calls!(Complex64, |z| z * z),
        (C128, Sqrt) => calls!(Complex64, complex::sqrt),
        (C128, Rsqrt) => calls!(Complex64, |z| complex::divide(Complex64::ONE, complex::sqrt(z))),
        (C128, Reciprocal) => calls!(Complex64, |z| complex::divide(Complex64::ONE, z)),
        (C128, Exp) => calls!(Complex64, complex::exp),
        (C128, Expm1) => calls!(Complex64, complex::expm1),
        (C128, Log) => calls!(Complex64, complex::log),
        (C128, Log1p) => calls!(Complex64, complex::log1p),
        (C128, Sin) => calls!(Complex64, complex::sin),
        (C128, Cos) => calls!(Complex64, complex::cos),
        (C128, Tan) => calls!(Complex64, complex::tan),
        (C128, Asin) => calls!(Complex64, complex::asin),
        (C128, Acos) => calls!(Complex64, complex::acos),
        (C128, Atan) => calls!(Complex64, complex::atan),
        (C128, Sinh) => calls!(Complex64, complex::sinh),
        (C128, Cosh) => calls!(Complex64, complex::cosh),
        (C128, Asinh) => calls!(Complex64, complex::asinh),
        (C128, Acosh) => calls!(Complex64, complex::acosh),
        (C128, Atanh) => calls!(Complex64, complex::atanh),
        (C128, Tanh) => calls!(Complex64, complex::tanh),
        (C128, Sigmoid) => calls!(Complex64, complex::sigmoid),
        _ => return None,
    })
}
