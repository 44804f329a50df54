//! What quantizing and dequantizing share. The arithmetic is float32, in TensorFlow's order.

use crate::api::prelude::*;
use crate::op::{Operands, Types, words};
use crate::tensor::shape::product;
use crate::tensor::{PartialShape, UNKNOWN};

words! { Mode { MinCombined = "MIN_COMBINED", MinFirst = "MIN_FIRST", Scaled = "SCALED" } }

pub static FLOAT: Types = Types::exactly(DType::Float32);
pub static QUANTIZED: Types = Types::of("T", "qint8, quint8, qint32, qint16, quint16");

pub const RANGES: [(usize, &str); 2] = [(1, "min"), (2, "max")];

/// For the op, -1 means no axis, so a negative one is counted from the end here.
pub fn axis_attr(axis: Option<i64>, input: &Value) -> Result<i64> {
    Ok(match axis {
        Some(axis @ ..0) => match input.tensor("input")?.rank() {
            Some(rank) => axis.rem_euclid(rank.max(1) as i64),
            None => bail!(Value, "input should have known rank to use negative axis."),
        },
        axis => axis.unwrap_or(-1),
    })
}

/// The axis along which each slice has a range of its own.
pub fn sliced(axis: i64) -> Option<usize> {
    (axis >= 0).then_some(axis.min(i32::MAX.into()) as usize)
}

pub fn range_shape(call: &Operands, axis: i64) -> Result<PartialShape> {
    let rank = usize::from(sliced(axis).is_some());
    let ranges = [call.shape(1).with_rank(rank)?, call.shape(2).with_rank(rank)?];
    let Some(axis) = sliced(axis) else { return Ok(PartialShape::SCALAR) };
    call.shape(0).require_rank(axis + 1, None)?;
    let mut depth = call.shape(0).dim(axis as i64);
    for length in ranges.map(|dims| dims[0]).into_iter().filter(|&length| length != UNKNOWN) {
        if depth != UNKNOWN && length != depth {
            bail!(Value, "Dimensions must be equal, but are {length} and {depth}");
        }
        depth = length;
    }
    Ok(vec![depth].into())
}

/// The integers of a quantized dtype.
pub struct Levels {
    pub lowest: f32,
    pub highest: f32,
    /// `lowest`, or one more where the range must be symmetric.
    pub narrowed: f32,
    pub steps: f64,
}

impl Levels {
    pub fn of(narrow_range: bool, dtype: DType) -> Levels {
        let count = (1_u64 << (8 * dtype.width())) as f64;
        let lowest = if dtype.unquantized().is_unsigned() { 0.0 } else { -count / 2.0 };
        let narrowed = (lowest + f64::from(narrow_range)) as f32;
        Levels { lowest: lowest as f32, highest: (lowest + count - 1.0) as f32, narrowed, steps: count - 1.0 }
    }
}

/// Maps each element, given the index of its slice along the axis.
pub fn map(call: &Operands, axis: i64, dtype: DType, convert: &dyn Fn(f32, usize) -> f32) -> Result<Array> {
    let input = call.array(0).cast(DType::Float32)?;
    let dims = input.shape();
    let (depth, inner) =
        sliced(axis).map_or((1, 1), |axis| (dims[axis] as usize, product(&dims[axis + 1..])));
    let output = Array::build(DType::Float32, dims.to_vec(), |out| {
        for (index, (out, &value)) in
            bytemuck::cast_slice_mut(out).iter_mut().zip(input.elements()).enumerate()
        {
            *out = convert(value, index / inner % depth);
        }
        Ok(())
    })?;
    output.cast(dtype)
}

pub fn refuse_min_first_by_axis(axis: i64, mode: Mode, op: &str) -> Result<()> {
    if sliced(axis).is_some() && mode == Mode::MinFirst {
        bail!(Unimplemented, "MIN_FIRST mode is not implemented for {op} with axis != -1.");
    }
    Ok(())
}
