//! Turning, shifting, zooming and shearing a batch of images, as Keras's augmentation layers do.

use super::checks::AXES_HINT;
use crate::api::prelude::*;
use crate::families::linalg::square::{Adjoint, INVERSE};
use crate::op::{Backward, Call, Term, Types, attributes, words};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Images: projective_transform];

words! { Interpolation { Nearest = "NEAREST", Bilinear = "BILINEAR" } }

words! { FillMode { Constant = "CONSTANT", Reflect = "REFLECT", Wrap = "WRAP", Nearest = "NEAREST" } }

/// Resamples images. A transform [a, b, c, d, e, f, g, h] gives the pixel (x, y) the value at
/// (ax + by + c, dx + ey + f) / (gx + hy + 1).
///
/// ```python
/// shift = [[1.0, 0.0, 0.5, 0.0, 1.0, 0.0, 0.0, 0.0]]
/// tf.raw_ops.ImageProjectiveTransformV3(images=[[[[2.0], [4.0]]]], transforms=shift, output_shape=[1, 2], fill_value=0.0, interpolation="BILINEAR")  # [[[[3.0], [2.0]]]]
/// ```
#[function("raw_ops.ImageProjectiveTransformV3", step = "transformed")]
fn projective_transform(
    #[start("[[[[2.0], [4.0]]]]")] images: TensorLike,
    #[start("[[1.0, 0.0, 0.5, 0.0, 1.0, 0.0, 0.0, 0.0]]")] transforms: TensorLike,
    #[start("[1, 2]")] output_shape: Indices,
    #[start("0.0")] fill_value: TensorLike,
    #[start("BILINEAR")] interpolation: Interpolation,
    #[default("CONSTANT")] fill_mode: FillMode,
    name: Name,
) -> Result<Tensor> {
    let inputs: [&Value; 4] = [&images, &transforms, &output_shape, &fill_value];
    call_op(&PROJECT, &inputs, Projection { fill_mode, interpolation }, &name)
}

attributes! { Projection { fill_mode: FillMode, interpolation: Interpolation } }

static FLOAT: Types = Types::exactly(DType::Float32);

static PROJECT: Op<Projection> = Op::pure(
    "ImageProjectiveTransformV3",
    &[
        ("images", &Types::of("dtype", "uint8, int32, int64, half, bfloat16, float, double")),
        ("transforms", &FLOAT),
        ("output_shape", &Types::exactly(DType::Int32)),
        ("fill_value", &FLOAT),
    ],
    infer,
    project,
)
.with_gradient(|backward, input| if input == 0 { projected_back(backward) } else { backward.nothing() });

/// TensorFlow's gradient is the inverse transform, which is only near the true one.
fn projected_back(backward: &Backward<Projection>) -> Term {
    let flat = backward.input(1);
    let corner = flat.clone().gather(flat.ints(&[0]), 1, 0).ones_like();
    let matrices = flat.clone().concat(&[corner], 1).reshape(flat.ints(&[-1, 3, 3]));
    let inverse = matrices.apply(&INVERSE, &[], Adjoint { adjoint: false }).reshape(flat.ints(&[-1, 9]));
    let back = inverse.clone().gather(flat.int(8).range(), 1, 0) / inverse.gather(flat.ints(&[8]), 1, 0);
    let size = backward.input(0).shape().between(1, Some(3));
    backward.grad().apply(&PROJECT, &[back, size, flat.scalar(0.0)], backward.attrs.clone())
}

fn infer(call: &Call<Projection>) -> Result<Spec> {
    let mut dims = call.shape(0).with_rank(4)?;
    let length = call.shape(2).with_rank(1)?[0];
    if length != UNKNOWN && length != 2 {
        bail!(Value, "Dimension must be 2 but is {length}");
    }
    let size = call.partial_ints(2).unwrap_or_default();
    for (axis, dim) in dims[1..3].iter_mut().enumerate() {
        *dim = size.get(axis).copied().flatten().unwrap_or(UNKNOWN).max(UNKNOWN);
    }
    Ok(Spec::new(call.dtype(0), PartialShape::from(dims)))
}

fn output_dims(call: &Call<Projection>) -> Result<Vec<i64>> {
    call.check_rank(0, 4, Some(4), "Input images must have rank 4").map_err(|error| error.hint(AXES_HINT))?;
    let dims = call.array(0).shape();
    if !matches!(*call.array(1).shape(), [count, 8] if count == 1 || count == dims[0]) {
        bail!(InvalidArgument, "Input transform should be num_images x 8 or 1 x 8");
    }
    call.check_rank(2, 1, Some(1), "output shape must be 1-dimensional{shape}")?;
    let [height, width] = *call.array(2).ints()? else {
        bail!(InvalidArgument, "output shape must have two elements{}", call.shape(2));
    };
    if height <= 0 || width <= 0 {
        bail!(InvalidArgument, "output dimensions must be positive");
    }
    call.check_rank(3, 0, Some(0), "fill_value must be a scalar{shape}")?;
    Ok(vec![dims[0], height, width, dims[3]])
}

