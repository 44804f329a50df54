//! Determinants, inverses and linear systems.

use tensorpad_kernels::{self as kernels, Failure};

use super::matrices::{DECOMPOSABLE, FIELDS, check_system, matrices, squares};
use super::stage::{Stage, same_length, with_tail};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::array::rows::take;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::{Error, Spec};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: det, slogdet, inv, solve];

/// Each square matrix's determinant.
///
/// ```python
/// tf.linalg.det([[2.0, 0.0], [1.0, 4.0]])  # 8.0
/// ```
#[function("linalg.det", "compat.v1.matrix_determinant")]
fn det(input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&DETERMINANT, &[&input], (), &name)
}

named_tuple!(LogMatrixDeterminant { sign: Tensor, log_abs_determinant: Tensor });

/// Each determinant as its `sign` and `log_abs_determinant`, which do not overflow.
///
/// ```python
/// found = tf.linalg.slogdet([[0.0, 2.0], [5.0, 0.0]])
/// found.sign  # -1.0
/// ```
#[function("linalg.slogdet")]
fn slogdet(input: TensorLike, name: Name) -> Result<LogMatrixDeterminant> {
    let outputs = call_op_all(&LOG_DETERMINANT, &[&input], (), &name)?;
    Ok(LogMatrixDeterminant { sign: outputs[0].clone(), log_abs_determinant: outputs[1].clone() })
}

/// Each square matrix's inverse.
///
/// ```python
/// tf.linalg.inv([[2.0, 0.0], [1.0, 4.0]])  # [[0.5, 0.0], [-0.125, 0.25]]
/// ```
#[function("linalg.inv", "compat.v1.matrix_inverse")]
fn inv(input: TensorLike, #[default(false)] adjoint: bool, name: Name) -> Result<Tensor> {
    call_op(&INVERSE, &[&input], Adjoint { adjoint }, &name)
}

/// The x for which matrix @ x equals rhs.
///
/// ```python
/// tf.linalg.solve([[2.0, 0.0], [1.0, 4.0]], [[2.0], [9.0]])  # [[1.0], [2.0]]
/// ```
#[function("linalg.solve", "compat.v1.matrix_solve")]
fn solve(matrix: TensorLike, rhs: TensorLike, #[default(false)] adjoint: bool, name: Name) -> Result<Tensor> {
    call_op(&SOLVE, &[&matrix, &rhs], Adjoint { adjoint }, &name)
}

attributes! { Adjoint { adjoint: bool } }

static HALF_FIRST: Types =
    Types::of("T", "half, float, double, complex64, complex128").without_kernel("half");

static LOG_DETERMINANT: Op = Op {
    name: "LogMatrixDeterminant",
    inputs: &[("input", &HALF_FIRST)],
    compute: Compute::Many { infer: |call| Ok(vec![infer_determinant(call)?; 2]), kernel: log_determinant },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let scale = backward.grad_of(1).expand_dims(-1).expand_dims(-1);
        scale * backward.input(0).apply(&INVERSE, &[], Adjoint { adjoint: true })
    }),
};

pub static DETERMINANT: Op = Op {
    name: "MatrixDeterminant",
    inputs: &[("input", &HALF_FIRST)],
    compute: Compute::One { infer: infer_determinant, kernel: determinant },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let scale = (backward.grad() * backward.output(0)).expand_dims(-1).expand_dims(-1);
        scale * backward.input(0).apply(&INVERSE, &[], Adjoint { adjoint: true })
    }),
};

pub static INVERSE: Op<Adjoint> = Op {
    name: "MatrixInverse",
    inputs: &[("input", &Types::of("T", FIELDS))],
    compute: Compute::One { infer: infer_inverse, kernel: inverse },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let (inverse, adjoint) = (backward.output(0), backward.attrs.adjoint);
        let right = backward.grad().matmul(inverse.clone(), [adjoint, !adjoint]);
        -inverse.matmul(right, [!adjoint, false])
    }),
};

pub static SOLVE: Op<Adjoint> = Op {
    name: "MatrixSolve",
    inputs: &[("matrix", &DECOMPOSABLE), ("rhs", &DECOMPOSABLE)],
    compute: Compute::One { infer: infer_solve, kernel: solve_kernel },
    effect: Effect::Pure,
    gradient: Gradient::Together(solve_gradient),
};

fn infer_determinant(call: &Call) -> Result<Spec> {
    let shape = matrices(call, Stage::Inference)?;
    same_length(&shape, -1, &shape, -2)?;
    Ok(Spec::new(call.dtype(0), with_tail(&shape, 2, &[])))
}

fn determinant(call: &Call) -> Result<Array> {
    let (input, batch) = (call.array(0), with_tail(&squares(call, Stage::Kernel)?, 2, &[]));
    Array::build(input.dtype(), batch.0.unwrap_or_default(), |out| {
        Ok(kernels::determinant(input.dtype().element(), input.view(), out)?)
    })
}

