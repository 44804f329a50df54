//! A ragged tensor: flat values, and a partition for each dimension that groups them.

use super::partition::Partition;
use crate::api::declaration::{Returned, Typed};
use crate::api::prelude::*;
use crate::op::Term;
use crate::tensor::shape::{MAX_RANK, resolve_axis};
use crate::tensor::{PartialShape, UNKNOWN};

pub const RAGGED: Type = Type::RAGGED;

kind! {
    /// A ragged tensor, or anything that converts to a tensor.
    pub RaggedLike = Type::TensorLike.or(RAGGED)
}

kind! {
    /// The same, where plain numbers are integers.
    pub RaggedIndices = Type::Indices.or(RAGGED), integral
}

kind! {
    pub RaggedList = Type::TensorLike.or(RAGGED).list()
}

/// With no partitions this is an ordinary tensor, which is where most rules end their recursion. Such a one becomes
/// a plain tensor when it becomes a [`Value`], so an object of the class always has a partition.
#[derive(Clone)]
pub struct Ragged {
    /// From the outermost in. They have one dtype.
    pub partitions: Vec<Partition>,
    pub flat: Tensor,
}

impl OfClass for Ragged {
    const CLASS: Class = Class::RaggedTensor;
}

impl From<Tensor> for Ragged {
    fn from(flat: Tensor) -> Ragged {
        Ragged { partitions: Vec::new(), flat }
    }
}

impl From<Ragged> for Value {
    fn from(ragged: Ragged) -> Value {
        if ragged.is_ragged() { Value::of_object(ragged) } else { ragged.flat.into() }
    }
}

impl Typed for Ragged {
    fn declared() -> Type {
        Type::TENSOR.or(RAGGED)
    }
}

impl Returned for Ragged {
    fn into_value(self) -> Result<Value> {
        Ok(self.into())
    }
}

impl Value {
    /// TensorFlow's `convert_to_tensor_or_ragged_tensor`.
    pub fn ragged_as(&self, want: Want, name: &str) -> Result<Ragged> {
        let Some(ragged) = self.as_object::<Ragged>() else { return Ok(self.convert(want, name)?.into()) };
        match (want, ragged.dtype()) {
            (Want::Exactly(expected), actual) if expected != actual => Err(error!(
                Value,
                "Tensor conversion requested dtype {expected} for RaggedTensor with dtype {actual}: {}.",
                self.repr()
            )
            .at(Fault::DTypeMismatch { expected, actual })),
            _ => Ok(Ragged::clone(&ragged)),
        }
    }

    pub fn ragged(&self, name: &str) -> Result<Ragged> {
        self.ragged_as(Want::Any, name)
    }

    pub fn is_ragged(&self) -> bool {
        self.class() == Some(Class::RaggedTensor)
    }
}

impl Term {
    pub fn ragged(self) -> Result<Ragged> {
        self.tensor().map(Ragged::from)
    }
}

impl Ragged {
    pub fn is_ragged(&self) -> bool {
        !self.partitions.is_empty()
    }

    pub fn ragged_rank(&self) -> usize {
        self.partitions.len()
    }

    pub fn dtype(&self) -> DType {
        self.flat.dtype()
    }

    pub fn splits_dtype(&self) -> DType {
        self.partitions.first().map_or(DType::Int64, Partition::dtype)
    }

    pub fn rank(&self) -> Option<usize> {
        self.flat.rank().map(|rank| rank + self.ragged_rank())
    }

    pub fn known_rank(&self, parameter: &str) -> Result<usize> {
        self.rank().ok_or_else(|| error!(Value, "Rank of `{parameter}` must be statically known."))
    }

    pub fn static_shape(&self) -> PartialShape {
        let (Some(outer), Some(flat)) = (self.partitions.first(), self.flat.shape().0) else {
            return self.flat.shape();
        };
        let widths = self.partitions.iter().map(Partition::static_width);
        [outer.static_nrows()]
            .into_iter()
            .chain(widths)
            .chain(flat.into_iter().skip(1))
            .collect::<Vec<_>>()
            .into()
    }

    /// The length of the first axis, as far as it is known.
    pub fn static_nrows(&self) -> i64 {
        self.partitions.first().map_or_else(|| self.flat.shape().dim(0), Partition::static_nrows)
    }

    pub fn nrows(&self, dtype: DType) -> Term {
        self.partitions
            .first()
            .map_or_else(|| self.flat().length(0, dtype), |outer| outer.nrows().cast(dtype))
    }

    pub fn flat(&self) -> Term {
        term(&self.flat)
    }

