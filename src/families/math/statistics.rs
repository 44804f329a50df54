//! Reductions that are made of several others.

use super::arithmetic::{ADD, SUB};
use super::logic::IS_FINITE;
use super::over::Over;
use super::reduce::{MAX, MEAN, SUM};
use crate::api::prelude::*;
use crate::op::Term;
use crate::runtime::builtin::identity::STOP_GRADIENT;

pub static FUNCTIONS: Functions =
    functions![Reductions: reduce_logsumexp, reduce_variance, reduce_std, count_nonzero];

/// log(sum(exp(x))) over some axes or all, without overflow.
///
/// ```python
/// tf.reduce_logsumexp([100.0, 100.0])  # 100.69
/// ```
#[function("reduce_logsumexp", "math.reduce_logsumexp")]
fn reduce_logsumexp(
    input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    log_sum_exp(&input_tensor, Over::new(axis, keepdims), &name)
}

/// The mean squared distance from the mean, over some axes or all.
///
/// ```python
/// tf.math.reduce_variance([[1.0, 2.0], [3.0, 6.0]], axis=1)  # [0.25, 2.25]
/// ```
#[function("math.reduce_variance")]
fn reduce_variance(
    input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    variance(&input_tensor, Over::new(axis, keepdims), &name)?.tensor()
}

/// The standard deviation over some axes, or all.
///
/// ```python
/// tf.math.reduce_std([[1.0, 2.0], [3.0, 6.0]], axis=1)  # [0.5, 1.5]
/// ```
#[function("math.reduce_std")]
pub fn reduce_std(
    input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "reduce_std")?;
    variance(&input_tensor, Over::new(axis, keepdims), "")?.sqrt().tensor()
}

/// The number of elements that are not zero, over some axes or all.
///
/// ```python
/// tf.math.count_nonzero([[0, 5], [3, 4]], axis=1)  # [1, 2]
/// ```
#[function("math.count_nonzero")]
fn count_nonzero(
    input: TensorLike,
    axis: Option<Indices>,
    #[default(None)] keepdims: bool,
    #[default(DType::Int64)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    nonzero_count(&input, Over::new(axis, keepdims), dtype, &name)
}

pub fn log_sum_exp(input: &Value, over: Over, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "ReduceLogSumExp")?;
    let greatest = term(&over.keeping().reduce(&MAX, input, "")?);
    let is_finite = greatest.clone().unary(&IS_FINITE);
    let shift = is_finite.select(greatest.clone(), greatest.scalar(0.0)).unary(&STOP_GRADIENT);
    let shifted = call_op(&SUB, &[input, &shift.clone().tensor()?.into()], (), "")?;
    let log = over.of_term(&SUM, term(&shifted).exp()).log();
    let shift = if over.keeps { shift } else { shift.reshape(log.shape()) };
    log.apply_as(&scope.name, &ADD, &[shift], ()).tensor()
}

fn variance(input: &Value, over: Over, name: &str) -> Result<Term> {
    let _scope = name_scope(name, "reduce_variance")?;
    let input = term(&input.tensor("")?);
    let mean = over.keeping().of_term(&MEAN, input.clone());
    let actual = mean.get()?.dtype();
    if actual.is_integer() {
        let allowed = DType::ALL
            .into_iter()
            .filter(|dtype| dtype.is_floating() || dtype.is_complex())
            .collect::<Vec<_>>();
        return Err(error!(
            Type,
            "Input must be either real or complex. Received integer type <dtype: '{actual}'>."
        )
        .at(Fault::DTypeRefused { actual, allowed }));
    }
    let distance = input - mean;
    let squared =
        if actual.is_complex() { (distance.clone().conj() * distance).real() } else { distance.square() };
    Ok(over.of_term(&MEAN, squared))
}

pub fn nonzero_count(input: &Value, over: Over, dtype: DType, name: &str) -> Result<Tensor> {
    let _scope = name_scope(name, "count_nonzero")?;
    let input = input.tensor("input")?;
    let is_nonzero = match input.dtype() {
        DType::Bool => term(&input),
        dtype => term(&input).not_equal(term(&constant(Array::zeros(dtype, Vec::new())?, "zeros")?)),
    };
    over.of_term(&SUM, is_nonzero.cast(DType::Int64)).cast(dtype).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("reduce_logsumexp", &[("[1000.0, 0.0]", "float32 1000.0")]);
        check(
            "math.reduce_variance",
            &[("[1.0, 5.0]", "float32 4.0"), ("[1, 5]", "TypeError: must be either real or complex")],
        );
        check("math.reduce_std", &[("[1.0, 5.0]", "float32 2.0")]);
        check("math.count_nonzero", &[("['', 'a', 'b']", "int64 2")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("reduce_logsumexp", &[("[2, 3]", "0", "(3,)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("reduce_logsumexp", "[1.0, 2.0]");
        check_gradient("math.reduce_std", "[1.0, 2.0, 4.0]");
    }
}
