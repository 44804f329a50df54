//! What the ops share that decompose each matrix of a stack, or solve a system with it.

use tensorpad_kernels::{self as kernels, Failure, MatrixTask};

use super::stage::{Stage, same_length, with_tail};
use crate::api::prelude::*;
use crate::op::{Operands, Term, Types};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub const FIELDS: &str = "double, float, half, complex64, complex128";

pub static DECOMPOSABLE: Types = Types::of("T", FIELDS).without_kernel("half");

/// The first input's shape, which must have a matrix.
pub fn matrices(call: &Operands, stage: Stage) -> Result<PartialShape> {
    let shape = call.shape(0);
    let rank = shape.rank().unwrap_or(0);
    stage
        .check(shape.require_rank(2, None), format_args!("Input tensor 0 must have rank >= 2, got {rank}"))?;
    Ok(shape)
}

/// The first input's shape, with what is known of either side of its matrices on both.
pub fn squares(call: &Operands, stage: Stage) -> Result<PartialShape> {
    let shape = matrices(call, stage)?;
    let side = same_length(&shape, -2, &shape, -1)
        .map_err(|error| stage.words(error, format_args!("Input matrix must be square.")))?;
    Ok(with_tail(&shape, 2, &[side, side]))
}

/// The shorter side of each matrix.
pub fn shorter_side(shape: &PartialShape) -> i64 {
    match [shape.dim(-2), shape.dim(-1)] {
        [0, _] | [_, 0] => 0,
        [UNKNOWN, _] | [_, UNKNOWN] => UNKNOWN,
        [rows, columns] => rows.min(columns),
    }
}

/// A kernel's check of its first two inputs, which are matrices and their right-hand sides.
pub fn check_system(call: &Operands, is_square: bool) -> Result<()> {
    let check = |outcome: Result<()>, cause: &str| Stage::Kernel.check(outcome, format_args!("{cause}"));
    let (left, right) = (matrices(call, Stage::Kernel)?, call.shape(1));
    if left.rank() != right.rank() {
        check(left.merged(&right).map(drop), "All input tensors must have the same rank.")?;
    }
    let batch = with_tail(&left, 2, &[]).merged(&with_tail(&right, 2, &[]));
    check(batch.map(drop), "All input tensors must have the same outer dimensions.")?;
    if is_square {
        check(same_length(&left, -2, &left, -1).map(drop), "First input (lhs) must be a square matrix.")?;
    }
    check(same_length(&left, -2, &right, -2).map(drop), "Input matrix and rhs are incompatible.")
}

/// Results in the first input's dtype, with each of `tails` in place of the last two axes of `shape`.
pub fn results(call: &Operands, shape: &PartialShape, tails: &[&[i64]]) -> Vec<Spec> {
    tails.iter().map(|tail| Spec::new(call.dtype(0), with_tail(shape, 2, tail))).collect()
}

/// Runs a task in double precision, and rounds its results, whose shapes are known in full.
pub fn compute(task: MatrixTask, inputs: &[&Array], results: &[Spec]) -> Result<Vec<Array>> {
    let dtype = inputs[0].dtype();
    let wide = if dtype.is_complex() { DType::Complex128 } else { DType::Float64 };
    let allocate = |result: &Spec| Array::zeros(wide, result.shape.0.clone().unwrap_or_default());
    let mut outputs = results.iter().map(allocate).collect::<Result<Vec<_>>>()?;
    if !outputs.iter().all(Array::is_empty) {
        let inputs = inputs.iter().map(|input| input.cast(wide)).collect::<Result<Vec<_>>>()?;
        let views: Vec<_> = inputs.iter().map(Array::view).collect();
        let mut outs: Vec<_> = outputs.iter_mut().filter_map(Array::bytes_mut).collect();
        kernels::for_each_matrix(task, wide.element(), &views, &mut outs).map_err(|failure| {
            match (failure, task) {
                (Failure::NoConvergence, MatrixTask::Eigen) => error!(
                    InvalidArgument,
                    "Self-adjoint eigen decomposition was not successful. The input might not be valid."
                )
                .hint("Look for NaN or an infinity in the lower triangle."),
                (Failure::NoConvergence, _) => {
                    error!(InvalidArgument, "The singular values did not converge.")
                }
                _ => failure.into(),
            }
        })?;
    }
    outputs.iter().map(|output| output.cast(dtype)).collect()
}

/// 1 / x, which falls to 0 instead of growing past 10¹⁰.
pub fn softened_reciprocal(x: Term) -> Term {
    x.clone() * (x.clone() * x + 1e-20).reciprocal()
}

/// A matrix of 1 / (values[column] − values[row]), with zeros on its diagonal.
pub fn reciprocal_gaps(values: Term) -> Term {
    softened_reciprocal(values.clone().expand_dims(-2) - values.expand_dims(-1))
}

/// The rows and columns of a term's matrices, if both are known.
pub fn known_sides(matrices: &Term) -> Result<Option<[i64; 2]>> {
    let shape = matrices.get()?.shape();
    Ok(Some([shape.dim(-2), shape.dim(-1)]).filter(|sides| !sides.contains(&UNKNOWN)))
}

impl Term {
    pub fn times(self, right: Term) -> Term {
        self.matmul(right, [false, false])
    }

    pub fn adjoint_times(self, right: Term) -> Term {
        self.matmul(right, [true, false])
    }

    pub fn times_adjoint(self, right: Term) -> Term {
        self.matmul(right, [false, true])
    }

    /// Each matrix plus its adjoint.
    pub fn plus_adjoint(self) -> Term {
        self.clone() + self.adjoint()
    }

    /// Python's `self[..., first:end]`.
    pub fn columns(self, first: i64, end: i64) -> Term {
        let chosen = self.int(end - first).range() + first as f64;
        self.gather(chosen, -1, 0)
    }

    /// The lower triangle, with half of the diagonal.
    pub fn lower_half(self) -> Term {
        self.clone().set_diag(self.diag_part() * 0.5).triangle(true)
    }
}
