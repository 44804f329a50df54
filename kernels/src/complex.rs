//! Functions of complex numbers that neither overflow nor cancel on the way to a representable result.

use libm::{atan2, hypot, sincos};
use num_complex::{Complex32, Complex64};

use crate::approximations::{self, ln};

macro_rules! smith_division {
    ($name:ident, $type:ty) => {
        /// Smith's division, which scales by the divisor's larger part. As in TensorFlow, each step rounds
        /// to the parts' own type.
        pub fn $name(a: $type, b: $type) -> $type {
            if b == <$type>::ZERO {
                <$type>::new(a.re / b.re, a.im / b.re)
            } else if b.re.abs() >= b.im.abs() {
                let ratio = b.im / b.re;
                <$type>::new(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio)
            } else {
                let ratio = b.re / b.im;
                <$type>::new(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im)
            }
        }
    };
}

smith_division!(divide, Complex64);
smith_division!(divide_single, Complex32);

pub fn exp(z: Complex64) -> Complex64 {
    let magnitude = approximations::exp(z.re);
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
    Complex64::new(ln(hypot(z.re, z.im)), atan2(z.im, z.re))
}

/// Like TensorFlow, this gives NaN for 0⁰.
pub fn power(base: Complex64, exponent: Complex64) -> Complex64 {
    exp(exponent * log(base))
}

pub fn expm1(z: Complex64) -> Complex64 {
    let (real, half_sin) = (libm::expm1(z.re), sincos(z.im / 2.0).0);
    Complex64::new(real - 2.0 * half_sin * half_sin * (real + 1.0), (real + 1.0) * sincos(z.im).0)
}

pub fn log1p(z: Complex64) -> Complex64 {
    if z.norm_sqr() < 0.25 {
        Complex64::new(libm::log1p(z.re * (2.0 + z.re) + z.im * z.im) / 2.0, atan2(z.im, 1.0 + z.re))
    } else {
        log(z + 1.0)
    }
}

/// The root with a non-negative real part.
pub fn sqrt(z: Complex64) -> Complex64 {
    if z.im.is_infinite() {
        return Complex64::new(f64::INFINITY, z.im);
    }
    let larger = (z.re.abs() / 2.0 + hypot(z.re, z.im) / 2.0).sqrt();
    let smaller = if larger == 0.0 { 0.0 } else { z.im.abs() / (2.0 * larger) };
    let (re, im) = if z.re >= 0.0 { (larger, smaller) } else { (smaller, larger) };
    Complex64::new(re, im.copysign(z.im))
}

/// The point of the unit circle in the direction of `z`, or zero.
pub fn sign(z: Complex64) -> Complex64 {
    if z == Complex64::ZERO { Complex64::ZERO } else { z / hypot(z.re, z.im) }
}

pub fn sigmoid(z: Complex64) -> Complex64 {
    let power = exp(z);
    if power.re.is_infinite() { Complex64::ONE } else { divide(power, power + 1.0) }
}

fn sinh_cosh(x: f64) -> (f64, f64) {
    let grown = libm::expm1(x.abs());
    let sinh = if grown.is_finite() { (grown + grown / (grown + 1.0)) / 2.0 } else { grown };
    (sinh.copysign(x), sinh + 1.0 / (grown + 1.0))
}

pub fn sin(z: Complex64) -> Complex64 {
    let ((sin, cos), (sinh, cosh)) = (sincos(z.re), sinh_cosh(z.im));
    Complex64::new(sin * cosh, cos * sinh)
}

pub fn cos(z: Complex64) -> Complex64 {
    let ((sin, cos), (sinh, cosh)) = (sincos(z.re), sinh_cosh(z.im));
    Complex64::new(cos * cosh, -sin * sinh)
}

pub fn tanh(z: Complex64) -> Complex64 {
    let ((sin, cos), (sinh, cosh)) = (sincos(z.im), sinh_cosh(z.re));
    let scale = sinh * sinh + cos * cos;
    let re = if z.re.abs() > 20.0 { z.re.signum() } else { sinh * cosh / scale };
    Complex64::new(re, sin * cos / scale)
}

/// −i f(iz) for an odd function, which links a circular one to its hyperbolic twin. Exchanging the parts is the
/// same up to signs that cancel.
fn twin(function: fn(Complex64) -> Complex64, z: Complex64) -> Complex64 {
    let exchanged = function(Complex64::new(z.im, z.re));
    Complex64::new(exchanged.im, exchanged.re)
}

pub fn tan(z: Complex64) -> Complex64 {
    twin(tanh, z)
}

pub fn sinh(z: Complex64) -> Complex64 {
    twin(sin, z)
}

pub fn cosh(z: Complex64) -> Complex64 {
    cos(Complex64::new(-z.im, z.re))
}

pub fn asinh(z: Complex64) -> Complex64 {
    twin(asin, z)
}

pub fn acosh(z: Complex64) -> Complex64 {
    let angle = acos(z);
    Complex64::new(angle.im.abs(), angle.re.copysign(z.im))
}

pub fn atanh(z: Complex64) -> Complex64 {
    twin(atan, z)
}

/// √(1 − z) and √(1 + z), from which Kahan's formulas get the right side of each branch cut.
fn roots_about_one(z: Complex64) -> (Complex64, Complex64) {
    (sqrt(Complex64::new(1.0 - z.re, -z.im)), sqrt(z + 1.0))
}

pub fn asin(z: Complex64) -> Complex64 {
    let (below, above) = roots_about_one(z);
    Complex64::new(atan2(z.re, (below * above).re), libm::asinh((below.conj() * above).im))
}

pub fn acos(z: Complex64) -> Complex64 {
    let (below, above) = roots_about_one(z);
    Complex64::new(2.0 * atan2(below.re, above.re), libm::asinh((above.conj() * below).im))
}

pub fn atan(z: Complex64) -> Complex64 {
    let (x, y) = (z.re, z.im.abs());
    let re =
        if x.is_infinite() { libm::atan(x) } else { atan2(2.0 * x, (1.0 - y) * (1.0 + y) - x * x) / 2.0 };
    Complex64::new(re, (libm::log1p(4.0 * y / (x * x + (1.0 - y) * (1.0 - y))) / 4.0).copysign(z.im))
}
