//! The QR decomposition.

use tensorpad_kernels::MatrixTask;

use super::matrices::{FIELDS, compute, known_sides, matrices, results, shorter_side};
use super::stage::Stage;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: qr];

named_tuple!(Qr { q: Tensor, r: Tensor });

/// Each matrix as `q` @ `r`, where q has orthonormal columns and r is upper triangular.
///
/// ```python
/// parts = tf.linalg.qr([[3.0], [4.0]])
/// parts.q  # [[-0.6], [-0.8]]
/// parts.r  # [[-5.0]]
/// ```
#[function("linalg.qr", "compat.v1.qr")]
fn qr(input: TensorLike, #[default(false)] full_matrices: bool, name: Name) -> Result<Qr> {
    let outputs = call_op_all(&QR, &[&input], Basis { full_matrices }, &name)?;
    Ok(Qr { q: outputs[0].clone(), r: outputs[1].clone() })
}

attributes! { Basis { full_matrices: bool } }

static QR: Op<Basis> = Op {
    name: "Qr",
    inputs: &[("input", &Types::of("T", FIELDS))],
    compute: Compute::Many {
        infer: |call| factors(call, Stage::Inference),
        kernel: |call| {
            let task = MatrixTask::Qr { full: call.attrs.full_matrices };
            compute(task, &[call.array(0)], &factors(call, Stage::Kernel)?)
        },
    },
    effect: Effect::Pure,
    gradient: Gradient::Together(|backward| Ok(vec![gradient(backward)?])),
};

fn factors(call: &Call<Basis>, stage: Stage) -> Result<Vec<Spec>> {
    let shape = matrices(call, stage)?;
    let width = if call.attrs.full_matrices { shape.dim(-2) } else { shorter_side(&shape) };
    Ok(results(call, &shape, &[&[shape.dim(-2), width], &[width, shape.dim(-1)]]))
}

fn gradient(backward: &Backward<Basis>) -> Result<Term> {
    let (q, r, of_q, of_r) =
        (backward.output(0), backward.output(1), backward.grad_of(0), backward.grad_of(1));
    let shape = r.get()?.shape().python();
    let Some([rows, columns]) = known_sides(&backward.input(0))? else {
        bail!(NotImplemented, "QrGrad not implemented with dynamic shapes. Received r.shape: {shape}");
    };
    if rows > columns && backward.attrs.full_matrices {
        bail!(
            NotImplemented,
            "QrGrad not implemented when nrows > ncols and full_matrices is true. Received r.shape={shape} with \
             nrows={rows}and ncols={columns}."
        );
    }
    if rows >= columns {
        return Ok(of_tall(q, r, of_q, of_r));
    }
    // The first square of a wide matrix decides Q, and the rest is only multiplied by it.
    let of_rest = of_r.clone().columns(rows, columns);
    let of_q = of_q + backward.input(0).columns(rows, columns).times_adjoint(of_rest.clone());
    let of_square = of_tall(q.clone(), r.columns(0, rows), of_q, of_r.columns(0, rows));
    Ok(of_square.concat(&[q.times(of_rest)], -1))
}

/// (Q̄ + Q H) R⁻ᴴ, where H is the Hermitian matrix that has the lower triangle of R R̄ᴴ − Q̄ᴴ Q.
fn of_tall(q: Term, r: Term, of_q: Term, of_r: Term) -> Term {
    let inner = r.clone().times_adjoint(of_r) - of_q.clone().adjoint_times(q.clone());
    r.solve_upper((of_q + q.times(inner.lower_half().plus_adjoint())).adjoint()).adjoint()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_shapes_and_gradients() {
        check(
            "linalg.qr",
            &[
                ("[[3.0], [4.0]], True", "float32 [[-0.6, -0.8], [-0.8, 0.6]]; float32 [[-5.0], [0.0]]"),
                (
                    "[[-1.0, 2.0], [0.0, 3.0]]",
                    "float32 [[1.0, 0.0], [0.0, 1.0]]; float32 [[-1.0, 2.0], [0.0, 3.0]]",
                ),
            ],
        );
        check_inferred("linalg.qr", &[("[None, 5, 3]", "", "(None, 5, 3); (None, 3, 3)")]);
        check_gradient("linalg.qr", "[[1.0, 2.0], [3.0, -1.0], [0.5, 2.5]]");
        check_gradient("linalg.qr", "[[1.0, 2.0, 3.0], [-1.0, 0.5, 2.5]]");
    }
}
