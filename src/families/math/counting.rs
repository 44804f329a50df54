//! Counting how often each value, or each range of values, occurs.

use tensorpad_kernels::Binary;

use super::over::Over;
use super::reduce::MAX;
use crate::api::prelude::*;
use crate::families::array::rows::{OUTSIDE, put_rows, room_for};
use crate::op::checks::while_running;
use crate::op::elementwise::filled;
use crate::op::{Call, Gradient, Types, attributes};
use crate::runtime::check_dtype_attr;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Reductions: bincount, histogram_fixed_width];

/// How often each integer from 0 up occurs: in the whole tensor, or in each row for axis -1.
///
/// ```python
/// tf.math.bincount([1, 1, 3])  # [0, 2, 0, 1]
/// ```
#[function("math.bincount", "compat.v1.bincount")]
fn bincount(
    #[start("[1, 1, 3]")] arr: Indices,
    weights: Option<TensorLike>,
    minlength: Option<Integer>,
    maxlength: Option<Integer>,
    #[default(DType::Int32)] dtype: Option<DType>,
    name: Name,
    axis: Unchecked<Option<i64>>,
    #[default(false)] binary_output: bool,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "bincount")?;
    let mut values = term(&arr.tensor("arr")?);
    let mut weights =
        weights.map(|weights| weights.tensor("weights")).transpose()?.map(|weights| term(&weights));
    if weights.is_some() && binary_output {
        bail!(
            Value,
            "Arguments `binary_output` and `weights` are mutually exclusive. Please specify only one."
        );
    }
    if !values.get()?.dtype().is_integer() {
        values = values.cast(DType::Int32);
    }
    let by_rows = match axis.given().map_or(Some(0), Value::as_int) {
        Some(axis @ (0 | -1)) => axis == -1,
        _ => bail!(
            Value,
            "Unsupported value for argument axis={}. Only 0 and -1 are currently supported.",
            axis.str()
        ),
    };
    let own_dtype = values.get()?.dtype();
    let has_any = values.clone().size().greater(values.int(0)).cast(own_dtype);
    let mut size = has_any * (Over::new(None, false).of_term(&MAX, values.clone()) + 1.0);
    if let Some(least) = minlength {
        size = term(&least.tensor_as(own_dtype, "minlength")?).maximum(size);
    }
    if let Some(most) = maxlength {
        size = term(&most.tensor_as(own_dtype, "maxlength")?).minimum(size);
    }
    if !by_rows {
        weights = weights.map(|weights| weights.reshape(values.ints(&[-1])));
        values = values.clone().reshape(values.ints(&[-1]));
    }
    let weights =
        weights.unwrap_or_else(|| values.constant(Array::zeros(dtype.unwrap_or(own_dtype), vec![0])));
    values.apply(&BINCOUNT, &[size, weights], Bincount { binary_output }).tensor()
}

/// How many values fall in each of nbins equal parts of a range. The outer parts also take what lies beyond.
///
/// ```python
/// tf.histogram_fixed_width([-1.0, 0.5, 2.5, 9.0], [0.0, 3.0], 3)  # [2, 0, 2]
/// ```
#[function]
fn histogram_fixed_width(
    values: TensorLike,
    #[start("[0, 10]")] value_range: TensorLike,
    #[default(100)]
    #[start("5")]
    nbins: Integer,
    #[default(DType::Int32)] dtype: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    static COUNTS: Types = Types::index("dtype");
    let dtype = dtype.unwrap_or(DType::Int32);
    check_dtype_attr(&HISTOGRAM, &COUNTS, dtype)?;
    call_op(
        &HISTOGRAM,
        &[&values, &value_range, &nbins],
        Histogram { dtype },
        name.or("histogram_fixed_width"),
    )
}

attributes! { Bincount { binary_output: bool } }

static BINS: Types = Types::index("Tidx");
static AMOUNTS: Types = Types::of("T", "int32, int64, float, double");

pub static BINCOUNT: Op<Bincount> =
    Op::pure("DenseBincount", &[("input", &BINS), ("size", &BINS), ("weights", &AMOUNTS)], bins_spec, count)
        .gradient(Gradient::Unregistered);

fn bins_spec(call: &Call<Bincount>) -> Result<Spec> {
    let input = call.shape(0);
    input.require_rank_at_most(2)?;
    call.shape(1).with_rank(0)?;
    let shape = match (call.static_int(1), input.rank()) {
        (Some(size @ ..0), _) => bail!(Value, "size ({size}) must be non-negative"),
        (_, None) => PartialShape::UNKNOWN_RANK,
        (None, Some(rank)) => PartialShape::of_rank(rank.max(1)),
        (Some(size), Some(2)) => vec![input.dim(0), size].into(),
        (Some(size), _) => vec![size].into(),
    };
    Ok(Spec::new(call.dtype(2), shape))
}

