//! Choosing elements by a condition, and finding where one holds.

use tensorpad_kernels::{self as kernels, Binary, View};

use super::accepted::{NUMBERS_OR_BOOL, UNQUANTIZED};
use crate::api::prelude::*;
use crate::op::checks::unravel;
use crate::op::elementwise::{BOOL, combine};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term};
use crate::tensor::shape::broadcast;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Indexing: where_v2, where_v1];

/// Takes `x` where the condition holds and `y` elsewhere. Without them, lists where it holds.
///
/// ```python
/// tf.where([True, False, True], [1, 2, 3], 0)  # [1, 0, 3]
/// tf.where([True, False, True])  # [[0], [2]]
/// ```
#[function("where", "compat.v1.where_v2")]
fn where_v2(
    condition: TensorLike,
    x: Option<TensorLike>,
    y: Option<TensorLike>,
    name: Name,
) -> Result<Tensor> {
    select_or_list(&SELECT_V2, condition, x, y, name)
}

/// Takes `x` where the condition holds and `y` elsewhere, without broadcasting.
///
/// ```python
/// tf.compat.v1.where([True, False], [[1, 2], [3, 4]], [[5, 6], [7, 8]])  # [[1, 2], [7, 8]]
/// ```
#[function("compat.v1.where", python)]
fn where_v1(
    condition: TensorLike,
    x: Option<TensorLike>,
    y: Option<TensorLike>,
    name: Name,
) -> Result<Tensor> {
    select_or_list(&SELECT, condition, x, y, name)
}

fn select_or_list(
    select: &'static Op,
    condition: TensorLike,
    x: Option<TensorLike>,
    y: Option<TensorLike>,
    name: Name,
) -> Result<Tensor> {
    match (x, y) {
        (None, None) => {
            let scope = name_scope(&name, "Where")?;
            apply(&WHERE, &[&condition.tensor_like(DType::Bool, "condition")?], (), &scope.name)
        }
        (Some(x), Some(y)) => call_op(select, &[&condition, &x, &y], (), &name),
        _ => bail!(Value, "x and y must both be non-None or both be None."),
    }
}

pub static SELECT_V2: Op = Op {
    name: "SelectV2",
    inputs: &[("condition", &BOOL), ("t", &UNQUANTIZED), ("e", &UNQUANTIZED)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(1), broadcast_all(call)?)),
        kernel: select_v2,
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| {
        route(&SELECT_V2, backward, input, backward.grad().scalar(0.0)).unbroadcast(&backward.input(input))
    }),
};

/// TensorFlow 1's, which does not broadcast. A vector of conditions chooses whole rows.
pub static SELECT: Op = Op {
    name: "Select",
    compute: Compute::One { infer: |call| Ok(Spec::new(call.dtype(1), matched(call)?)), kernel: select },
    gradient: Gradient::Each(|backward, input| route(&SELECT, backward, input, backward.grad().zeros_like())),
    ..SELECT_V2
};

impl Term {
    /// `then` where this condition holds, and `otherwise` elsewhere. All three broadcast.
    pub fn select(self, then: Term, otherwise: Term) -> Term {
        self.apply(&SELECT_V2, &[then, otherwise], ())
    }
}

/// The gradient where `input` was chosen, and `zeros` elsewhere.
fn route(op: &'static Op, backward: &Backward, input: usize, zeros: Term) -> Term {
    let mut choices = [backward.grad(), zeros];
    match input {
        0 => return backward.nothing(),
        2 => choices.reverse(),
        _ => {}
    }
    backward.input(0).apply(op, &choices, ())
}

fn broadcast_all(call: &Call) -> Result<PartialShape> {
    let mut shape = call.shape(2);
    for input in [1, 0] {
        shape.0 =
            call.shape(input).0.zip(shape.0).map(|(left, right)| broadcast(&left, &right)).transpose()?;
    }
    Ok(shape)
}

fn choose(call: &Call, condition: View, shape: PartialShape) -> Result<Array> {
    let (choices, dims) = (Array::pooled(&[call.array(1), call.array(2)])?, shape.0.unwrap_or_default());
    choices[0].rearranged(dims.clone(), &mut |out| {
        Ok(kernels::select(
            call.dtype(1).width(),
            condition,
            choices[0].view(),
            choices[1].view(),
            &dims,
            out,
        )?)
    })
}

