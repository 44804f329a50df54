//! The ops that pool windows, and those of their gradients.

use tensorpad_kernels::{self as kernels, Pooling, Slide, Window};

use super::convolution_ops::{SIZES, sizes};
use super::convolution_shapes::{four_axes, four_real_axes};
use super::sliding::Sliding;
use crate::api::prelude::*;
use crate::families::math::activations::HALF_FIRST;
use crate::op::checks::while_running;
use crate::op::{Backward, Call, Inputs, Term, Types, shape_argument};
use crate::tensor::Spec;
use crate::tensor::shape::bracketed;

static ORDERED: Types =
    Types::of("T", "half, bfloat16, float, double, int32, int64, uint8, int16, int8, uint16, qint8")
        .without_kernel("qint8");

pub static MAX_POOL: Op<Sliding> =
    Op::pure("MaxPool", &[("input", &ORDERED)], |call| infer(call, true), max_kernel)
        .with_gradient(|backward, _| at_greatest(&MAX_POOL_GRAD, backward));

const IMAGES_AND_GRAD: Inputs = &[("orig_input", &HALF_FIRST), ("grad", &HALF_FIRST)];

static MAX_POOL_GRAD: Op<Sliding> = Op::mapping("MaxPoolGrad", IMAGES_AND_GRAD, |call: &Call<Sliding>| {
    let window = max_gradient_window(call)?;
    pooled(Pooling::MaxGradient(call.array(0).bytes()), &window, call.array(1))
})
.with_gradient(|backward, input| match input {
    0 => backward.input(0).zeros_like(),
    _ => at_greatest(&MAX_POOL_GRAD_GRAD, backward),
});

static MAX_POOL_GRAD_GRAD: Op<Sliding> = Op::pure(
    "MaxPoolGradGrad",
    IMAGES_AND_GRAD,
    |call| infer(call, true),
    |call| pooled(Pooling::MaxPick(call.array(0).bytes()), &max_gradient_window(call)?, call.array(1)),
)
.with_gradient(|backward, input| match input {
    0 => backward.input(0).zeros_like(),
    _ => at_greatest(&MAX_POOL_GRAD, backward),
});

fn at_greatest(op: &'static Op<Sliding>, backward: &Backward<Sliding>) -> Term {
    backward.input(0).apply(op, &[backward.grad()], backward.attrs.clone())
}

pub static AVG_POOL: Op<Sliding> = Op::pure(
    "AvgPool",
    &[("value", &HALF_FIRST)],
    |call| infer(call, false),
    |call| {
        check_mean(call.attrs)?;
        pooled(Pooling::Mean, &spatial_window(call.attrs, images(call)?)?, call.array(0))
    },
)
.with_gradient(|backward, _| {
    backward.input(0).shape().apply(&AVG_POOL_GRAD, &[backward.grad()], backward.attrs.clone())
});

static AVG_POOL_GRAD: Op<Sliding> = Op::pure(
    "AvgPoolGrad",
    &[("orig_input_shape", &SIZES), ("grad", &HALF_FIRST)],
    |call| Ok(Spec::new(call.dtype(1), shape_argument(call, 0)?.with_rank(4)?)),
    |call: &Call<Sliding>| {
        check_mean(call.attrs)?;
        let dims = sizes(call, 0)?;
        if dims.len() != 4 {
            bail!(InvalidArgument, "out_backprop must be 4-dimensional");
        }
        pooled(Pooling::MeanGradient, &spatial_window(call.attrs, &dims)?, call.array(1))
    },
)
.with_gradient(|backward, input| match input {
    0 => backward.nothing(),
    _ => backward.grad().apply(&AVG_POOL, &[], backward.attrs.clone()),
});

fn infer(call: &Call<Sliding>, pools_channels: bool) -> Result<Spec> {
    let (sliding, mut dims) = (call.attrs, four_axes(call, 0)?);
    sliding.check_padding()?;
    let channels = pools_channels.then_some(sliding.data_format.channel_axis(4));
    for axis in sliding.data_format.spatial_axes().into_iter().chain(channels) {
        if sliding.ksize[axis] < 0 {
            bail!(Value, "Dimension must be non-negative, but ksize is {}", bracketed(&sliding.ksize));
        }
        dims[axis] = sliding.inferred_length(axis, dims[axis], sliding.ksize[axis])?;
    }
    Ok(Spec::new(call.dtype(0), dims))
}

