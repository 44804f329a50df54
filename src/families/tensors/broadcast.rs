//! Repeating a tensor along axes, and summing those axes away again.

use tensorpad_kernels as kernels;

use crate::api::prelude::*;
use crate::op::elementwise::stretched;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::tensor::shape::{bracketed, element_count};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Rearranging: broadcast_to];

/// Repeats a tensor along the axes that it lacks or that have length 1.
///
/// ```python
/// tf.broadcast_to([1, 2, 3], [2, 3])  # [[1, 2, 3], [1, 2, 3]]
/// ```
#[function(nature = Nature::Moves)]
fn broadcast_to(input: TensorLike, shape: ShapeLike, name: Name) -> Result<Tensor> {
    call_op(&BROADCAST_TO, &[&input, &shape], (), &name)
}

pub static BROADCAST_TO: Op = Op {
    name: "BroadcastTo",
    inputs: &[
        ("input", &Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16")),
        ("shape", &Types::index("Tidx")),
    ],
    compute: Compute::One { infer, kernel },
    effect: Effect::Moves,
    gradient: Gradient::Each(|backward, _| backward.grad().unbroadcast(&backward.input(0))),
};

/// `target`, with what the input's dimensions add to it. Only the input may be stretched.
fn target_for(input: &PartialShape, mut target: Vec<i64>) -> Result<Vec<i64>> {
    input.require_rank_at_most(target.len())?;
    let dims = input.dims().unwrap_or_default();
    for (left_axis, &dim) in dims.iter().enumerate() {
        let right_axis = left_axis + target.len() - dims.len();
        match target[right_axis] {
            _ if dim == 1 || dim == UNKNOWN => {}
            wanted if wanted == dim || wanted == UNKNOWN => target[right_axis] = dim,
            wanted => {
                let fault =
                    Fault::Dimension { left: input.clone(), right: target.into(), left_axis, right_axis };
                return Err(error!(Value, "Dimensions must be equal, but are {dim} and {wanted}").at(fault));
            }
        }
    }
    Ok(target)
}

fn infer(call: &Call) -> Result<Spec> {
    let dims = shape_argument(call, 1)?.0.map(|target| target_for(&call.shape(0), target)).transpose()?;
    Ok(Spec::new(call.dtype(0), PartialShape(dims)))
}

fn kernel(call: &Call) -> Result<Array> {
    let (input, target) = (call.array(0), call.array(1).ints()?);
    element_count(&target)?;
    let dims = target_for(&call.shape(0), target.clone()).map_err(|error| {
        let (from, to) = (bracketed(input.shape()), bracketed(&target));
        error.reworded(if input.rank() > target.len() {
            let (from, to) = (input.rank(), target.len());
            error!(
                InvalidArgument,
                "Rank of input ({from}) must be no greater than rank of output shape ({to})."
            )
        } else if crate::tensor::shape::broadcast(input.shape(), &target).is_err() {
            error!(InvalidArgument, "Incompatible shapes: {from} vs. {to}")
        } else {
            error!(InvalidArgument, "Unable to broadcast tensor of shape {from} to tensor of shape {to}")
        })
    })?;
    stretched(input, &dims)
}

/// The inverse of [`BROADCAST_TO`] for gradients. TensorFlow spends three ops on this.
pub static SUM_TO_SHAPE: Op = Op {
    name: "SumToShape",
    inputs: &[("input", &ANY), ("shape", &Types::index("Tidx"))],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(0), shape_argument(call, 1)?)),
        kernel: sum_to_shape,
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| backward.grad().broadcast_to(backward.input(0).shape())),
};

fn sum_to_shape(call: &Call) -> Result<Array> {
    let (input, target) = (call.array(0), call.array(1).ints()?);
    if element_count(&target)? == 1 && input.len() == 1 || target == input.shape() {
        return Ok(input.reshaped(target));
    }
    if target_for(&target.as_slice().into(), input.shape().to_vec()).is_err() {
        bail!(
            InvalidArgument,
            "Incompatible shapes: {} vs. {}",
            bracketed(input.shape()),
            bracketed(&target)
        );
    }
    let added = input.rank() - target.len();
    let summed: Vec<usize> =
        (0..input.rank()).filter(|&axis| axis < added || target[axis - added] == 1).collect();
    Array::build(input.dtype(), target, |out| {
        Ok(kernels::reduce(kernels::Reduction::Sum, input.dtype().element(), input.view(), &summed, out)?)
    })
}

impl Term {
    pub fn broadcast_to(self, shape: Term) -> Term {
        self.binary(&BROADCAST_TO, shape)
    }

    /// Sums over the axes along which `operand` was broadcast to this term's shape.
    pub fn unbroadcast(self, operand: &Term) -> Term {
        match (self.get().map(Tensor::shape), operand.get().map(Tensor::shape)) {
            (Ok(ours), Ok(theirs)) if ours == theirs && ours.full().is_some() => self,
            _ => self.binary(&SUM_TO_SHAPE, operand.shape()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn only_the_input_stretches() {
        check(
            "broadcast_to",
            &[
                ("[[1], [2]], [2, 2]", "int32 [[1, 1], [2, 2]]"),
                ("[1, 2], [1]", "InvalidArgumentError: Unable to broadcast"),
            ],
        );
    }

    #[test]
    fn the_target_is_the_shape() {
        check_inferred(
            "broadcast_to",
            &[("[None]", "[2, 3]", "(2, 3)"), ("[2]", "[3]", "ValueError: Dimensions must be equal")],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("broadcast_to", "[[1.0], [2.0]], [2, 2, 3]");
    }
}
