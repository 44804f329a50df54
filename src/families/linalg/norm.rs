//! Norms of vectors and of matrices.

use super::grouping::group_axes;
use crate::api::prelude::*;
use crate::families::math::complex::conjugate;
use crate::families::math::division::true_divide;
use crate::families::math::over::{Over, Reduce};
use crate::families::math::powers::POW;
use crate::families::math::reduce::{MAX, SUM};
use crate::families::math::signs::magnitude;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: norm, normalize];

kind! {
    /// Which norm.
    Order = Type::Number.or(Type::Choice(vec!["euclidean", "fro"]))
}

/// The length of all elements or along one axis, or the norm of the matrices in two axes.
///
/// ```python
/// tf.norm([3.0, -4.0])  # 5.0
/// tf.norm([3.0, -4.0], ord=1)  # 7.0
/// ```
#[function("norm", "linalg.norm")]
fn norm(
    tensor: TensorLike,
    #[default("euclidean")] ord: Order,
    axis: Unchecked<Option<Integers>>,
    #[default(None)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    let axes = axes_of(&axis)?;
    let order = order_of(&ord, axes.len() == 2)?;
    let _scope = name_scope(&name, "norm")?;
    let tensor = tensor.tensor("")?;
    let x = term(&tensor);
    let magnitudes = || magnitude(&tensor.clone().into(), "").map(|magnitudes| term(&magnitudes));
    let kept = match (order, &axes[..]) {
        (None, _) => reduce(&SUM, x * term(&conjugate(&tensor)?), &axes).sqrt(),
        (Some(2.0), _) => {
            let grouped = group_axes(&tensor, x.ints(&axes).get()?, false)?;
            reduce(&MAX, grouped.transposed.singular_values(), &[-1])
                .expand_dims(-1)
                .transpose(grouped.inverse)
        }
        (Some(1.0), &[rows, columns]) | (Some(f64::INFINITY), &[columns, rows]) => {
            reduce(&MAX, reduce(&SUM, magnitudes()?, &[rows]), &[columns])
        }
        (Some(1.0), _) => reduce(&SUM, magnitudes()?, &axes),
        (Some(f64::INFINITY), _) => reduce(&MAX, magnitudes()?, &axes),
        (Some(order), _) => {
            let power =
                |base: Term, exponent: &Value| call_op(&POW, &[&base.tensor()?.into(), exponent], (), "");
            term(&power(reduce(&SUM, term(&power(magnitudes()?, &ord)?), &axes), &(1.0 / order).into())?)
        }
    };
    if keepdims { kept } else { kept.squeeze(&axes) }.tensor()
}

/// Divides a tensor by its norm. Gives the result, and the norm with its axes kept.
///
/// ```python
/// unit, length = tf.linalg.normalize([3.0, 4.0])
/// unit  # [0.6, 0.8]
/// length  # [5.0]
/// ```
#[function("linalg.normalize", returns = Type::Tuple(vec![Type::TENSOR, Type::TENSOR]))]
fn normalize(
    tensor: TensorLike,
    #[default("euclidean")] ord: Order,
    axis: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "normalize")?;
    let tensor = tensor.tensor("")?;
    let (dtype, tensor) = (tensor.dtype(), Value::from(tensor));
    let length =
        Value::from(term(&norm(TensorLike(&tensor), ord, axis, true, Name(""))?).cast(dtype).tensor()?);
    Ok(Value::Tuple(vec![true_divide(&tensor, &length, "")?.into(), length]))
}

/// The axes, of which there are none for all elements, and two for matrices.
fn axes_of(axis: &Value) -> Result<Vec<i64>> {
    match (axis, axis.items()) {
        (Value::None, _) => Ok(Vec::new()),
        (&Value::Int(axis), _) => Ok(vec![axis]),
        (_, Some(&[Value::Int(rows), Value::Int(columns)])) if rows != columns => Ok(vec![rows, columns]),
        (_, items) => {
            let pair = items.filter(|items| items.len() == 2).map(|pair| Value::Tuple(pair.to_vec()));
            let axis = pair.as_ref().unwrap_or(axis).str();
            bail!(Value, "'axis' must be None, an integer, or a tuple of 2 unique integers, got {axis}")
        }
    }
}

/// The order as a number. None for the root of the sum of squares.
fn order_of(ord: &Value, is_matrix: bool) -> Result<Option<f64>> {
    match (ord.as_text(), ord.as_float(), is_matrix) {
        (Some("euclidean"), ..) | (Some("fro"), _, true) | (_, Some(2.0), false) => Ok(None),
        (_, Some(order @ (1.0 | 2.0 | f64::INFINITY)), _) => Ok(Some(order)),
        (_, Some(order), false) if order > 0.0 => Ok(Some(order)),
        (.., true) => {
            bail!(
                Value,
                "'ord' must be a supported matrix norm in ['euclidean', 'fro', 1, 2, inf], got {}",
                ord.str()
            )
        }
        (None, None, _) => {
            bail!(Type, "'<=' not supported between instances of '{}' and 'int'", ord.type_name())
        }
        _ => bail!(Value, "'ord' must be a supported vector norm, got {}", ord.str()),
    }
}

/// Reduces these axes to ones, or all for none.
fn reduce(op: &'static Op<Reduce>, input: Term, axes: &[i64]) -> Term {
    let axis = if axes.is_empty() { Value::None } else { Value::list(axes.iter().copied()) };
    Over { axis: &axis, keeps: true }.of_term(op, input)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "norm",
            &[
                ("[3.0, -4.0]", "float32 5.0"),
                ("[[1.0, 2.0], [3.0, 6.0]], 1, [0, 1]", "float32 8.0"),
                ("[[3.0, 0.0], [0.0, 2.0]], 2, [0, 1]", "float32 3.0"),
                ("[1.0], 'fro'", "ValueError: must be a supported vector norm"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("norm", &[("[None, 3]", "2, 1", "(None,)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("norm", "[3.0, -4.0], 3");
    }
}
