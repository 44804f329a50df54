//! Cholesky's decomposition, and systems whose matrix is triangular.

use tensorpad_kernels::MatrixTask;

use super::matrices::{DECOMPOSABLE, compute, squares};
use super::stage::{Stage, same_length, with_tail};
use crate::api::prelude::*;
use crate::families::math::arithmetic::MUL;
use crate::op::elementwise::stretched;
use crate::op::{Backward, Call, Gradient, Term, Types, attributes};
use crate::tensor::{PartialShape, Spec, shape};

pub static FUNCTIONS: Functions =
    functions![LinearAlgebra: cholesky, cholesky_solve, logdet, triangular_solve];

/// The lower triangular L for which L times its adjoint is the input. It is NaN unless that is positive definite.
///
/// ```python
/// tf.linalg.cholesky([[4.0, 2.0], [2.0, 10.0]])  # [[2.0, 0.0], [1.0, 3.0]]
/// ```
#[function("linalg.cholesky", "compat.v1.cholesky")]
fn cholesky(#[start("[[4.0, 2.0], [2.0, 10.0]]")] input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&CHOLESKY, &[&input], (), &name)
}

/// Solves a system, given its matrix's Cholesky factor.
///
/// ```python
/// tf.linalg.cholesky_solve([[2.0, 0.0], [1.0, 3.0]], [[8.0], [22.0]])  # [[1.0], [2.0]]
/// ```
#[function("linalg.cholesky_solve", "compat.v1.cholesky_solve")]
fn cholesky_solve(chol: TensorLike, rhs: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "cholesky_solve")?;
    let halfway = call_op(&TRIANGULAR_SOLVE, &[&chol, &rhs], Triangular::LOWER, "")?;
    call_op(&TRIANGULAR_SOLVE, &[&chol, &halfway.into()], Triangular::LOWER.flipped(), "")
}

/// The logarithm of each positive definite matrix's determinant.
///
/// ```python
/// tf.linalg.logdet([[4.0, 2.0], [2.0, 10.0]])  # 3.5835
/// ```
#[function("linalg.logdet")]
fn logdet(#[start("[[4.0, 2.0], [2.0, 10.0]]")] matrix: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "logdet")?;
    let factor = term(&call_op(&CHOLESKY, &[&matrix], (), "")?);
    let half = factor.clone().diag_part().real().log().sum(factor.ints(&[-1]), false);
    half.scalar(2.0).apply_as("mul", &MUL, &[half], ()).tensor()
}

/// The x for which matrix @ x equals rhs, where only one triangle of the matrix counts.
///
/// ```python
/// tf.linalg.triangular_solve([[2.0, 0.0], [1.0, 4.0]], [[2.0], [9.0]])  # [[1.0], [2.0]]
/// ```
#[function("linalg.triangular_solve", "compat.v1.matrix_triangular_solve")]
fn triangular_solve(
    matrix: TensorLike,
    rhs: TensorLike,
    #[default(true)] lower: bool,
    #[default(false)] adjoint: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "triangular_solve")?;
    call_op(&TRIANGULAR_SOLVE, &[&matrix, &rhs], Triangular { lower, adjoint }, "")
}

static CHOLESKY: Op = Op::pure(
    "Cholesky",
    &[("input", &DECOMPOSABLE)],
    |call| Ok(Spec::new(call.dtype(0), squares(call, Stage::Inference)?)),
    |call| {
        let factors = Spec::new(call.dtype(0), squares(call, Stage::Kernel)?);
        Ok(compute(MatrixTask::Cholesky, &[call.array(0)], &[factors])?.remove(0))
    },
)
.with_gradient(|backward, _| {
    let factor = backward.output(0);
    let undo = |right: Term| factor.clone().apply(&TRIANGULAR_SOLVE, &[right], Triangular::LOWER.flipped());
    let middle = factor.clone().adjoint_times(backward.grad()).lower_half();
    undo(undo(middle).adjoint()).plus_adjoint() * 0.5
});

