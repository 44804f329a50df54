//! What training makes small.

use tensorpad_kernels::{self as kernels, Binary, Reduction, Unary, View};

use super::cross_entropy::{CROSS_ENTROPY, SPARSE_CROSS_ENTROPY};
use crate::api::prelude::*;
use crate::families::array::range::RANGE;
use crate::families::math::activations::HALF_FIRST;
use crate::families::math::arithmetic::ADD;
use crate::families::math::exponentials::LOG1P;
use crate::families::tensors::shape_checks::state_shape;
use crate::families::tensors::shape_of::RANK;
use crate::format::cell_text;
use crate::op::elementwise::{combine, map};
use crate::op::{Call, Term};
use crate::tensor::shape::element_count;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Networks: softmax_cross_entropy_with_logits,
    sparse_softmax_cross_entropy_with_logits, sigmoid_cross_entropy_with_logits, l2_loss];

/// How far the softmax of each row of logits is from that row's probabilities.
///
/// ```python
/// tf.nn.softmax_cross_entropy_with_logits([[0.0, 1.0]], [[1.0, 3.0]])  # [0.12693]
/// ```
#[function("nn.softmax_cross_entropy_with_logits", step = "loss")]
fn softmax_cross_entropy_with_logits(
    #[start("[[0.0, 1.0], [1.0, 0.0]]")] labels: TensorLike,
    #[start("[[1.0, 3.0], [1.0, 3.0]]")] logits: TensorLike,
    #[default(-1)] axis: Option<i64>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "softmax_cross_entropy_with_logits")?;
    let (logits, labels, axis) = (logits.tensor("logits")?, labels.tensor("labels")?, axis.unwrap_or(-1));
    let is_half = matches!(logits.dtype(), DType::Float16 | DType::BFloat16);
    let precise = if is_half { DType::Float32 } else { logits.dtype() };
    let [scores, labels] = [&logits, &labels].map(|it| axis_last(term(it).cast(precise), axis, &logits));
    let rows_shape = scores.shape().between(0, Some(-1));
    let losses = as_rows(scores).apply_as(&scope.name, &CROSS_ENTROPY, &[as_rows(labels)], ());
    losses.reshape(rows_shape).cast(logits.dtype()).tensor()
}

fn axis_last(values: Term, axis: i64, logits: &Tensor) -> Term {
    if axis == -1 {
        return values;
    }
    let rank = term(logits).unary(&RANK);
    let after = values.int(axis.saturating_add(1)).apply(&RANGE, &[rank, values.int(1)], ());
    let order = values.int(axis).range().concat(&[after, values.ints(&[axis])], 0);
    values.transpose(order)
}

/// A matrix with the same last axis.
fn as_rows(values: Term) -> Term {
    values.and_then(|values| {
        let shape = values.get()?.shape();
        if shape.rank() == Some(0) {
            let error = error!(
                InvalidArgument,
                "Logits and their labels need an axis of classes, but one is a scalar."
            );
            return Err(error.at(Fault::RequiredRank { shape, least: 1, most: None }));
        }
        let matrix = match shape.full() {
            Some([rows @ .., classes]) => values.ints(&[element_count(rows)?, *classes]),
            _ => values.ints(&[-1]).concat(&[values.shape().between(-1, None)], 0),
        };
        Ok(values.reshape(matrix))
    })
}

/// How unlikely the softmax of each row of logits makes that row's class, as a negated logarithm.
///
/// ```python
/// tf.nn.sparse_softmax_cross_entropy_with_logits([1], [[1.0, 3.0]])  # [0.12693]
/// ```
#[function("nn.sparse_softmax_cross_entropy_with_logits", step = "loss")]
fn sparse_softmax_cross_entropy_with_logits(
    #[start("[1, 0]")] labels: Indices,
    #[start("[[1.0, 3.0], [1.0, 3.0]]")] logits: TensorLike,
    name: Name,
) -> Result<Tensor> {
    require_both("sparse_softmax_cross_entropy_with_logits", &labels, &logits)?;
    let _scope = name_scope(&name, "SparseSoftmaxCrossEntropyWithLogits")?;
    let (labels, logits) = (labels.tensor("")?, logits.tensor("")?);
    require_label_per_row(&labels, &logits)?;
    let precise = if logits.dtype() == DType::Float16 { DType::Float32 } else { logits.dtype() };
    let (scores, classes) = (term(&logits).cast(precise), term(&labels));
    let losses = if logits.rank() == Some(2) {
        scores.apply_as(&name, &SPARSE_CROSS_ENTROPY, &[classes], ())
    } else {
        let (shape, flat) = (classes.shape(), classes.ints(&[-1]));
        let losses = as_rows(scores).apply_as(&name, &SPARSE_CROSS_ENTROPY, &[classes.reshape(flat)], ());
        let losses = losses.reshape(shape);
        state_shape(losses.get()?, &labels.shape())?;
        losses
    };
    losses.cast(logits.dtype()).tensor()
}

fn require_both(function: &str, labels: &Value, logits: &Value) -> Result<()> {
    if labels.is_none() || logits.is_none() {
        let (labels, logits) = (labels.str(), logits.str());
        bail!(
            Value,
            "Both `labels` and `logits` must be provided for {function}Received: labels={labels} and logits={logits}"
        );
    }
    Ok(())
}

