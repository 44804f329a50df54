//! Floats as small integers within a range, and back. The arithmetic is float32, in TensorFlow's order.

use crate::op::{Call, Compute, Effect, Gradient, Op, Operands, Types, Word, attributes, words};
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, PartialShape, Result, Spec, UNKNOWN, bail};

words! { Mode { MinCombined = "MIN_COMBINED", MinFirst = "MIN_FIRST", Scaled = "SCALED" } }
words! { Rounding { HalfAwayFromZero = "HALF_AWAY_FROM_ZERO", HalfToEven = "HALF_TO_EVEN" } }

attributes! {
    Quantize {
        dtype as "T": DType,
        mode: Mode,
        round_mode: Rounding,
        narrow_range: bool,
        /// -1 for one range in all.
        axis: i64,
        ensure_minimum_range: f64,
    }
}

attributes! { Dequantize { dtype: DType, mode: Mode, narrow_range: bool, axis: i64 } }

static FLOAT: Types = Types::exactly(DType::Float32);
pub static QUANTIZED: Types = Types::of("T", "qint8, quint8, qint32, qint16, quint16");
pub static DEQUANTIZED: Types = Types::of("dtype", "bfloat16, float");

pub static QUANTIZE: Op<Quantize> = Op {
    name: "QuantizeV2",
    inputs: &[("input", &FLOAT), ("min_range", &FLOAT), ("max_range", &FLOAT)],
    compute: Compute::Many {
        infer: |call| {
            let range = Spec::new(DType::Float32, range_shape(call, call.attrs.axis)?);
            Ok(vec![Spec::new(call.attrs.dtype, call.shape(0)), range.clone(), range])
        },
        kernel: quantize,
    },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

pub static DEQUANTIZE: Op<Dequantize> = Op {
    name: "Dequantize",
    inputs: &[("input", &QUANTIZED), ("min_range", &FLOAT), ("max_range", &FLOAT)],
    compute: Compute::One {
        infer: |call| range_shape(call, call.attrs.axis).map(|_| Spec::new(call.attrs.dtype, call.shape(0))),
        kernel: dequantize,
    },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

const RANGES: [(usize, &str); 2] = [(1, "min"), (2, "max")];

/// The axis along which each slice has a range of its own.
fn sliced(axis: i64) -> Option<usize> {
    (axis >= 0).then_some(axis.min(i32::MAX.into()) as usize)
}

fn range_shape(call: &Operands, axis: i64) -> Result<PartialShape> {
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
struct Levels {
    lowest: f32,
    highest: f32,
    /// `lowest`, or one more where the range must be symmetric.
    narrowed: f32,
    steps: f64,
}

impl Levels {
    fn of(narrow_range: bool, dtype: DType) -> Levels {
        let count = (1_u64 << (8 * dtype.width())) as f64;
        let lowest = if dtype.unquantized().is_unsigned() { 0.0 } else { -count / 2.0 };
        let narrowed = (lowest + f64::from(narrow_range)) as f32;
        Levels { lowest: lowest as f32, highest: (lowest + count - 1.0) as f32, narrowed, steps: count - 1.0 }
    }
}

/// Maps each element, given the index of its slice along the axis.
fn map(call: &Operands, axis: i64, dtype: DType, convert: &dyn Fn(f32, usize) -> f32) -> Result<Array> {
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

fn check_quantize(call: &Call<Quantize>) -> Result<()> {
    let (mode, rank) = (call.attrs.mode, call.array(0).rank());
    if call.attrs.round_mode == Rounding::HalfToEven && mode != Mode::Scaled {
        bail!(
            InvalidArgument,
            "Round mode 'HALF_TO_EVEN' only supported for mode 'SCALED', but mode is '{}'.",
            mode.word()
        );
    }
    for (input, end) in RANGES {
        let (range, count) = (call.array(input), call.array(input).len());
        let fault = match sliced(call.attrs.axis) {
            None if count == 1 => continue,
            None => bail!(
                InvalidArgument,
                "If axis is not specified, {end}_range must contain a single float element, but it contains \
                 {count} elements"
            ),
            Some(axis) if axis >= rank => bail!(
                InvalidArgument,
                "Axis is on a zero-based index, so its value must always be less than number of input's dims, but \
                 given axis value was {axis} and input's dims was {rank}"
            ),
            _ if range.rank() != 1 => format!("dims are {}", range.rank()),
            Some(axis) => match call.array(0).shape()[axis] {
                depth if depth == count as i64 => continue,
                depth => {
                    format!("is a 1-D tensor of size {count} and input's axis dimension is of size {depth}")
                }
            },
        };
        bail!(
            InvalidArgument,
            "If axis is specified, {end}_range must be a 1-D tensor whose size matches the axis dimension of the \
             input and output tensors, but {end}_range {fault}"
        );
    }
    refuse_min_first_by_axis(call.attrs.axis, mode, "Quantize")
}

fn refuse_min_first_by_axis(axis: i64, mode: Mode, op: &str) -> Result<()> {
    if sliced(axis).is_some() && mode == Mode::MinFirst {
        bail!(Unimplemented, "MIN_FIRST mode is not implemented for {op} with axis != -1.");
    }
    Ok(())
}

fn quantize(call: &Call<Quantize>) -> Result<Vec<Array>> {
    check_quantize(call)?;
    let (dtype, mode) = (call.attrs.dtype, call.attrs.mode);
    let Levels { lowest, highest, narrowed, steps } = Levels::of(call.attrs.narrow_range, dtype);
    // Each slice's least value, greatest value, and levels per unit.
    let mut ranges: Vec<[f32; 3]> = Vec::new();
    ranges.try_reserve_exact(call.array(1).len())?;
    for (&min, &max) in call.array(1).elements::<f32>().iter().zip(call.array(2).elements::<f32>()) {
        if max < min {
            bail!(InvalidArgument, "input_max_range must be larger than input_min_range.");
        }
        // A range holds zero, and is never so narrow that all values fall on one level.
        let least_span = min.abs().max(max.abs()).max(1.0) * call.attrs.ensure_minimum_range as f32;
        let min = min.min(0.0);
        let max = max.max(min + least_span).max(0.0);
        ranges.push(if mode == Mode::Scaled {
            let reach = |level: f32, bound: f32| if level * bound > 0.0 { level / bound } else { f32::MAX };
            let scale = reach(narrowed, min).min(reach(highest, max));
            [narrowed / scale, highest / scale, scale]
        } else {
            [min, max, (steps / f64::from(max - min)) as f32]
        });
    }
    let round = if call.attrs.round_mode == Rounding::HalfToEven { f32::round_ties_even } else { f32::round };
    let mut outputs = vec![map(call, call.attrs.axis, dtype, &|value, slice| {
        let [min, max, scale] = ranges[slice];
        let clamped = value.min(max).max(min);
        match mode {
            Mode::Scaled => round(clamped * scale),
            // The greatest float32 that an int32 holds.
            Mode::MinFirst => (round(value * scale) - (round(min * scale) - lowest)).min(2_147_483_520.0),
            _ if lowest < 0.0 => round((clamped - min) * scale + lowest),
            _ => (clamped - min) * scale + 0.5,
        }
    })?];
    for end in 0..2 {
        let dims = sliced(call.attrs.axis).map_or(Vec::new(), |_| vec![ranges.len() as i64]);
        outputs.push(Array::build(DType::Float32, dims, |out| {
            bytemuck::cast_slice_mut(out).iter_mut().zip(&ranges).for_each(|(out, range)| *out = range[end]);
            Ok(())
        })?);
    }
    Ok(outputs)
}

fn dequantize(call: &Call<Dequantize>) -> Result<Array> {
    let (dtype, mode, dims) = (call.attrs.dtype, call.attrs.mode, call.array(0).shape());
    if dtype == DType::BFloat16 && mode != Mode::MinCombined {
        bail!(
            InvalidArgument,
            "When output type is bfloat16, Mode string must be 'MIN_COMBINED', is '{}'",
            mode.word()
        );
    }
    let given_axis = call.attrs.axis;
    let Some(&depth) = sliced(call.attrs.axis).map_or(Some(&1), |axis| dims.get(axis)) else {
        bail!(InvalidArgument, "Axis must be less than input dimension({}), got {given_axis}", dims.len());
    };
    for (input, end) in RANGES {
        let count = call.array(input).len() as i64;
        if count != depth {
            bail!(
                InvalidArgument,
                "input_{end}_tensor must have as many elements as input on the dequantization axis ({given_axis}), \
                 got {count}, expected {depth}"
            );
        }
    }
    refuse_min_first_by_axis(call.attrs.axis, mode, "Dequantize")?;
    let Levels { lowest, highest, narrowed, steps } = Levels::of(call.attrs.narrow_range, call.dtype(0));
    let (mins, maxes) = (call.array(1).elements::<f32>(), call.array(2).elements::<f32>());
    map(call, call.attrs.axis, dtype, &|level, slice| {
        let (min, max) = (mins[slice], maxes[slice]);
        match mode {
            Mode::Scaled if lowest < 0.0 => level * (min / narrowed).max(max / highest),
            Mode::Scaled => level * (max / highest),
            Mode::MinFirst => {
                let step = (f64::from(max - min) / steps) as f32;
                let start = if min == max { min } else { (min / step).round() * step };
                start - lowest * step + level * step
            }
            _ => (level - lowest) * ((max - min) / steps as f32) + min,
        }
    })
}
