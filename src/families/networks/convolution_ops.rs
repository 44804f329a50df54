//! A convolution and its two gradients. Each is linear in both of its tensors, so the gradients of each are the
//! other two.

use tensorpad_kernels::{self as kernels, Convolution, Pass};

use super::convolution_shapes::{
    TRANSPOSED_HINT, check_attributes, four_real_axes, full_sizes, geometry, infer_input, infer_output,
    wrong_channels,
};
use super::sliding::Sliding;
use crate::api::prelude::*;
use crate::families::math::activations::HALF_FIRST;
use crate::op::checks::while_running;
use crate::op::{Backward, Call, Inputs, Term, Types, shape_argument};
use crate::tensor::Spec;
use crate::tensor::shape::bracketed;

static CONVOLVED: Types = Types::of("T", "half, bfloat16, float, double, int32");
pub static SIZES: Types = Types::exactly(DType::Int32);

pub static CONV_2D: Op<Sliding> = forward("Conv2D", &[("input", &CONVOLVED), ("filter", &CONVOLVED)]);
pub static DEPTHWISE: Op<Sliding> =
    forward("DepthwiseConv2dNative", &[("input", &HALF_FIRST), ("filter", &HALF_FIRST)]);

pub static CONV_2D_BACKPROP_INPUT: Op<Sliding> = to_input("Conv2DBackpropInput");
static DEPTHWISE_BACKPROP_INPUT: Op<Sliding> = to_input("DepthwiseConv2dNativeBackpropInput");
static CONV_2D_BACKPROP_FILTER: Op<Sliding> = to_filter("Conv2DBackpropFilter");
static DEPTHWISE_BACKPROP_FILTER: Op<Sliding> = to_filter("DepthwiseConv2dNativeBackpropFilter");

const fn forward(name: &'static str, inputs: Inputs) -> Op<Sliding> {
    Op::pure(name, inputs, infer_output, output_kernel).with_gradient(|backward, input| {
        let (images, filter, grad) = (backward.input(0), backward.input(1), backward.grad());
        match input {
            0 => step(backward, Pass::InputGradient, images.shape(), &[filter, grad]),
            _ => step(backward, Pass::FilterGradient, images, &[filter.shape(), grad]),
        }
    })
}

const fn to_input(name: &'static str) -> Op<Sliding> {
    const INPUTS: Inputs = &[("input_sizes", &SIZES), ("filter", &CONVOLVED), ("out_backprop", &CONVOLVED)];
    Op::pure(name, INPUTS, infer_input, input_kernel).with_gradient(|backward, input| {
        let (images, filter) = (backward.grad(), backward.input(1));
        match input {
            1 => step(backward, Pass::FilterGradient, images, &[filter.shape(), backward.input(2)]),
            2 => step(backward, Pass::Output, images, &[filter]),
            _ => backward.nothing(),
        }
    })
}

const fn to_filter(name: &'static str) -> Op<Sliding> {
    const INPUTS: Inputs = &[("input", &HALF_FIRST), ("filter_sizes", &SIZES), ("out_backprop", &HALF_FIRST)];
    let infer = |call: &Call<Sliding>| Ok(Spec::new(call.dtype(0), shape_argument(call, 1)?.with_rank(4)?));
    Op::pure(name, INPUTS, infer, filter_kernel).with_gradient(|backward, input| {
        let (images, filter) = (backward.input(0), backward.grad());
        match input {
            0 => step(backward, Pass::InputGradient, images.shape(), &[filter, backward.input(2)]),
            2 => step(backward, Pass::Output, images, &[filter]),
            _ => backward.nothing(),
        }
    })
}

/// Applies another pass of the same convolution.
fn step(backward: &Backward<Sliding>, pass: Pass, first: Term, rest: &[Term]) -> Term {
    let ops = match pass {
        Pass::Output => [&CONV_2D, &DEPTHWISE],
        Pass::InputGradient => [&CONV_2D_BACKPROP_INPUT, &DEPTHWISE_BACKPROP_INPUT],
        Pass::FilterGradient => [&CONV_2D_BACKPROP_FILTER, &DEPTHWISE_BACKPROP_FILTER],
    };
    let sliding = Sliding { is_unrestricted: true, ..backward.attrs.clone() };
    first.apply(ops[usize::from(sliding.is_depthwise)], rest, sliding)
}

fn computed(pass: Pass, convolution: &Convolution, operands: [&Array; 2], dims: Vec<i64>) -> Result<Array> {
    let dtype = operands[0].dtype();
    Array::build(dtype, dims, |out| {
        Ok(kernels::convolve(pass, dtype.element(), convolution, operands.map(Array::bytes), out)?)
    })
}

