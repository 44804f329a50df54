//! The ops that resize a batch of images, and their gradients.

use tensorpad_kernels::{self as kernels, Binary, Tap};

use super::sampling::{Axis, Method};
use crate::api::prelude::*;
use crate::op::elementwise::combine;
use crate::op::{ANY, Backward, Call, Forward, Gradient, Inputs, Term, Types, attributes};
use crate::tensor::shape::product;
use crate::tensor::{Spec, UNKNOWN};

attributes! { Sampling { method as "": Method, antialias as "": bool } }

/// The op that TensorFlow uses for a method.
pub fn op_for(Sampling { method, antialias }: &Sampling) -> &'static Op<Sampling> {
    match (method, antialias) {
        (Method::Nearest, _) => &RESIZE_NEAREST,
        (Method::Area, _) => &RESIZE_AREA,
        (Method::Bilinear, false) => &RESIZE_BILINEAR,
        (Method::Bicubic, false) => &RESIZE_BICUBIC,
        _ => &SCALE_AND_TRANSLATE,
    }
}

static SIZE: Types = Types::exactly(DType::Int32);
static FLOAT: Types = Types::exactly(DType::Float32);

// Each op lists the same dtypes in an order of its own.
static BILINEAR_PIXELS: Types =
    Types::of("T", "int8, uint8, int16, uint16, int32, int64, bfloat16, half, float, double, bfloat16");
static FILTERED_PIXELS: Types =
    Types::of("T", "int8, uint8, int16, uint16, int32, int64, bfloat16, half, float, double");
static PIXELS: Types =
    Types::of("T", "int8, uint8, int16, uint16, int32, int64, half, float, double, bfloat16");
static INPUTS: Inputs = &[("images", &PIXELS), ("size", &SIZE)];

const fn resizing(name: &'static str, inputs: Inputs) -> Forward<Sampling> {
    Op::pure(name, inputs, infer, resize)
}

static RESIZE_BILINEAR: Op<Sampling> =
    resizing("ResizeBilinear", &[("images", &BILINEAR_PIXELS), ("size", &SIZE)])
        .with_gradient(|backward, input| spread_by(&RESIZE_BILINEAR_GRAD, backward, input));

static RESIZE_NEAREST: Op<Sampling> = resizing("ResizeNearestNeighbor", INPUTS)
    .with_gradient(|backward, input| spread_by(&RESIZE_NEAREST_GRAD, backward, input));

static RESIZE_BICUBIC: Op<Sampling> =
    resizing("ResizeBicubic", INPUTS).with_gradient(|backward, input| match backward.inputs[0].dtype() {
        DType::Float32 | DType::Float64 => spread_by(&RESIZE_BICUBIC_GRAD, backward, input),
        _ => backward.nothing(),
    });

static RESIZE_AREA: Op<Sampling> = resizing("ResizeArea", INPUTS).gradient(Gradient::Unregistered);

static SCALE_AND_TRANSLATE: Op<Sampling> =
    resizing("ScaleAndTranslate", &[("images", &FILTERED_PIXELS), ("size", &SIZE)])
        .with_gradient(|backward, input| spread_by(&SCALE_AND_TRANSLATE_GRAD, backward, input));

fn infer(call: &Call<Sampling>) -> Result<Spec> {
    let mut dims = call.shape(0).with_rank(4)?;
    let size = call.partial_ints(1).unwrap_or_default();
    for (axis, dim) in dims[1..3].iter_mut().enumerate() {
        *dim = size.get(axis).copied().flatten().unwrap_or(UNKNOWN);
        if *dim < UNKNOWN {
            bail!(Value, "Dimension {dim} must be >= 0");
        }
    }
    Ok(Spec::new(if call.attrs.method == Method::Nearest { call.dtype(0) } else { DType::Float32 }, dims))
}

fn axes(old: &[i64], new: &[i64]) -> [Axis; 2] {
    [1, 2].map(|axis| Axis { old: old[axis], new: new[axis] })
}

fn resize(call: &Call<Sampling>) -> Result<Array> {
    call.check_rank(0, 4, Some(4), "input must be 4-dimensional{shape}")?;
    let (images, &Sampling { method, antialias }) = (call.array(0), call.attrs);
    let mut dims = images.shape().to_vec();
    if dims[3] == 0 {
        bail!(InvalidArgument, "image must have at least one channel");
    }
    if dims[1..3].contains(&0) {
        bail!(InvalidArgument, "input image must be of non-zero size");
    }
    call.check_rank(1, 1, Some(1), "shape_t must be 1-dimensional{shape}")?;
    match call.per_axis(1)?[..] {
        [height, width] if height > 0 && width > 0 => (dims[1], dims[2]) = (height, width),
        [_, _] => bail!(InvalidArgument, "output dimensions must be positive"),
        _ => bail!(InvalidArgument, "shape_t must have two elements{}", call.shape(1)),
    }
    let [rows, columns] = axes(images.shape(), &dims);
    match (method, antialias) {
        (Method::Nearest, _) => Array::build(images.dtype(), dims, |out| {
            kernels::resize_nearest(
                images.dtype().width(),
                images.view(),
                &rows.nearest()?,
                &columns.nearest()?,
                out,
            );
            Ok(())
        }),
        (Method::Bilinear, false) => Array::build(DType::Float32, dims, |out| {
            let element = images.dtype().element();
            Ok(kernels::resize_bilinear(
                element,
                images.view(),
                &rows.betweens()?,
                &columns.betweens()?,
                out,
            )?)
        }),
        (Method::Area, _) => {
            let sums = resampled(images, dims, [2, 1], &|axis| axis.taps(method, false))?;
            combine(
                &sums,
                &Array::number(DType::Float32, (1.0 / (rows.step() * columns.step())).into())?,
                Binary::Mul,
            )
        }
        _ => resampled(images, dims, [1, 2], &|axis| axis.taps(method, antialias)),
    }
}

