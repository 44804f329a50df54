//! The methods of `TensorShape`.

use super::shape_checks::{merge, require_compatible};
use crate::api::prelude::*;
use crate::tensor::PartialShape;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: Functions = functions![
    Shapes: dimensions, rank, as_list, num_elements, is_fully_defined, assert_is_fully_defined,
    is_compatible_with, assert_is_compatible_with, merge_with, most_specific_compatible_shape, is_subtype_of,
    concatenate, assert_same_rank, assert_has_rank, with_rank, with_rank_at_least, with_rank_at_most
];

const TENSOR_SHAPE: Type = Type::Object("TensorShape");

#[function("core.dimensions", internal, python)]
fn dimensions(dims: PartialShape) -> Value {
    Value::dimensions(&dims)
}

/// The number of axes, or None.
///
/// ```python
/// tf.TensorShape([None, 3]).rank  # 2
/// ```
#[function(
    "TensorShape.rank",
    "TensorShape.ndims",
    property,
    nature = Nature::Managed,
    returns = Type::Int.or(Type::None)
)]
fn rank(this: PartialShape) -> Option<usize> {
    this.rank()
}

/// The dimensions as a list.
///
/// ```python
/// tf.TensorShape([None, 3]).as_list()  # [None, 3]
/// ```
#[function("TensorShape.as_list", method, nature = Nature::Managed, returns = Type::Int.or(Type::None).list())]
fn as_list(this: PartialShape) -> Result<Value> {
    if this.rank().is_none() {
        bail!(Value, "as_list() is not defined on an unknown TensorShape.");
    }
    Ok(Value::dimensions(&this))
}

/// The number of elements, or None.
///
/// ```python
/// tf.TensorShape([2, 3]).num_elements()  # 6
/// ```
#[function("TensorShape.num_elements", method, nature = Nature::Managed, returns = Type::Int.or(Type::None))]
fn num_elements(this: PartialShape) -> Option<i64> {
    this.element_count()
}

/// Whether every dimension is known.
///
/// ```python
/// tf.TensorShape([None, 3]).is_fully_defined()  # False
/// ```
#[function("TensorShape.is_fully_defined", method, nature = Nature::Managed)]
fn is_fully_defined(this: PartialShape) -> bool {
    this.full().is_some()
}

/// Fails unless all is known.
///
/// ```python
/// tf.TensorShape([2, 3]).assert_is_fully_defined()  # None
/// ```
#[function("TensorShape.assert_is_fully_defined", method, nature = Nature::Managed)]
fn assert_is_fully_defined(this: PartialShape) -> Result<()> {
    if this.full().is_none() {
        bail!(Value, "Shape {} is not fully defined", this.python());
    }
    Ok(())
}

/// Whether one tensor could have both shapes.
///
/// ```python
/// tf.TensorShape([None, 3]).is_compatible_with([2, None])  # True
/// ```
#[function("TensorShape.is_compatible_with", method, nature = Nature::Managed)]
fn is_compatible_with(this: PartialShape, other: PartialShape) -> bool {
    this.is_compatible_with(&other)
}

/// Fails unless one tensor could have both shapes.
///
/// ```python
/// tf.TensorShape([None, 3]).assert_is_compatible_with([2, 3])  # None
/// ```
#[function("TensorShape.assert_is_compatible_with", method, nature = Nature::Managed)]
fn assert_is_compatible_with(this: PartialShape, other: Unchecked<PartialShape>) -> Result<()> {
    require_compatible(&this, &other.checked()?, &other)
}

/// What is known once both shapes hold.
///
/// ```python
/// tf.TensorShape([None, 3]).merge_with([2, None])  # [2, 3]
/// ```
#[function("TensorShape.merge_with", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn merge_with(this: PartialShape, other: PartialShape) -> Result<PartialShape> {
    merge(&this, &other)
}

/// What holds of a tensor that has either shape.
///
/// ```python
/// tf.TensorShape([2, 3]).most_specific_compatible_shape([5, 3])  # [None, 3]
/// ```
#[function("TensorShape.most_specific_compatible_shape", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn most_specific_compatible_shape(this: PartialShape, other: PartialShape) -> PartialShape {
    this.common(&other)
}

/// Whether every tensor of this shape has the other too.
///
/// ```python
/// tf.TensorShape([2, 3]).is_subtype_of(tf.TensorShape([None, 3]))  # True
/// ```
#[function("TensorShape.is_subtype_of", method, nature = Nature::Managed)]
fn is_subtype_of(this: PartialShape, other: PartialShape) -> bool {
    this.common(&other) == other
}

/// These dimensions, and then the other's.
///
/// ```python
/// tf.TensorShape([2]).concatenate([3, 4])  # [2, 3, 4]
/// ```
#[function("TensorShape.concatenate", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn concatenate(this: PartialShape, other: PartialShape) -> PartialShape {
    PartialShape(this.0.zip(other.0).map(|(left, right)| [left, right].concat()))
}

/// Fails if the ranks differ.
///
/// ```python
/// tf.TensorShape([2, 3]).assert_same_rank([4, 5])  # None
/// ```
#[function("TensorShape.assert_same_rank", method, nature = Nature::Managed)]
fn assert_same_rank(this: PartialShape, other: PartialShape) -> Result<()> {
    if this.rank().zip(other.rank()).is_some_and(|(ours, theirs)| ours != theirs) {
        let error = error!(Value, "Shapes {} and {} must have the same rank", this.python(), other.python());
        return Err(error.at(Fault::Rank { left: this, right: other }));
    }
    Ok(())
}

/// Fails if the rank is another.
///
/// ```python
/// tf.TensorShape([2, 3]).assert_has_rank(2)  # None
/// ```
#[function("TensorShape.assert_has_rank", method, nature = Nature::Managed)]
fn assert_has_rank(this: PartialShape, rank: i64) -> Result<()> {
    ranked(this, rank, "", i64::eq).map(drop)
}

/// The shape, known to have this rank.
///
/// ```python
/// tf.TensorShape(None).with_rank(2)  # [None, None]
/// ```
#[function("TensorShape.with_rank", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn with_rank(this: PartialShape, rank: i64) -> Result<PartialShape> {
    ranked(this, rank, "", i64::eq)?
        .with_rank(rank.clamp(0, MAX_RANK as i64) as usize)
        .map(PartialShape::from)
}

/// The shape, unless its rank is lower.
///
/// ```python
/// tf.TensorShape([2, 3]).with_rank_at_least(1)  # [2, 3]
/// ```
#[function("TensorShape.with_rank_at_least", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn with_rank_at_least(this: PartialShape, rank: i64) -> Result<PartialShape> {
    ranked(this, rank, "at least ", i64::ge)
}

/// The shape, unless its rank is higher.
///
/// ```python
/// tf.TensorShape([2, 3]).with_rank_at_most(3)  # [2, 3]
/// ```
#[function("TensorShape.with_rank_at_most", method, nature = Nature::Managed, returns = TENSOR_SHAPE)]
fn with_rank_at_most(this: PartialShape, rank: i64) -> Result<PartialShape> {
    ranked(this, rank, "at most ", i64::le)
}

fn ranked(
    shape: PartialShape,
    wanted: i64,
    bound: &str,
    holds: fn(&i64, &i64) -> bool,
) -> Result<PartialShape> {
    if shape.rank().is_some_and(|rank| !holds(&(rank as i64), &wanted)) {
        bail!(Value, "Shape {} must have rank {bound}{wanted}", shape.python());
    }
    Ok(shape)
}
