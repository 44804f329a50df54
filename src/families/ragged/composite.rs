//! A ragged tensor as an object: how it prints, is taken apart, and answers the functions that it is given to.

use super::partition::Partition;
use super::tensor::Ragged;
use super::{VERSIONS, elementwise};
use crate::api::call::{Composite, Object, Request};
use crate::api::prelude::*;
use crate::format::{ragged_str, tensor_str};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{PartialShape, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Internal: example];

/// A value that stands for a `RaggedTensorSpec`. Only its dtypes and its ragged rank matter.
#[function("RaggedTensorSpec.example", internal, python)]
fn example(dtype: DType, ragged_rank: i64, row_splits_dtype: DType) -> Result<Ragged> {
    if !matches!(row_splits_dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "Row-partitioning argument must be int32 or int64");
    }
    let partition = Partition { splits: Array::zeros(row_splits_dtype, vec![1])?.into(), width: None };
    let partitions = vec![partition; ragged_rank.clamp(0, MAX_RANK as i64) as usize];
    Ragged::from(Tensor::from(Array::zeros(dtype, vec![0])?)).within(&partitions)
}

impl Ragged {
    /// The rows as NumPy prints them, if they are at hand and well formed.
    fn printed_rows(&self) -> Option<String> {
        let flat = self.flat.array()?;
        let (mut count, mut nested_splits) = (*flat.shape().first()?, Vec::new());
        for partition in self.partitions.iter().rev() {
            let splits = super::checks::read_splits(partition.splits.array()?, count).ok()?;
            count = splits.len() as i64 - 1;
            nested_splits.insert(0, splits);
        }
        Some(ragged_str(&nested_splits, flat))
    }
}

impl Object for Ragged {
    fn repr(&self) -> String {
        if let Some(rows) = self.printed_rows() {
            return format!("<tf.RaggedTensor {rows}>");
        }
        self.partitions.iter().rev().fold(tensor_str(&self.flat), |values, partition| {
            format!("tf.RaggedTensor(values={values}, row_splits={})", tensor_str(&partition.splits))
        })
    }

    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

impl Composite for Ragged {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        let splits = self.partitions.iter().map(|partition| ("row_splits", Some(partition.splits.clone())));
        [("values", Some(self.flat.clone()))].into_iter().chain(splits).collect()
    }

    fn fetched(&self, fields: Vec<(&'static str, Value)>) -> Value {
        let mut fields = fields.into_iter().map(|(_, value)| value);
        let flat = fields.next().unwrap_or_default();
        fields.rev().fold(flat, |values, splits| {
            Value::record(
                Self::CLASS.fetched_name(),
                &["values", "row_splits"],
                Value::list([values, splits]),
            )
        })
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        let partitions = tensors[1..].iter().map(|splits| Partition { splits: splits.clone(), width: None });
        Ragged { partitions: partitions.collect(), flat: tensors[0].clone() }.into()
    }

    /// A dimension of known length is uniform.
    fn rebuilt_within(&self, tensors: &[Tensor], shape: &PartialShape) -> Result<Value> {
        let mut partitions = Vec::new();
        for (axis, splits) in (1..).zip(&tensors[1..]) {
            if !matches!(splits.dtype(), DType::Int32 | DType::Int64) {
                bail!(Value, "row_splits must have dtype int32 or int64");
            }
            let (splits, width) = (super::factories::with_rank(splits, 1)?, shape.dim(axis));
            let width = (width != UNKNOWN).then(|| splits.scalar(width as f64).tensor()).transpose()?;
            partitions.push(Partition { splits: splits.tensor()?, width });
        }
        Ok(Ragged::from(tensors[0].clone()).within(&partitions)?.into())
    }

    fn shape(&self) -> PartialShape {
        self.static_shape()
    }

    fn shapes_within(&self, invariant: &PartialShape) -> Vec<PartialShape> {
        let inner = |dims: &[i64]| {
            [UNKNOWN].into_iter().chain(dims.iter().copied().skip(self.ragged_rank() + 1)).collect()
        };
        let mut shapes = vec![PartialShape::of_rank(1); self.ragged_rank() + 1];
        shapes[0] = PartialShape(invariant.dims().map(inner));
        if invariant.dim(0) != UNKNOWN {
            shapes[1] = vec![invariant.dim(0).saturating_add(1)].into();
        }
        shapes
    }

    fn has_own_spec(&self) -> bool {
        true
    }

    fn differentiated(&self) -> Option<usize> {
        Some(0)
    }

    fn answer(&self, request: &Request) -> Option<Result<Value>> {
        elementwise::answer(request).or_else(|| request.by_version(VERSIONS))
    }

    fn dense(&self) -> Result<Tensor> {
        Err(error!(Value, "A RaggedTensor cannot be converted to an ordinary tensor.")
            .in_python("TypeError: object of type 'RaggedTensor' has no len()\n")
            .hint(
                "This needs an ordinary tensor. Pad the rows with to_tensor(), or work on the flat values.",
            ))
    }
}
