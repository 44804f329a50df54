//! Small integers back to the floats that they stand for.

use super::quantization::{
    FLOAT, Levels, Mode, QUANTIZED, RANGES, axis_attr, map, range_shape, refuse_min_first_by_axis, sliced,
};
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Types, Word, attributes};
use crate::runtime::check_dtype_attr;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Dtypes: dequantize];

/// Maps a quantized tensor back onto a range of floats.
///
/// ```python
/// levels = tf.quantization.quantize([0.0, 2.0, 6.0], 0.0, 6.0, tf.quint8).output
/// tf.quantization.dequantize(levels, 0.0, 6.0)  # [0.0, 2.0, 6.0]
/// ```
#[function("quantization.dequantize", "compat.v1.dequantize")]
fn dequantize(
    input: TensorLike,
    #[start("0.0")] min_range: TensorLike,
    #[start("6.0")] max_range: TensorLike,
    #[default("MIN_COMBINED")] mode: Unchecked<Mode>,
    name: Name,
    axis: Option<i64>,
    #[default(false)] narrow_range: Unchecked<bool>,
    #[default(DType::Float32)] dtype: DType,
) -> Result<Tensor> {
    check_dtype_attr(&DEQUANTIZE, &DEQUANTIZED, dtype)?;
    let attrs = Dequantize {
        dtype,
        mode: mode.choice(DEQUANTIZE.name, "mode", Mode::MinCombined)?,
        narrow_range: narrow_range.bool_attr("narrow_range")?,
        axis: axis_attr(axis, &input)?,
    };
    call_op(&DEQUANTIZE, &[&input, &min_range, &max_range], attrs, &name)
}

attributes! { Dequantize { dtype: DType, mode: Mode, narrow_range: bool, axis: i64 } }

static DEQUANTIZED: Types = Types::of("dtype", "bfloat16, float");

pub static DEQUANTIZE: Op<Dequantize> = Op {
    name: "Dequantize",
    inputs: &[("input", &QUANTIZED), ("min_range", &FLOAT), ("max_range", &FLOAT)],
    compute: Compute::One {
        infer: |call| range_shape(call, call.attrs.axis).map(|_| Spec::new(call.attrs.dtype, call.shape(0))),
        kernel,
    },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

fn kernel(call: &Call<Dequantize>) -> Result<Array> {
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

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;

    #[test]
    fn the_levels_span_the_range() {
        let given = |text| parse(text).unwrap();
        let levels = call("constant", &[given("[0, 3, 255]"), given("'quint8'")]).unwrap();
        let within = |max| call("quantization.dequantize", &[levels.clone(), given("10.0"), given(max)]);
        assert_eq!(within("520.0").unwrap().as_array().unwrap().floats().unwrap(), [10.0, 16.0, 520.0]);
        assert!(
            within("[1.0, 2.0]").is_err_and(|error| error.message.contains("must have as many elements"))
        );
    }
}
