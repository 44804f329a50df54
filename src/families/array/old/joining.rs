//! Joining tensors, and taking one apart.

use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::array::concat::{CONCAT, Concat};
use crate::families::array::split::{SPLIT, SPLIT_V, Split};
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::builtin::pack::{PACK, Pack, UNPACK, Unpack};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{PartialShape, UNKNOWN};

pub static FUNCTIONS: &[Function] = &[
    define(
        "concat(values: tensors, axis: int, name='concat')",
        "Joins tensors along an axis that they have.",
        concat,
    ),
    define(
        "stack(values: tensors, axis: int = 0, name='stack')",
        "Joins tensors of one shape along a new axis.",
        |args| Ok(stack(&args[0], args[1].int("axis")?, args[2].name()?)?.into()),
    ),
    define(
        "unstack(value, num: int = None, axis: int = 0, name='unstack') -> tensors",
        "Takes a tensor apart along an axis, which the parts lack.",
        unstack,
    ),
    define(
        "split(value, num_or_size_splits: indices, axis: int = 0, num: int = None, name='split') -> tensors",
        "Cuts a tensor along an axis: into a number of equal pieces, or into pieces of given sizes.",
        split,
    ),
];

fn concat(args: &Args) -> Result<Value> {
    let [values, axis, name] = args.take();
    let joined = match values.items().unwrap_or(std::slice::from_ref(values)) {
        [] if context().is_eager() => {
            bail!(InvalidArgument, "ConcatV2 needs tensors to join, but the list is empty.")
        }
        [] => bail!(
            Value,
            "List argument 'values' to 'ConcatV2' Op with length 0 shorter than minimum length 2."
        ),
        [only] => {
            let _scope = name_scope(name.name()?, "concat")?;
            let shape = axis.tensor_as(DType::Int32, "concat_dim")?.shape();
            if shape.rank().is_some_and(|rank| rank > 0) {
                bail!(Value, "Shape {} must have rank 0", shape.python());
            }
            call_op(&IDENTITY, &[only], (), name.name()?)
        }
        _ => call_op(&CONCAT, &[values, axis], Concat {}, name.name()?),
    };
    Ok(joined?.into())
}

/// Refuses an axis that a shape lacks, even with `added` more axes.
fn check_axis(shape: &PartialShape, axis: i64, added: usize) -> Result<()> {
    match shape.rank().map(|rank| rank + added) {
        Some(rank) if resolve_axis(axis, rank).is_none() => {
            Err(error!(Value, "Argument `axis` = {axis} not in range [{}, {rank})", -(rank as i64))
                .at(Fault::Axis { shape: shape.clone(), axis }))
        }
        _ => Ok(()),
    }
}

pub(super) fn stack(values: &Value, axis: i64, name: &str) -> Result<Tensor> {
    if axis == 0 {
        match values.tensor(name) {
            Err(error) if error.is_type_or_value() => {}
            converted => return converted,
        }
    }
    match values.items() {
        Some([]) => bail!(Index, "list index out of range"),
        Some([first, ..]) => check_axis(&first.tensor(name)?.shape(), axis, 1)?,
        None => {}
    }
    // Eagerly, a tensor or an array is the list of its rows.
    let rows = match values.as_array() {
        Some(array) if context().is_eager() && array.rank() > 0 => {
            check_axis(&array.spec().shape, axis, 0)?;
            Value::list(values.rows()?)
        }
        _ => values.clone(),
    };
    call_op(&PACK, &[&rows], Pack { axis }, name)
}

fn unstack(args: &Args) -> Result<Value> {
    let [value, num, axis, name] = args.take();
    let (value, axis) = (value.tensor("")?, axis.int("axis")?);
    let count = match num.given() {
        Some(num) => num.int("num")?,
        None => {
            check_axis(&value.shape(), axis, 0)?;
            match value.shape().dim(axis) {
                UNKNOWN => bail!(Value, "Cannot infer argument `num` from shape {}", value.shape().python()),
                length => length,
            }
        }
    };
    let attrs = Unpack { num: count, axis };
    Ok(Value::list(call_op_all(&UNPACK, &[&value.into()], attrs, name.name()?)?))
}

fn split(args: &Args) -> Result<Value> {
    let [value, pieces, axis, num, name] = args.take();
    let cut = |op: &'static Op<Split>, operands: &[&Value], count: i64| match count {
        1.. => Ok(Value::list(call_op_all(op, operands, Split { num_split: count }, name.name()?)?)),
        _ if context().is_eager() => {
            bail!(InvalidArgument, "Value for attr 'num_split' of {count} must be at least minimum 1")
        }
        _ => bail!(Value, "Attr 'num_split' of '{}' Op passed {count} less than minimum 1.", op.name),
    };
    if let Some(count) = pieces.as_int().filter(|_| !pieces.is_tensor()) {
        return cut(&SPLIT, &[value, axis], count);
    }
    let sizes = pieces.tensor("")?;
    if sizes.rank() == Some(0) {
        bail!(
            Value,
            "Rank-0 tensors are not supported as the num_or_size_splits argument to split. Argument provided: {}",
            pieces.str()
        );
    }
    let count = match (num.given(), sizes.shape().dim(0)) {
        (Some(num), _) => num.int("num_split")?,
        (None, UNKNOWN) => bail!(Value, "Cannot infer argument `num` from shape {}", pieces.str()),
        (None, length) => length,
    };
    cut(&SPLIT_V, &[value, &sizes.into(), axis], count)
}
