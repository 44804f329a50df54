//! Making a tensor from values.

use crate::api::call::Origin;
use crate::api::convert::to_array;
use crate::api::prelude::*;
use crate::api::reading::read;
use crate::format::numpy_str;
use crate::op::elementwise::filled;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::PartialShape;
use crate::tensor::shape::element_count;

pub static FUNCTIONS: Functions = functions![Constants: constant, constant_v1, convert_to_tensor, identity];

/// Makes a tensor from a number, a string or nested lists.
///
/// ```python
/// tf.constant([1, 2], dtype=tf.float64)  # [1.0, 2.0]
/// tf.constant(7, shape=[2, 2])  # [[7, 7], [7, 7]]
/// ```
#[function(step = "c")]
fn constant(
    #[start("[[1, 2, 3], [4, 5, 6]]")] value: TensorLike,
    #[start("")] dtype: Option<DType>,
    shape: Option<ShapeLike>,
    #[default("Const")] name: Name,
) -> Result<Tensor> {
    make_constant(&value, dtype, shape, name, false)
}

/// Makes a tensor. In a graph, the last value repeats to fill the shape.
///
/// ```python
/// with tf.Graph().as_default(), tf.compat.v1.Session() as session:
///     session.run(tf.compat.v1.constant([1, 2], shape=[4]))  # [1, 2, 2, 2]
/// ```
#[function("compat.v1.constant", python)]
fn constant_v1(
    value: TensorLike,
    dtype: Option<DType>,
    shape: Option<ShapeLike>,
    #[default("Const")] name: Name,
    #[default(false)] verify_shape: bool,
) -> Result<Tensor> {
    make_constant(&value, dtype, shape, name, !verify_shape)
}

/// Makes a tensor of anything that can be one, and leaves a tensor as it is.
///
/// ```python
/// tf.convert_to_tensor([1, 2], dtype=tf.float32)  # [1.0, 2.0]
/// ```
#[function]
fn convert_to_tensor(
    value: TensorLike,
    dtype: Option<DType>,
    dtype_hint: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let preferred = dtype_hint.map_or(Want::Any, Want::Preferably);
    value.convert(dtype.map_or(preferred, Want::Exactly), &name)
}

/// A new tensor with the same contents.
///
/// ```python
/// tf.identity([1, 2])  # [1, 2]
/// ```
#[function]
fn identity(input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&IDENTITY, &[&input], (), &name)
}

pub fn make_constant(
    value: &Value,
    dtype: Option<DType>,
    shape: Option<ShapeLike>,
    name: Name,
    repeats_last: bool,
) -> Result<Tensor> {
    let eager = context().is_eager();
    let array = match (value.tensor_dtype(), dtype) {
        (Some(actual), Some(expected)) if eager && actual != expected => {
            let printed = numpy_str(&read(value)?);
            return Err(error!(
                Type,
                "Expected tensor {printed} with dtype tf.{expected}, but got dtype tf.{actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual })
            .hint("To change a tensor's dtype, use tf.cast."));
        }
        (Some(_), _) if eager && shape.is_none() => return value.tensor(""),
        (Some(_), _) if eager => read(value)?,
        _ if value.inner_tensor_dtype().is_some() && value.as_array().is_none() => {
            let error = if eager {
                error!(Value, "TypeError: Scalar tensor has no `len()`")
            } else {
                error!(Type, "Expected any non-tensor type, but got a tensor instead.")
            };
            return Err(error.hint("To join tensors into one, use tf.stack."));
        }
        _ if let Value::Shape(dims) = value => to_array(&Value::dimensions(dims), dtype.into())?,
        _ if let Some(array) = read_back(value, dtype, shape)? => array,
        _ => to_array(value, dtype.into())?,
    };
    let array = match shape {
        Some(shape) => fitted(array, value, shape.partial_shape()?, repeats_last)?,
        None => array,
    };
    crate::runtime::constant(array, &name)
}

/// Reads what JavaScript's `data()` gives where a cast would not: a list of strings' bytes, and complex numbers'
/// interleaved parts, which only the shape tells from real numbers.
fn read_back(value: &Value, dtype: Option<DType>, shape: Option<ShapeLike>) -> Result<Option<Array>> {
    let bytes = |item: &Value| match item {
        Value::Array(array, Origin::Typed) if array.dtype() == DType::UInt8 => {
            Some(Value::Bytes(array.bytes().into()))
        }
        _ => None,
    };
    match (value, dtype, shape) {
        (Value::List(items), Some(DType::String), _)
            if let Some(strings) = items.iter().map(bytes).collect::<Option<_>>() =>
        {
            to_array(&Value::List(strings), dtype.into()).map(Some)
        }
        (Value::Array(parts, Origin::Typed), Some(dtype), Some(shape))
            if dtype.is_complex()
                && parts.len() % 2 == 0
                && shape.partial_shape()?.element_count() == Some(parts.len() as i64 / 2) =>
        {
            let real = if dtype == DType::Complex64 { DType::Float32 } else { DType::Float64 };
            Ok(Some(parts.cast(real)?.reinterpreted(dtype, vec![parts.len() as i64 / 2])))
        }
        _ => Ok(None),
    }
}

/// Gives a constant's values the shape that was asked for.
fn fitted(array: Array, source: &Value, shape: PartialShape, repeats_last: bool) -> Result<Array> {
    let (held, eager) = (array.len() as i64, context().is_eager());
    let wanted = shape.full().map(element_count).transpose()?;
    let error = match (shape.0.clone(), wanted) {
        (Some(dims), Some(wanted)) if wanted == held => return Ok(array.reshaped(dims)),
        (Some(_), Some(_)) if held == 1 && eager && array.rank() > 1 => {
            error!(InvalidArgument, "value must represent a scalar, got shape {}", array.spec().shape)
        }
        (Some(dims), Some(_)) if held == 1 => return filled(dims, &array),
        (Some(dims), Some(wanted)) if repeats_last && !eager && (1..wanted).contains(&held) => {
            return array.rearranged(dims, &mut |out| {
                let (given, rest) = out.split_at_mut(array.bytes().len());
                given.copy_from_slice(array.bytes());
                tensorpad_kernels::fill(rest, &given[given.len() - array.dtype().width()..]);
                Ok(())
            });
        }
        _ if eager => error!(
            Type,
            "Eager execution of tf.constant with unsupported shape. Tensor {} (converted from {}) has {held} \
             elements, but got `shape` {} with {} elements).",
            numpy_str(&array),
            source.str(),
            shape.python(),
            Value::from(wanted).repr()
        ),
        (_, Some(wanted)) if repeats_last => {
            error!(Value, "Too many elements provided. Takes at most {wanted}, but got {held}.")
        }
        _ => error!(
            Type,
            "Expected Tensor's shape: {}, but got {}.",
            shape.python(),
            array.spec().shape.python()
        ),
    };
    Err(error.at(Fault::ElementCount { left: array.shape().into(), right: shape }))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn values_fit_the_shape() {
        check(
            "constant",
            &[
                ("[1, 2], 'int64', [2, 1]", "int64 [[1], [2]]"),
                ("7, None, [2]", "int32 [7, 7]"),
                ("[1, 2], None, [3]", "TypeError: unsupported shape"),
            ],
        );
    }
}
