//! Between floats and the quantized dtypes.

use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::tensors::quantize::{
    DEQUANTIZE, DEQUANTIZED, Dequantize, Mode, QUANTIZE, QUANTIZED, Quantize, Rounding,
};
use crate::runtime::check_dtype_attr;

pub static FUNCTIONS: &[Function] = &[
    define(
        "quantization.quantize|compat.v1.quantize(input, min_range, max_range, T: dtype, mode: text = 'MIN_COMBINED', \
         round_mode: text = 'HALF_AWAY_FROM_ZERO', name=None, narrow_range: bool = False, axis: int = None, \
         ensure_minimum_range: float = 0.01) -> any",
        "Maps a range of floats onto a quantized dtype, and gives the range that it used.",
        quantize,
    ),
    define(
        "quantization.dequantize|compat.v1.dequantize(input, min_range, max_range, mode: text = 'MIN_COMBINED', \
         name=None, axis: int = None, narrow_range: bool = False, dtype: dtype = tf.float32)",
        "Maps a quantized tensor back onto a range of floats.",
        dequantize,
    ),
];

fn quantize(args: &Args) -> Result<Value> {
    let [input, min, max, dtype, mode, round_mode, name, narrow_range, axis, least_range] = args.take();
    check_dtype_attr(&QUANTIZE, &QUANTIZED, dtype.dtype()?)?;
    let attrs = Quantize {
        dtype: dtype.dtype()?,
        mode: mode.choice(QUANTIZE.name, "mode", Mode::MinCombined)?,
        round_mode: round_mode.choice(QUANTIZE.name, "round_mode", Rounding::HalfAwayFromZero)?,
        narrow_range: narrow_range.bool_attr("narrow_range")?,
        axis: axis_attr(axis, input)?,
        ensure_minimum_range: least_range.float("ensure_minimum_range")?,
    };
    let outputs = call_op_all(&QUANTIZE, &[input, min, max], attrs, name.name()?)?;
    Ok(Value::record("QuantizeV2", &["output", "output_min", "output_max"], Value::list(outputs)))
}

fn dequantize(args: &Args) -> Result<Value> {
    let [input, min, max, mode, name, axis, narrow_range, dtype] = args.take();
    check_dtype_attr(&DEQUANTIZE, &DEQUANTIZED, dtype.dtype()?)?;
    let attrs = Dequantize {
        dtype: dtype.dtype()?,
        mode: mode.choice(DEQUANTIZE.name, "mode", Mode::MinCombined)?,
        narrow_range: narrow_range.bool_attr("narrow_range")?,
        axis: axis_attr(axis, input)?,
    };
    Ok(call_op(&DEQUANTIZE, &[input, min, max], attrs, name.name()?)?.into())
}

/// For the op, -1 means no axis, so a negative one is counted from the end here.
fn axis_attr(axis: &Value, input: &Value) -> Result<i64> {
    Ok(match axis.given().map(|axis| axis.int("axis")).transpose()? {
        Some(axis @ ..0) => match input.tensor("input")?.rank() {
            Some(rank) => axis.rem_euclid(rank.max(1) as i64),
            None => bail!(Value, "input should have known rank to use negative axis."),
        },
        axis => axis.unwrap_or(-1),
    })
}