fn project(call: &Call<Projection>) -> Result<Array> {
    let (dims, dtype) = (output_dims(call)?, call.dtype(0));
    let (images, transforms) = (call.array(0).cast(DType::Float64)?, call.array(1).elements::<f32>());
    let [height, width, channels] = [1, 2, 3].map(|axis| images.shape()[axis] as usize);
    let (rows, columns) = (dims[1] as usize, dims[2] as usize);
    let fill = call.array(3).cast(dtype)?.floats()?[0];
    let (values, Projection { fill_mode, interpolation }) = (images.elements::<f64>(), call.attrs.clone());
    let projected = Array::build(DType::Float64, dims, |out| {
        let pixels = bytemuck::cast_slice_mut::<u8, f64>(out).chunks_exact_mut(channels.max(1));
        for (index, pixel) in pixels.enumerate() {
            let image = index / columns / rows;
            let transform = &transforms[8 * image % transforms.len()..];
            let Some([x, y]) = source(transform, (index % columns) as f32, (index / columns % rows) as f32)
            else {
                pixel.fill(fill);
                continue;
            };
            let (x, y) = (brought_inside(x, width, fill_mode), brought_inside(y, height, fill_mode));
            let start = |y: f32, x: f32| {
                let is_inside = y >= 0.0 && x >= 0.0 && (y as usize) < height && (x as usize) < width;
                is_inside.then(|| ((image * height + y as usize) * width + x as usize) * channels)
            };
            let read = |start: Option<usize>, channel| start.map_or(fill, |start| values[start + channel]);
            if interpolation == Interpolation::Nearest {
                let nearest = start(y.round(), x.round());
                pixel.iter_mut().enumerate().for_each(|(channel, out)| *out = read(nearest, channel));
                continue;
            }
            // TensorFlow blends in float32, whatever the dtype.
            let (left, top) = (x.floor(), y.floor());
            let corners = [top, top + 1.0].map(|y| [start(y, left), start(y, left + 1.0)]);
            for (channel, out) in pixel.iter_mut().enumerate() {
                let [upper, lower] = corners.map(|[first, second]| {
                    (left + 1.0 - x) * read(first, channel) as f32 + (x - left) * read(second, channel) as f32
                });
                *out = f64::from((top + 1.0 - y) * upper + (y - top) * lower);
            }
        }
        Ok(())
    })?;
    projected.cast(dtype)
}

/// Where a pixel of the result comes from, unless that is infinitely far.
fn source(transform: &[f32], x: f32, y: f32) -> Option<[f32; 2]> {
    let depth = transform[6] * x + transform[7] * y + 1.0;
    (depth != 0.0)
        .then(|| [0, 3].map(|at| (transform[at] * x + transform[at + 1] * y + transform[at + 2]) / depth))
}

fn brought_inside(place: f32, length: usize, mode: FillMode) -> f32 {
    let (length, last) = (length as f32, length as f32 - 1.0);
    let moved = match mode {
        FillMode::Constant => return place,
        _ if place.is_nan() || (0.0..=last).contains(&place) => return place,
        FillMode::Nearest => place,
        FillMode::Wrap if place < 0.0 => place + length * ((-place / last).trunc() + 1.0),
        FillMode::Wrap => place - length * (place / last).trunc(),
        FillMode::Reflect => match place - 2.0 * length * (place / (2.0 * length)).trunc() {
            rest if rest < -length => rest + 2.0 * length,
            rest if place < 0.0 => -rest - 1.0,
            rest if rest >= length => 2.0 * length - rest - 1.0,
            rest => rest,
        },
    };
    moved.min(last).max(0.0)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn wild_transforms_read_nothing_outside() {
        check(
            "raw_ops.ImageProjectiveTransformV3",
            &[
                ("[[[[2]]]], [[0, 0, 1e30, 0, 0, nan, 0, 0]], [1, 1], 7, 'NEAREST'", "int32 [[[[7]]]]"),
                (
                    "[[[[2]]]], [[0, 0, 1e30, 0, 0, -9, 0, 0]], [1, 1], 7, 'NEAREST', 'WRAP'",
                    "int32 [[[[2]]]]",
                ),
                ("[[[[2]]]], [[1.0]], [1, 1], 0, 'NEAREST'", "InvalidArgumentError: num_images x 8"),
            ],
        );
    }
}
