//! How the values of one dimension are divided into rows.

use super::checks::{Relation, SPLITS, read_splits, room};
use crate::api::prelude::*;
use crate::families::array::range::RANGE;
use crate::families::math::scan::CUMSUM;
use crate::op::{Call, Term};
use crate::tensor::{Spec, UNKNOWN};

#[derive(Clone)]
pub struct Partition {
    /// Row `i` holds the values from `splits[i]` up to `splits[i + 1]`.
    pub splits: Tensor,
    /// The length of every row, if the dimension is declared uniform.
    pub width: Option<Tensor>,
}

impl Partition {
    pub fn new(splits: Term) -> Result<Partition> {
        Ok(Partition { splits: splits.tensor()?, width: None })
    }

    pub fn of_lengths(lengths: Term) -> Result<Partition> {
        let (zero, axis) = (lengths.scalar(0.0).expand_dims(0), lengths.int(0));
        Partition::new(zero.concat(&[lengths.scan(&CUMSUM, axis, false, false)], 0))
    }

    /// From the row of each value.
    pub fn of_row_ids(ids: Term, nrows: Term) -> Result<Partition> {
        Partition::of_lengths(ids.clone().ones_like().sum_at(ids.expand_dims(1), nrows.expand_dims(0)))
    }

    pub fn uniform(width: Term, nrows: Term) -> Result<Partition> {
        let splits = (nrows + 1.0).counted() * width.clone();
        Ok(Partition { splits: splits.tensor()?, width: Some(width.tensor()?) })
    }

    /// The same rows, no longer declared uniform.
    pub fn loosened(&self) -> Partition {
        Partition { splits: self.splits.clone(), width: None }
    }

    pub fn cast(&self, dtype: DType) -> Result<Partition> {
        let cast = |tensor: &Tensor| term(tensor).cast(dtype).tensor();
        Ok(Partition { splits: cast(&self.splits)?, width: self.width.as_ref().map(cast).transpose()? })
    }

    /// This partition, once it is found to be the same as the other.
    pub fn matched(&self, other: &Partition, message: &str) -> Result<Partition> {
        let width = self.width.clone().or_else(|| other.width.clone());
        let splits = match self.splits.id() == other.splits.id() {
            true => self.splits(),
            false => self.splits().provided(self.splits(), Relation::Equal, other.splits(), message),
        };
        Ok(Partition { splits: splits.tensor()?, width })
    }

    pub fn dtype(&self) -> DType {
        self.splits.dtype()
    }

    pub fn splits(&self) -> Term {
        term(&self.splits)
    }

    pub fn starts(&self) -> Term {
        self.splits().between(0, Some(-1))
    }

    pub fn limits(&self) -> Term {
        self.splits().between(1, None)
    }

    pub fn lengths(&self) -> Term {
        self.limits() - self.starts()
    }

    pub fn nrows(&self) -> Term {
        self.splits().length(0, self.dtype()) - 1.0
    }

    /// The row of each value.
    pub fn row_ids(&self) -> Term {
        self.splits().unary(&ROW_IDS)
    }

    pub fn static_nrows(&self) -> i64 {
        (self.splits.shape().dim(0) - 1).max(UNKNOWN)
    }

    pub fn static_width(&self) -> i64 {
        let width = self.width.as_ref().and_then(|width| width.static_value()?.ints().ok()?.pop());
        width.unwrap_or(UNKNOWN).max(UNKNOWN)
    }
}

impl Term {
    /// The length of an axis: a constant where it is known.
    pub fn length(&self, axis: i64, dtype: DType) -> Term {
        match self.get().map(|tensor| tensor.shape().dim(axis)) {
            Ok(dim) if dim != UNKNOWN => self.constant(Array::from_ints(dtype, Vec::new(), &[dim])),
            _ => self.shape().at(axis).cast(dtype),
        }
    }

    /// The numbers from 0 up to this one, in its dtype.
    pub fn counted(self) -> Term {
        let step = self.scalar(1.0);
        self.scalar(0.0).apply(&RANGE, &[self, step], ())
    }
}

static ROW_IDS: Op = Op::pure(
    "RaggedSplitsToSegmentIds",
    &[("splits", &SPLITS)],
    |call| Ok(Spec::new(call.dtype(0), vec![UNKNOWN])),
    row_ids,
)
.without_gradient();

fn row_ids(call: &Call) -> Result<Array> {
    let splits = read_splits(call.array(0), i64::MAX)?;
    let mut ids = room(splits[splits.len() - 1])?;
    for (row, &limit) in (0..).zip(&splits[1..]) {
        ids.resize(limit as usize, row);
    }
    Array::vector(call.dtype(0), &ids)
}
