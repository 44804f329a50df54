//! Adding, removing and reordering axes.

use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::array::range::RANGE;
use crate::families::array::squeeze::{EXPAND_DIMS, SQUEEZE, Squeeze};
use crate::families::array::transpose::{CONJUGATE_TRANSPOSE, TRANSPOSE};
use crate::families::tensors::shape_of::RANK;

pub static FUNCTIONS: &[Function] = &[
    define(
        "transpose(a, perm: indices = None, conjugate: bool = False, name='transpose')",
        "Reorders the axes. Without `perm`, reverses them.",
        |args| transpose(&args[0], &args[1], &args[2], &args[3]),
    ),
    define(
        "python compat.v1.transpose(a, perm: indices = None, name='transpose', conjugate: bool = False)",
        "Reorders the axes.",
        |args| transpose(&args[0], &args[1], &args[3], &args[2]),
    ),
    define("expand_dims(input, axis: int, name=None)", "Inserts an axis of length 1.", |args| {
        Ok(call_op(&EXPAND_DIMS, &[&args[0], &args[1]], (), args[2].name()?)?.into())
    }),
    define(
        "python compat.v1.expand_dims(input, axis: int = None, name=None, dim: int = None)",
        "Inserts an axis of length 1.",
        |args| match axis_or_former(args, "dim")? {
            Value::None => bail!(Value, "Must specify an axis argument to tf.expand_dims()"),
            axis => Ok(call_op(&EXPAND_DIMS, &[&args[0], axis], (), args[2].name()?)?.into()),
        },
    ),
    define("squeeze(input, axis: ints = None, name=None)", "Removes axes of length 1.", |args| {
        squeeze(args, &args[1])
    }),
    define(
        "python compat.v1.squeeze(input, axis: ints = None, name=None, squeeze_dims: ints = None)",
        "Removes axes of length 1.",
        |args| squeeze(args, axis_or_former(args, "squeeze_dims")?),
    ),
];

/// The second argument, `axis`, or the fourth, which is TensorFlow 1's name for it.
fn axis_or_former<'a>(args: &'a Args, former: &str) -> Result<&'a Value> {
    renamed(("axis", &args[1]), (former, args.get(3)))
}

fn transpose(a: &Value, perm: &Value, conjugate: &Value, name: &Value) -> Result<Value> {
    let scope = name_scope(name.name()?, "transpose")?;
    let a = term(&a.tensor("a")?);
    let op =
        if conjugate.flag() && a.get()?.dtype().is_complex() { &CONJUGATE_TRANSPOSE } else { &TRANSPOSE };
    let perm = match (perm, a.get()?.rank()) {
        (Value::None, Some(rank)) => a.ints(&(0..rank as i64).rev().collect::<Vec<_>>()).tensor()?.into(),
        (Value::None, None) => {
            (a.clone().unary(&RANK) - 1.0).apply(&RANGE, &[a.int(-1), a.int(-1)], ()).tensor()?.into()
        }
        _ => perm.clone(),
    };
    Ok(call_op(op, &[&a.tensor()?.into(), &perm], (), &scope.name)?.into())
}

fn squeeze(args: &Args, axis: &Value) -> Result<Value> {
    let axes = match axis {
        Value::None => Vec::new(),
        _ if axis.is_tensor() => {
            bail!(Type, "Expected list for 'axis' argument to 'squeeze' Op, not {}.", axis.repr())
        }
        _ => axis.ints("axis")?,
    };
    Ok(call_op(&SQUEEZE, &[&args[0]], Squeeze { squeeze_dims: axes }, args[2].name()?)?.into())
}
