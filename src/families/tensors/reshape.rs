//! The same elements under another shape.

use crate::api::prelude::*;
use crate::api::shortcut::Shortcut;
use crate::op::{ANY, Backward, Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::tensor::shape::{bracketed, element_count};
use crate::tensor::{Error, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Shapes: reshape];

/// The same elements in another shape. One dimension may be -1, for whatever fits.
///
/// ```python
/// tf.reshape([1, 2, 3, 4, 5, 6], [2, -1])  # [[1, 2, 3], [4, 5, 6]]
/// ```
#[function(nature = Nature::Moves, step = "reshaped", shortcut = Shortcut::WithIntegers(reshaped))]
fn reshape(tensor: TensorLike, shape: ShapeLike, name: Name) -> Result<Tensor> {
    call_op(&RESHAPE, &[&tensor, &shape], (), &name)
}

pub static RESHAPE: Op = Op {
    name: "Reshape",
    inputs: &[("tensor", &ANY), ("shape", &Types::index("Tshape"))],
    compute: Compute::One { infer, kernel },
    effect: Effect::Moves,
    gradient: Gradient::Each(reshape_back),
};

/// The gradient of any op that changes only its input's shape.
pub fn reshape_back<A>(backward: &Backward<A>, _: usize) -> Term {
    backward.grad().reshape(backward.input(0).shape())
}

fn misfit(input: PartialShape, requested: &[i64], error: Error) -> Error {
    error.at(Fault::ElementCount { left: input, right: requested.into() })
}

/// The product of the dimensions that are known, and how many are not.
fn known_part(dims: &[i64]) -> Result<(i64, usize)> {
    let known: Vec<i64> = dims.iter().copied().filter(|&dim| dim != UNKNOWN).collect();
    Ok((element_count(&known)?, dims.len() - known.len()))
}

fn infer(call: &Call) -> Result<Spec> {
    let (input, mut output) = (call.shape(0), shape_argument(call, 1)?);
    if let (Some(given), PartialShape(Some(requested))) = (input.dims(), &mut output) {
        let (held, open_inputs) = known_part(given)?;
        let (wanted, open_outputs) = known_part(requested)?;
        let divide = |whole: i64, part: i64| match whole.checked_rem(part) {
            Some(0) => Ok(whole / part),
            _ => Err(error!(Value, "Dimension size must be evenly divisible by {part} but is {whole}")),
        };
        let unequal = || {
            let shape = bracketed(requested);
            error!(Value, "Cannot reshape a tensor with {held} elements to shape {shape} ({wanted} elements)")
        };
        // An empty input has a known size whatever its other dimensions are.
        let inferred = match (if held == 0 { 0 } else { open_inputs }, open_outputs) {
            (0, 0) if held != wanted => Err(unequal()),
            (0, 1) if wanted == 0 && held != 0 => Err(unequal()),
            (0, 1) if wanted > 0 => divide(held, wanted),
            (1, 0) => divide(wanted, held),
            _ => Ok(UNKNOWN),
        };
        let inferred = inferred.map_err(|error| misfit(call.shape(0), requested, error))?;
        if let Some(open) = requested.iter_mut().find(|dim| **dim == UNKNOWN) {
            *open = inferred;
        }
    }
    Ok(Spec::new(call.dtype(0), output))
}

fn kernel(call: &Call) -> Result<Array> {
    call.check_rank(1, 0, Some(1), "sizes input must be 1-D, not {shape}")?;
    reshaped(call.array(0), call.per_axis(1)?)
}

/// The array under the requested dimensions, of which one may be -1.
pub fn reshaped(input: &Array, mut dims: Vec<i64>) -> Result<Array> {
    let mut open = None;
    for (axis, &dim) in dims.iter().enumerate() {
        if dim < UNKNOWN {
            bail!(InvalidArgument, "Size {axis} must be non-negative, not {dim}");
        }
        if dim == UNKNOWN
            && let Some(first) = open.replace(axis)
        {
            bail!(InvalidArgument, "Only one input size may be -1, not both {first} and {axis}");
        }
    }
    let held = input.len() as i64;
    let refuse = |relation: &str, count: i64, requested: &[i64]| {
        let error = error!(
            InvalidArgument,
            "Input to reshape is a tensor with {held} values, but the requested shape {relation} {count}"
        );
        Err(misfit(input.shape().into(), requested, error))
    };
    if let Some(axis) = open {
        // Where both shapes have a zero, the other dimensions decide the open one.
        let has_zero = dims.contains(&0);
        let size =
            |dims: &[i64]| dims.iter().filter(|&&dim| dim > 0 || dim == 0 && !has_zero).fold(1, saturating);
        let (whole, part) = (size(input.shape()), size(&dims));
        if !has_zero && whole % part != 0 {
            return refuse("requires a multiple of", part, &dims);
        }
        dims[axis] = whole / part;
    }
    match element_count(&dims)? {
        wanted if wanted == held => Ok(input.reshaped(dims)),
        wanted => {
            open.into_iter().for_each(|axis| dims[axis] = UNKNOWN);
            refuse("has", wanted, &dims)
        }
    }
}

fn saturating(product: i64, dim: &i64) -> i64 {
    product.saturating_mul(*dim)
}

impl Term {
    pub fn reshape(self, shape: Term) -> Term {
        self.binary(&RESHAPE, shape)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn an_open_dimension_takes_what_fits() {
        check(
            "reshape",
            &[
                ("[1, 2, 3, 4], [-1, 2]", "int32 [[1, 2], [3, 4]]"),
                ("[7], []", "int32 7"),
                ("[1, 2, 3], [-1, 2]", "InvalidArgumentError: requires a multiple of 2"),
                ("[1, 2], [-1, -1]", "InvalidArgumentError: Only one input size may be -1"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred(
            "reshape",
            &[
                ("[2, 3]", "[-1, 2]", "(3, 2)"),
                ("[None, 3]", "[-1, 2]", "(None, 2)"),
                ("[2, 3]", "[4]", "ValueError: Cannot reshape a tensor with 6 elements"),
            ],
        );
    }

    #[test]
    fn the_gradient_has_the_shape_of_the_input() {
        check_gradient("reshape", "[[1.0, 2.0], [3.0, 4.0]], [4]");
    }
}
