//! The singular value decomposition, and the rank and pseudo-inverse that follow from it.

use tensorpad_kernels::MatrixTask;

use super::matrices::{
    DECOMPOSABLE, compute, known_sides, matrices, reciprocal_gaps, results, shorter_side, softened_reciprocal,
};
use super::stage::{Stage, with_tail};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::math::reduce::MAX;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: svd, pinv, matrix_rank];

/// The singular values s of each matrix in falling order, and the u and v for which it is u @ diag(s) @ adjoint(v).
///
/// ```python
/// s, u, v = tf.linalg.svd([[3.0, 0.0], [0.0, -4.0]])
/// s  # [4.0, 3.0]
/// ```
#[function(
    "linalg.svd",
    "compat.v1.svd",
    returns = Type::Tuple(vec![Type::TENSOR, Type::TENSOR, Type::TENSOR]).or(Type::TENSOR)
)]
fn svd(
    tensor: TensorLike,
    #[default(false)] full_matrices: bool,
    #[default(true)] compute_uv: bool,
    name: Name,
) -> Result<Value> {
    let mut outputs = call_op_all(&SVD, &[&tensor], Singular { compute_uv, full_matrices }, &name)?;
    outputs[0] = term(&outputs[0]).real().tensor()?;
    Ok(if compute_uv {
        Value::Tuple(outputs.into_iter().map(Value::from).collect())
    } else {
        outputs.remove(0).into()
    })
}

/// Each matrix's Moore-Penrose pseudo-inverse. Singular values count as 0 up to rcond times the largest.
///
/// ```python
/// tf.linalg.pinv([[3.0], [4.0]])  # [[0.12, 0.16]]
/// ```
#[function("linalg.pinv")]
fn pinv(
    a: TensorLike,
    rcond: Option<TensorLike>,
    #[default(false)] _validate_args: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "pinv")?;
    let a = real_matrices(a.tensor("a")?)?;
    let ratio = match rcond {
        Some(ratio) => term(&ratio.tensor_as(a.get()?.dtype(), "rcond")?),
        None => rounding_error(&a)? * 10.0,
    };
    let [s, u, v] = thin(&a)?;
    let cutoff = ratio * s.clone().reduce(&MAX, s.int(-1), false);
    let divisors = s.clone().greater(cutoff.expand_dims(-1)).select(s.clone(), s.scalar(f64::INFINITY));
    let (inverse, shape) = ((v / divisors.expand_dims(-2)).times_adjoint(u).tensor()?, a.get()?.shape());
    state_shape(&inverse, &with_tail(&shape, 2, &[shape.dim(-1), shape.dim(-2)]))?;
    Ok(inverse)
}

/// How many of each matrix's singular values exceed tol, which by default is their rounding error.
///
/// ```python
/// tf.linalg.matrix_rank([[1.0, 2.0], [2.0, 4.0]])  # 1
/// ```
#[function("linalg.matrix_rank")]
fn matrix_rank(
    a: TensorLike,
    tol: Option<TensorLike>,
    #[default(false)] _validate_args: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "matrix_rank")?;
    let a = real_matrices(a.tensor_like(DType::Float32, "a")?)?;
    let s = a.clone().singular_values();
    let tolerance = match tol {
        Some(tolerance) => term(&tolerance.tensor_like(s.get()?.dtype(), "")?),
        None => rounding_error(&a)? * s.clone().reduce(&MAX, s.int(-1), true),
    };
    s.greater(tolerance).cast(DType::Int32).sum(a.int(-1), false).tensor()
}

fn real_matrices(a: Tensor) -> Result<Term> {
    let (actual, rank) = (a.dtype(), a.rank().unwrap_or(0));
    if !actual.is_floating() {
        return Err(error!(Type, "Input `a` must have `float`-like `dtype` (saw {actual}).")
            .at(Fault::DTypeRefused { actual, allowed: vec![DType::Float32, DType::Float64] }));
    }
    a.shape().require_rank(2, None).map_err(|error| {
        error.reworded(error!(Value, "Input `a` must have at least 2 dimensions (saw: {rank})."))
    })?;
    Ok(term(&a))
}

/// The gap between 1 and the next number of a dtype that can be decomposed.
pub fn epsilon(dtype: DType) -> f64 {
    if dtype.real() == DType::Float64 { f64::EPSILON } else { f32::EPSILON.into() }
}

/// The error of a singular value, as a part of the largest.
fn rounding_error(a: &Term) -> Result<Term> {
    Ok(a.shape().at(-2).maximum(a.shape().at(-1)).cast_like(a) * epsilon(a.get()?.dtype()))
}

attributes! { Singular { compute_uv: bool, full_matrices: bool } }

