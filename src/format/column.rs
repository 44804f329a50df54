//! The elements of one array in a common format, so that they line up as in NumPy.

use super::decimal::{Cutoff, Decimal};
use super::number::{Notation, opening, printf, scalar_text};
use crate::tensor::{DType, Scalar};

/// NumPy's default `precision`.
const MOST_DECIMALS: i32 = 8;

/// A word for each of the elements that are shown.
pub fn words(elements: &[Scalar], dtype: DType) -> Vec<String> {
    let mut words = Vec::new();
    let (mut reals, mut imaginaries) = (Vec::new(), Vec::new());
    let mut width = if dtype == DType::Bool { "False".len() } else { 0 };
    for element in elements {
        match *element {
            // NumPy does not know bfloat16, and prints each element's own `repr`.
            Scalar::Float(value) if dtype == DType::BFloat16 => {
                words.push(printf(value, Notation::General, 6, false));
            }
            Scalar::Float(value) => reals.push(value),
            Scalar::Complex(real, imaginary) => {
                reals.push(real);
                imaginaries.push(imaginary);
            }
            _ => {
                let word = scalar_text(element, dtype);
                if dtype != DType::String {
                    width = width.max(word.len());
                }
                words.push(word);
            }
        }
    }
    for word in &mut words {
        *word = format!("{word:>width$}");
    }
    let real_format = FloatFormat::fitting(&reals, dtype.real(), "");
    let imaginary_format = FloatFormat::fitting(&imaginaries, dtype.real(), "+");
    for (index, &real) in reals.iter().enumerate() {
        let mut word = real_format.word(real, "");
        if let Some(&imaginary) = imaginaries.get(index) {
            word += &imaginary_format.word(imaginary, "j");
        }
        words.push(word);
    }
    words
}

struct FloatFormat {
    dtype: DType,
    /// What marks a positive number.
    plus: &'static str,
    scientific: bool,
    /// The width before the point.
    whole_width: usize,
    decimals: usize,
    exponent_digits: usize,
}

impl FloatFormat {
    fn fitting(values: &[f64], dtype: DType, plus: &'static str) -> FloatFormat {
        let scientific = needs_exponent(values, dtype);
        let mut format =
            FloatFormat { dtype, plus, scientific, whole_width: 0, decimals: 0, exponent_digits: 2 };
        let mut name_width = 0;
        for &value in values {
            let opening_width = opening(value, plus).len();
            if !value.is_finite() {
                name_width = name_width.max(opening_width);
                continue;
            }
            let decimal = format.decimal(value, None);
            let whole_digits = if scientific { 1 } else { decimal.exponent.max(0) as usize + 1 };
            format.whole_width = format.whole_width.max(opening_width + whole_digits);
            format.decimals = format.decimals.max(decimal.decimals(scientific));
            if decimal.exponent.abs() >= 100 {
                format.exponent_digits = 3;
            }
        }
        format.whole_width += name_width.saturating_sub(format.width());
        format
    }

    fn width(&self) -> usize {
        self.whole_width + 1 + self.decimals + if self.scientific { 2 + self.exponent_digits } else { 0 }
    }

    /// Scientific notation fills a common number of `decimals` with true digits, not with zeros.
    fn decimal(&self, value: f64, decimals: Option<i32>) -> Decimal {
        let (least, most) = if self.scientific {
            (
                Cutoff::Significant(decimals.unwrap_or(0)),
                Cutoff::Significant(decimals.unwrap_or(MOST_DECIMALS)),
            )
        } else {
            (Cutoff::Fraction(0), Cutoff::Fraction(MOST_DECIMALS))
        };
        Decimal::shortest(value, self.dtype, least, most)
    }

    fn word(&self, value: f64, suffix: &str) -> String {
        let mut text = opening(value, self.plus);
        let mut blanks = 0;
        if value.is_finite() {
            let decimal = self.decimal(value, Some(self.decimals as i32));
            if !self.scientific {
                blanks = self.decimals - decimal.decimals(false);
            }
            decimal.write(&mut text, self.scientific, self.decimals - blanks, true);
            if self.scientific {
                decimal.write_exponent(&mut text, self.exponent_digits);
            }
        }
        text = format!("{text:>width$}{suffix}", width = self.width() - blanks);
        text += &" ".repeat(blanks);
        text
    }
}

fn needs_exponent(values: &[f64], dtype: DType) -> bool {
    let (mut least, mut greatest) = (f64::INFINITY, 0.0_f64);
    for value in values.iter().filter(|value| value.is_finite() && **value != 0.0) {
        least = least.min(value.abs());
        greatest = greatest.max(value.abs());
    }
    // NumPy compares in the array's own dtype.
    let (limit, narrowed): (f64, fn(f64) -> f64) = match dtype {
        DType::Float16 => (1e3, |value| half::f16::from_f32(value as f32).to_f32().into()),
        DType::Float32 => (1e6, |value| (value as f32).into()),
        _ => (1e8, |value| value),
    };
    greatest >= limit || least < narrowed(1e-4) || narrowed(greatest / least) > 1000.0
}
