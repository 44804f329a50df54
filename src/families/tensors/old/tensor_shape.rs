//! The methods of `TensorShape`.

use crate::api::prelude::*;
use crate::tensor::PartialShape;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: &[Function] = &[
    define("python internal core.dimensions(dims: partial_shape) -> any", "", |args| {
        Ok(Value::dimensions(&this(args)?))
    }),
    define(
        "property TensorShape.rank|TensorShape.ndims(self) -> int",
        "The number of axes, or None.",
        |args| Ok(this(args)?.rank().into()),
    ),
    define("method TensorShape.as_list(self) -> any", "The dimensions as a list.", |args| {
        match this(args)? {
            PartialShape(None) => bail!(Value, "as_list() is not defined on an unknown TensorShape."),
            shape => Ok(Value::dimensions(&shape)),
        }
    }),
    define("method TensorShape.num_elements(self) -> int", "The number of elements, or None.", |args| {
        Ok(this(args)?.element_count().into())
    }),
    define(
        "method TensorShape.is_fully_defined(self) -> bool",
        "Whether every dimension is known.",
        |args| Ok(this(args)?.full().is_some().into()),
    ),
    define(
        "method TensorShape.assert_is_fully_defined(self) -> none",
        "Fails unless all is known.",
        |args| match this(args)? {
            shape if shape.full().is_none() => bail!(Value, "Shape {} is not fully defined", shape.python()),
            _ => Ok(Value::None),
        },
    ),
    define(
        "method TensorShape.is_compatible_with(self, other: partial_shape) -> bool",
        "Whether one tensor could have both shapes.",
        |args| Ok(this(args)?.is_compatible_with(&other(args)?).into()),
    ),
    define(
        "method TensorShape.assert_is_compatible_with(self, other: partial_shape) -> none",
        "Fails unless one tensor could have both shapes.",
        |args| require_compatible(&this(args)?, &other(args)?, &args[1]).map(|()| Value::None),
    ),
    define(
        "method TensorShape.merge_with(self, other: partial_shape) -> partial_shape",
        "What is known once both shapes hold.",
        |args| Ok(merge(&this(args)?, &other(args)?)?.into()),
    ),
    define(
        "method TensorShape.most_specific_compatible_shape(self, other: partial_shape) -> partial_shape",
        "What holds of a tensor that has either shape.",
        |args| Ok(this(args)?.common(&other(args)?).into()),
    ),
    define(
        "method TensorShape.is_subtype_of(self, other: partial_shape) -> bool",
        "Whether every tensor of this shape has the other too.",
        |args| Ok((this(args)?.common(&other(args)?) == other(args)?).into()),
    ),
    define(
        "method TensorShape.concatenate(self, other: partial_shape) -> partial_shape",
        "These dimensions, and then the other's.",
        |args| {
            Ok(PartialShape(this(args)?.0.zip(other(args)?.0).map(|(left, right)| [left, right].concat()))
                .into())
        },
    ),
    define(
        "method TensorShape.assert_same_rank(self, other: partial_shape) -> none",
        "Fails if the ranks differ.",
        |args| {
            let (left, right) = (this(args)?, other(args)?);
            if left.rank().zip(right.rank()).is_some_and(|(ours, theirs)| ours != theirs) {
                let error =
                    error!(Value, "Shapes {} and {} must have the same rank", left.python(), right.python());
                return Err(error.at(Fault::Rank { left, right }));
            }
            Ok(Value::None)
        },
    ),
    define(
        "method TensorShape.assert_has_rank(self, rank: int) -> none",
        "Fails if the rank is another.",
        |args| ranked(args, "", i64::eq).map(|_| Value::None),
    ),
    define(
        "method TensorShape.with_rank(self, rank: int) -> partial_shape",
        "The shape, known to have this rank.",
        |args| {
            let shape = ranked(args, "", i64::eq)?;
            Ok(shape
                .with_rank(args[1].int("rank")?.clamp(0, MAX_RANK as i64) as usize)
                .map(PartialShape::from)?
                .into())
        },
    ),
    define(
        "method TensorShape.with_rank_at_least(self, rank: int) -> partial_shape",
        "The shape, unless its rank is lower.",
        |args| Ok(ranked(args, "at least ", i64::ge)?.into()),
    ),
    define(
        "method TensorShape.with_rank_at_most(self, rank: int) -> partial_shape",
        "The shape, unless its rank is higher.",
        |args| Ok(ranked(args, "at most ", i64::le)?.into()),
    ),
];

fn this(args: &Args) -> Result<PartialShape> {
    args[0].partial_shape()
}

fn other(args: &Args) -> Result<PartialShape> {
    args[1].partial_shape()
}

/// Merges two shapes, failing in `TensorShape`'s words.
pub fn merge(left: &PartialShape, right: &PartialShape) -> Result<PartialShape> {
    let error = || error!(Value, "Shapes {} and {} are not compatible", left.python(), right.python());
    left.merged(right).map_err(|clash| clash.reworded(error()))
}

/// Fails in `TensorShape`'s words unless one tensor could have both shapes. `given` is how `right` came.
pub fn require_compatible(left: &PartialShape, right: &PartialShape, given: &Value) -> Result<()> {
    if left.is_compatible_with(right) {
        return Ok(());
    }
    Err(left.blame(right, error!(Value, "Shapes {} and {} are incompatible", left.python(), given.str())))
}

fn ranked(args: &Args, bound: &str, holds: fn(&i64, &i64) -> bool) -> Result<PartialShape> {
    let (shape, wanted) = (this(args)?, args[1].int("rank")?);
    if shape.rank().is_some_and(|rank| !holds(&(rank as i64), &wanted)) {
        bail!(Value, "Shape {} must have rank {bound}{wanted}", shape.python());
    }
    Ok(shape)
}