/// Its singular values have the input's dtype, even a complex one. The vectors follow them only if asked for.
static SVD: Op<Singular> = Op {
    name: "Svd",
    inputs: &[("input", &DECOMPOSABLE)],
    compute: Compute::Many { infer: |call| parts(call, Stage::Inference), kernel },
    effect: Effect::Pure,
    gradient: Gradient::Together(|backward| Ok(vec![gradient(backward)?])),
};

impl Term {
    pub fn singular_values(self) -> Term {
        self.apply(&SVD, &[], Singular { compute_uv: false, full_matrices: false }).real()
    }
}

fn thin(a: &Term) -> Result<[Term; 3]> {
    let outputs = a.apply_all("", &SVD, &[], Singular { compute_uv: true, full_matrices: false })?;
    Ok([0, 1, 2].map(|output| a.with(Ok(outputs[output].clone()))))
}

fn parts(call: &Call<Singular>, stage: Stage) -> Result<Vec<Spec>> {
    let shape = matrices(call, stage)?;
    let count = shorter_side(&shape);
    let basis = |axis: i64| [shape.dim(axis), if call.attrs.full_matrices { shape.dim(axis) } else { count }];
    let tails: [&[i64]; 3] = [&[count], &basis(-2), &basis(-1)];
    Ok(results(call, &shape, &tails[..if call.attrs.compute_uv { 3 } else { 1 }]))
}

fn kernel(call: &Call<Singular>) -> Result<Vec<Array>> {
    let full = call.attrs.full_matrices;
    let task = if call.attrs.compute_uv { MatrixTask::Svd { full } } else { MatrixTask::SingularValues };
    compute(task, &[call.array(0)], &parts(call, Stage::Kernel)?)
}

fn gradient(backward: &Backward<Singular>) -> Result<Term> {
    let a = backward.input(0);
    if !backward.attrs.compute_uv {
        let [_, u, v] = thin(&a)?;
        return Ok((u * backward.grad().expand_dims(-2)).times_adjoint(v));
    }
    let Some([rows, columns]) = known_sides(&a)? else {
        bail!(
            NotImplemented,
            "SVD gradient has not been implemented for input with unknown inner matrix shape."
        );
    };
    let (m, n) = (rows.min(columns), rows.max(columns));
    if backward.attrs.full_matrices && n - m > 1 {
        bail!(
            NotImplemented,
            "svd gradient is not implemented for abs(m - n) > 1 when full_matrices is True. Received: m={m} and \
             n={n} from op input={} with shape={}.",
            crate::format::formatted(a.get()?),
            a.get()?.shape().python()
        );
    }
    // The formula is for a wide matrix, so a tall one is taken as the adjoint of one.
    let [short, long] = if rows > columns { [2, 1] } else { [1, 2] };
    let (s, u, of_u) = (backward.output(0), backward.output(short), backward.grad_of(short));
    let (v, of_v) = (backward.output(long).columns(0, m), backward.grad_of(long).columns(0, m));
    let (gaps, over_s) = (reciprocal_gaps(s.clone().square()), softened_reciprocal(s.clone()));
    let within_v = v.clone().adjoint_times(of_v.clone());
    let turning = |within: Term| (gaps.clone() * within).plus_adjoint();
    let mixing = turning(u.clone().adjoint_times(of_u)) * s.clone().expand_dims(-2)
        + turning(within_v.clone()) * s.expand_dims(-1);
    let mut diagonal = backward.grad();
    if a.is_complex() {
        let phases = within_v.clone().diag_part();
        diagonal = diagonal + (phases.clone().conj() - phases) * over_s.clone() * 0.5;
    }
    let mut right = mixing.set_diag(diagonal).times_adjoint(v.clone());
    if m < n {
        // This part turns V out of the space that it spans.
        let mut outward = (of_v - v.clone().times(within_v)).adjoint();
        if backward.attrs.full_matrices {
            let (last, of_last) = (backward.output(long).columns(m, n), backward.grad_of(long).columns(m, n));
            outward = outward - v.adjoint_times(of_last).times_adjoint(last);
        }
        right = right + outward * over_s.expand_dims(-1);
    }
    let of_wide = u.times(right);
    Ok(if rows > columns { of_wide.adjoint() } else { of_wide })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_gradients() {
        check("linalg.svd", &[("[[1e999, 1.0]]", "float32 [nan]; float32 [[nan]]; float32 [[nan], [nan]]")]);
        check(
            "linalg.matrix_rank",
            &[("[[[0, 0], [0, 0]], [[1, 2], [2, 4]], [[1, 2], [3, 4]]]", "int32 [0, 1, 2]")],
        );
        for matrix in ["[[1.0, 2.0], [3.0, -1.0], [0.5, 2.5]]", "[[1.0, 2.0, 3.0], [-1.0, 0.5, 2.5]]"] {
            for flags in ["False, True", "True, True", "False, False"] {
                check_gradient("linalg.svd", &format!("{matrix}, {flags}"));
            }
            check_gradient("linalg.pinv", matrix);
        }
    }
}