fn require_label_per_row(labels: &Tensor, logits: &Tensor) -> Result<()> {
    let (given, shape) = (labels.shape(), logits.shape());
    let rows = match shape.dims() {
        None => return Ok(()),
        Some([rows @ .., _]) => PartialShape::from(rows),
        Some([]) => {
            let shown =
                logits.array().map_or_else(|| Value::from(logits.clone()).str(), |it| cell_text(it, 0));
            let error = error!(Value, "`logits` cannot be a scalar. Received logits={shown}`");
            return Err(error.at(Fault::RequiredRank { shape, least: 1, most: None }));
        }
    };
    let (labels, logits) = (given.python(), shape.python());
    let error = match (given.rank(), rows.rank()) {
        (Some(rank), Some(wanted)) if rank != wanted => error!(
            Value,
            "`labels.shape.rank` must equal `logits.shape.rank - 1`. Received: labels.shape={labels} of rank {rank} \
             and logits.shape={logits} of rank {}",
            wanted + 1
        )
        .hint("Each label is the number of a class. For one-hot labels, use softmax_cross_entropy_with_logits."),
        _ if given.full().zip(rows.full()).is_some_and(|(given, rows)| given != rows) => error!(
            Value,
            "`labels.shape` must equal `logits.shape` except for the last dimension. Received: labels.shape={labels} \
             and logits.shape={logits}"
        ),
        _ => return Ok(()),
    };
    Err(given.blame(&rows, error))
}

/// How far the sigmoid of each logit is from its label, which lies between 0 and 1.
///
/// ```python
/// tf.nn.sigmoid_cross_entropy_with_logits([1.0, 0.0], [2.0, 2.0])  # [0.12693, 2.1269]
/// ```
#[function("nn.sigmoid_cross_entropy_with_logits", step = "loss")]
fn sigmoid_cross_entropy_with_logits(
    #[default(None)]
    #[start("[1.0, 0.0]")]
    labels: TensorLike,
    #[default(None)]
    #[start("[2.0, 2.0]")]
    logits: TensorLike,
    name: Name,
) -> Result<Tensor> {
    require_both("sigmoid_cross_entropy_with_logits", &labels, &logits)?;
    let scope = name_scope(&name, "logistic_loss")?;
    let (logits, labels) = (logits.tensor("logits")?, labels.tensor_beside(&logits, "labels")?);
    let (left, right) = (logits.shape(), labels.shape());
    if !left.is_compatible_with(&right) {
        let error = error!(
            Value,
            "`logits` and `labels` must have the same shape, received ({} vs {}).",
            left.python(),
            right.python()
        );
        return Err(left.blame(&right, error));
    }
    // max(x, 0) − x·z + log(1 + exp(−|x|)), with selections that have the right slope at 0.
    let (x, zeros) = (term(&logits), term(&logits).zeros_like());
    let is_positive = x.clone().greater_equal(zeros.clone());
    let linear = is_positive.clone().select(x.clone(), zeros) - x.clone() * term(&labels);
    let curved = is_positive.select(-x.clone(), x).exp().unary(&LOG1P);
    linear.apply_as(&scope.name, &ADD, &[curved], ()).tensor()
}

/// Half the sum of the squares.
///
/// ```python
/// tf.nn.l2_loss([3.0, 4.0])  # 12.5
/// ```
#[function("nn.l2_loss")]
fn l2_loss(t: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&L2_LOSS, &[&t], (), &name)
}

pub static L2_LOSS: Op = Op::pure(
    "L2Loss",
    &[("t", &HALF_FIRST)],
    |call| Ok(Spec::new(call.dtype(0), PartialShape::SCALAR)),
    half_sum_of_squares,
)
.with_gradient(|backward, _| backward.input(0) * backward.grad());

fn half_sum_of_squares(call: &Call) -> Result<Array> {
    let dtype = call.dtype(0);
    let halves = combine(&map(call, Unary::Square)?, &Array::number(dtype, 0.5)?, Binary::Mul)?;
    let flat = View { bytes: halves.bytes(), shape: &[halves.len() as i64] };
    Array::build(dtype, Vec::new(), |out| {
        Ok(kernels::reduce(Reduction::InnerSum, dtype.element(), flat, &[0], out)?)
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_errors() {
        check(
            "nn.softmax_cross_entropy_with_logits",
            &[("[[1], [0]], [[0.0], [200.0]], 0", "float32 [200.0]")],
        );
        check(
            "nn.sparse_softmax_cross_entropy_with_logits",
            &[
                ("[[0, 1]], [[[0.0, 200.0], [0.0, 200.0]]]", "float32 [[200.0, 0.0]]"),
                ("[2], [[0.0, 1.0]]", "InvalidArgumentError: outside the valid range of [0, 2)"),
            ],
        );
        check("nn.sigmoid_cross_entropy_with_logits", &[("[0.0], [[1.0]]", "ValueError: the same shape")]);
        check("nn.l2_loss", &[("[[3.0], [4.0]]", "float32 12.5")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("nn.sparse_softmax_cross_entropy_with_logits", "[1, 0], [[1.0, 2.0], [0.5, 3.0]]");
        check_gradient("nn.softmax_cross_entropy_with_logits", "[[0.25, 0.75]], [[1.0, 2.0]]");
        check_gradient("nn.sigmoid_cross_entropy_with_logits", "[0.25, 1.0], [0.0, -2.0]");
        check_gradient("nn.l2_loss", "[1.0, -2.0]");
    }
}