fn output_kernel(call: &Call<Sliding>) -> Result<Array> {
    let sliding = call.attrs;
    check_attributes(sliding)?;
    let [of_images, of_filter] = match sliding.is_depthwise {
        true => ["input must be 4-dimensional{shape}", "filter must be 4-dimensional: {shape}"],
        false => [
            "convolution input must be 4-dimensional: {shape}",
            "convolution filter must be 4-dimensional: {shape}",
        ],
    };
    let convolution =
        geometry(sliding, four_real_axes(call, 0, of_images)?, four_real_axes(call, 1, of_filter)?)?;
    let Convolution { window, filters, .. } = convolution;
    let dims = sliding.data_format.shape(window.batch, [window.rows.output, window.columns.output], filters);
    let (images, filter) = (call.array(0), call.array(1));
    if !dims.contains(&0) && !images.is_empty() {
        if filter.is_empty() && !sliding.is_depthwise {
            bail!(
                InvalidArgument,
                "filter must not have zero elements (i.e. all dimensions must be non-zero)"
            );
        }
        sliding.require_channels_last(|| match sliding.is_depthwise {
            true => error!(Unimplemented, "Depthwise convolution on CPU is only supported for NHWC format"),
            false => error!(
                Unimplemented,
                "The Conv2D op currently only supports the NHWC tensor format on the CPU. The op was given the \
                 format: NCHW"
            ),
        })?;
    }
    computed(Pass::Output, &convolution, [images, filter], dims)
}

/// The shape that an input of a kernel spells out.
pub fn sizes(call: &Call<Sliding>, input: usize) -> Result<Vec<i64>> {
    call.check_rank(input, 1, Some(1), "Conv2DBackpropInput: input_sizes input must be 1-dim, not {rank}")?;
    let sizes = call.per_axis(input)?;
    match sizes.iter().find(|&&size| size < 0) {
        Some(size) => bail!(InvalidArgument, "Dimension {size} must be >= 0"),
        None => Ok(sizes),
    }
}

fn input_kernel(call: &Call<Sliding>) -> Result<Array> {
    let sliding = call.attrs;
    check_backward_attributes(sliding)?;
    let grad = four_real_axes(call, 2, "input_sizes must be 4-dimensional, got: {rank}")?;
    let sizes = sizes(call, 0)?;
    let filter = four_real_axes(call, 1, "Conv2DCustomBackpropInput: filter must be 4-dimensional")?;
    let images = full_sizes(sliding, sizes, filter, grad).map_err(while_running)?;
    let convolution = backward_geometry(sliding, &images, filter, grad)?;
    if convolution.groups > 1 && !sliding.is_unrestricted {
        let error = error!(
            InvalidArgument,
            "Gradients for grouped convolutions are not supported on CPU. Please file a feature request if you run \
             into this issue. Computed input depth {} doesn't match filter input depth {}",
            images[3],
            filter[2]
        );
        return Err(error.hint(TRANSPOSED_HINT));
    }
    computed(Pass::InputGradient, &convolution, [call.array(2), call.array(1)], images)
}

fn filter_kernel(call: &Call<Sliding>) -> Result<Array> {
    check_backward_attributes(call.attrs)?;
    let images = four_real_axes(call, 0, "input must be 4-dimensional: {shape}")?;
    let grad = four_real_axes(call, 2, "out_backprop must be 4-dimensional: {shape}")?;
    let filter = sizes(call, 1)?;
    if filter.len() != 4 {
        bail!(InvalidArgument, "filter must be 4-dimensional: {}", bracketed(&filter));
    }
    let convolution = backward_geometry(call.attrs, images, &filter, grad)?;
    computed(Pass::FilterGradient, &convolution, [call.array(0), call.array(2)], filter)
}

fn check_backward_attributes(sliding: &Sliding) -> Result<()> {
    sliding.require_channels_last(|| {
        error!(InvalidArgument, "Conv2DCustomBackpropInputOp only supports NHWC.")
    })?;
    if !sliding.is_unrestricted && sliding.is_spatial(&sliding.dilations) && sliding.dilations != [1; 4] {
        bail!(
            InvalidArgument,
            "Current CPU implementations do not yet support dilation rates larger than 1."
        );
    }
    check_attributes(sliding)
}

/// The convolution whose output has the shape `grad`.
fn backward_geometry(sliding: &Sliding, images: &[i64], filter: &[i64], grad: &[i64]) -> Result<Convolution> {
    let refusal = |words: std::fmt::Arguments| error!(InvalidArgument, "Conv2DCustomBackpropInput: {words}");
    if images[0] != grad[0] {
        return Err(refusal(format_args!(
            "input and out_backprop must have the same batch size. Input batch: {}, outbackprop batch: {}, batch_dim: 0",
            images[0], grad[0]
        )));
    }
    if !sliding.is_depthwise && filter[2] > 0 && images[3] % filter[2] != 0 {
        return Err(refusal(format_args!("input depth must be evenly divisible by filter depth"))
            .hint(TRANSPOSED_HINT));
    }
    if Some(grad[3]) != filter[3].checked_mul(if sliding.is_depthwise { filter[2] } else { 1 }) {
        let error = refusal(format_args!("filter and out_backprop must have the same out_depth"));
        return Err(wrong_channels(sliding, grad, filter, 3, error).hint(TRANSPOSED_HINT));
    }
    // The fault would blame the result, which the caller has not given.
    let convolution =
        geometry(sliding, images, filter).map_err(|error| error!(InvalidArgument, "{}", error.message))?;
    for (axis, slide) in [(1, convolution.window.rows), (2, convolution.window.columns)] {
        if slide.output != grad[axis] {
            let error = refusal(format_args!(
                "Size of out_backprop doesn't match computed: actual = {0}, computed = {1} spatial_dim: {axis} input: \
                 {2} filter: {3} output: {0} stride: {4} dilation: {5}",
                grad[axis], slide.output, slide.input, slide.taps, slide.stride, slide.dilation
            ));
            return Err(error.hint("A convolution of the result, with these strides and this padding, must have the input's shape."));
        }
    }
    Ok(convolution)
}
