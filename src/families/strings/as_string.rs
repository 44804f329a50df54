//! Writing elements as strings, by the rules of C's `printf`.

use super::common::strings_like_input;
use crate::api::prelude::*;
use crate::format::{Notation, printf};
use crate::op::checks::check_room;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::tensor::Scalar;

pub static FUNCTIONS: Functions = functions![Strings: as_string];

/// Writes each element as a string.
///
/// ```python
/// tf.strings.as_string([3.14159, 2.5], precision=2)  # ["3.14", "2.50"]
/// ```
#[function("strings.as_string", "as_string")]
fn as_string(
    input: TensorLike,
    #[default(-1)] precision: Option<i64>,
    #[default(false)] scientific: Unchecked<bool>,
    #[default(false)] shortest: Unchecked<bool>,
    #[default(-1)] width: Option<i64>,
    #[default("")] fill: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    let attrs = AsString {
        precision: precision.unwrap_or(-1),
        scientific: scientific.bool_attr("scientific")?,
        shortest: shortest.bool_attr("shortest")?,
        width: width.unwrap_or(-1),
        fill: fill.text_attr("fill")?,
    };
    call_op(&AS_STRING, &[&input], attrs, &name)
}

attributes! { AsString { precision: i64, scientific: bool, shortest: bool, width: i64, fill: String } }

static WRITABLE: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, complex64, \
     complex128, bool, variant, string",
);

pub static AS_STRING: Op<AsString> = Op {
    name: "AsString",
    inputs: &[("input", &WRITABLE)],
    compute: Compute::One { infer: strings_like_input, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

struct Conversion {
    /// One of `printf`'s flags, or 0.
    flag: u8,
    width: usize,
    precision: u16,
    notation: Notation,
}

fn kernel(call: &Call<AsString>) -> Result<Array> {
    let (input, conversion) = (call.array(0), Conversion::read(call)?);
    check_room(input.len(), &|index| conversion.most_bytes(&input.scalar(index)))?;
    let is_signed = !input.dtype().is_unsigned();
    Array::from_strings(input.shape().to_vec(), &mut |index| {
        Ok(match input.scalar(index) {
            Scalar::Bool(value) => Vec::from(if value { "true" } else { "false" }),
            Scalar::Int(value) => conversion.number(value.to_string(), is_signed),
            Scalar::UInt(value) => conversion.number(value.to_string(), false),
            Scalar::Float(value) => conversion.float(value),
            Scalar::Complex(real, imaginary) => {
                [&b"("[..], &conversion.float(real), b",", &conversion.float(imaginary), b")"].concat()
            }
            Scalar::Bytes(bytes) => conversion.padded(bytes.to_vec(), None),
        }
        .into())
    })
}

impl Conversion {
    fn read(call: &Call<AsString>) -> Result<Conversion> {
        let (attrs, dtype) = (call.attrs, call.dtype(0));
        let (precision, fill) = (attrs.precision, &attrs.fill);
        let has_fraction = dtype.is_floating() || dtype.is_complex() || dtype == DType::String;
        let name = dtype.kernel_name();
        let notation = match (attrs.scientific, attrs.shortest) {
            (false, false) => Notation::Fixed,
            _ if !has_fraction => {
                bail!(InvalidArgument, "scientific and shortest format not supported for datatype {name}")
            }
            (true, false) => Notation::Scientific,
            (false, true) => Notation::General,
            (true, true) => bail!(InvalidArgument, "Cannot select both scientific and shortest notation"),
        };
        if precision >= 0 && !has_fraction {
            bail!(InvalidArgument, "precision not supported for datatype {name}");
        }
        let flag = match fill.as_bytes() {
            [] => 0,
            [flag @ (b' ' | b'+' | b'-' | b'0' | b'#')] => *flag,
            [_] => bail!(InvalidArgument, "Fill argument not supported: \"{fill}\""),
            _ => bail!(InvalidArgument, "Fill string must be one or fewer characters"),
        };
        let Ok(precision) = u16::try_from(if precision < 0 { 6 } else { precision }) else {
            bail!(InvalidArgument, "precision must be at most 65535, but is {precision}");
        };
        Ok(Conversion { flag, width: attrs.width.clamp(0, i32::MAX.into()) as usize, precision, notation })
    }

    /// No element's text is longer.
    fn most_bytes(&self, element: &Scalar) -> usize {
        let of_float = |value: f64| {
            let binary_exponent = ((value.abs().to_bits() >> 52) as usize).saturating_sub(1023);
            self.width.max(usize::from(self.precision) + binary_exponent / 3 + 10)
        };
        match *element {
            Scalar::Float(value) => of_float(value),
            Scalar::Complex(real, imaginary) => of_float(real) + of_float(imaginary),
            Scalar::Bytes(ref bytes) => self.width.max(bytes.len()),
            _ => self.width.max(20),
        }
    }

    fn float(&self, value: f64) -> Vec<u8> {
        let text = printf(value, self.notation, self.precision, self.flag == b'#');
        self.number(if value.is_nan() && value.is_sign_negative() { "-nan".into() } else { text }, true)
    }

    fn number(&self, text: String, is_signed: bool) -> Vec<u8> {
        let mut text = text.into_bytes();
        if is_signed && matches!(self.flag, b' ' | b'+') && text[0] != b'-' {
            text.insert(0, self.flag);
        }
        let first_digit = text.iter().position(u8::is_ascii_digit);
        self.padded(text, first_digit)
    }

    fn padded(&self, text: Vec<u8>, first_digit: Option<usize>) -> Vec<u8> {
        let (place, filler) = match (self.flag, first_digit) {
            (b'-', _) => (text.len(), b' '),
            (b'0', Some(place)) => (place, b'0'),
            _ => (0, b' '),
        };
        [&text[..place], &vec![filler; self.width.saturating_sub(text.len())], &text[place..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn follows_printf() {
        check(
            "strings.as_string",
            &[
                ("-7, -1, False, False, 4, '0'", "string b'-007'"),
                ("1250.0, 2, True", "string b'1.25e+03'"),
                ("7, 2", "InvalidArgumentError: precision not supported"),
            ],
        );
    }

    #[test]
    fn the_shape_is_kept() {
        check_inferred("strings.as_string", &[("[None, 3]", "-1", "(None, 3)")]);
    }
}