fn select_v2(call: &Call) -> Result<Array> {
    let shape = broadcast_all(call).map_err(|clash| {
        let (condition, then, otherwise) = (call.shape(0), call.shape(1), call.shape(2));
        clash.reworded(error!(
            InvalidArgument,
            "condition {condition}, then {then}, and else {otherwise} must be broadcastable"
        ))
    })?;
    choose(call, call.array(0).view(), shape)
}

fn matched(call: &Call) -> Result<PartialShape> {
    let (condition, shape) = (call.shape(0), call.shape(1).merged(&call.shape(2))?);
    match (condition.rank(), shape.rank()) {
        (None | Some(0), _) | (_, None) => Ok(shape),
        (Some(1), Some(1..)) => condition.merged(&vec![shape.dim(0)].into()).map(|_| shape),
        _ => shape.merged(&condition),
    }
}

fn select(call: &Call) -> Result<Array> {
    let (condition, then, otherwise) = (call.shape(0), call.shape(1), call.shape(2));
    let mut dims = call.array(0).shape().to_vec();
    let chooses_rows = dims.len() == 1 && then.rank() != Some(1);
    if chooses_rows {
        call.check_rank(1, 1, None, "'then' must be at least a vector, but saw shape: {shape}")?;
    }
    let shape = matched(call).map_err(|clash| {
        clash.reworded(if chooses_rows && then.dim(0) != dims[0] {
            let (rows, length) = (then.dim(0), dims[0]);
            error!(
                InvalidArgument,
                "Number of batches of 'then' must match size of 'cond', but saw: {rows} vs. {length}"
            )
        } else if chooses_rows || dims.is_empty() {
            error!(
                InvalidArgument,
                "'then' and 'else' must have the same size.  but received: {then} vs. {otherwise}"
            )
        } else {
            let (input, other) = if condition == then { (2, &otherwise) } else { (1, &then) };
            error!(
                InvalidArgument,
                "Inputs to operation Select of type Select must have the same size and shape.  Input 0: \
                 {condition} != input {input}: {other}"
            )
        })
    })?;
    dims.resize(call.array(1).rank(), 1);
    choose(call, View { bytes: call.array(0).bytes(), shape: &dims }, shape)
}

pub static WHERE: Op = Op {
    name: "Where",
    inputs: &[("input", &NUMBERS_OR_BOOL)],
    compute: Compute::One {
        infer: |call| {
            let rank = call.rank_or_unknown(0);
            Ok(Spec::new(DType::Int64, vec![UNKNOWN, rank]))
        },
        kernel: coordinates_of_nonzero,
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn coordinates_of_nonzero(call: &Call) -> Result<Array> {
    let mut mask = call.array(0).clone();
    let (dims, dtype) = (call.array(0).shape(), mask.dtype());
    if dims.is_empty() {
        bail!(InvalidArgument, "WhereOp : Unhandled input dimensions: 0");
    }
    if dtype != DType::Bool {
        mask = combine(&mask, &Array::zeros(dtype, Vec::new())?, Binary::NotEqual)?;
    }
    let found = mask.bytes().iter().enumerate().filter(|&(_, &holds)| holds != 0);
    Array::build(DType::Int64, vec![found.clone().count() as i64, dims.len() as i64], |out| {
        for (row, (position, _)) in
            bytemuck::cast_slice_mut(out).chunks_exact_mut(dims.len()).zip(found.clone())
        {
            unravel(position, dims, row);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn chooses_or_lists() {
        check(
            "where",
            &[
                ("[[True], [False]], [1, 2], 0", "int32 [[1, 2], [0, 0]]"),
                ("[[0, 3], [4, 0]]", "int64 [[0, 1], [1, 0]]"),
                ("[True, False], [1, 2, 3], 0", "InvalidArgumentError: must be broadcastable"),
            ],
        );
    }

    #[test]
    fn the_older_form_does_not_broadcast() {
        check(
            "compat.v1.where",
            &[
                ("[True, False], [1, 2], [3, 4]", "int32 [1, 4]"),
                ("[True, False], [1, 2], [3]", "InvalidArgumentError: must have the same size"),
            ],
        );
    }

    #[test]
    fn the_count_is_unknown() {
        check_inferred("where", &[("[2, 3]", "None", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("where", "[True, False], [1.0, 2.0], 3.0");
        check_gradient("compat.v1.where", "[True, False], [1.0, 2.0], [3.0, 4.0]");
    }
}
