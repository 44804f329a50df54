//! Reading numbers from strings, as TensorFlow's C++ does.

use super::STRING;
use crate::format::{Precision, parse_float};
use crate::ops::{Call, Compute, Effect, Op, Types};
use crate::tensor::{Array, DType, Result, Spec, error};

pub static NUMBERS: Types = Types::of("out_type", "float, double, int32, int64, uint32, uint64");

pub static STRING_TO_NUMBER: Op = Op {
    name: "StringToNumber",
    inputs: &[("string_tensor", &STRING)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.attrs.dtype("out_type"), call.shape(0))),
        kernel: to_number,
    },
    effect: Effect::Pure,
    gradient: None,
};

fn to_number(call: &Call) -> Result<Array> {
    let (input, dtype) = (call.array(0), call.attrs.dtype("out_type"));
    Array::build(dtype, input.shape().to_vec(), |out| {
        for (index, out) in out.chunks_mut(dtype.width()).enumerate() {
            let string = input.string(index);
            let text = String::from_utf8_lossy(&string);
            let bits = bits(text.trim_ascii(), dtype).ok_or_else(|| {
                error!(InvalidArgument, "StringToNumberOp could not correctly convert string: {text}")
            })?;
            out.copy_from_slice(&bits.to_le_bytes()[..dtype.width()]);
        }
        Ok(())
    })
}

/// The number's storage, in the low bytes.
fn bits(text: &str, dtype: DType) -> Option<u64> {
    match dtype {
        DType::Float32 => Some((float(text)? as f32).to_bits().into()),
        DType::Float64 => Some(float(text)?.to_bits()),
        DType::Int32 | DType::Int64 => {
            let value: i64 = text.parse().ok()?;
            (dtype == DType::Int64 || i32::try_from(value).is_ok()).then_some(value as u64)
        }
        _ => text.parse().ok().filter(|&value: &u64| dtype == DType::UInt64 || value <= u32::MAX.into()),
    }
}

fn float(text: &str) -> Option<f64> {
    let (sign, unsigned) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        all => (1.0, all),
    };
    match unsigned {
        [b'0', b'x' | b'X', digits @ ..] => Some(sign * hexadecimal(digits)?),
        [b'n' | b'N', b'a' | b'A', b'n' | b'N', b'(', .., b')'] => Some(f64::NAN),
        _ => parse_float(text, Precision::FLOAT64),
    }
}

/// C's `1.8p1`: hexadecimal digits and a power of two.
fn hexadecimal(text: &[u8]) -> Option<f64> {
    let end = text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'p')).unwrap_or(text.len());
    let mut exponent: i64 = match text.get(end + 1..) {
        Some(digits) => std::str::from_utf8(digits).ok()?.parse::<i64>().ok()?.clamp(-9999, 9999),
        None => 0,
    };
    let (mut value, mut is_fraction) = (None, false);
    for &byte in &text[..end] {
        if byte == b'.' && !is_fraction {
            is_fraction = true;
            continue;
        }
        value = Some(value.unwrap_or(0.0) * 16.0 + f64::from(char::from(byte).to_digit(16)?));
        exponent -= 4 * i64::from(is_fraction);
    }
    let factor = if exponent < 0 { 0.5 } else { 2.0 };
    Some((0..exponent.abs()).fold(value?, |value, _| value * factor))
}
