//! Picking and placing elements by tensors of indices.

use crate::api::prelude::*;
use crate::families::array::gather::{GATHER, Gather};
use crate::families::array::gather_nd::{GATHER_ND, GatherNd, Policy};
use crate::families::array::one_hot::{ONE_HOT, OneHot};
use crate::families::array::scatter_nd::*;
use crate::op::Word;
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: &[Function] = &[
    define(
        "gather(params, indices: indices, validate_indices: any = None, axis: int = None, batch_dims: int = 0, \
         name=None)",
        "The positions of one axis that the indices name.",
        |args| gather(args, &args[3], &args[4], &args[5]),
    ),
    define(
        "python compat.v1.gather(params, indices: indices, validate_indices: any = None, name=None, \
         axis: int = None, batch_dims: int = 0)",
        "The positions of one axis that the indices name.",
        |args| gather(args, &args[4], &args[5], &args[3]),
    ),
    define(
        "gather_nd(params, indices: indices, batch_dims: int = 0, name=None, bad_indices_policy: text = '')",
        "The elements or slices at the coordinates along the last axis of `indices`.",
        |args| gather_nd(&args[0], &args[1], args[2].int("batch_dims")?, &args[4], args[3].name()?),
    ),
    define(
        "python compat.v1.gather_nd(params, indices: indices, name=None, batch_dims: int = 0, \
         bad_indices_policy: text = '')",
        "The elements or slices at the coordinates along the last axis of `indices`.",
        |args| gather_nd(&args[0], &args[1], args[3].int("batch_dims")?, &args[4], args[2].name()?),
    ),
    define(
        "scatter_nd(indices: indices, updates, shape: shape, bad_indices_policy: text = '', name=None)",
        "Zeros of a shape, with the updates added at their coordinates.",
        |args| scatter(&SCATTER_ND, args),
    ),
    define(
        "tensor_scatter_nd_update|compat.v1.tensor_scatter_update(tensor, indices: indices, updates, name=None)",
        "A copy with the updates at their coordinates.",
        |args| {
            let [tensor, indices, updates, name] = args.take();
            Ok(call_op(&TENSOR_SCATTER_UPDATE, &[tensor, indices, updates], Scatter::STRICT, name.name()?)?
                .into())
        },
    ),
    define(
        "tensor_scatter_nd_add|compat.v1.tensor_scatter_add(tensor, indices: indices, updates, \
         bad_indices_policy: text = '', name=None)",
        "A copy with the updates added at their coordinates.",
        |args| scatter(&TENSOR_SCATTER_ADD, args),
    ),
    define(
        "tensor_scatter_nd_sub|compat.v1.tensor_scatter_sub(tensor, indices: indices, updates, \
         bad_indices_policy: text = '', name=None)",
        "A copy with the updates subtracted at their coordinates.",
        |args| scatter(&TENSOR_SCATTER_SUB, args),
    ),
    define(
        "tensor_scatter_nd_min(tensor, indices: indices, updates, bad_indices_policy: text = '', name=None)",
        "A copy with the updates at their coordinates, where they are smaller.",
        |args| scatter(&TENSOR_SCATTER_MIN, args),
    ),
    define(
        "tensor_scatter_nd_max(tensor, indices: indices, updates, bad_indices_policy: text = '', name=None)",
        "A copy with the updates at their coordinates, where they are larger.",
        |args| scatter(&TENSOR_SCATTER_MAX, args),
    ),
    define(
        "one_hot(indices: indices, depth: int, on_value = None, off_value = None, axis: int = None, \
         dtype: dtype = None, name=None)",
        "Spreads each index over a new axis, as a one among zeros.",
        one_hot,
    ),
];

fn gather(args: &Args, axis: &Value, batch_dims: &Value, name: &Value) -> Result<Value> {
    let axis = axis.given().unwrap_or(batch_dims);
    // On the first axis TensorFlow takes no notice of `batch_dims`.
    if axis.as_int() == Some(0) {
        return gather_rows(&args[0], &args[1], name.name()?);
    }
    let attrs = Gather { batch_dims: batch_dims.int("batch_dims")? };
    Ok(call_op(&GATHER, &[&args[0], &args[1], axis], attrs, name.name()?)?.into())
}

