//! Reading numbers from strings, as TensorFlow's C++ does.

use super::common::{STRING, trimmed};
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::tensors::shape_of::OutType;
use crate::format::{Precision, parse_float, parse_hexadecimal};
use crate::op::{Call, Compute, Effect, Gradient, Types};
use crate::runtime::check_dtype_attr;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Strings: to_number, to_number_v1];

/// Reads each string as a number.
///
/// ```python
/// tf.strings.to_number(["1.5", "-2"])  # [1.5, -2.0]
/// ```
#[function("strings.to_number")]
fn to_number(
    #[start("[\"1.5\", \"2\"]")] input: TensorLike,
    #[default(DType::Float32)] out_type: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let out_type = out_type.unwrap_or(DType::Float32);
    check_dtype_attr(&STRING_TO_NUMBER, &NUMBERS, out_type)?;
    call_op(&STRING_TO_NUMBER, &[&input], OutType { out_type }, &name)
}

/// Reads each string as a number.
///
/// ```python
/// tf.compat.v1.string_to_number(["7", "42"], out_type=tf.int32)  # [7, 42]
/// ```
#[function("compat.v1.string_to_number", "compat.v1.strings.to_number")]
fn to_number_v1(
    #[start("[\"1.5\", \"2\"]")] string_tensor: Option<TensorLike>,
    #[default(DType::Float32)] out_type: Option<DType>,
    name: Name,
    input: Unchecked<Option<TensorLike>>,
) -> Result<Tensor> {
    let input = renamed(("input", &input), ("string_tensor", string_tensor.as_deref()))?;
    to_number(TensorLike(input), out_type, name)
}

static NUMBERS: Types = Types::of("out_type", "float, double, int32, int64, uint32, uint64");

pub static STRING_TO_NUMBER: Op<OutType> = Op {
    name: "StringToNumber",
    inputs: &[("string_tensor", &STRING)],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.attrs.out_type, call.shape(0))), kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn kernel(call: &Call<OutType>) -> Result<Array> {
    let (input, dtype) = (call.array(0), call.attrs.out_type);
    Array::build(dtype, input.shape().to_vec(), |out| {
        for (index, out) in out.chunks_mut(dtype.width()).enumerate() {
            let string = input.string(index);
            let bits = number_bits(&string, dtype).ok_or_else(|| {
                let text = String::from_utf8_lossy(&string);
                error!(InvalidArgument, "StringToNumberOp could not correctly convert string: {text}")
            })?;
            out.copy_from_slice(&bits.to_le_bytes()[..dtype.width()]);
        }
        Ok(())
    })
}

/// The number's storage, in the low bytes.
pub fn number_bits(string: &[u8], dtype: DType) -> Option<u64> {
    let text = std::str::from_utf8(trimmed(string)).ok()?;
    match dtype {
        DType::Float32 => Some((float(text, Precision::FLOAT32)? as f32).to_bits().into()),
        DType::Float64 => Some(float(text, Precision::FLOAT64)?.to_bits()),
        DType::Int32 | DType::Int64 => {
            let value: i64 = text.parse().ok()?;
            (dtype == DType::Int64 || i32::try_from(value).is_ok()).then_some(value as u64)
        }
        _ => text.parse().ok().filter(|&value: &u64| dtype == DType::UInt64 || value <= u32::MAX.into()),
    }
}

fn float(text: &str, precision: Precision) -> Option<f64> {
    let (is_negative, unsigned) = match text.as_bytes() {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        bytes => (false, bytes),
    };
    let magnitude = match unsigned {
        [b'0', b'x' | b'X', digits @ ..] => parse_hexadecimal(digits, precision)?,
        [b'n' | b'N', b'a' | b'A', b'n' | b'N', b'(', tag @ .., b')']
            if tag.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') =>
        {
            f64::NAN
        }
        _ => return parse_float(text, precision),
    };
    Some(if is_negative { -magnitude } else { magnitude })
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn reads_as_c_does() {
        check(
            "strings.to_number",
            &[
                ("[' 2.5 ', '0x10']", "float32 [2.5, 16.0]"),
                ("'-3', 'int64'", "int64 -3"),
                ("'2.5', 'int32'", "InvalidArgumentError: could not correctly convert string: 2.5"),
            ],
        );
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check(
            "strings.to_number",
            &[("['1'], 'int64'", "<tf.Tensor 'StringToNumber:0' shape=(1,) dtype=int64>")],
        );
    }
}
