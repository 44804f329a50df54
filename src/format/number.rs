//! One number, as Python, NumPy and C print it.

use super::bytes_repr;
use super::decimal::{Cutoff, Decimal};
use crate::tensor::{Array, DType, Scalar};

/// Python's `repr` of a float.
pub fn float_repr(value: f64) -> String {
    shortest(value, DType::Float64, 1, "")
}

/// Python's `repr` of a complex number.
pub fn complex_repr(real: f64, imaginary: f64) -> String {
    shortest_complex(real, imaginary, DType::Float64)
}

/// The element at a flat index, in the fewest digits that identify it in its dtype.
pub fn cell_text(array: &Array, flat_index: usize) -> String {
    scalar_text(&array.scalar(flat_index), array.dtype().real())
}

/// NumPy's `str` of a scalar whose floats have this dtype. For float64 it is Python's `repr`.
pub(super) fn scalar_text(scalar: &Scalar, dtype: DType) -> String {
    match *scalar {
        Scalar::Bool(value) => if value { "True" } else { "False" }.into(),
        Scalar::Int(value) => value.to_string(),
        Scalar::UInt(value) => value.to_string(),
        Scalar::Float(value) => shortest(value, dtype, 1, ""),
        Scalar::Complex(real, imaginary) => shortest_complex(real, imaginary, dtype),
        Scalar::Bytes(ref bytes) => bytes_repr(bytes),
    }
}

/// The sign of a number, followed by its name if it is not finite. `plus` marks a positive one.
pub(super) fn opening(value: f64, plus: &str) -> String {
    let sign = if value.is_sign_negative() && !value.is_nan() { "-" } else { plus };
    let name = match value {
        _ if value.is_nan() => "nan",
        _ if value.is_infinite() => "inf",
        _ => "",
    };
    String::from(sign) + name
}

fn shortest(value: f64, dtype: DType, least_decimals: usize, plus: &str) -> String {
    let mut text = opening(value, plus);
    if !value.is_finite() {
        return text;
    }
    let limit = match dtype {
        DType::Float64 => 1e16,
        DType::Float32 => 1e6,
        _ => 1e3,
    };
    let scientific = value != 0.0 && !(1e-4..limit).contains(&value.abs());
    let least = if scientific { Cutoff::FIRST_DIGIT } else { Cutoff::Fraction(0) };
    let decimal = Decimal::shortest(value, dtype, least, Cutoff::NEVER);
    let decimals = decimal.decimals(scientific).max(if scientific { 0 } else { least_decimals });
    decimal.write(&mut text, scientific, decimals, false);
    if scientific {
        decimal.write_exponent(&mut text, 2);
    }
    text
}

fn shortest_complex(real: f64, imaginary: f64, dtype: DType) -> String {
    if real.to_bits() == 0 {
        return shortest(imaginary, dtype, 0, "") + "j";
    }
    format!("({}{}j)", shortest(real, dtype, 0, ""), shortest(imaginary, dtype, 0, "+"))
}

/// A conversion of C's `printf`.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// `%f`
    Fixed,
    /// `%e`
    Scientific,
    /// `%g`
    General,
}

/// A float as C's `printf` writes it, except that NaN has no sign. `alternate` is the `#` flag.
pub fn printf(value: f64, notation: Notation, precision: u16, alternate: bool) -> String {
    let mut text = opening(value, "");
    if !value.is_finite() {
        return text;
    }
    let mut decimals = i32::from(precision);
    if notation == Notation::General {
        decimals = (decimals - 1).max(0);
    }
    let fixed = notation == Notation::Fixed;
    let decimal = Decimal::rounded(
        value,
        if fixed { Cutoff::Fraction(decimals) } else { Cutoff::Significant(decimals) },
    );
    let mut scientific = !fixed;
    if notation == Notation::General {
        scientific = !(-4..=decimals).contains(&decimal.exponent);
        if !alternate {
            decimals = decimal.decimals(scientific) as i32;
        } else if !scientific {
            decimals -= decimal.exponent;
        }
    }
    decimal.write(&mut text, scientific, decimals as usize, alternate);
    if scientific {
        decimal.write_exponent(&mut text, 2);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_python() {
        for (value, text) in [
            (-0.0, "-0.0"),
            (0.1, "0.1"),
            (1e-4, "0.0001"),
            (1e-5, "1e-05"),
            (1e15, "1000000000000000.0"),
            (1e16, "1e+16"),
            (1e23, "1e+23"),
            (5e-324, "5e-324"),
            (f64::MAX, "1.7976931348623157e+308"),
            (f64::MIN_POSITIVE, "2.2250738585072014e-308"),
            (f64::NEG_INFINITY, "-inf"),
            (-f64::NAN, "nan"),
        ] {
            assert_eq!(float_repr(value), text);
        }
        assert_eq!(complex_repr(0.0, -1.5), "-1.5j");
        assert_eq!(complex_repr(-0.0, f64::NAN), "(-0+nanj)");
    }

    #[test]
    fn digits_agree_with_the_standard_library() {
        let mut bits = 1_u64;
        for round in 0..2000 {
            bits = bits.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = if round % 2 == 0 { f64::from_bits(bits) } else { (bits >> 50) as f64 / 4096.0 };
            if value.is_finite() {
                assert_eq!(float_repr(value).parse(), Ok(value));
                let precision = round % 23;
                assert_eq!(
                    printf(value, Notation::Fixed, precision as u16, false),
                    format!("{value:.precision$}")
                );
            }
        }
    }

    #[test]
    fn every_half_reads_back() {
        for half in (0..0x7c00).map(half::f16::from_bits) {
            let text = shortest(half.to_f64(), DType::Float16, 1, "");
            assert_eq!(half::f16::from_f64(text.parse().unwrap()), half, "{text}");
        }
    }
}
