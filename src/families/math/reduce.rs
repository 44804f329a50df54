//! Combining the elements along some axes.

use tensorpad_kernels::{self as kernels, Reduction};

use super::over::{Over, Reduce};
use super::scan::CUMPROD;
use crate::api::prelude::*;
use crate::families::linalg::grouping::{GROUP_AXES, GroupAxes};
use crate::families::tensors::shape_of::with_gaps;
use crate::op::elementwise::{BOOL, NUMBERS, QUANTIZED};
use crate::op::{ANY, Backward, Call, Effect, Forward, Inputs, Kernel, Operands, Term, Types};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Reductions: reduce_sum, reduce_mean, reduce_prod, reduce_max, reduce_min, reduce_all, reduce_any];

/// The sum over some axes, or all.
///
/// ```python
/// tf.reduce_sum([[1, 2], [3, 4]])  # 10
/// tf.reduce_sum([[1, 2], [3, 4]], axis=1)  # [3, 7]
/// ```
#[function("reduce_sum", "math.reduce_sum", nature = Nature::Combines)]
fn reduce_sum(
    input_tensor: TensorLike,
    #[start("")] axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&SUM, &input_tensor, &name)
}

/// The mean over some axes, or all. Integers give integers.
///
/// ```python
/// tf.reduce_mean([[1.0, 2.0], [3.0, 6.0]])  # 3.0
/// tf.reduce_mean([[1.0, 2.0], [3.0, 6.0]], axis=1)  # [1.5, 4.5]
/// ```
#[function("reduce_mean", "math.reduce_mean", nature = Nature::Combines)]
fn reduce_mean(
    input_tensor: TensorLike,
    #[start("")] axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&MEAN, &input_tensor, &name)
}

/// The product over some axes, or all.
///
/// ```python
/// tf.reduce_prod([[1, 2], [3, 4]])  # 24
/// tf.reduce_prod([[1, 2], [3, 4]], axis=1)  # [2, 12]
/// ```
#[function("reduce_prod", "math.reduce_prod", nature = Nature::Combines)]
fn reduce_prod(
    input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&PROD, &input_tensor, &name)
}

/// The greatest element over some axes, or all.
///
/// ```python
/// tf.reduce_max([[1, 2], [3, 4]])  # 4
/// tf.reduce_max([[1, 2], [3, 4]], axis=1)  # [2, 4]
/// ```
#[function("reduce_max", "math.reduce_max", nature = Nature::Combines)]
fn reduce_max(
    input_tensor: TensorLike,
    #[start("")] axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&MAX, &input_tensor, &name)
}

/// The least element over some axes, or all.
///
/// ```python
/// tf.reduce_min([[1, 2], [3, 4]])  # 1
/// tf.reduce_min([[1, 2], [3, 4]], axis=1)  # [1, 3]
/// ```
#[function("reduce_min", "math.reduce_min", nature = Nature::Combines)]
fn reduce_min(
    input_tensor: TensorLike,
    #[start("")] axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&MIN, &input_tensor, &name)
}

/// Whether every element is true, over some axes or all.
///
/// ```python
/// tf.reduce_all([[True, False], [True, True]])  # False
/// tf.reduce_all([[True, False], [True, True]], axis=1)  # [False, True]
/// ```
#[function("reduce_all", "math.reduce_all", nature = Nature::Combines)]
fn reduce_all(
    #[start("[True, False]")] input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&ALL, &input_tensor, &name)
}

/// Whether any element is true, over some axes or all.
///
/// ```python
/// tf.reduce_any([[True, False], [True, True]])  # True
/// tf.reduce_any([[True, False], [True, True]], axis=1)  # [True, True]
/// ```
#[function("reduce_any", "math.reduce_any", nature = Nature::Combines)]
fn reduce_any(
    #[start("[True, False]")] input_tensor: TensorLike,
    axis: Option<Indices>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Tensor> {
    Over::new(axis, keepdims).reduce(&ANY_OF, &input_tensor, &name)
}

const AXES: (&str, &Types) = ("reduction_indices", &Types::index("Tidx"));

static ORDERED: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, qint8, quint8, \
     qint32, qint16, quint16",
)
.without_kernel(QUANTIZED);

static OF_NUMBERS: Inputs = &[("input", &NUMBERS), AXES];

static OF_ORDERED: Inputs = &[("input", &ORDERED), AXES];

static OF_BOOLS: Inputs = &[("input", &BOOL), AXES];

