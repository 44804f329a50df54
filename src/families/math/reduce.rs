//! Combining the elements along some axes.

use tensorpad_kernels::{self as kernels, Reduction};

use crate::families::linalg::grouping::{GROUP_AXES, GroupAxes};
use crate::families::math::scan::CUMPROD;
use crate::families::tensors::shape_of::with_gaps;
use crate::op::elementwise::{BOOL, NUMBERS, QUANTIZED};
use crate::op::{
    ANY, Backward, Call, Effect, Forward, Inputs, Kernel, Op, Operands, Term, Types, attributes,
};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{Array, DType, Fault, PartialShape, Result, Spec, error};

attributes! { Reduce { keep_dims: bool } }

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

fn inferred_shape(call: &Operands, keeps: bool) -> Result<PartialShape> {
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