fn log_determinant(call: &Call) -> Result<Vec<Array>> {
    let (input, batch) =
        (call.array(0), with_tail(&squares(call, Stage::Kernel)?, 2, &[]).0.unwrap_or_default());
    let pairs = Array::build(input.dtype(), [&batch[..], &[2]].concat(), |out| {
        Ok(kernels::log_determinant(input.dtype().element(), input.view(), out)?)
    })?;
    (0..2).map(|part| Ok(take(&pairs, batch.len(), 1, &mut |_| part)?.reshaped(batch.clone()))).collect()
}

/// The first input, conjugated and transposed if the attribute `adjoint` says so.
fn coefficients(call: &Call<Adjoint>) -> Result<Array> {
    let input = call.array(0);
    if !call.attrs.adjoint {
        return Ok(input.clone());
    }
    let (dtype, side) = (input.dtype(), call.shape(0).dim(-1));
    Array::build(dtype, input.shape().to_vec(), |out| {
        let stack =
            kernels::View { bytes: input.bytes(), shape: &[input.len() as i64 / side / side, side, side] };
        kernels::transpose(dtype.width(), stack, &[0, 2, 1], out);
        if dtype.is_complex() {
            // An element's last byte holds the sign of its imaginary part.
            out.chunks_mut(dtype.width()).for_each(|element| element[element.len() - 1] ^= 0x80);
        }
        Ok(())
    })
}

fn singular(failure: Failure, subject: &str) -> Error {
    match failure {
        Failure::Singular => error!(InvalidArgument, "{subject} is not invertible.")
            .hint("The matrix is singular: one of its rows is a combination of the others."),
        _ => failure.into(),
    }
}

fn infer_inverse(call: &Call<Adjoint>) -> Result<Spec> {
    Ok(Spec::new(call.dtype(0), squares(call, Stage::Inference)?))
}

fn inverse(call: &Call<Adjoint>) -> Result<Array> {
    squares(call, Stage::Kernel)?;
    let input = coefficients(call)?;
    Array::build(input.dtype(), input.shape().to_vec(), |out| {
        kernels::inverse(input.dtype().element(), input.view(), out)
            .map_err(|failure| singular(failure, "Input"))
    })
}

fn infer_solve(call: &Call<Adjoint>) -> Result<Spec> {
    let (left, right) = (squares(call, Stage::Inference)?, call.shape(1));
    right.require_rank(2, None)?;
    let batch = with_tail(&left, 2, &[]).merged(&with_tail(&right, 2, &[]))?;
    let rows = same_length(&left, -2, &right, -2)?;
    Ok(Spec::new(call.dtype(0), with_tail(&batch, 0, &[rows, right.dim(-1)])))
}

fn solve_kernel(call: &Call<Adjoint>) -> Result<Array> {
    check_system(call, true)?;
    let (left, right) = (coefficients(call)?, call.array(1));
    Array::build(left.dtype(), right.shape().to_vec(), |out| {
        kernels::solve(left.dtype().element(), left.view(), right.view(), out)
            .map_err(|failure| singular(failure, "Input matrix"))
    })
}

fn solve_gradient(backward: &Backward<Adjoint>) -> Result<Vec<Term>> {
    let (solution, adjoint) = (backward.output(0), backward.attrs.adjoint);
    let of_rhs = backward.input(0).apply(&SOLVE, &[backward.grad()], Adjoint { adjoint: !adjoint });
    backward.each(&|input| match (input, adjoint) {
        (1, _) => of_rhs.clone(),
        (_, true) => -solution.clone().matmul(of_rhs.clone(), [false, true]),
        (_, false) => -of_rhs.clone().matmul(solution.clone(), [false, true]),
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "linalg.det",
            &[
                ("[[2.0, 0.0], [1.0, 4.0]]", "float32 8.0"),
                ("[[1.0, 2.0]]", "InvalidArgumentError: must be square"),
            ],
        );
        check(
            "linalg.inv",
            &[
                ("[[2.0, 0.0], [1.0, 4.0]]", "float32 [[0.5, 0.0], [-0.125, 0.25]]"),
                ("[[1.0, 2.0], [2.0, 4.0]]", "InvalidArgumentError: not invertible"),
            ],
        );
        check("linalg.solve", &[("[[2.0, 0.0], [1.0, 4.0]], [[2.0], [9.0]]", "float32 [[1.0], [2.0]]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("linalg.det", &[("[5, None, 2]", "", "(5,)")]);
        check_inferred("linalg.inv", &[("[None, 2]", "", "(2, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("linalg.det", "[[2.0, 0.0], [1.0, 4.0]]");
        check_gradient("linalg.inv", "[[2.0, 0.0], [1.0, 4.0]], True");
        check_gradient("linalg.solve", "[[2.0, 0.0], [1.0, 4.0]], [[2.0], [9.0]]");
    }
}