const fn reducing(name: &'static str, inputs: Inputs, kernel: Kernel<Reduce>) -> Forward<Reduce> {
    Op::pure(name, inputs, infer, kernel)
}

pub static SUM: Op<Reduce> = reducing("Sum", OF_NUMBERS, |call| reduce(call, Reduction::Sum))
    .with_gradient(|backward, _| spread(backward, backward.grad()));

pub static MEAN: Op<Reduce> =
    reducing("Mean", OF_NUMBERS, |call| reduce(call, Reduction::Mean)).with_gradient(mean_gradient);

pub static PROD: Op<Reduce> =
    reducing("Prod", OF_NUMBERS, |call| reduce(call, Reduction::Prod)).with_gradient(product_gradient);

pub static MAX: Op<Reduce> =
    reducing("Max", OF_ORDERED, |call| reduce(call, Reduction::Max)).with_gradient(extreme_gradient);

pub static MIN: Op<Reduce> =
    reducing("Min", OF_ORDERED, |call| reduce(call, Reduction::Min)).with_gradient(extreme_gradient);

pub static ALL: Op<Reduce> =
    reducing("All", OF_BOOLS, |call| reduce(call, Reduction::All)).without_gradient();

pub static ANY_OF: Op<Reduce> =
    reducing("Any", OF_BOOLS, |call| reduce(call, Reduction::Any)).without_gradient();

/// The dimensions that are left. Those of `axes` stay as ones if they are kept.
fn remaining(dims: &[i64], axes: &[usize], keeps: bool) -> Vec<i64> {
    let left =
        |(axis, &dim): (usize, &i64)| if axes.contains(&axis) { keeps.then_some(1) } else { Some(dim) };
    dims.iter().enumerate().filter_map(left).collect()
}

/// Counts each axis from the start. A repeated axis passes inference and fails when it runs.
fn resolved(axes: Vec<i64>, dims: &[i64], is_running: bool) -> Result<Vec<usize>> {
    let (rank, mut resolved) = (dims.len(), Vec::new());
    for axis in axes {
        let error = match resolve_axis(axis, rank) {
            Some(index) if !resolved.contains(&index) => {
                resolved.push(index);
                continue;
            }
            Some(_) if !is_running => continue,
            Some(index) => {
                error!(
                    InvalidArgument,
                    "Invalid reduction arguments: Axes contains duplicate dimension: {index}"
                )
            }
            None if is_running => {
                error!(
                    InvalidArgument,
                    "Invalid reduction dimension ({axis} for input with {rank} dimension(s)"
                )
            }
            None => error!(Value, "Invalid reduction dimension {axis} for input with {rank} dimensions."),
        };
        return Err(error.at(Fault::Axis { shape: dims.into(), axis }));
    }
    Ok(resolved)
}

pub fn inferred_shape(call: &Operands, keeps: bool) -> Result<PartialShape> {
    call.shape(1).require_rank(0, Some(1))?;
    Ok(match (call.shape(0).dims(), call.static_ints(1)) {
        (Some(dims), Some(axes)) => remaining(dims, &resolved(axes, dims, false)?, keeps).into(),
        (Some(dims), None) if keeps => PartialShape::of_rank(dims.len()),
        _ => PartialShape::UNKNOWN_RANK,
    })
}

fn infer(call: &Call<Reduce>) -> Result<Spec> {
    Ok(Spec::new(call.dtype(0), inferred_shape(call, call.attrs.keep_dims)?))
}

fn actual_axes(call: &Operands) -> Result<Vec<usize>> {
    resolved(call.array(1).ints()?, call.array(0).shape(), true)
}

fn reduce(call: &Call<Reduce>, op: Reduction) -> Result<Array> {
    let (input, axes) = (call.array(0), actual_axes(call)?);
    let dims = remaining(input.shape(), &axes, call.attrs.keep_dims);
    if axes.iter().all(|&axis| input.shape()[axis] == 1) {
        return Ok(input.reshaped(dims));
    }
    Array::build(input.dtype(), dims, |out| {
        Ok(kernels::reduce(op, input.dtype().element(), input.view(), &axes, out)?)
    })
}

/// The shape of a reduction that keeps its axes.
static KEPT_SHAPE: Op = Op {
    effect: Effect::Describes(|call| with_gaps(inferred_shape(call, true).ok()?)),
    ..Op::pure("KeptShape", &[("input", &ANY), AXES], infer_per_axis, |call| {
        Array::vector(DType::Int64, &remaining(call.array(0).shape(), &actual_axes(call)?, true))
    })
    .without_gradient()
};