fn count(call: &Call<Bincount>) -> Result<Array> {
    let dims = bins_spec(call).map_err(while_running)?.shape.0.unwrap_or_default();
    let (input, weights, size) = (call.array(0), call.array(2), dims[dims.len() - 1]);
    if !weights.is_empty() && weights.shape() != input.shape() {
        let error = error!(
            InvalidArgument,
            "`weights` must be the same shape as `arr` or a length-0 `Tensor`, in which case it acts as all weights \
             equal to 1. Received {}",
            call.shape(2)
        );
        return Err(call.shape(0).blame(&call.shape(2), error));
    }
    let values = input.ints()?;
    match values.iter().find(|&&value| value < 0) {
        Some(value) if input.rank() == 2 => {
            bail!(InvalidArgument, "Input 'in' must be non-negative! Negative input value found: {value}")
        }
        Some(_) => bail!(InvalidArgument, "Input arr must be non-negative!"),
        None => {}
    }
    let mut bins = Array::zeros(weights.dtype(), dims)?;
    if values.is_empty() {
        return Ok(bins);
    }
    let (mut places, length) =
        (room_for(values.len())?, input.shape().last().map_or(1, |&length| length as usize));
    for (row, values) in values.chunks(length).enumerate() {
        let place = |&value: &i64| if value < size { (row as i64 * size + value) as u32 } else { OUTSIDE };
        places.extend(values.iter().map(place));
    }
    let ones = || filled(input.shape().to_vec(), &Array::number(weights.dtype(), 1.0)?);
    let amounts = if weights.is_empty() { ones()? } else { weights.clone() };
    put_rows(&mut bins, &places, &amounts, (!call.attrs.binary_output).then_some(Binary::Add))?;
    Ok(bins)
}

attributes! { Histogram { dtype: DType } }

static HISTOGRAM: Op<Histogram> = Op::pure(
    "HistogramFixedWidth",
    &[("values", &AMOUNTS), ("value_range", &AMOUNTS), ("nbins", &Types::exactly(DType::Int32))],
    infer_histogram,
    histogram,
)
.gradient(Gradient::Unregistered);

fn infer_histogram(call: &Call<Histogram>) -> Result<Spec> {
    if let [length] = call.shape(1).with_rank(1)?[..]
        && !matches!(length, 2 | UNKNOWN)
    {
        bail!(Value, "Dimension must be 2 but is {length}");
    }
    call.shape(2).with_rank(0)?;
    match call.static_int(2) {
        Some(count @ ..=0) => bail!(Value, "Requires nbins > 0: {count}"),
        count => Ok(Spec::new(call.attrs.dtype, vec![count.unwrap_or(UNKNOWN)])),
    }
}

fn histogram(call: &Call<Histogram>) -> Result<Array> {
    call.check_rank(1, 1, Some(1), "value_range should be a vector.")?;
    let [low, high] = call.array(1).floats()?[..] else {
        bail!(InvalidArgument, "value_range should be a vector of 2 elements.");
    };
    let count = call.scalar_int(2, "nbins should be a scalar.")?;
    if low.partial_cmp(&high).is_none_or(std::cmp::Ordering::is_ge) {
        bail!(
            InvalidArgument,
            "value_range should satisfy value_range[0] < value_range[1], but got '[{low}, {high}]'"
        );
    }
    if count <= 0 {
        bail!(InvalidArgument, "nbins should be a positive number, but got '{count}'");
    }
    let (values, width) = (call.array(0).floats()?, (high - low) / count as f64);
    if values.iter().any(|value| value.is_nan()) {
        bail!(InvalidArgument, "Histogram values must not contain NaN");
    }
    let counts = Array::build(DType::Int32, vec![count], |out| {
        let bins: &mut [i32] = bytemuck::cast_slice_mut(out);
        bins.fill(0);
        values.iter().for_each(|value| bins[(((value - low) / width) as usize).min(count as usize - 1)] += 1);
        Ok(())
    })?;
    counts.cast(call.attrs.dtype)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "math.bincount",
            &[
                ("[1, 1, 3], [0.5, 1.0, 2.0], None, 3", "float32 [0.0, 1.5, 0.0]"),
                (
                    "[[0, 0], [1, 2]], None, None, None, 'int32', None, -1, True",
                    "int32 [[1, 0, 0], [0, 1, 1]]",
                ),
                ("[-1, 1]", "InvalidArgumentError: must be non-negative"),
            ],
        );
        check(
            "histogram_fixed_width",
            &[
                ("[1e999, -1e999], [0.0, 1.0], 2", "int32 [1, 1]"),
                ("[1.0], [-1e999, 1e999], 2", "int32 [1, 0]"),
            ],
        );
    }
}
