//! Keeping a band of diagonals.

use super::diagonals::ELEMENTS;
use super::stage::{Stage, require_rank};
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, like_input};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: band_part];

/// Keeps so many diagonals below and above the main one, or all for -1, and zeroes the rest.
///
/// ```python
/// tf.linalg.band_part([[1, 2], [3, 4]], 0, -1)  # [[1, 2], [0, 4]]
/// ```
#[function("linalg.band_part", "compat.v1.matrix_band_part")]
fn band_part(
    input: TensorLike,
    #[start("1")] num_lower: Indices,
    #[start("1")] num_upper: Indices,
    name: Name,
) -> Result<Tensor> {
    call_op(&BAND_PART, &[&input, &num_lower, &num_upper], (), &name)
}

static COUNT: Types = Types::index("Tindex");

pub static BAND_PART: Op = Op {
    name: "MatrixBandPart",
    inputs: &[("input", &ELEMENTS), ("num_lower", &COUNT), ("num_upper", &COUNT)],
    compute: Compute::One { infer: like_input, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad().apply(&BAND_PART, &[backward.input(1), backward.input(2)], ())
    }),
};

impl Term {
    /// The lower or the upper triangle, with the diagonal.
    pub fn triangle(self, is_lower: bool) -> Term {
        let counts = if is_lower { [-1, 0] } else { [0, -1] }.map(|count| self.int(count));
        self.apply(&BAND_PART, &counts, ())
    }
}

/// How many diagonals the input at `index` keeps on its side, where the matrix has `most`.
fn kept(call: &Call, index: usize, most: i64, unit: &str) -> Result<usize> {
    let (name, shape) = (BAND_PART.inputs[index].0, call.shape(index));
    Stage::Kernel
        .check(shape.require_rank(0, Some(0)), format_args!("{name} must be scalar, got shape {shape}"))?;
    match call.static_int(index).unwrap_or(0) {
        ..0 => Ok(most as usize),
        count if count <= most => Ok(count as usize),
        count => {
            bail!(
                InvalidArgument,
                "{name} must be negative or less or equal to number of {unit} ({most}) got: {count}"
            )
        }
    }
}

fn kernel(call: &Call) -> Result<Array> {
    let (input, shape) = (call.array(0), call.shape(0));
    require_rank(&shape, 2, "input", Stage::Kernel)?;
    let (rows, columns, width) = (shape.dim(-2), shape.dim(-1), input.dtype().width());
    let (below, above) = (kept(call, 1, rows, "rows")?, kept(call, 2, columns, "columns")?);
    Array::build(input.dtype(), input.shape().to_vec(), |out| {
        out.copy_from_slice(input.bytes());
        let (rows, columns) = (rows as usize, columns as usize);
        for (index, row) in out.chunks_mut(columns * width).enumerate() {
            let diagonal = index % rows;
            row[..diagonal.saturating_sub(below).min(columns) * width].fill(0);
            row[diagonal.saturating_add(above + 1).min(columns) * width..].fill(0);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "linalg.band_part",
            &[
                ("[[1, 2], [3, 4]], -1, 0", "int32 [[1, 0], [3, 4]]"),
                ("[[1, 2], [3, 4]], 3, 0", "InvalidArgumentError: num_lower must be negative or less"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("linalg.band_part", &[("[None, 2]", "0, 0", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("linalg.band_part", "[[1.0, 2.0], [3.0, 6.0]], 0, -1");
    }
}
