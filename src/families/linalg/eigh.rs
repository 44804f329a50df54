//! Eigenvalues and eigenvectors of Hermitian matrices.

use tensorpad_kernels::MatrixTask;

use super::matrices::{DECOMPOSABLE, compute, reciprocal_gaps, results, squares};
use super::stage::Stage;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: eigh, eigvalsh];

/// The eigenvalues of each symmetric or Hermitian matrix in rising order, and its eigenvectors as columns. Only
/// the lower triangle is read.
///
/// ```python
/// values, vectors = tf.linalg.eigh([[2.0, 1.0], [1.0, 2.0]])
/// values  # [1.0, 3.0]
/// ```
#[function("linalg.eigh", "compat.v1.self_adjoint_eig", returns = Type::Tuple(vec![Type::TENSOR, Type::TENSOR]))]
fn eigh(#[start("[[2.0, 1.0], [1.0, 2.0]]")] tensor: TensorLike, name: Name) -> Result<Value> {
    let outputs = call_op_all(&EIGEN, &[&tensor], Eigen { compute_v: true }, &name)?;
    Ok(Value::Tuple(outputs.into_iter().map(Value::from).collect()))
}

/// The eigenvalues of each symmetric or Hermitian matrix, in rising order.
///
/// ```python
/// tf.linalg.eigvalsh([[2.0, 1.0], [1.0, 2.0]])  # [1.0, 3.0]
/// ```
#[function("linalg.eigvalsh", "compat.v1.self_adjoint_eigvals")]
fn eigvalsh(#[start("[[2.0, 1.0], [1.0, 2.0]]")] tensor: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&EIGEN, &[&tensor], Eigen { compute_v: false }, &name)
}

attributes! {
    Eigen {
        /// Whether the caller gets the vectors. The gradient needs them in any case, so they are always computed.
        compute_v: bool,
    }
}

static EIGEN: Op<Eigen> = Op {
    name: "SelfAdjointEigV2",
    inputs: &[("input", &DECOMPOSABLE)],
    compute: Compute::Many {
        infer: |call| parts(call, Stage::Inference),
        kernel: |call| compute(MatrixTask::Eigen, &[call.array(0)], &parts(call, Stage::Kernel)?),
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

fn parts(call: &Call<Eigen>, stage: Stage) -> Result<Vec<Spec>> {
    let shape = squares(call, stage)?;
    Ok(results(call, &shape, &[&[shape.dim(-1)], &[shape.dim(-1); 2]]))
}

fn gradient(backward: &Backward<Eigen>, _: usize) -> Term {
    let vectors = backward.output(1);
    let mixing = match backward.upstream[1] {
        Some(_) => reciprocal_gaps(backward.output(0)) * vectors.clone().adjoint_times(backward.grad_of(1)),
        None => vectors.clone().zeros_like(),
    };
    let whole = vectors.clone().times(mixing.set_diag(backward.grad()).times_adjoint(vectors));
    whole.plus_adjoint().lower_half()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_gradients() {
        check(
            "linalg.eigh",
            &[
                ("[[3.0, 1e999], [0.0, -1.0]]", "float32 [-1.0, 3.0]; float32 [[0.0, 1.0], [1.0, 0.0]]"),
                ("[[3.0, 0.0], [1e999, -1.0]]", "InvalidArgumentError: was not successful"),
            ],
        );
        for name in ["linalg.eigh", "linalg.eigvalsh"] {
            check_gradient(name, "[[1.0, 9.0, 9.0], [2.0, -1.0, 9.0], [0.5, 0.25, 4.0]]");
        }
    }
}
