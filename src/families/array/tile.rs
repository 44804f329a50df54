//! Repeating a whole tensor, or each of its positions along an axis.

use tensorpad_kernels::{self as kernels, View};

use super::rows::{copied_back, take};
use crate::op::checks::{add_dims, multiply_dims, while_running};
use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Types, attributes, shape_argument};
use crate::tensor::{Array, DType, Result, Spec, UNKNOWN, bail, error};

attributes! { Repeat { axis: i64 } }

pub static TILE: Op = Op {
    name: "Tile",
    inputs: &[("input", &ANY), ("multiples", &Types::index("Tmultiples"))],
    compute: Compute::One { infer: infer_tile, kernel: tile },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| copied_back(&TILE, backward)),
};

/// `repeats` has one count for all positions of the attribute `axis`, or one for each.
pub static REPEAT: Op<Repeat> = Op {
    name: "Repeat",
    inputs: &[("data", &ANY), ("repeats", &Types::exactly(DType::Int32))],
    compute: Compute::One { infer: infer_repeat, kernel: repeat },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| copied_back(&REPEAT, backward)),
};

fn infer_tile(call: &Call) -> Result<Spec> {
    let (shape, mut multiples) = (call.shape(0), shape_argument(call, 1)?);
    if let Some(rank) = shape.rank() {
        multiples = multiples.with_rank(rank).map_err(|error| call.needs_entry_per_axis(error))?.into();
    }
    for (axis, dim) in multiples.0.iter_mut().flatten().enumerate() {
        *dim = multiply_dims(shape.dim(axis as i64), *dim)?;
    }
    Ok(Spec::new(call.dtype(0), multiples))
}

fn multiplied(axis: usize, dim: i64, multiple: i64) -> Result<i64> {
    if multiple < 0 {
        bail!(InvalidArgument, "Expected multiples[{axis}] >= 0, but got {multiple}");
    }
    multiply_dims(dim, multiple)
}

/// TensorFlow has no loop for some dtypes, which shows only when there is something to repeat.
fn check_kernel(input: &Array, dims: &[i64]) -> Result<()> {
    let (dtype, rank) = (input.dtype(), dims.len());
    if (dtype == DType::UInt16 || dtype.is_quantized()) && dims != input.shape() && !dims.contains(&0) {
        bail!(
            Unimplemented,
            "TileOp : The input data type is not supported, DataType : {dtype}, Dimension : {rank}"
        );
    }
    Ok(())
}

fn tile(call: &Call) -> Result<Array> {
    call.check_rank(1, 1, Some(1), "Expected multiples to be 1-D, but got shape {shape}")?;
    let (input, multiples) = (call.array(0), call.array(1).ints()?);
    let (rank, length) = (input.rank(), multiples.len());
    if rank != length {
        let error = error!(
            InvalidArgument,
            "Expected multiples argument to be a vector of length {rank} but got length {length}"
        );
        return Err(call.needs_entry_per_axis(error));
    }
    // Each axis gets a new one before it, along which the input is broadcast.
    let (mut dims, mut once, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
    for (axis, (&dim, multiple)) in input.shape().iter().zip(multiples).enumerate() {
        dims.push(multiplied(axis, dim, multiple)?);
        once.extend([1, dim]);
        repeated.extend([multiple, dim]);
    }
    check_kernel(input, &dims)?;
    input.rearranged(dims, &mut |out| {
        kernels::broadcast(
            input.dtype().width(),
            View { bytes: input.bytes(), shape: &once },
            &repeated,
            out,
        );
        Ok(())
    })
}

/// The sum of one count for each position. A negative one counts as 0, except where TensorFlow reshapes
/// an empty result, which it does past the first axis.
fn total(counts: &[i64], axis: usize, is_empty: bool) -> Result<i64> {
    let signed = counts.iter().fold(0_i64, |sum, &count| sum.saturating_add(count));
    if is_empty && axis > 0 && signed >= 0 {
        return Ok(signed);
    }
    counts.iter().try_fold(0, |sum, &count| add_dims(sum, count.max(0)))
}

fn infer_repeat(call: &Call<Repeat>) -> Result<Spec> {
    let (mut shape, axis) = (call.shape(0), call.attrs.axis as usize);

    if let Some(dim) = shape.0.as_mut().and_then(|dims| dims.get_mut(axis)) {
        *dim = match call.static_ints(1).as_deref() {
            Some(&[count]) => multiply_dims(*dim, count.max(UNKNOWN))?,
            // TensorFlow leaves the first axis open.
            Some(counts) if *dim != UNKNOWN && (axis > 0 || counts.is_empty()) => {
                total(counts, axis, call.shape(0).element_count() == Some(0))?
            }
            _ => UNKNOWN,
        };
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn repeat(call: &Call<Repeat>) -> Result<Array> {
    let (data, counts) = (call.array(0), call.array(1).ints()?);
    let data = if data.rank() == 0 { &data.reshaped(vec![1]) } else { data };
    let axis = call.axis_within(call.attrs.axis, data.rank()).map_err(while_running)?;
    let dim = data.shape()[axis];
    if !data.is_empty() && counts.iter().any(|&count| count > 1) {
        check_kernel(data, &[data.shape(), &[1]].concat())?;
    }
    if let [count] = counts[..] {
        return take(data, axis, multiplied(axis + 1, dim, count)?, &mut |place| place / count);
    }
    if counts.len() as i64 != dim {
        bail!(InvalidArgument, "Incompatible shapes: {} vs. [{dim}]", call.shape(1));
    }
    let (mut position, mut end) = (-1, 0);
    take(data, axis, total(&counts, axis, data.is_empty())?, &mut |place| {
        while place >= end {
            position += 1;
            end += counts[position as usize].max(0);
        }
        position
    })
}
