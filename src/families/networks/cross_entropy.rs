//! The ops that give each row's cross-entropy together with its gradient.

use tensorpad_kernels::{self as kernels, Binary, Reduction};

use crate::api::prelude::*;
use crate::families::math::activations::HALF_FIRST;
use crate::families::math::softmax::{LOG_SOFTMAX, SOFTMAX};
use crate::op::elementwise::{combine, infer_zip, stretched};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types};
use crate::tensor::shape::{broadcast, joined};
use crate::tensor::{PartialShape, Spec};

pub static CROSS_ENTROPY: Op = Op {
    name: "SoftmaxCrossEntropyWithLogits",
    inputs: &[("features", &HALF_FIRST), ("labels", &HALF_FIRST)],
    compute: Compute::Many { infer: infer_dense, kernel: dense },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| match input {
        0 => logits_gradient(backward),
        _ => backward.grad().expand_dims(-1) * -backward.input(0).unary(&LOG_SOFTMAX),
    }),
};

pub static SPARSE_CROSS_ENTROPY: Op = Op {
    name: "SparseSoftmaxCrossEntropyWithLogits",
    inputs: &[("features", &HALF_FIRST), ("labels", &Types::index("Tlabels"))],
    compute: Compute::Many { infer: infer_sparse, kernel: sparse },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| logits_gradient(backward)),
};

fn logits_gradient(backward: &Backward) -> Term {
    let first_order = backward.grad().expand_dims(-1) * backward.output(1);
    if backward.upstream[1].is_none() {
        return first_order;
    }
    let (grad, softmax) = (backward.grad_of(1), backward.input(0).unary(&SOFTMAX));
    let along = (grad.clone() * softmax.clone()).sum(grad.int(-1), true);
    first_order + (grad - along) * softmax
}

fn specs(call: &Call, dims: Vec<i64>) -> Vec<Spec> {
    vec![Spec::new(call.dtype(0), vec![dims[0]]), Spec::new(call.dtype(0), dims)]
}

fn infer_dense(call: &Call) -> Result<Vec<Spec>> {
    let shape =
        call.shape(0).merge(&call.shape(1)).or_else(|_| infer_zip(call.dtype(0), call).map(|it| it.shape))?;
    Ok(specs(call, shape.with_rank(2)?))
}

fn infer_sparse(call: &Call) -> Result<Vec<Spec>> {
    let (logits, labels) = (call.shape(0).with_rank(2)?, call.shape(1).with_rank(1)?);
    let rows = logits[0];
    let merged = PartialShape::from(vec![rows]).merge(&labels.clone().into()).map_err(|_| {
        error!(Value, "Dimensions must be equal, but are {rows} and {}", labels[0]).at(unequal_rows(call))
    })?;
    Ok(specs(call, vec![merged.dim(0), logits[1]]))
}

fn unequal_rows(call: &Call) -> Fault {
    Fault::Dimension { left: call.shape(0), right: call.shape(1), left_axis: 0, right_axis: 0 }
}

/// Each class's probability, and the negated logarithm of that.
fn chances_and_surprises(logits: &Array) -> Result<[Array; 2]> {
    let (dtype, dims) = (logits.dtype(), logits.shape());
    let chances =
        Array::build(dtype, dims.to_vec(), |out| Ok(kernels::softmax(dtype.element(), logits.view(), out)?))?;
    let logs = Array::build(dtype, dims.to_vec(), |out| {
        Ok(kernels::log_softmax(dtype.element(), logits.view(), out)?)
    })?;
    // Subtracting, unlike negating, gives a certain class a loss of 0 and not −0.
    Ok([chances, combine(&Array::number(dtype, 0.0)?, &logs, Binary::Sub)?])
}

fn dense(call: &Call) -> Result<Vec<Array>> {
    let (logits, labels, dtype) = (call.array(0), call.array(1), call.dtype(0));
    let dims = broadcast(logits.shape(), labels.shape()).map_err(|clash| {
        clash.reworded(error!(
            InvalidArgument,
            "logits and labels must be broadcastable: logits_size={} labels_size={}",
            call.shape(0),
            call.shape(1)
        ))
    })?;
    if dims.len() != 2 {
        bail!(
            InvalidArgument,
            "logits and labels must be either 2-dimensional, or broadcasted to be 2-dimensional"
        );
    }
    let logits = if logits.shape() == dims { logits.clone() } else { stretched(logits, &dims)? };
    let [chances, surprises] = chances_and_surprises(&logits)?;
    let weighted = combine(labels, &surprises, Binary::Mul)?;
    let losses = Array::build(dtype, vec![dims[0]], |out| {
        Ok(kernels::reduce(Reduction::InnerSum, dtype.element(), weighted.view(), &[1], out)?)
    })?;
    Ok(vec![losses, combine(&chances, labels, Binary::Sub)?])
}

fn sparse(call: &Call) -> Result<Vec<Array>> {
    let labels = checked_labels(call)?;
    let (logits, width) = (call.array(0), call.dtype(0).width());
    let classes = logits.shape()[1] as usize;
    let place = |row: usize| (row * classes + labels[row] as usize) * width;
    let of_labels = |values: &Array| {
        Array::build(values.dtype(), vec![labels.len() as i64], |out| {
            for (row, out) in out.chunks_exact_mut(width).enumerate() {
                out.copy_from_slice(&values.bytes()[place(row)..][..width]);
            }
            Ok(())
        })
    };
    let [mut slopes, surprises] = chances_and_surprises(logits)?;
    let lowered = combine(&of_labels(&slopes)?, &Array::number(logits.dtype(), 1.0)?, Binary::Sub)?;
    let out = slopes.bytes_mut().expect("nothing shares a new array");
    for (row, slope) in lowered.bytes().chunks_exact(width).enumerate() {
        out[place(row)..][..width].copy_from_slice(slope);
    }
    Ok(vec![of_labels(&surprises)?, slopes])
}

fn checked_labels(call: &Call) -> Result<Vec<i64>> {
    call.check_rank(0, 2, Some(2), "logits must be 2-D, but got shape {shape}")?;
    call.check_rank(1, 1, Some(1), "labels must be 1-D, but got shape {shape}")?;
    let (shape, labels) = (call.shape(0), call.array(1).ints()?);
    let classes = shape.dim(1);
    if shape.dim(0) != labels.len() as i64 {
        return Err(error!(
            InvalidArgument,
            "logits and labels must have the same first dimension, got logits shape {shape} and labels shape {}",
            call.shape(1)
        )
        .at(unequal_rows(call)));
    }
    if classes == 0 {
        bail!(InvalidArgument, "Must have at least one class, but got logits shape {shape}");
    }
    let extremes =
        [labels.iter().min().filter(|&&least| least < 0), labels.iter().max()].map(Option::<&i64>::copied);
    match extremes.into_iter().flatten().find(|label| !(0..classes).contains(label)) {
        Some(index) => Err(error!(
            InvalidArgument,
            "Received a label value of {index} which is outside the valid range of [0, {classes}).  Label values: {}",
            joined(&labels[..labels.len().min(MOST_LISTED)], " ", "-1")
        )
        .at(Fault::Index { shape, axis: 1, index })),
        None => Ok(labels),
    }
}

const MOST_LISTED: usize = 10_000;