attributes! { #[derive(Copy)] Triangular { lower: bool, adjoint: bool } }

impl Triangular {
    const LOWER: Triangular = Triangular { lower: true, adjoint: false };

    fn flipped(self) -> Triangular {
        Triangular { adjoint: !self.adjoint, ..self }
    }
}

static SOLVABLE: Types =
    Types::of("T", "bfloat16, double, float, half, complex64, complex128").without_kernel("bfloat16, half");

static TRIANGULAR_SOLVE: Op<Triangular> =
    Op::pure("MatrixTriangularSolve", &[("matrix", &SOLVABLE), ("rhs", &SOLVABLE)], infer, kernel)
        .gradient(Gradient::Together(gradient));

impl Term {
    /// Solves a system whose matrix, this term, is positive definite.
    pub fn solve_definite(self, right: Term) -> Term {
        let factor = self.unary(&CHOLESKY);
        let halfway = factor.clone().apply(&TRIANGULAR_SOLVE, &[right], Triangular::LOWER);
        factor.apply(&TRIANGULAR_SOLVE, &[halfway], Triangular::LOWER.flipped())
    }

    /// Solves a system whose matrix, this term, is upper triangular.
    pub fn solve_upper(self, right: Term) -> Term {
        self.apply(&TRIANGULAR_SOLVE, &[right], Triangular { lower: false, adjoint: false })
    }
}

/// The shape that the stacks of both inputs broadcast to.
fn batch(call: &Call<Triangular>) -> Result<PartialShape> {
    match [0, 1].map(|input| with_tail(&call.shape(input), 2, &[]).0) {
        [Some(left), Some(right)] => Ok(shape::broadcast(&left, &right)?.into()),
        _ => Ok(PartialShape::UNKNOWN_RANK),
    }
}

fn infer(call: &Call<Triangular>) -> Result<Spec> {
    let right = call.shape(1);
    call.shape(0).require_rank(2, None)?;
    right.require_rank(2, None)?;
    let batch = batch(call)?;
    let rows = same_length(&squares(call, Stage::Inference)?, -2, &right, -2)?;
    Ok(Spec::new(call.dtype(0), with_tail(&batch, 0, &[rows, right.dim(-1)])))
}

fn kernel(call: &Call<Triangular>) -> Result<Array> {
    call.check_rank(0, 2, None, "In[0] ndims must be >= 2: {rank}")?;
    call.check_rank(1, 2, None, "In[1] ndims must be >= 2: {rank}")?;
    let (left, right, Triangular { lower, adjoint }) = (call.shape(0), call.shape(1), *call.attrs);
    let (rows, columns, given) = (left.dim(-2), left.dim(-1), right.dim(-2));
    Stage::Kernel.check(
        same_length(&left, -1, &left, -2).map(drop),
        format_args!("In[0] matrices in the last dimensions must be square ({columns} =/= {rows})"),
    )?;
    let batch = batch(call).map_err(|error| {
        error.reworded(error!(
            InvalidArgument,
            "In[0] and In[1] must have compatible batch dimensions: {left} vs. {right}"
        ))
    })?;
    Stage::Kernel.check(
        same_length(&left, -1, &right, -2).map(drop),
        format_args!(
            "In[0] mismatch In[1] shape: {columns} vs. {given}: {left} {right} {} {}",
            u8::from(lower),
            u8::from(adjoint)
        ),
    )?;
    let spread = |input: usize| {
        stretched(
            call.array(input),
            &with_tail(&batch, 0, &[rows, call.shape(input).dim(-1)]).0.unwrap_or_default(),
        )
    };
    let (matrices, sides) = (spread(0)?, spread(1)?);
    Ok(compute(MatrixTask::Triangular { lower, adjoint }, &[&matrices, &sides], &[sides.spec()])?.remove(0))
}

fn gradient(backward: &Backward<Triangular>) -> Result<Vec<Term>> {
    let (solution, attrs) = (backward.output(0), *backward.attrs);
    let of_rhs = backward.input(0).apply(&TRIANGULAR_SOLVE, &[backward.grad()], attrs.flipped());
    backward.each(&|input| {
        let (solution, of_rhs) = (solution.clone(), of_rhs.clone());
        let stretched = match (input, attrs.adjoint) {
            (1, _) => of_rhs,
            (_, true) => (-solution.times_adjoint(of_rhs)).triangle(attrs.lower),
            (_, false) => (-of_rhs.times_adjoint(solution)).triangle(attrs.lower),
        };
        backward.summed_to(input, stretched)
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_shapes_and_gradients() {
        check("linalg.cholesky", &[("[[1.0, 2.0], [2.0, 1.0]]", "float32 [[nan, 0.0], [nan, nan]]")]);
        check(
            "linalg.triangular_solve",
            &[("[[2.0, 1.0], [99.0, 4.0]], [[2.0], [9.0]], False, True", "float32 [[1.0], [2.0]]")],
        );
        check_inferred("linalg.triangular_solve", &[("[3, None, None]", "[[1.0], [2.0]]", "(3, 2, 1)")]);
        for flags in ["True, False", "True, True", "False, False", "False, True"] {
            let system = "[[2.0, 1.0], [0.5, 4.0]], [[[2.0], [1.0]], [[0.5], [3.0]]]";
            check_gradient("linalg.triangular_solve", &format!("{system}, {flags}"));
        }
    }
}