fn pooled(op: Pooling, window: &Window, source: &Array) -> Result<Array> {
    let (large, small) = (window.input_shape(), window.output_shape(window.channels));
    let (wanted, dims) = match op {
        Pooling::MaxGradient(_) | Pooling::MeanGradient => (small, large),
        Pooling::Max | Pooling::Mean | Pooling::MaxPick(_) => (large, small),
    };
    if source.shape() != wanted {
        let (wanted, given) = (bracketed(&wanted), bracketed(source.shape()));
        bail!(InvalidArgument, "Expected grad shape to be {wanted}, but got {given}");
    }
    let dtype = source.dtype();
    Array::build(dtype, dims.to_vec(), |out| {
        Ok(kernels::pool(op, dtype.element(), window, source.bytes(), out)?)
    })
}

fn images<'a>(call: &'a Call<Sliding>) -> Result<&'a [i64]> {
    four_real_axes(call, 0, "tensor_in_shape must have 2 spatial dimensions. {rank} 0")
}

fn check_batch(sliding: &Sliding) -> Result<()> {
    if sliding.ksize[0] != 1 || sliding.strides[0] != 1 {
        bail!(Unimplemented, "Pooling is not yet supported on the batch dimension.");
    }
    Ok(())
}

fn check_mean(sliding: &Sliding) -> Result<()> {
    sliding.require_channels_last(|| {
        error!(InvalidArgument, "Default AvgPoolingOp only supports NHWC on device type CPU")
    })?;
    if let Some(size) = sliding.ksize.iter().find(|&&size| size < 1) {
        bail!(InvalidArgument, "ksize must be a positive int32 value, got:{size}");
    }
    check_batch(sliding)?;
    check_one_kind(sliding)?;
    if sliding.ksize[3] != 1 {
        bail!(Unimplemented, "Non-spatial pooling is not yet supported. Volunteers? :)");
    }
    Ok(())
}

fn check_max(sliding: &Sliding) -> Result<()> {
    sliding.require_channels_last(|| {
        error!(InvalidArgument, "Default MaxPoolingOp only supports NHWC on device type CPU")
    })?;
    if sliding.ksize.iter().any(|&size| size < 1) {
        let sizes = crate::tensor::shape::joined(&sliding.ksize, ",", "-1");
        bail!(
            InvalidArgument,
            "Sliding window ksize must be positive. The specified or inferred ksize is: {sizes}"
        );
    }
    sliding.check_padding().map_err(while_running)?;
    check_batch(sliding)?;
    // No window may be all padding.
    for (index, (side, &cells)) in
        ["Top", "Bottom", "Left", "Right"].iter().zip(sliding.explicit_paddings.iter().skip(2)).enumerate()
    {
        let size = sliding.ksize[1 + index / 2];
        if cells >= size {
            bail!(InvalidArgument, "{side} padding {cells} needs to be smaller than the window size {size}");
        }
    }
    Ok(())
}

fn spatial_window(sliding: &Sliding, dims: &[i64]) -> Result<Window> {
    sliding.window(dims, [sliding.ksize[1], sliding.ksize[2]])
}

/// A window pools either the channels, or the rows and columns.
fn check_one_kind(sliding: &Sliding) -> Result<()> {
    if sliding.ksize[3] != 1 && sliding.ksize[1..3] != [1, 1] {
        bail!(
            Unimplemented,
            "MaxPooling supports exactly one of pooling across depth or pooling across width/height."
        );
    }
    Ok(())
}

fn max_gradient_window(call: &Call<Sliding>) -> Result<Window> {
    check_max(call.attrs)?;
    if call.attrs.ksize[3] != 1 || call.attrs.strides[3] != 1 {
        bail!(Unimplemented, "MaxPoolingGrad is not yet supported on the depth dimension.");
    }
    spatial_window(call.attrs, images(call)?)
}

fn max_kernel(call: &Call<Sliding>) -> Result<Array> {
    let sliding = call.attrs;
    check_max(sliding)?;
    let (dims, taps) = (images(call)?, sliding.ksize[3]);
    if taps == 1 {
        return pooled(Pooling::Max, &spatial_window(sliding, dims)?, call.array(0));
    }
    check_one_kind(sliding)?;
    if dims[3] % taps != 0 {
        bail!(
            Unimplemented,
            "Depthwise max pooling requires the depth window to evenly divide the input depth"
        );
    } else if sliding.strides[3] != taps {
        bail!(Unimplemented, "Depthwise max pooling requires the depth window to equal the depth stride");
    }
    // Pooling the channels is pooling one long row.
    let input = call.array(0).len() as i64;
    let rows = Slide { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, before: 0, after: 0 };
    let columns = Slide { input, output: input / taps, taps, stride: taps, ..rows };
    let window = Window { batch: 1, rows, columns, channels: 1 };
    let row = pooled(Pooling::Max, &window, &call.array(0).reshaped(window.input_shape().to_vec()))?;
    Ok(row.reshaped([&dims[..3], &[dims[3] / taps]].concat()))
}
