//! What `tf.shape` gives for a ragged tensor, and the functions that take such a shape.

use std::rc::Rc;

use super::checks::Relation;
use super::factories::with_rank;
use super::partition::Partition;
use super::tensor::{Ragged, RaggedLike};
use crate::api::call::{Composite, Object, Request};
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::families::sparse::tensor::spelled_shape;
use crate::op::Term;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{PartialShape, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Ragged: from_lengths, inner_shape, num_row_partitions, rank];

pub static VERSIONS: Functions = functions![Internal: shape, reshape];

static OF_SHAPES: Functions = functions![Internal: reshape, filled, index];

/// The rows of a ragged tensor, and the shape of its flat values.
pub struct RaggedShape {
    partitions: Vec<Partition>,
    inner: Tensor,
}

kind! {
    Lengths = Type::Int.or(Type::Int.list()).list(), integral
}

/// The shape that has these lengths: one for a uniform axis, and one for each row of a ragged axis.
///
/// ```python
/// tf.ones(tf.experimental.DynamicRaggedShape.from_lengths([2, (1, 2)])).to_list()  # [[1.0], [1.0, 1.0]]
/// ```
#[function("DynamicRaggedShape.from_lengths", class_function, python)]
fn from_lengths(
    lengths: Lengths,
    num_row_partitions: Option<i64>,
    #[default(DType::Int64)] dtype: DType,
) -> Result<Rc<RaggedShape>> {
    let Some(lengths) = lengths.items().filter(|lengths| lengths.len() <= MAX_RANK) else {
        bail!(Value, "lengths should be a list");
    };
    let last_ragged = lengths.iter().rposition(|length| length.items().is_some()).unwrap_or(0);
    let depth = match num_row_partitions {
        Some(depth) if depth < last_ragged as i64 || depth >= lengths.len().max(1) as i64 => {
            bail!(Value, "num_row_partitions should be from {last_ragged} to less than the number of lengths")
        }
        depth => depth.map_or(last_ragged, |depth| depth as usize),
    };
    if !matches!(dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "dtype must be int32 or int64");
    }
    let (mut partitions, mut inner) = (Vec::new(), Vec::new());
    for (axis, length) in lengths.iter().enumerate() {
        let (is_ragged, length) = (length.items().is_some(), term(&length.tensor_as(dtype, "")?));
        let length =
            length.clone().provided(length.clone(), Relation::AtLeast, length.int(0), "A length is negative");
        if axis == 0 || axis > depth {
            inner.push(with_rank(length.get()?, 0)?);
            continue;
        }
        let nrows = inner[0].clone();
        let partition = if is_ragged {
            let (count, message) = (length.length(0, dtype), "A ragged axis needs one length for each row");
            Partition::of_lengths(with_rank(length.get()?, 1)?.provided(
                count,
                Relation::Equal,
                nrows,
                message,
            ))?
        } else {
            Partition::uniform(with_rank(length.get()?, 0)?, nrows)?
        };
        inner[0] = partition.splits().at(-1);
        partitions.push(partition);
    }
    let inner: Vec<Term> = inner.into_iter().map(|length| length.expand_dims(0)).collect();
    let inner = term(&constant(Array::vector(dtype, &[])?, "")?).concat(&inner, 0).tensor()?;
    Ok(Rc::new(RaggedShape { partitions, inner }))
}

/// The shape of the flat values.
///
/// ```python
/// tf.shape(tf.ragged.constant([[1, 2], [3]])).inner_shape  # [3]
/// ```
#[function("DynamicRaggedShape.inner_shape", property, nature = Nature::Managed)]
fn inner_shape(this: Rc<RaggedShape>) -> Tensor {
    this.inner.clone()
}

/// How many dimensions have row splits.
///
/// ```python
/// tf.shape(tf.ragged.constant([[1, 2], [3]])).num_row_partitions  # 1
/// ```
#[function("DynamicRaggedShape.num_row_partitions", property, nature = Nature::Managed)]
fn num_row_partitions(this: Rc<RaggedShape>) -> usize {
    this.partitions.len()
}

/// The number of axes, or None if a graph does not know it.
///
/// ```python
/// tf.shape(tf.ragged.constant([[1, 2], [3]])).rank  # 2
/// ```
#[function("DynamicRaggedShape.rank", property, nature = Nature::Managed, returns = Type::Int.or(Type::None))]
fn rank(this: Rc<RaggedShape>) -> Option<usize> {
    usize::try_from(this.inner.shape().dim(0)).ok().map(|inner| inner + this.partitions.len())
}

#[function("shape", "compat.v1.shape")]
fn shape(input: RaggedLike, out_type: Option<DType>, ordinary: Ordinary) -> Result<Rc<RaggedShape>> {
    let input = input.ragged("input")?;
    let inner = ordinary.run(&[input.flat.clone().into()])?.tensor("")?;
    let partitions =
        input.partitions.iter().map(|partition| partition.cast(out_type.unwrap_or(DType::Int32)));
    Ok(Rc::new(RaggedShape { partitions: partitions.collect::<Result<_>>()?, inner }))
}

