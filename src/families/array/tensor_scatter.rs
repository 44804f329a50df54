//! A copy of a tensor, changed at some coordinates.

use tensorpad_kernels::Binary;

use super::accepted::UNQUANTIZED;
use super::coordinates::Policy;
use super::scatter_nd::{ADDED, COMPARED, INDICES, Scatter, picked, scatter_into};
use super::scatter_shapes::{Misfit, check_emptiness, check_ranks, check_static, strict_misfit};
use crate::api::prelude::*;
use crate::op::{Backward, Call, Gradient, Inputs, Kernel, Term, Types};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![
    Indexing: tensor_scatter_nd_update, tensor_scatter_nd_add, tensor_scatter_nd_sub, tensor_scatter_nd_min,
    tensor_scatter_nd_max
];

/// A copy with the updates at their coordinates.
///
/// ```python
/// tf.tensor_scatter_nd_update([1, 2, 3], [[0], [2]], [7, 9])  # [7, 2, 9]
/// ```
#[function("tensor_scatter_nd_update", "compat.v1.tensor_scatter_update")]
fn tensor_scatter_nd_update(
    tensor: TensorLike,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Tensor> {
    call_op(&TENSOR_SCATTER_UPDATE, &[&tensor, &indices, &updates], Scatter::STRICT, &name)
}

/// A copy with the updates added at their coordinates.
///
/// ```python
/// tf.tensor_scatter_nd_add([5, 5, 5], [[0], [2]], [3, 2])  # [8, 5, 7]
/// ```
#[function("tensor_scatter_nd_add", "compat.v1.tensor_scatter_add")]
fn tensor_scatter_nd_add(
    tensor: TensorLike,
    indices: Indices,
    updates: TensorLike,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
    name: Name,
) -> Result<Tensor> {
    call_op(&TENSOR_SCATTER_ADD, &[&tensor, &indices, &updates], Scatter::read(&bad_indices_policy)?, &name)
}

/// A copy with the updates subtracted at their coordinates.
///
/// ```python
/// tf.tensor_scatter_nd_sub([5, 5, 5], [[0], [2]], [3, 2])  # [2, 5, 3]
/// ```
#[function("tensor_scatter_nd_sub", "compat.v1.tensor_scatter_sub")]
fn tensor_scatter_nd_sub(
    tensor: TensorLike,
    indices: Indices,
    updates: TensorLike,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
    name: Name,
) -> Result<Tensor> {
    call_op(&TENSOR_SCATTER_SUB, &[&tensor, &indices, &updates], Scatter::read(&bad_indices_policy)?, &name)
}

/// A copy with the updates at their coordinates, where they are smaller.
///
/// ```python
/// tf.tensor_scatter_nd_min([5, 5, 5], [[0], [2]], [3, 8])  # [3, 5, 5]
/// ```
#[function]
fn tensor_scatter_nd_min(
    tensor: TensorLike,
    indices: Indices,
    updates: TensorLike,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
    name: Name,
) -> Result<Tensor> {
    call_op(&TENSOR_SCATTER_MIN, &[&tensor, &indices, &updates], Scatter::read(&bad_indices_policy)?, &name)
}

/// A copy with the updates at their coordinates, where they are larger.
///
/// ```python
/// tf.tensor_scatter_nd_max([5, 5, 5], [[0], [2]], [3, 8])  # [5, 5, 8]
/// ```
#[function]
fn tensor_scatter_nd_max(
    tensor: TensorLike,
    indices: Indices,
    updates: TensorLike,
    #[default("")] bad_indices_policy: Unchecked<Policy>,
    name: Name,
) -> Result<Tensor> {
    call_op(&TENSOR_SCATTER_MAX, &[&tensor, &indices, &updates], Scatter::read(&bad_indices_policy)?, &name)
}

const fn onto_tensor(
    name: &'static str,
    inputs: Inputs,
    kernel: Kernel<Scatter>,
    gradient: Gradient<Scatter>,
) -> Op<Scatter> {
    Op::pure(name, inputs, infer_onto, kernel).gradient(gradient)
}

pub static TENSOR_SCATTER_UPDATE: Op<Scatter> = onto_tensor(
    "TensorScatterUpdate",
    &[
        ("tensor", &UNQUANTIZED),
        (
            "indices",
            &Types::of("Tindices", "int16, int32, int64, uint16")
                .without_kernel("int16, uint16")
                .without_default(),
        ),
        ("updates", &UNQUANTIZED),
    ],
    |call| scatter_onto(call, None),
    Gradient::Each(|backward, input| match input {
        0 => backward.grad().apply(
            &TENSOR_SCATTER_UPDATE,
            &[backward.input(1), backward.input(2).zeros_like()],
            Scatter::STRICT,
        ),
        _ => picked(backward, backward.grad(), 1),
    }),
);

static SUMMANDS: [(&str, &Types); 3] = [("tensor", &ADDED), ("indices", &INDICES), ("updates", &ADDED)];
static RIVALS: [(&str, &Types); 3] = [("tensor", &COMPARED), ("indices", &INDICES), ("updates", &COMPARED)];

pub static TENSOR_SCATTER_ADD: Op<Scatter> = onto_tensor(
    "TensorScatterAdd",
    &SUMMANDS,
    |call| scatter_onto(call, Some(Binary::Add)),
    Gradient::Each(
        |backward, input| if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) },
    ),
);

