//! Reading a float of either width, in decimal or in hexadecimal, correctly rounded.

/// The significand bits of a float type, and the exponent of its smallest positive value.
#[derive(Clone, Copy, PartialEq)]
pub struct Precision(i32, i32);

impl Precision {
    pub const FLOAT32: Precision = Precision(24, -149);
    pub const FLOAT64: Precision = Precision(53, -1074);
}

/// Rounds once, to the precision: going through float64 could round a float32 twice.
pub fn parse_float(text: &str, precision: Precision) -> Option<f64> {
    if precision == Precision::FLOAT32 { text.parse::<f32>().ok().map(f64::from) } else { text.parse().ok() }
}

/// What follows the `0x` of C's `0x1.8p1`: hexadecimal digits and a power of two. A float32 result may be
/// too large, and cast to infinity.
pub fn parse_hexadecimal(text: &[u8], Precision(bits, least_exponent): Precision) -> Option<f64> {
    let Parts { whole, fraction, exponent } = Parts::of(text)?;
    let (mut leading, mut exponent) = (0_u64, exponent - 4 * fraction.len() as i64);
    for &byte in whole.iter().chain(fraction) {
        let digit = u64::from(char::from(byte).to_digit(16)?);
        if leading >> 58 == 0 {
            leading = leading << 4 | digit;
        } else {
            // A digit this far down can only break a tie.
            leading |= u64::from(digit > 0);
            exponent += 4;
        }
    }
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let excess = (64 - leading.leading_zeros() as i32 - bits).max(least_exponent - exponent).min(63);
    if excess <= 0 {
        return Some(times_power_of_two(leading, exponent));
    }
    let is_odd = leading >> excess & 1;
    Some(times_power_of_two((leading + (1 << (excess - 1)) - 1 + is_odd) >> excess, exponent + excess))
}

fn times_power_of_two(significand: u64, exponent: i32) -> f64 {
    let step = if exponent < 0 { 0.5 } else { 2.0 };
    (0..exponent.abs()).fold(significand as f64, |value, _| value * step)
}

/// What stands before a number's point, after it, and after the `p` that marks its exponent.
struct Parts<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
}

impl Parts<'_> {
    fn of(text: &[u8]) -> Option<Parts<'_>> {
        let end = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'p')).unwrap_or(text.len());
        let exponent = match &text[end..] {
            [] => 0,
            [_, b'-', digits @ ..] => -power(digits)?,
            [_, b'+', digits @ ..] | [_, digits @ ..] => power(digits)?,
        };
        let point = text[..end].iter().position(|&byte| byte == b'.').unwrap_or(end);
        let (whole, fraction) = (&text[..point], text.get(point + 1..end).unwrap_or_default());
        (whole.len() + fraction.len() > 0).then_some(Parts { whole, fraction, exponent })
    }
}

fn digit(byte: u8) -> Option<u8> {
    byte.is_ascii_digit().then(|| byte - b'0')
}

fn power(digits: &[u8]) -> Option<i64> {
    digits.first()?;
    digits.iter().try_fold(0, |power: i64, &byte| Some((power * 10 + i64::from(digit(byte)?)).min(1 << 40)))
}
