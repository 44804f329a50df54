//! Replacing diagonals.

use super::diagonals::{
    Align, DIAG_PART, Diagonals, ELEMENTS, INT32, alignment, band, packed_shape, write_band,
};
use super::stage::{Stage, require_rank, with_tail};
use crate::api::prelude::*;
use crate::op::{Backward, Call, Term};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: set_diag];

/// Matrices with other values on a diagonal, or on a band of them.
///
/// ```python
/// tf.linalg.set_diag([[1, 2], [3, 4]], [8, 9])  # [[8, 2], [3, 9]]
/// ```
#[function("linalg.set_diag", "compat.v1.matrix_set_diag")]
fn set_diag(
    input: TensorLike,
    #[start("[8, 9]")] diagonal: TensorLike,
    #[default("set_diag")] name: Name,
    #[default(0)] k: Indices,
    #[default("RIGHT_LEFT")] align: Unchecked<Align>,
) -> Result<Tensor> {
    call_op(&SET_DIAG, &[&input, &diagonal, &k], alignment(&SET_DIAG, &align)?, &name)
}

static SET_DIAG: Op<Diagonals> = Op::pure(
    "MatrixSetDiagV3",
    &[("input", &ELEMENTS), ("diagonal", &ELEMENTS), ("k", &INT32)],
    infer,
    kernel,
)
.with_gradient(gradient);

impl Term {
    /// Replaces the main diagonal of each matrix.
    pub fn set_diag(self, diagonal: Term) -> Term {
        let rest = [diagonal, self.int(0)];
        self.apply(&SET_DIAG, &rest, Diagonals { align: Align::RightLeft })
    }
}

fn gradient(backward: &Backward<Diagonals>, input: usize) -> Term {
    let (grad, k, align) = (backward.grad(), backward.input(2), backward.attrs.clone());
    match input {
        0 => grad.apply(&SET_DIAG, &[backward.input(1).zeros_like(), k], align),
        _ => grad.clone().apply(&DIAG_PART, &[k, grad.scalar(0.0)], align),
    }
}

fn infer(call: &Call<Diagonals>) -> Result<Spec> {
    let (mut shape, diagonal) = (call.shape(0), call.shape(1));
    shape.require_rank(2, None)?;
    diagonal.require_rank(1, None)?;
    let packed_axes = band(call, 2, Stage::Inference)?.map(|(lower, upper)| 1 + usize::from(lower < upper));
    if let Some(rank) = shape.rank() {
        let ranks = packed_axes.map_or([rank - 1, rank], |axes| [rank - 2 + axes; 2]);
        diagonal.require_rank(ranks[0], Some(ranks[1]))?;
        if let Some(band) = band(call, 2, Stage::Inference)? {
            packed_shape(&shape, band, Stage::Inference)?;
        }
    }
    if let Some(axes) = packed_axes.filter(|_| shape.full().is_none()) {
        diagonal.require_rank(axes, None)?;
        shape = shape.merged(&with_tail(&diagonal, axes, &[UNKNOWN; 2]))?;
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn kernel(call: &Call<Diagonals>) -> Result<Array> {
    let (lower, upper) = band(call, 2, Stage::Kernel)?.unwrap_or_default();
    let (shape, given) = (call.shape(0), call.shape(1));
    require_rank(&shape, 2, "input", Stage::Kernel)?;
    require_rank(&given, 1, "diagonal", Stage::Kernel)?;
    let expected = packed_shape(&shape, (lower, upper), Stage::Kernel)?;
    if lower < upper && given.rank() == shape.rank() && given.dim(-2) != expected.dim(-2) {
        bail!(
            InvalidArgument,
            "The number of diagonals provided in `diag` is not consistent with `lower_diag_index` and \
             `upper_diag_index`"
        );
    }
    expected.merged(&given).map_err(|error| {
        error.reworded(error!(
            InvalidArgument,
            "Either first dimensions of diagonal don't match input.shape[:-2], or diagonal.shape[:-1] is not equal to \
             the longests diagonal in range [lower_diag_index:upper_diag_index].\nInput shape: {shape}\nDiagonal \
             shape: {given}\nExpected diagonal shape: {expected}"
        ))
    })?;
    Array::build(call.dtype(0), call.array(0).shape().to_vec(), |out| {
        out.copy_from_slice(call.array(0).bytes());
        write_band(call.array(1), out, &shape, (lower, upper), call.attrs.align, true);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_shapes_and_gradients() {
        check(
            "linalg.set_diag",
            &[
                ("[[1, 2], [3, 4]], [[0, 7], [8, 9]], None, [0, 1]", "int32 [[8, 7], [3, 9]]"),
                ("[[1, 2], [3, 4]], [1, 2, 3]", "InvalidArgumentError: Expected diagonal shape: [2]"),
            ],
        );
        check_inferred("linalg.set_diag", &[("None", "[[1.0, 2.0]]", "(1, None, None)")]);
        check_gradient("linalg.set_diag", "[[1.0, 2.0, 0.5], [3.0, 4.0, 1.5]], [8.0, 9.0], None, 1");
    }
}