/// Gives a batch the shape `dims`, along one axis and then the other.
fn resampled(
    images: &Array,
    dims: Vec<i64>,
    [first, second]: [usize; 2],
    taps: &dyn Fn(Axis) -> Result<Vec<Tap>>,
) -> Result<Array> {
    let along = |source: &Array, axis: usize, out: &mut [u8]| {
        let taps = taps(Axis { old: source.shape()[axis], new: dims[axis] })?;
        kernels::resample(source.view(), axis, &taps, dims[axis] as usize, out);
        Ok(())
    };
    Array::build(DType::Float32, dims.clone(), |out| {
        let (floats, mut halfway) = (images.cast(DType::Float32)?, images.shape().to_vec());
        halfway[first] = dims[first];
        along(&Array::build(DType::Float32, halfway, |out| along(&floats, first, out))?, second, out)
    })
}

fn spread_by(op: &'static Op<Sampling>, backward: &Backward<Sampling>, input: usize) -> Term {
    if input > 0 {
        return backward.nothing();
    }
    backward.grad().apply(op, &[backward.input(0)], backward.attrs.clone())
}

const fn spreading(name: &'static str, inputs: Inputs) -> Op<Sampling> {
    Op::pure(name, inputs, |call| Ok(call.inputs[1].spec()), spread).gradient(Gradient::Unregistered)
}

static RESIZE_BILINEAR_GRAD: Op<Sampling> = spreading(
    "ResizeBilinearGrad",
    &[("grads", &FLOAT), ("original_image", &Types::of("T", "float, bfloat16, half, double"))],
);
static RESIZE_BICUBIC_GRAD: Op<Sampling> = spreading(
    "ResizeBicubicGrad",
    &[("grads", &FLOAT), ("original_image", &Types::of("T", "float, double"))],
);
static RESIZE_NEAREST_GRAD: Op<Sampling> =
    spreading("ResizeNearestNeighborGrad", &[("grads", &ANY), ("original_image", &ANY)]);
static SCALE_AND_TRANSLATE_GRAD: Op<Sampling> = spreading(
    "ScaleAndTranslateGrad",
    &[("grads", &Types::of("T", "float")), ("original_image", &Types::of("T", "float"))],
);

/// Hands each new pixel's gradient back to the pixels that it was made of, by the same weights.
fn spread(call: &Call<Sampling>) -> Result<Array> {
    call.check_rank(0, 4, Some(4), "input_grad must be 4-dimensional{shape}")?;
    call.check_rank(1, 4, Some(4), "original_image must be 4-dimensional{shape}")?;
    let (grads, original) = (call.array(0), call.array(1));
    let dims = vec![grads.shape()[0], original.shape()[1], original.shape()[2], grads.shape()[3]];
    if grads.is_empty() || original.is_empty() {
        return Array::zeros(original.dtype(), dims);
    }
    let spread = match *call.attrs {
        Sampling { method: Method::Nearest, .. } => summed_at_nearest(grads, dims)?,
        Sampling { method, antialias } => resampled(grads, dims, [1, 2], &|Axis { old, new }| {
            let mut taps = Axis { old: new, new: old }.taps(method, antialias)?;
            taps.iter_mut().for_each(|tap| std::mem::swap(&mut tap.from, &mut tap.to));
            Ok(taps)
        })?,
    };
    spread.cast(original.dtype())
}

/// In float64, since this is the one method that keeps an image's dtype.
fn summed_at_nearest(grads: &Array, dims: Vec<i64>) -> Result<Array> {
    let [rows, columns] = axes(&dims, grads.shape());
    let (rows, columns, grads) = (rows.nearest()?, columns.nearest()?, grads.cast(DType::Float64)?);
    let (width, channels, image_length) = (dims[2] as usize, dims[3] as usize, product(&dims[1..]));
    Array::build(DType::Float64, dims, |out| {
        out.fill(0);
        let mut pixels = grads.elements::<f64>().chunks_exact(channels);
        for image in bytemuck::cast_slice_mut::<u8, f64>(out).chunks_exact_mut(image_length) {
            for &row in &rows {
                for (&column, pixel) in columns.iter().zip(&mut pixels) {
                    let sums = &mut image[(row as usize * width + column as usize) * channels..];
                    sums.iter_mut().zip(pixel).for_each(|(sum, part)| *sum += part);
                }
            }
        }
        Ok(())
    })
}