#[function("reshape")]
fn reshape(tensor: RaggedLike, shape: &Value, ordinary: Ordinary) -> Result<Ragged> {
    let flat = tensor.ragged("tensor")?.flat.into();
    match shape.as_object::<RaggedShape>() {
        Some(shape) => {
            ordinary.run(&[flat, shape.inner.clone().into()])?.ragged("")?.within(&shape.partitions)
        }
        None => ordinary.run(&[flat])?.ragged(""),
    }
}

#[function("zeros", "ones", "fill")]
fn filled(shape: Rc<RaggedShape>, ordinary: Ordinary) -> Result<Ragged> {
    ordinary.run(&[shape.inner.clone().into()])?.ragged("")?.within(&shape.partitions)
}

#[function("core.index")]
fn index(this: Rc<RaggedShape>, index: Index) -> Result<Value> {
    let rank =
        rank(this.clone()).ok_or_else(|| error!(Value, "Rank must be known to index a shape."))? as i64;
    let from_front = |axis: i64| if axis < 0 { axis + rank } else { axis };
    let index = if let Some([only]) = index.items() { only } else { index.0 };
    let Value::Slice(parts) = index else {
        let axis = index.as_int().ok_or_else(|| error!(Type, "Argument is not an int or a slice"))?;
        if !(0..rank).contains(&from_front(axis)) {
            bail!(Index, "Index is too big: {axis}>={rank}");
        }
        return Ok(this.length(from_front(axis) as usize)?.tensor()?.into());
    };
    if parts[2].given().is_some_and(|step| step.as_int() != Some(1)) {
        bail!(Index, "Cannot stride through a shape");
    }
    let bound = |bound: &Value, default| {
        bound.given().map_or(Ok(default), |bound| bound.int("index")).map(|it| from_front(it).clamp(0, rank))
    };
    let (start, stop) = (bound(&parts[0], 0)? as usize, bound(&parts[1], rank)? as usize);
    let depth = if start == 0 { this.partitions.len().min(stop.saturating_sub(1)) } else { 0 };
    let (partitions, inner) = (this.partitions[..depth].to_vec(), term(&this.inner));
    let mut lengths: Vec<Term> =
        partitions.last().map(|last| last.splits().between(-1, None)).into_iter().collect();
    for axis in start + depth + lengths.len()..stop {
        lengths.push(this.length(axis)?.expand_dims(0));
    }
    let inner = inner.between(0, Some(0)).concat(&lengths, 0).tensor()?;
    Ok(Value::of_object(RaggedShape { partitions, inner }))
}

impl RaggedShape {
    fn length(&self, axis: usize) -> Result<Term> {
        match (axis.checked_sub(1), self.partitions.first()) {
            (None, Some(outer)) => Ok(outer.nrows()),
            (Some(level), _) if let Some(partition) = self.partitions.get(level) => {
                partition.width.as_ref().map(term).ok_or_else(|| error!(Value, "Index {axis} is not uniform"))
            }
            _ => Ok(term(&self.inner).at((axis - self.partitions.len()) as i64)),
        }
    }
}

impl OfClass for RaggedShape {
    const CLASS: Class = Class::DynamicRaggedShape;
}

impl Object for RaggedShape {
    fn repr(&self) -> String {
        let known = |tensor: &Tensor| tensor.static_value()?.ints().ok();
        let size = |size: i64| Value::from((size != UNKNOWN).then_some(size));
        let mut lengths: Vec<Value> =
            self.partitions.first().map(|it| size(it.static_nrows())).into_iter().collect();
        for partition in &self.partitions {
            let of_rows =
                |splits: Vec<i64>| splits.windows(2).map(|row| row[1].wrapping_sub(row[0]).into()).collect();
            lengths.push(match partition.width {
                Some(_) => size(partition.static_width()),
                None => known(&partition.splits).map(of_rows).map_or(Value::None, Value::Tuple),
            });
        }
        let inner = spelled_shape(&self.inner).ok().and_then(|inner| inner.0).unwrap_or_default();
        lengths.extend(inner.into_iter().skip(self.partitions.len().min(1)).map(size));
        format!(
            "<DynamicRaggedShape lengths={} num_row_partitions={}>",
            Value::List(lengths).repr(),
            self.partitions.len()
        )
    }

    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

impl Composite for RaggedShape {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        let splits = self.partitions.iter().map(|partition| ("row_splits", Some(partition.splits.clone())));
        [("inner_shape", Some(self.inner.clone()))].into_iter().chain(splits).collect()
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        let partitions = tensors[1..].iter().map(|splits| Partition { splits: splits.clone(), width: None });
        Value::of_object(RaggedShape { partitions: partitions.collect(), inner: tensors[0].clone() })
    }

    fn shape(&self) -> PartialShape {
        PartialShape::UNKNOWN_RANK
    }

    fn shapes_within(&self, _: &PartialShape) -> Vec<PartialShape> {
        vec![PartialShape::of_rank(1); self.partitions.len() + 1]
    }

    fn answer(&self, request: &Request) -> Option<Result<Value>> {
        request.by_version(&[&OF_SHAPES])
    }
}