/// Inference for a vector with an integer for each axis of the input.
fn infer_per_axis(call: &Call) -> Result<Spec> {
    Ok(Spec::new(DType::Int64, vec![call.rank_or_unknown(0)]))
}

/// Gives something shaped like the output its reduced axes back, as ones.
fn kept(backward: &Backward<Reduce>, reduced: Term) -> Term {
    if backward.attrs.keep_dims || backward.outputs[0].rank() == Some(0) {
        return reduced;
    }
    reduced.reshape(backward.input(0).binary(&KEPT_SHAPE, backward.input(1)))
}

/// Repeats something shaped like the output along the reduced axes.
fn spread(backward: &Backward<Reduce>, reduced: Term) -> Term {
    kept(backward, reduced).broadcast_to(backward.input(0).shape())
}

fn mean_gradient(backward: &Backward<Reduce>, _: usize) -> Term {
    let grad = backward.grad();
    let terms = backward.input(0).size().floor_div(backward.output(0).size().maximum(grad.int(1)));
    spread(backward, grad.clone() / terms.cast_like(&grad))
}

/// Elements that tie for the extreme share its gradient equally.
fn extreme_gradient(backward: &Backward<Reduce>, _: usize) -> Term {
    let grad = kept(backward, backward.grad());
    let winners = kept(backward, backward.output(0)).equal(backward.input(0)).cast_like(&grad);
    winners.clone() / winners.sum(backward.input(1), true) * grad
}

/// Multiplies what comes before each element by what comes after it, as dividing would fail at zeros.
fn product_gradient(backward: &Backward<Reduce>, _: usize) -> Term {
    backward.input(0).and_then(|x| {
        let layout = x.apply_all("", &GROUP_AXES, &[backward.input(1)], GroupAxes { first: true })?;
        let [order, inverse, matrix_shape] = [0, 1, 2].map(|output| x.with(Ok(layout[output].clone())));
        let moved = x.clone().transpose(order);
        let matrix = moved.clone().reshape(matrix_shape);
        let beside = |reverse| matrix.clone().scan(&CUMPROD, x.int(0), true, reverse);
        let others = (beside(false) * beside(true)).conj().reshape(moved.shape()).transpose(inverse);
        Ok((kept(backward, backward.grad()) * others).reshape(x.shape()))
    })
}

impl Term {
    pub fn reduce(self, op: &'static Op<Reduce>, axes: Term, keeps: bool) -> Term {
        self.apply(op, &[axes], Reduce { keep_dims: keeps })
    }

    pub fn sum(self, axes: Term, keeps: bool) -> Term {
        self.reduce(&SUM, axes, keeps)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "reduce_sum",
            &[
                ("[[1, 2], [3, 4]], 0, True", "int32 [[4, 6]]"),
                ("[[1, 2], [3, 4]], 2", "InvalidArgumentError: Invalid reduction dimension"),
                ("[[1, 2], [3, 4]], [0, -2]", "InvalidArgumentError: duplicate dimension"),
            ],
        );
        check("reduce_mean", &[("[[1, 2], [3, 4]]", "int32 2")]);
        check("reduce_prod", &[("[[1, 2], [3, 4]], -1", "int32 [2, 12]")]);
        check("reduce_max", &[("[[1, 2], [3, 4]], 0", "int32 [3, 4]")]);
        check("reduce_min", &[("[[1, 2], [3, 4]], 1", "int32 [1, 3]")]);
        check("reduce_all", &[("[[True, False], [True, True]], 1", "bool [False, True]")]);
        check("reduce_any", &[("[[True, False], [True, True]]", "bool True")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("reduce_sum", &[("[None, 3]", "1, True", "(None, 1)"), ("None", "", "()")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("reduce_sum", "[[0.0, 2.0], [3.0, 0.5]], 1");
        check_gradient("reduce_mean", "[[0.0, 2.0], [3.0, 0.5]], 1");
        check_gradient("reduce_prod", "[[0.0, 2.0], [3.0, 0.5]], 1");
        check_gradient("reduce_max", "[[0.0, 2.0], [3.0, 0.5]], 1");
        check_gradient("reduce_min", "[[0.0, 2.0], [3.0, 0.5]], 1");
    }
}