pub(super) fn gather_rows(params: &Value, indices: &Value, name: &str) -> Result<Value> {
    let name = if name.is_empty() && matches!(params, Value::Variable(_)) { "Gather" } else { name };
    Ok(call_op(&GATHER, &[params, indices, &Value::Int(0)], Gather { batch_dims: 0 }, name)?.into())
}

fn policy(bad_indices_policy: &Value) -> Result<Policy> {
    let word = bad_indices_policy.text("bad_indices_policy")?;
    Policy::parse(word).ok_or_else(|| {
        error!(NotFound, "bad_indices_policy is '{word}', but must be 'DEFAULT', 'ERROR' or 'IGNORE'.")
    })
}

pub(super) fn gather_nd(
    params: &Value,
    indices: &Value,
    batch_dims: i64,
    bad_indices: &Value,
    name: &str,
) -> Result<Value> {
    let attrs = GatherNd { bad_indices_policy: policy(bad_indices)?, batch_dims };
    if batch_dims == 0 {
        let gathered = call_op(&GATHER_ND, &[params, indices], attrs, name)?;
        let is_variable = matches!(params, Value::Variable(_));
        return Ok(if is_variable { apply(&IDENTITY, &[&gathered], (), "")? } else { gathered }.into());
    }
    let _scope = name_scope(name, "BatchGatherND")?;
    let (indices, params) = (indices.tensor("indices")?, params.tensor("params")?);
    if batch_dims < 0 {
        bail!(Value, "tf.gather_nd does not allow negative batch_dims.");
    }
    for (name, tensor) in [("indices", &indices), ("params", &params)] {
        if let Some(rank) = tensor.rank().filter(|&rank| batch_dims >= rank as i64) {
            bail!(Value, "Argument `batch_dims` = {batch_dims} must be less than rank(`{name}`) = {rank}");
        }
    }
    // The node has the name of the last in TensorFlow's composition.
    Ok(apply(&GATHER_ND, &[&params, &indices], attrs, &format!("Reshape_{}", batch_dims.saturating_add(2)))?
        .into())
}

fn scatter(op: &'static Op<Scatter>, args: &Args) -> Result<Value> {
    let [first, second, third, bad_indices, name] = args.take();
    Ok(call_op(
        op,
        &[first, second, third],
        Scatter { bad_indices_policy: policy(bad_indices)? },
        name.name()?,
    )?
    .into())
}

fn one_hot(args: &Args) -> Result<Value> {
    let [indices, depth, on, off, axis, dtype, name] = args.take();
    let scope = name_scope(name.name()?, "one_hot")?;
    let asked = dtype.optional_dtype()?;
    let convert = |value: &Value, parameter: &str| {
        let Some(value) = value.given() else { return Ok(None) };
        let tensor = value.convert(asked.map_or(Want::Any, Want::Preferably), "")?;
        match (asked, tensor.dtype()) {
            (Some(expected), actual) if expected != actual => Err(error!(
                Type,
                "dtype <dtype: '{actual}'> of {parameter} does not match dtype parameter <dtype: '{expected}'>"
            )
            .at(Fault::DTypeMismatch { expected, actual })),
            _ => Ok(Some(tensor)),
        }
    };
    let (on, off) = (convert(on, "on_value")?, convert(off, "off_value")?);
    let expected = on.as_ref().or(off.as_ref()).map(Tensor::dtype).or(asked).unwrap_or(DType::Float32);
    let on = on.map_or_else(|| Value::Int(1).tensor_as(expected, "on_value"), Ok)?;
    let off = off.map_or_else(|| Value::Int(0).tensor_as(expected, "off_value"), Ok)?;
    let actual = off.dtype();
    if actual != expected {
        return Err(error!(
            Type,
            "dtype <dtype: '{expected}'> of on_value does not match dtype <dtype: '{actual}'> of off_value"
        )
        .at(Fault::DTypeMismatch { expected, actual }));
    }
    let attrs = OneHot { axis: axis.given().map_or(Ok(-1), |axis| axis.int("axis"))? };
    Ok(call_op(&ONE_HOT, &[indices, depth, &on.into(), &off.into()], attrs, &scope.name)?.into())
}
