//! The cross product.

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::families::array::rows::take;
use crate::op::Call;
use crate::op::elementwise::{REALS, combine};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: cross];

/// The cross product of each pair of vectors of length 3.
///
/// ```python
/// tf.linalg.cross([1, 0, 0], [0, 1, 0])  # [0, 0, 1]
/// ```
#[function("linalg.cross", "compat.v1.cross")]
fn cross(
    #[start("[1, 0, 0]")] a: TensorLike,
    #[start("[0, 1, 0]")] b: TensorLike,
    name: Name,
) -> Result<Tensor> {
    call_op(&CROSS, &[&a, &b], (), &name)
}

static CROSS: Op =
    Op::pure("Cross", &[("a", &REALS), ("b", &REALS)], infer, kernel).with_gradient(|backward, input| {
        match input {
            0 => backward.input(1).binary(&CROSS, backward.grad()),
            _ => backward.grad().binary(&CROSS, backward.input(0)),
        }
    });

fn infer(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    call.shape(1).require_rank(1, None)?;
    let shape = call.shape(0).merged(&call.shape(1))?;
    match shape.dim(-1) {
        3 | UNKNOWN => Ok(Spec::new(call.dtype(0), shape)),
        length => bail!(Value, "Dimension must be 3 but is {length}"),
    }
}

fn kernel(call: &Call) -> Result<Array> {
    let (left, right) = (call.shape(0), call.shape(1));
    left.merged(&right).map_err(|error| {
        error.reworded(error!(InvalidArgument, "Both inputs must be of same shape: {left} vs. {right}"))
    })?;
    call.check_rank(0, 1, None, "Input must be at least 1D{shape}")?;
    if left.dim(-1) != 3 {
        bail!(FailedPrecondition, "Cross-products are only defined for 3-element vectors.");
    }
    let rolled = |input: usize, by: i64| {
        take(call.array(input), call.array(input).rank() - 1, 3, &mut |place| (place + by) % 3)
    };
    let product = |left, right| combine(&rolled(0, left)?, &rolled(1, right)?, Binary::Mul);
    combine(&product(1, 2)?, &product(2, 1)?, Binary::Sub)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_gradients() {
        check("linalg.cross", &[("[[1, 2, 3]], [[4, 5, 6]]", "int32 [[-3, 6, -3]]")]);
        check_gradient("linalg.cross", "[1.0, 2.0, 3.0], [0.5, -1.0, 2.0]");
    }
}
