//! Reading the bytes of strings as the storage of numbers.

use super::common::STRING;
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::op::{Call, Types, attributes};
use crate::runtime::check_dtype_attr;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Strings: decode_raw, decode_raw_v1];

/// Reads the bytes of each string as a vector of numbers.
///
/// ```python
/// tf.io.decode_raw(["ab", "cd"], tf.uint8)  # [[97, 98], [99, 100]]
/// ```
#[function("io.decode_raw", step = "numbers")]
fn decode_raw(
    #[start("[\"ab\", \"cd\"]")] input_bytes: TensorLike,
    #[start("uint8")] out_type: DType,
    #[default(true)] little_endian: Unchecked<bool>,
    fixed_length: Option<Integer>,
    name: Name,
) -> Result<Tensor> {
    let little_endian = little_endian.is_none() || little_endian.bool_attr("little_endian")?;
    let attrs = Raw { out_type, little_endian };
    let Some(fixed_length) = fixed_length else {
        check_dtype_attr(&DECODE_RAW, &STORED, out_type)?;
        return call_op(&DECODE_RAW, &[&input_bytes], attrs, &name);
    };
    check_dtype_attr(&DECODE_PADDED_RAW, &PADDED, out_type)?;
    call_op(&DECODE_PADDED_RAW, &[&input_bytes, &fixed_length], attrs, &name)
}

/// Reads the bytes of each string as a vector of numbers.
///
/// ```python
/// tf.compat.v1.decode_raw("ab", tf.int16)  # [25185]
/// ```
#[function("compat.v1.decode_raw", "compat.v1.io.decode_raw", step = "numbers")]
fn decode_raw_v1(
    #[start("[\"ab\", \"cd\"]")] input_bytes: Unchecked<Option<TensorLike>>,
    #[start("uint8")] out_type: Option<DType>,
    #[default(true)] little_endian: Unchecked<bool>,
    name: Name,
    bytes: Option<TensorLike>,
) -> Result<Tensor> {
    let input = renamed(("input_bytes", &input_bytes), ("bytes", bytes.as_deref()))?;
    let Some(out_type) = out_type else {
        bail!(Value, "decode_raw_v1() missing 1 positional argument: 'out_type'");
    };
    decode_raw(TensorLike(input), out_type, little_endian, None, name)
}

attributes! { Raw { out_type: DType, little_endian: bool } }

static STORED: Types = Types::of(
    "out_type",
    "half, float, double, int32, uint16, uint8, int16, int8, int64, complex64, complex128, bool, bfloat16",
);
static PADDED: Types =
    Types::of("out_type", "half, float, double, int32, uint16, uint8, int16, int8, int64, bfloat16");

static DECODE_RAW: Op<Raw> =
    Op::pure("DecodeRaw", &[("bytes", &STRING)], |call| with_axis(call, UNKNOWN), decode_whole)
        .without_gradient();

static DECODE_PADDED_RAW: Op<Raw> = Op::pure(
    "DecodePaddedRaw",
    &[("input_bytes", &STRING), ("fixed_length", &Types::exactly(DType::Int32))],
    infer_padded,
    decode_padded,
)
.without_gradient();

fn with_axis(call: &Call<Raw>, length: i64) -> Result<Spec> {
    let dims = call.shape(0).dims().map(|dims| [dims, &[length]].concat());
    Ok(Spec::new(call.attrs.out_type, PartialShape(dims)))
}

fn infer_padded(call: &Call<Raw>) -> Result<Spec> {
    let (length, width) = (call.static_dimension(1)?, call.attrs.out_type.width() as i64);
    if length > 0 && length % width != 0 {
        bail!(Value, "Dimension size must be evenly divisible by {width} but is {length}");
    }
    with_axis(call, if length == UNKNOWN { UNKNOWN } else { length / width })
}

fn decode_whole(call: &Call<Raw>) -> Result<Array> {
    let (input, dtype) = (call.array(0), call.attrs.out_type);
    let mut sizes = (0..input.len()).map(|index| (index, input.string(index).len()));
    let length = sizes.next().map_or(0, |(_, size)| size);
    if let Some((index, size)) = sizes.find(|&(_, size)| size != length) {
        bail!(
            InvalidArgument,
            "DecodeRaw requires input strings to all be the same size, but element {index} has size {length} != {size}"
        );
    }
    if length % dtype.width() != 0 {
        bail!(
            InvalidArgument,
            "Input to DecodeRaw has length {length} that is not a multiple of {}, the size of {}",
            dtype.width(),
            dtype.kernel_name()
        );
    }
    decoded(call, length)
}

fn decode_padded(call: &Call<Raw>) -> Result<Array> {
    let length = call.scalar_int(1, "k must be scalar, got shape {shape}")?;
    let width = call.attrs.out_type.width() as i64;
    if length % width != 0 {
        bail!(
            InvalidArgument,
            "fixed_length ({length}) must be a multiple of the size of out_type ({width})"
        );
    }
    if length <= 0 {
        bail!(InvalidArgument, "fixed_length ({length}) must be greater than zero.");
    }
    decoded(call, length as usize)
}

/// Reads `length` bytes of each string, which is cut or filled up with zeros.
fn decoded(call: &Call<Raw>, length: usize) -> Result<Array> {
    let (input, dtype) = (call.array(0), call.attrs.out_type);
    Array::build(dtype, [input.shape(), &[(length / dtype.width()) as i64]].concat(), |out| {
        for (index, row) in out.chunks_mut(length).enumerate() {
            let string = input.string(index);
            let (given, padding) = row.split_at_mut(length.min(string.len()));
            given.copy_from_slice(&string[..given.len()]);
            padding.fill(0);
        }
        if dtype == DType::Bool {
            out.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        } else if !call.attrs.little_endian {
            out.chunks_mut(dtype.width() / if dtype.is_complex() { 2 } else { 1 }).for_each(<[u8]>::reverse);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn reads_in_either_order() {
        check(
            "io.decode_raw",
            &[
                ("'ab', 'int16', False", "int16 [24930]"),
                ("['a', 'abc'], 'uint8', True, 2", "uint8 [[97, 0], [97, 98]]"),
                ("'abc', 'int16'", "InvalidArgumentError: not a multiple of 2"),
            ],
        );
    }
}