    /// All its rows, one after another.
    pub fn values(&self) -> Ragged {
        Ragged { partitions: self.partitions.iter().skip(1).cloned().collect(), flat: self.flat.clone() }
    }

    /// These values, divided by further partitions.
    pub fn within(mut self, outer: &[Partition]) -> Result<Ragged> {
        let Some(inner) = outer.last() else { return Ok(self) };
        if self.rank() == Some(0) {
            bail!(Value, "Shape () must have rank at least 1");
        }
        if self.rank().unwrap_or(self.ragged_rank()) + outer.len() > MAX_RANK {
            bail!(Value, "Too many dimensions: the most is {MAX_RANK}");
        }
        if self.is_ragged() && self.splits_dtype() != inner.dtype() {
            return Err(mismatched_splits());
        }
        self.partitions.splice(..0, outer.iter().cloned());
        Ok(self)
    }

    /// Its outermost rows, holding other values.
    pub fn with_values(&self, values: Ragged) -> Result<Ragged> {
        values.within(self.partitions.get(..1).unwrap_or_default())
    }

    /// All its rows, holding other flat values.
    pub fn with_flat(&self, flat: Term) -> Result<Ragged> {
        flat.ragged()?.within(&self.partitions)
    }

    /// The same, with no dimension declared uniform. Many of TensorFlow's functions forget which were.
    pub fn loosened(&self) -> Ragged {
        Ragged {
            partitions: self.partitions.iter().map(Partition::loosened).collect(),
            flat: self.flat.clone(),
        }
    }

    /// The same elements with at least this many partitions. The new ones are uniform.
    pub fn deepened(mut self, ragged_rank: usize, dtype: DType) -> Result<Ragged> {
        while self.ragged_rank() < ragged_rank {
            self.flat.shape().require_rank(2, None)?;
            let flat = self.flat();
            let (nrows, width) = (flat.length(0, dtype), flat.length(1, dtype));
            let count = (nrows.clone() * width.clone()).expand_dims(0);
            let dims = count.concat(&[flat.shape().between(2, None).cast(dtype)], 0);
            self.flat = flat.reshape(dims).tensor()?;
            self.partitions.push(Partition::uniform(width, nrows)?);
        }
        Ok(self)
    }

    /// A new first axis, of length 1.
    pub fn as_one_row(&self, dtype: DType) -> Result<Ragged> {
        let nrows = self.nrows(dtype);
        self.clone().within(&[Partition::uniform(nrows.clone(), nrows.scalar(1.0))?])
    }

    /// A new second axis, of length 1.
    pub fn as_one_column(&self, dtype: DType) -> Result<Ragged> {
        let nrows = self.nrows(dtype);
        self.clone().within(&[Partition::uniform(nrows.scalar(1.0), nrows)?])
    }

    /// Counts an axis from the front, in a result that has `added` more axes than this.
    pub fn axis(&self, axis: &Value, added: usize, parameter: &str) -> Result<usize> {
        let Some(axis) = axis.as_int().filter(|_| !axis.is_tensor()) else {
            bail!(Type, "{parameter} must be an int; got {}", axis.type_name());
        };
        match self.rank().map(|rank| rank + added) {
            Some(rank) => resolve_axis(axis, rank).ok_or_else(|| {
                error!(Value, "{parameter}={axis} out of bounds: expected -{rank}<={parameter}<{rank}")
                    .at(Fault::Axis { shape: self.static_shape(), axis })
            }),
            None if axis < 0 => {
                bail!(Value, "{parameter}={axis} may only be negative if the rank is statically known.")
            }
            None => Ok(axis.min(MAX_RANK as i64) as usize),
        }
    }
}

fn mismatched_splits() -> crate::tensor::Error {
    error!(
        Value,
        "Input RaggedTensors have mismatched row_splits dtypes; use RaggedTensor.with_row_splits_dtype() to convert \
         them to compatible dtypes."
    )
}

/// The dtype that the splits of all the ragged ones have.
pub fn shared_splits_dtype(inputs: &[Ragged]) -> Result<DType> {
    let mut dtypes = inputs.iter().filter(|input| input.is_ragged()).map(Ragged::splits_dtype);
    let first = dtypes.next().unwrap_or(DType::Int64);
    if dtypes.all(|dtype| dtype == first) { Ok(first) } else { Err(mismatched_splits()) }
}

/// Fails unless two lengths could be the same.
pub fn require_same_count(left: i64, right: i64) -> Result<()> {
    if left != right && left != UNKNOWN && right != UNKNOWN {
        bail!(Value, "Shapes ({left},) and ({right},) are incompatible");
    }
    Ok(())
}
