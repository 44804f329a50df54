//! Reading a number, correctly rounded. The standard library's reader would add a table of
//! 10 kB to every download.

/// The significand bits of a float type, and the exponent of its smallest positive value.
#[derive(Clone, Copy)]
pub struct Precision(i32, i32);

impl Precision {
    pub const FLOAT32: Precision = Precision(24, -149);
    pub const FLOAT64: Precision = Precision(53, -1074);
}

/// No digit after this many can change the rounding, except by not being zero.
const MOST_DIGITS: usize = 800;

/// Accepts what `str::parse::<f64>` does. A float32 result may be too large, and cast to infinity.
pub fn parse_float(text: &str, precision: Precision) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_word = |word: &str| unsigned.eq_ignore_ascii_case(word);
    let magnitude = match () {
        _ if is_word("inf") || is_word("infinity") => f64::INFINITY,
        _ if is_word("nan") => f64::NAN,
        _ => Decimal::read(unsigned.as_bytes())?.rounded(precision),
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

/// What follows the `0x` of C's `0x1.8p1`: hexadecimal digits and a power of two.
pub fn parse_hexadecimal(text: &[u8], Precision(bits, least_exponent): Precision) -> Option<f64> {
    let Parts { whole, fraction, exponent } = Parts::of(text, b'p')?;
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

/// What stands before a number's point, after it, and after the letter that marks its exponent.
struct Parts<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
}

impl Parts<'_> {
    fn of(text: &[u8], mark: u8) -> Option<Parts<'_>> {
        let end = text.iter().position(|byte| byte.to_ascii_lowercase() == mark).unwrap_or(text.len());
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

/// `0.digits` times ten to the power `point`, with no zero at either end of the digits.
struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    fn read(text: &[u8]) -> Option<Decimal> {
        let Parts { whole, fraction, exponent } = Parts::of(text, b'e')?;
        let mut decimal = Decimal { digits: Vec::new(), point: whole.len() as i64 + exponent };
        for &byte in whole.iter().chain(fraction) {
            match (digit(byte)?, decimal.digits.len()) {
                (0, 0) => decimal.point -= 1,
                (digit, MOST_DIGITS) => decimal.digits[MOST_DIGITS - 1] |= u8::from(digit > 0),
                (digit, _) => decimal.digits.push(digit),
            }
        }
        decimal.scale(1);
        Some(decimal)
    }

    /// Multiplies by a factor of at most ten.
    fn scale(&mut self, factor: u8) {
        let mut carry = 0;
        for digit in self.digits.iter_mut().rev() {
            let product = *digit * factor + carry;
            (*digit, carry) = (product % 10, product / 10);
        }
        if carry > 0 {
            self.digits.insert(0, carry);
            self.point += 1;
        }
        while self.digits.pop_if(|digit| *digit == 0).is_some() {}
    }

    fn whole(&self) -> u64 {
        (0..self.point as usize)
            .fold(0, |whole, place| whole * 10 + u64::from(*self.digits.get(place).unwrap_or(&0)))
    }

    /// Halves or doubles, exactly, until the whole part is the significand.
    fn rounded(mut self, Precision(bits, least_exponent): Precision) -> f64 {
        if self.digits.is_empty() || self.point < -330 {
            return 0.0;
        }
        if self.point > 310 {
            return f64::INFINITY;
        }
        let mut exponent = 0;
        while self.point > 0 && (self.point > 18 || self.whole() >> bits > 0) {
            self.scale(5);
            self.point -= 1;
            exponent += 1;
        }
        while exponent > least_exponent && (self.point <= 0 || self.whole() >> (bits - 1) == 0) {
            self.scale(2);
            exponent -= 1;
        }
        let Ok(point) = usize::try_from(self.point) else { return 0.0 };
        let (whole, fraction) = (self.whole(), self.digits.get(point..).unwrap_or_default());
        let rounds_up = if fraction == [5] { whole % 2 == 1 } else { fraction.first() >= Some(&5) };
        times_power_of_two(whole + u64::from(rounds_up), exponent)
    }
}

fn digit(byte: u8) -> Option<u8> {
    byte.is_ascii_digit().then(|| byte - b'0')
}

fn power(digits: &[u8]) -> Option<i64> {
    digits.first()?;
    digits.iter().try_fold(0, |power: i64, &byte| Some((power * 10 + i64::from(digit(byte)?)).min(1 << 40)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_reads_as_std_does(text: &str) {
        let wide = parse_float(text, Precision::FLOAT64).map(f64::to_bits);
        assert_eq!(wide, text.parse().ok().map(f64::to_bits), "{text}");
        let narrow = parse_float(text, Precision::FLOAT32).map(|value| (value as f32).to_bits());
        assert_eq!(narrow, text.parse().ok().map(f32::to_bits), "{text} as float32");
    }

    #[test]
    fn edges_and_mistakes_read_as_in_the_standard_library() {
        let edges = "0 -0 .5 5. 00.100 1e0 1E+2 -Inf infinity 9007199254740993 16777217 1.00000005960464477539062501 \
                     4.9e-324 2.4703282292062327e-324 2.4703282292062328e-324 1.7976931348623159e308 3.4028236e38 \
                     7e-46 1e99999999999999999999 0e999 . e5 1e 1e+ 1.2.3 --1 1_0 0x1 + 1e1e1";
        edges.split(' ').chain(["", " 1"]).for_each(assert_reads_as_std_does);
        assert_reads_as_std_does(&format!("9007199254740993.{}1", "0".repeat(900)));
    }

    #[test]
    fn scattered_numbers_read_as_in_the_standard_library() {
        for seed in 1..3000_u64 {
            let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let exponent = if seed % 4 == 0 { (bits % 660) as i64 - 345 } else { (bits % 90) as i64 - 60 };
            assert_reads_as_std_does(&format!("{}e{exponent}", bits >> (seed % 60)));
        }
    }
}
