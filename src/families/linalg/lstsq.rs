//! Least squares.

use tensorpad_kernels::MatrixTask;

use super::matrices::{DECOMPOSABLE, check_system, compute, known_sides, shorter_side};
use super::stage::{same_length, with_tail};
use super::svd::epsilon;
use crate::api::prelude::*;
use crate::op::{Call, Gradient, Term, Types};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: lstsq];

/// The x that brings matrix @ x nearest to rhs, or the shortest if there are several. With fast=False the matrix
/// need not have full rank, but there is no regularizer and no gradient.
///
/// ```python
/// tf.linalg.lstsq([[1.0], [1.0]], [[2.0], [4.0]])  # [[3.0]]
/// ```
#[function("linalg.lstsq", "compat.v1.matrix_solve_ls")]
fn lstsq(
    matrix: TensorLike,
    rhs: TensorLike,
    #[default(0.0)] l2_regularizer: TensorLike,
    #[default(true)] fast: bool,
    name: Name,
) -> Result<Tensor> {
    let matrix = matrix.tensor_beside(&rhs, "matrix")?;
    let (dtype, is_plain) =
        (matrix.dtype(), !l2_regularizer.is_tensor() && l2_regularizer.as_float() == Some(0.0));
    if dtype == DType::Complex128 && l2_regularizer.as_float() != Some(0.0) {
        bail!(
            NotImplemented,
            "matrix_solve_ls is currently disabled for complex128 and l2_regularizer != 0 due to poor accuracy."
        );
    }
    if !fast {
        return call_op(&LEAST_SQUARES, &[&matrix.into(), &rhs, &l2_regularizer], (), &name);
    }
    let _scope = name_scope(&name, "matrix_solve_ls")?;
    let (a, b) = (term(&matrix), term(&rhs.tensor_like(dtype, "rhs")?));
    let ridge = if is_plain { a.scalar(0.0) } else { term(&l2_regularizer.tensor_as(dtype, "")?) };
    match known_sides(&a)? {
        Some([rows, columns]) if rows >= columns => of_tall(a, b, ridge),
        Some(_) => of_wide(a, b, ridge),
        // A graph does not know which formula applies. It adds both, and leaves the other nothing to solve.
        None => {
            let rows = a.shape().at(-2);
            let is_wide = rows.clone().less(a.shape().at(-1));
            let (flag, kept) = (is_wide.clone().cast(dtype), (is_wide.cast(DType::Int32) * rows).range());
            let tall = of_tall(a.clone() * (1.0 - flag.clone()), b.clone(), ridge.clone() + flag);
            let wide = of_wide(a.gather(kept.clone(), -2, 0), b.gather(kept, -2, 0), ridge);
            // TensorFlow chooses with a `cond`, whose result has this name.
            (tall + wide).apply_as("cond/Identity", &IDENTITY, &[], ())
        }
    }
    .tensor()
}

fn regularized(gram: Term, ridge: Term) -> Term {
    gram.clone().set_diag(gram.diag_part() + ridge)
}

/// Solves the normal equations.
fn of_tall(a: Term, b: Term, ridge: Term) -> Term {
    regularized(a.clone().adjoint_times(a.clone()), ridge).solve_definite(a.adjoint_times(b))
}

fn of_wide(a: Term, b: Term, ridge: Term) -> Term {
    a.clone().adjoint_times(regularized(a.clone().times_adjoint(a), ridge).solve_definite(b))
}

static LEAST_SQUARES: Op = Op::pure(
    "MatrixSolveLs",
    &[("matrix", &DECOMPOSABLE), ("rhs", &DECOMPOSABLE), ("l2_regularizer", &Types::exactly(DType::Float64))],
    infer,
    kernel,
)
.gradient(Gradient::Together(|_| bail!(Value, "Gradient not defined for fast=False")));

fn infer(call: &Call) -> Result<Spec> {
    let (left, right) = (call.shape(0), call.shape(1));
    call.shape(2).with_rank(0)?;
    left.require_rank(2, None)?;
    right.require_rank(2, None)?;
    let batch = with_tail(&left, 2, &[]).merged(&with_tail(&right, 2, &[]))?;
    same_length(&left, -2, &right, -2)?;
    Ok(Spec::new(call.dtype(0), with_tail(&batch, 0, &[left.dim(-1), right.dim(-1)])))
}

fn kernel(call: &Call) -> Result<Array> {
    check_system(call, false)?;
    call.check_rank(2, 0, Some(0), "l2_regularizer must be scalar, got shape {shape}")?;
    if call.array(2).elements::<f64>()[0] < 0.0 {
        bail!(InvalidArgument, "l2_regularizer must be >= 0.");
    }
    let cutoff = epsilon(call.dtype(0)) * shorter_side(&call.shape(0)) as f64;
    Ok(compute(MatrixTask::LeastSquares { cutoff }, &[call.array(0), call.array(1)], &[infer(call)?])?
        .remove(0))
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_shapes_and_gradients() {
        let singular = "[[1.0, 1.0], [1.0, 1.0]], [[1.0], [3.0]], 0.0, False";
        check("linalg.lstsq", &[(singular, "float32 [[1.0], [1.0]]")]);
        check_inferred("linalg.lstsq", &[("[None, 3]", "[[1.0], [2.0]]", "(3, 1)")]);
        check_gradient("linalg.lstsq", "[[1.0, 2.0], [3.0, -1.0], [0.5, 2.5]], [[1.0], [2.0], [0.5]], 0.5");
        check_gradient("linalg.lstsq", "[[1.0, 2.0, 3.0], [-1.0, 0.5, 2.5]], [[1.0], [2.0]]");
    }
}
