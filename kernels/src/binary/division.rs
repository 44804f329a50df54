//! Division that rounds down, so that the remainder has the divisor's sign.

pub fn floor_div_mod(a: i64, b: i64) -> (i64, i64) {
    let quotient = if b == 0 { 0 } else { a.wrapping_div(b) };
    let remainder = a.wrapping_sub(quotient.wrapping_mul(b));
    if remainder != 0 && (remainder < 0) != (b < 0) {
        (quotient - 1, remainder + b)
    } else {
        (quotient, remainder)
    }
}

pub fn float_floor_mod(a: f64, b: f64) -> f64 {
    let remainder = remainder(a.abs(), b.abs()).copysign(a);
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) { remainder + b } else { remainder }
}

/// `a % b` of magnitudes, by long division. The operator would bring in 128-bit division, a kilobyte of code.
fn remainder(a: f64, b: f64) -> f64 {
    if a < b {
        return a;
    }
    if !(a.is_finite() && b > 0.0) {
        return f64::NAN;
    }
    let ((dividend, top), (divisor, bottom)) = (significand_and_exponent(a), significand_and_exponent(b));
    let (mut rest, mut places) = (dividend, top - bottom);
    loop {
        let step = places.min(u64::BITS - f64::MANTISSA_DIGITS);
        (rest, places) = ((rest << step) % divisor, places - step);
        if places == 0 {
            return rest as f64 * (b / divisor as f64);
        }
    }
}

fn significand_and_exponent(magnitude: f64) -> (u64, u32) {
    let exponent = (magnitude.to_bits() >> 52).max(1) - 1;
    (magnitude.to_bits() - (exponent << 52), exponent as u32)
}
