//! Choosing elements by a condition.

use crate::api::prelude::*;
use crate::families::array::select::{SELECT, SELECT_V2, WHERE};
use crate::families::tensors::old::tensor_shape::require_compatible;
use crate::tensor::PartialShape;

pub static FUNCTIONS: &[Function] = &[
    define(
        "where|compat.v1.where_v2(condition, x = None, y = None, name=None)",
        "Takes `x` where the condition holds and `y` elsewhere. Without them, lists where it holds.",
        |args| choose(&SELECT_V2, args),
    ),
    define(
        "python compat.v1.where(condition, x = None, y = None, name=None)",
        "Takes `x` where the condition holds and `y` elsewhere, without broadcasting.",
        |args| choose(&SELECT, args),
    ),
    define(
        "boolean_mask(tensor, mask, axis: int = None, name='boolean_mask')",
        "The elements or slices where the mask holds, along one axis.",
        |args| boolean_mask(&args[0], &args[1], &args[2], args[3].name()?),
    ),
    define(
        "python compat.v1.boolean_mask(tensor, mask, name='boolean_mask', axis: int = None)",
        "The elements or slices where the mask holds, along one axis.",
        |args| boolean_mask(&args[0], &args[1], &args[3], args[2].name()?),
    ),
];

fn choose(select: &'static Op, args: &Args) -> Result<Value> {
    let [condition, x, y, name] = args.take();
    let result = match (x, y) {
        (Value::None, Value::None) => {
            let scope = name_scope(name.name()?, "Where")?;
            apply(&WHERE, &[&condition.tensor_like(DType::Bool, "condition")?], (), &scope.name)
        }
        (Value::None, _) | (_, Value::None) => bail!(Value, "x and y must both be non-None or both be None."),
        _ => call_op(select, &[condition, x, y], (), name.name()?),
    };
    Ok(result?.into())
}

pub(super) fn boolean_mask(tensor: &Value, mask: &Value, axis: &Value, name: &str) -> Result<Value> {
    let _scope = name_scope(name, "boolean_mask")?;
    let (tensor, mask) = (tensor.tensor("tensor")?, mask.tensor("mask")?);
    let span = match mask.rank() {
        Some(0) => bail!(Value, "mask cannot be scalar."),
        Some(rank) => rank as i64,
        None => bail!(
            Value,
            "Number of mask dimensions must be specified, even if some dimensions are None.  E.g. shape=[None] is \
             ok, but shape=None is not."
        ),
    };
    let axis = axis.given().map_or(Ok(0), super::constant_axis)?;
    let end = axis.saturating_add(span);
    if let Some(dims) = tensor.shape().dims() {
        let rank = dims.len() as i64;
        let [from, to] =
            [axis, end].map(|bound| (bound + if bound < 0 { rank } else { 0 }).max(0).min(rank) as usize);
        let covered = PartialShape::from(dims.get(from..to).unwrap_or_default());
        require_compatible(&covered, &mask.shape(), &mask.shape().into())?;
    }
    let (tensor, shape) = (term(&tensor), term(&tensor).shape());
    let length =
        (axis..end).skip(1).fold(shape.clone().at(axis), |length, axis| length * shape.clone().at(axis));
    let merged =
        shape.clone().between(0, Some(axis)).concat(&[length.expand_dims(0), shape.between(end, None)], 0);
    let positions = term(&mask).reshape(tensor.ints(&[-1])).unary(&WHERE).squeeze(&[1]);
    Ok(tensor.reshape(merged).gather(positions, axis, 0).tensor()?.into())
}
