//! Floats as small integers within a range.

use super::quantization::{
    FLOAT, Levels, Mode, QUANTIZED, RANGES, axis_attr, map, range_shape, refuse_min_first_by_axis, sliced,
};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Word, attributes, words};
use crate::runtime::check_dtype_attr;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Dtypes: quantize];

named_tuple!(QuantizeV2 { output: Tensor, output_min: Tensor, output_max: Tensor });

/// Maps a range of floats onto a quantized dtype, and gives the range that it used.
///
/// ```python
/// tf.quantization.quantize([0.0, 2.0, 6.0], 0.0, 6.0, tf.quint8).output  # [0, 85, 255]
/// ```
#[function("quantization.quantize", "compat.v1.quantize")]
fn quantize(
    input: TensorLike,
    #[start("0.0")] min_range: TensorLike,
    #[start("6.0")] max_range: TensorLike,
    #[named("T")]
    #[start("quint8")]
    dtype: DType,
    #[default("MIN_COMBINED")] mode: Unchecked<Mode>,
    #[default("HALF_AWAY_FROM_ZERO")] round_mode: Unchecked<Rounding>,
    name: Name,
    #[default(false)] narrow_range: Unchecked<bool>,
    axis: Option<i64>,
    #[default(0.01)] ensure_minimum_range: f64,
) -> Result<QuantizeV2> {
    check_dtype_attr(&QUANTIZE, &QUANTIZED, dtype)?;
    let attrs = Quantize {
        dtype,
        mode: mode.choice(QUANTIZE.name, "mode", Mode::MinCombined)?,
        round_mode: round_mode.choice(QUANTIZE.name, "round_mode", Rounding::HalfAwayFromZero)?,
        narrow_range: narrow_range.bool_attr("narrow_range")?,
        axis: axis_attr(axis, &input)?,
        ensure_minimum_range,
    };
    let outputs = call_op_all(&QUANTIZE, &[&input, &min_range, &max_range], attrs, &name)?;
    Ok(QuantizeV2 {
        output: outputs[0].clone(),
        output_min: outputs[1].clone(),
        output_max: outputs[2].clone(),
    })
}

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

pub static QUANTIZE: Op<Quantize> = Op {
    name: "QuantizeV2",
    inputs: &[("input", &FLOAT), ("min_range", &FLOAT), ("max_range", &FLOAT)],
    compute: Compute::Many {
        infer: |call| {
            let range = Spec::new(DType::Float32, range_shape(call, call.attrs.axis)?);
            Ok(vec![Spec::new(call.attrs.dtype, call.shape(0)), range.clone(), range])
        },
        kernel,
    },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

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

fn kernel(call: &Call<Quantize>) -> Result<Vec<Array>> {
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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn the_range_is_widened_to_hold_zero() {
        check(
            "quantization.quantize",
            &[
                ("[3.0, 300.0], 1.0, 255.0, 'quint8'", "quint8 [3, 255]; float32 0.0; float32 255.0"),
                ("[1.0], 2.0, 1.0, 'quint8'", "InvalidArgumentError: must be larger than input_min_range"),
            ],
        );
    }

    #[test]
    fn each_slice_has_a_range() {
        check_inferred(
            "quantization.quantize",
            &[(
                "[None, 2]",
                "[0.0, 0.0], [1.0, 1.0], 'qint8', None, None, None, False, 1",
                "(None, 2); (2,); (2,)",
            )],
        );
    }
}
