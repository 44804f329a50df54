//! Functions of complex numbers that neither overflow nor cancel on the way to a representable result.

use libm::{atan2, hypot, sincos};
use num_complex::Complex64;

/// Smith's division, which scales by the divisor's larger part.
pub fn divide(a: Complex64, b: Complex64) -> Complex64 {
    if b == Complex64::ZERO {
        Complex64::new(a.re / b.re, a.im / b.re)
    } else if b.re.abs() >= b.im.abs() {
        let ratio = b.im / b.re;
        Complex64::new(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio)
    } else {
        let ratio = b.re / b.im;
        Complex64::new(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im)
    }
}

pub fn exp(z: Complex64) -> Complex64 {
    let magnitude = libm::exp(z.re);
    if z.im == 0.0 {
        return Complex64::new(magnitude, z.im);
    }
    if z.re == f64::NEG_INFINITY && !z.im.is_finite() {
        return Complex64::ZERO;
    }
    if z.re == f64::INFINITY && !z.im.is_finite() {
        return Complex64::new(z.re, f64::NAN);
    }
    let (sin, cos) = sincos(z.im);
    Complex64::new(magnitude * cos, magnitude * sin)
}

pub fn log(z: Complex64) -> Complex64 {
    Complex64::new(libm::log(hypot(z.re, z.im)), atan2(z.im, z.re))
}

/// Like TensorFlow, this gives NaN for 0⁰.
pub fn power(base: Complex64, exponent: Complex64) -> Complex64 {
    exp(exponent * log(base))
}
