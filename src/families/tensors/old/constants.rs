//! Making tensors from values and shapes.

use super::shapes::shape_of;
use crate::api::convert::to_array;
use crate::api::prelude::*;
use crate::families::tensors::fill::{FILL, ONES_LIKE, ZEROS_LIKE};
use crate::format::numpy_str;
use crate::op::elementwise::filled;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::PartialShape;
use crate::tensor::shape::element_count;

pub static FUNCTIONS: &[Function] = &[
    define(
        "constant(value, dtype: dtype = None, shape: shape = None, name='Const')",
        "Makes a tensor from a number, a string or nested lists.",
        |args| make_constant(args, false),
    ),
    define(
        "python compat.v1.constant(value, dtype: dtype = None, shape: shape = None, name='Const', \
         verify_shape: bool = False)",
        "Makes a tensor. In a graph, the last value repeats to fill the shape.",
        |args| make_constant(args, !args[4].flag()),
    ),
    define(
        "convert_to_tensor(value, dtype: dtype = None, dtype_hint: dtype = None, name=None)",
        "Makes a tensor of anything that can be one, and leaves a tensor as it is.",
        |args| {
            let [value, dtype, hint, name] = args.take();
            let preferred = hint.optional_dtype()?.map_or(Want::Any, Want::Preferably);
            Ok(value.convert(dtype.optional_dtype()?.map_or(preferred, Want::Exactly), name.name()?)?.into())
        },
    ),
    define(
        "zeros(shape: shape, dtype: dtype = tf.float32, name=None, layout: any = None)",
        "A tensor of zeros.",
        |args| of_shape(Filler::Zeros, args),
    ),
    define(
        "ones(shape: shape, dtype: dtype = tf.float32, name=None, layout: any = None)",
        "A tensor of ones.",
        |args| of_shape(Filler::Ones, args),
    ),
    define(
        "zeros_like(input, dtype: dtype = None, name=None, layout: any = None)",
        "Zeros in the shape of another tensor.",
        |args| like(Filler::Zeros, args),
    ),
    define(
        "ones_like(input, dtype: dtype = None, name=None, layout: any = None)",
        "Ones in the shape of another tensor.",
        |args| like(Filler::Ones, args),
    ),
    define(
        "fill(dims: shape, value, name=None, layout: any = None)",
        "A tensor of one repeated value.",
        |args| {
            let [dims, value, name, layout] = args.take();
            layout.refuse_unless_none("layout")?;
            Ok(call_op(&FILL, &[dims, value], (), name.name()?)?.into())
        },
    ),
    define("identity(input, name=None)", "A new tensor with the same contents.", |args| {
        Ok(call_op(&IDENTITY, &[&args[0]], (), args[1].name()?)?.into())
    }),
];

fn make_constant(args: &Args, repeats_last: bool) -> Result<Value> {
    let [value, dtype, shape, name] = args.take();
    let (dtype, eager) = (dtype.optional_dtype()?, context().is_eager());
    let array = match (value.tensor_dtype(), dtype) {
        (Some(actual), Some(expected)) if eager && actual != expected => {
            let printed = numpy_str(&crate::support::old::internals::read(value)?);
            return Err(error!(
                Type,
                "Expected tensor {printed} with dtype tf.{expected}, but got dtype tf.{actual}."
            )
            .at(Fault::DTypeMismatch { expected, actual })
            .hint("To change a tensor's dtype, use tf.cast."));
        }
        (Some(_), _) if eager && shape.is_none() => return Ok(value.tensor("")?.into()),
        (Some(_), _) if eager => crate::support::old::internals::read(value)?,
        _ if value.inner_tensor_dtype().is_some() && value.as_array().is_none() => {
            let error = if eager {
                error!(Value, "TypeError: Scalar tensor has no `len()`")
            } else {
                error!(Type, "Expected any non-tensor type, but got a tensor instead.")
            };
            return Err(error.hint("To join tensors into one, use tf.stack."));
        }
        _ if let Value::Shape(dims) = value => to_array(&Value::dimensions(dims), dtype.into())?,
        _ => to_array(value, dtype.into())?,
    };
    let array =
        if shape.is_none() { array } else { fitted(array, value, shape.partial_shape()?, repeats_last)? };
    Ok(constant(array, name.name()?)?.into())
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

#[derive(Clone, Copy, PartialEq)]
pub enum Filler {
    Zeros,
    Ones,
}

/// In a graph, a tensor with fewer elements than this is one constant.
const SMALL: i64 = 1000;

/// `tf.zeros` and `tf.ones`.
pub fn full(filler: Filler, shape: &Value, dtype: DType, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, if filler == Filler::Zeros { "zeros" } else { "ones" })?;
    let element = match dtype {
        DType::String if filler == Filler::Zeros => Value::from(""),
        DType::Bool => Value::Bool(filler == Filler::Ones),
        _ => Value::Int((filler == Filler::Ones).into()),
    };
    let element = to_array(&element, Want::Exactly(dtype))?;
    let known = if shape.is_tensor() {
        None
    } else {
        shape.partial_shape().ok().filter(|shape| shape.full().is_some())
    };
    let dims = match known {
        Some(known) if !context().is_eager() && known.element_count().is_some_and(|count| count < SMALL) => {
            return constant(filled(known.0.unwrap_or_default(), &element)?, &scope.name);
        }
        Some(known) => Value::Shape(known).tensor("")?,
        None if shape.is_tensor() => shape.tensor("")?,
        None => shape.tensor_as(DType::Int32, "")?,
    };
    let dims = term(&dims);
    let dims = if dims.get()?.rank() == Some(0) { dims.clone().reshape(dims.ints(&[-1])) } else { dims };
    let element = dims.constant(Ok(element));
    dims.apply_as(&scope.name, &FILL, &[element], ()).tensor()
}

fn of_shape(filler: Filler, args: &Args) -> Result<Value> {
    let [shape, dtype, name, layout] = args.take();
    layout.refuse_unless_none("layout")?;
    Ok(full(filler, shape, dtype.dtype()?, name.name()?)?.into())
}

fn like(filler: Filler, args: &Args) -> Result<Value> {
    let [input, dtype, name, layout] = args.take();
    layout.refuse_unless_none("layout")?;
    let (op, default_name) =
        if filler == Filler::Zeros { (&ZEROS_LIKE, "zeros_like") } else { (&ONES_LIKE, "ones_like") };
    let scope = name_scope(name.name()?, default_name)?;
    let input = input.tensor("tensor")?;
    let dtype = dtype.optional_dtype()?.unwrap_or(input.dtype());
    let result = if !context().is_eager() && input.shape().full().is_some() {
        full(filler, &input.shape().into(), dtype, &scope.name)
    } else if dtype == input.dtype() {
        apply(op, &[&input], (), &scope.name)
    } else {
        full(filler, &shape_of(&input, DType::Int32, "")?.into(), dtype, &scope.name)
    };
    Ok(result?.into())
}
