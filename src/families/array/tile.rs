//! Repeating a whole tensor.

use tensorpad_kernels::{self as kernels, View};

use crate::api::prelude::*;
use crate::op::checks::multiply_dims;
use crate::op::{ANY, Backward, Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Rearranging: tile];

/// Repeats the whole tensor along each axis.
///
/// ```python
/// tf.tile([[1, 2]], [2, 2])  # [[1, 2, 1, 2], [1, 2, 1, 2]]
/// ```
#[function(nature = Nature::Moves)]
fn tile(input: TensorLike, #[start("[2, 1]")] multiples: Indices, name: Name) -> Result<Tensor> {
    call_op(&TILE, &[&input, &multiples], (), &name)
}

pub static TILE: Op = Op {
    name: "Tile",
    inputs: &[("input", &ANY), ("multiples", &Types::index("Tmultiples"))],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| gradient(backward)),
};

/// Sums over a new axis before each old one, which counts the copies.
fn gradient(backward: &Backward) -> Term {
    let (shape, multiples) = (backward.input(0).shape(), backward.input(1).cast(DType::Int32));
    let pairs = multiples.expand_dims(1).concat(&[shape.clone().expand_dims(1)], 1);
    let copies = backward.grad().reshape(pairs.reshape(shape.ints(&[-1])));
    copies.sum(shape.clone().size().range() * 2.0, false).reshape(shape)
}

fn infer(call: &Call) -> Result<Spec> {
    let (shape, mut multiples) = (call.shape(0), shape_argument(call, 1)?);
    if let Some(rank) = shape.rank() {
        multiples = multiples.with_rank(rank).map_err(|error| call.needs_entry_per_axis(error))?.into();
    }
    for (axis, dim) in multiples.0.iter_mut().flatten().enumerate() {
        *dim = multiply_dims(shape.dim(axis as i64), *dim)?;
    }
    Ok(Spec::new(call.dtype(0), multiples))
}

pub(super) fn multiplied(axis: usize, dim: i64, multiple: i64) -> Result<i64> {
    if multiple < 0 {
        bail!(InvalidArgument, "Expected multiples[{axis}] >= 0, but got {multiple}");
    }
    multiply_dims(dim, multiple)
}

/// TensorFlow has no loop for some dtypes, which shows only when there is something to repeat.
pub(super) fn check_kernel(input: &Array, dims: &[i64]) -> Result<()> {
    let (dtype, rank) = (input.dtype(), dims.len());
    if (dtype == DType::UInt16 || dtype.is_quantized()) && dims != input.shape() && !dims.contains(&0) {
        bail!(
            Unimplemented,
            "TileOp : The input data type is not supported, DataType : {dtype}, Dimension : {rank}"
        );
    }
    Ok(())
}

fn kernel(call: &Call) -> Result<Array> {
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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn each_axis_has_a_multiple() {
        check(
            "tile",
            &[
                ("[[1], [2]], [2, 1]", "int32 [[1], [2], [1], [2]]"),
                ("[1, 2], [2, 2]", "InvalidArgumentError: a vector of length 1 but got length 2"),
            ],
        );
    }

    #[test]
    fn known_dimensions_multiply() {
        check_inferred("tile", &[("[None, 3]", "[2, 2]", "(None, 6)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("tile", "[[1.0, 2.0]], [2, 3]");
    }
}
