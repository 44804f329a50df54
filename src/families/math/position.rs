//! The position of the greatest or the least element along an axis.

use tensorpad_kernels::{self as kernels, Extreme};

use super::over::axis_operand;
use super::scan::actual_axis;
use crate::api::attributes::renamed;
use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::op::elementwise::QUANTIZED;
use crate::op::{Call, Types, attributes};
use crate::runtime::check_dtype_attr;
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Reductions: argmax, argmin, argmax_v1, argmin_v1];

/// The index of the first greatest element along an axis, by default axis 0.
///
/// ```python
/// tf.argmax([[1, 9, 4], [7, 2, 3]], axis=1)  # [1, 0]
/// ```
#[function("argmax", "math.argmax")]
fn argmax(
    input: TensorLike,
    axis: Unchecked<Option<Indices>>,
    #[default(DType::Int64)] output_type: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    locate(&ARG_MAX, &input, &axis, output_type, &name)
}

/// The index of the first least element along an axis, by default axis 0.
///
/// ```python
/// tf.argmin([[1, 9, 4], [7, 2, 3]], axis=1)  # [0, 1]
/// ```
#[function("argmin", "math.argmin")]
fn argmin(
    input: TensorLike,
    axis: Unchecked<Option<Indices>>,
    #[default(DType::Int64)] output_type: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    locate(&ARG_MIN, &input, &axis, output_type, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.argmax([[1, 9, 4], [7, 2, 3]], dimension=1)  # [1, 0]
/// ```
#[function("compat.v1.argmax", "compat.v1.math.argmax", python)]
fn argmax_v1(
    input: TensorLike,
    axis: Unchecked<Option<Indices>>,
    name: Name,
    dimension: Unchecked<Option<Indices>>,
    #[default(DType::Int64)] output_type: Option<DType>,
) -> Result<Tensor> {
    let axis = renamed(("axis", &axis), ("dimension", Some(&dimension)))?;
    locate(&ARG_MAX, &input, axis, output_type, &name)
}

/// TensorFlow 1's form, which also takes the arguments' older names.
///
/// ```python
/// tf.compat.v1.argmin([[1, 9, 4], [7, 2, 3]], dimension=1)  # [0, 1]
/// ```
#[function("compat.v1.argmin", "compat.v1.math.argmin", python)]
fn argmin_v1(
    input: TensorLike,
    axis: Unchecked<Option<Indices>>,
    name: Name,
    dimension: Unchecked<Option<Indices>>,
    #[default(DType::Int64)] output_type: Option<DType>,
) -> Result<Tensor> {
    let axis = renamed(("axis", &axis), ("dimension", Some(&dimension)))?;
    locate(&ARG_MIN, &input, axis, output_type, &name)
}

static MAX_POSITIONS: Types = Types::of("output_type", "int16, uint16, int32, int64");

static MIN_POSITIONS: Types = Types::index("output_type");

fn locate(
    op: &'static Op<Position>,
    input: &Value,
    axis: &Value,
    dtype: Option<DType>,
    name: &str,
) -> Result<Tensor> {
    let axis = axis.given().unwrap_or(&Value::Int(0));
    let (axis, allowed) = if std::ptr::eq(op, &ARG_MAX) {
        (integer_axis(axis)?, &MAX_POSITIONS)
    } else {
        (axis_operand(axis)?.clone(), &MIN_POSITIONS)
    };
    let dtype = dtype.unwrap_or(DType::Int64);
    check_dtype_attr(op, allowed, dtype)?;
    call_op(op, &[input, &axis], Position { output_type: dtype }, name)
}

/// `argmax` alone checks its axis before the op does, and widens a narrow one.
fn integer_axis(axis: &Value) -> Result<Value> {
    match (axis, axis.tensor_dtype()) {
        (Value::Int(_) | Value::Bool(_) | Value::Array(_, Origin::Typed), _)
        | (_, Some(DType::Int32 | DType::Int64)) => Ok(axis.clone()),
        (_, Some(dtype)) if dtype.is_integer() && dtype.width() <= 2 => {
            Ok(term(&axis.tensor("")?).cast(DType::Int32).tensor()?.into())
        }
        (_, Some(dtype)) => bail!(Type, "axis tensor dtypes <dtype: '{dtype}'> is not supported"),
        (Value::Array(array, _), _) => bail!(Type, "axis tensor dtypes {} is not supported", array.dtype()),
        _ => bail!(Type, "axis must be int or Tensor with integer datatype"),
    }
}

attributes! { Position { output_type: DType } }

static RANKED: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, qint8, quint8, \
     qint32, qint16, quint16, bool",
)
.without_kernel(QUANTIZED);

pub static ARG_MAX: Op<Position> = Op::pure(
    "ArgMax",
    &[("input", &RANKED), ("dimension", &Types::of("Tidx", "int16, int32, int64"))],
    infer_position,
    |call| position(call, Extreme::Max),
)
.without_gradient();

pub static ARG_MIN: Op<Position> =
    Op::pure("ArgMin", &[("input", &RANKED), ("dimension", &Types::index("Tidx"))], infer_position, |call| {
        position(call, Extreme::Min)
    })
    .without_gradient();

fn infer_position(call: &Call<Position>) -> Result<Spec> {
    call.shape(1).with_rank(0)?;
    let shape = match (call.shape(0).0, call.static_int(1)) {
        (None, _) => PartialShape::UNKNOWN_RANK,
        (Some(mut dims), Some(axis)) if dims.len() > 1 => {
            let rank = dims.len();
            dims.remove(resolve_axis(axis, rank).ok_or_else(|| {
                let error = error!(
                    Value,
                    "Dimension ({axis}) must be in the range [-{rank}, {rank}), where {rank} is the number of \
                     dimensions in the input."
                );
                call.no_axis(0, axis, error)
            })?);
            dims.into()
        }
        (Some(dims), _) => PartialShape::of_rank(dims.len().saturating_sub(1)),
    };
    Ok(Spec::new(call.attrs.output_type, shape))
}

fn position(call: &Call<Position>, extreme: Extreme) -> Result<Array> {
    let input = call.array(0);
    call.check_rank(1, 0, Some(0), "dim must be a scalar, but received tensor of shape: {shape}")?;
    let axis = actual_axis(call, |axis, rank| {
        error!(InvalidArgument, "Expected dimension in the range [{}, {rank}), but got {axis}", -rank)
    })?;
    let mut dims = input.shape().to_vec();
    if dims.remove(axis) == 0 {
        let axis = call.array(1).ints()?[0];
        let error = error!(InvalidArgument, "Reduction axis {axis} is empty in shape {}", call.shape(0));
        return Err(call.no_axis(0, axis, error));
    }
    let positions = Array::build(DType::Int64, dims, |out| {
        Ok(kernels::arg_extreme(extreme, input.dtype().element(), input.view(), axis, out)?)
    });
    positions?.cast(call.attrs.output_type)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "argmax",
            &[("[1, 9, 9]", "int64 1"), ("[]", "InvalidArgumentError: Reduction axis 0 is empty")],
        );
        check("argmin", &[("[[4, 2], [1, 3]], 1, 'int32'", "int32 [1, 0]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("argmax", &[("[None, 3]", "1", "(None,)")]);
        check_inferred("argmin", &[("[2, 3]", "2", "ValueError: must be in the range")]);
    }
}