pub static TENSOR_SCATTER_SUB: Op<Scatter> =
    onto_tensor(
        "TensorScatterSub",
        &SUMMANDS,
        |call| scatter_onto(call, Some(Binary::Sub)),
        Gradient::Each(|backward, input| {
            if input == 0 { backward.grad() } else { picked(backward, backward.grad(), 1) * -1.0 }
        }),
    );

pub static TENSOR_SCATTER_MIN: Op<Scatter> = onto_tensor(
    "TensorScatterMin",
    &RIVALS,
    |call| scatter_onto(call, Some(Binary::Minimum)),
    Gradient::Together(extreme_gradient),
);

pub static TENSOR_SCATTER_MAX: Op<Scatter> = onto_tensor(
    "TensorScatterMax",
    &RIVALS,
    |call| scatter_onto(call, Some(Binary::Maximum)),
    Gradient::Together(extreme_gradient),
);

/// The candidates that equal the result share its gradient.
fn extreme_gradient(backward: &Backward<Scatter>) -> Result<Vec<Term>> {
    let (grad, result) = (backward.grad(), backward.output(0));
    let kept = backward.input(0).equal(result.clone()).cast_like(&grad);
    let taken = backward.input(2).equal(picked(backward, result, 1)).cast_like(&grad);
    let share = grad
        / kept.clone().apply(
            &TENSOR_SCATTER_ADD,
            &[backward.input(1), taken.clone()],
            backward.attrs.clone(),
        );
    backward.each(&|input| match input {
        0 => share.clone() * kept.clone(),
        _ => picked(backward, share.clone(), 1) * taken.clone(),
    })
}

fn infer_onto(call: &Call<Scatter>) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    check_static(call, &call.shape(0), 1, 0)?;
    Ok(call.inputs[0].spec())
}

fn scatter_onto(call: &Call<Scatter>, combine: Option<Binary>) -> Result<Array> {
    check_ranks(call, 1)?;
    let mut target = call.array(0).clone();
    check_emptiness(call, &target, 1, " shape")?;
    let (output, indices, updates) = (call.shape(0), call.shape(1), call.shape(2));
    let inner = || {
        error!(
            InvalidArgument,
            "Inner dimensions of output shape must match inner dimensions of updates shape. Output: {output} updates: \
             {updates}"
        )
    };
    if let Some(Misfit { is_outer, dims, clash, .. }) = strict_misfit(call, target.shape(), 1) {
        return Err(clash.reworded(match dims.map(|dims| dims.rank().unwrap_or_default()) {
            _ if is_outer => error!(
                InvalidArgument,
                "Outer dimensions of indices and update must match. Indices shape: {indices}, updates shape:{updates}"
            ),
            [rank, other] if rank == other => error!(
                InvalidArgument,
                "The inner {rank} dimensions of output.shape={output} must match the inner {rank} dimensions of \
                 updates.shape={updates}"
            ),
            _ => inner(),
        }));
    }
    if indices.dim(-1) > target.rank() as i64 {
        return Err(inner());
    }
    scatter_into(call, &mut target, 1, combine, call.attrs.bad_indices_policy)?;
    Ok(target)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn replaces_slices() {
        check(
            "tensor_scatter_nd_update",
            &[
                ("[[1, 2], [3, 4]], [[1]], [[8, 9]]", "int32 [[1, 2], [8, 9]]"),
                (
                    "[1, 2], [[0], [1]], [5]",
                    "InvalidArgumentError: Outer dimensions of indices and update must match",
                ),
            ],
        );
    }

    #[test]
    fn a_repeated_coordinate_adds_twice() {
        check("tensor_scatter_nd_add", &[("[1, 2], [[0], [0]], [5, 6]", "int32 [12, 2]")]);
    }

    #[test]
    fn a_repeated_coordinate_subtracts_twice() {
        check("tensor_scatter_nd_sub", &[("[1, 2], [[0], [0]], [5, 6]", "int32 [-10, 2]")]);
    }

    #[test]
    fn the_least_candidate_stays() {
        check("tensor_scatter_nd_min", &[("[4, 2], [[0], [0]], [3, 6]", "int32 [3, 2]")]);
    }

    #[test]
    fn the_greatest_candidate_stays() {
        check("tensor_scatter_nd_max", &[("[4, 2], [[0], [0]], [3, 6]", "int32 [6, 2]")]);
    }

    #[test]
    fn the_shape_is_kept() {
        check_inferred("tensor_scatter_nd_add", &[("[None, 2]", "[[0]], [[1.0, 2.0]]", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("tensor_scatter_nd_update", "[1.0, 2.0], [[1]], [5.0]");
        check_gradient("tensor_scatter_nd_add", "[1.0, 2.0], [[1]], [5.0]");
        check_gradient("tensor_scatter_nd_sub", "[1.0, 2.0], [[1]], [5.0]");
        check_gradient("tensor_scatter_nd_min", "[1.0, 2.0], [[0], [1]], [0.5, 5.0]");
        check_gradient("tensor_scatter_nd_max", "[1.0, 2.0], [[0], [1]], [0.5, 5.0]");
    }
}
