//! What a sparse tensor is, and how one is made.

use std::cell::RefCell;
use std::rc::Rc;

use crate::api::prelude::*;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Known, PartialShape, UNKNOWN};

/// Some elements of a tensor whose others are zero. As in TensorFlow, the ops that use it check its indices.
pub struct SparseTensor {
    pub indices: Tensor,
    pub values: Tensor,
    pub dense_shape: Tensor,
    /// What is known of `dense_shape` without running a graph. `set_shape` can refine it.
    known_shape: RefCell<PartialShape>,
}

impl OfClass for SparseTensor {
    const CLASS: Class = Class::SparseTensor;
}

pub const SPARSE: Type = Type::Object("SparseTensor");

kind!(pub SparseLike = SPARSE);

impl SparseTensor {
    /// Checks that the shapes of the parts agree. The indices and the shape are int64.
    pub fn new(indices: Tensor, values: Tensor, dense_shape: Tensor) -> Result<Rc<SparseTensor>> {
        let (of_indices, of_values) = (dims_of_rank(&indices, 2)?, dims_of_rank(&values, 1)?);
        check_compatible(of_indices[0], of_values[0])?;
        check_compatible(of_indices[1], dims_of_rank(&dense_shape, 1)?[0])?;
        let known_shape = RefCell::new(spelled_shape(&dense_shape)?);
        Ok(Rc::new(SparseTensor { indices, values, dense_shape, known_shape }))
    }

    /// [`new`](Self::new) from the three outputs of an op.
    pub fn of_outputs(outputs: &[Tensor]) -> Result<Rc<SparseTensor>> {
        SparseTensor::new(outputs[0].clone(), outputs[1].clone(), outputs[2].clone())
    }

    /// For parts that stand for those of another sparse tensor, and need no check.
    pub fn unchecked(parts: &[Tensor]) -> SparseTensor {
        let known_shape = RefCell::new(spelled_shape(&parts[2]).unwrap_or_default());
        SparseTensor {
            indices: parts[0].clone(),
            values: parts[1].clone(),
            dense_shape: parts[2].clone(),
            known_shape,
        }
    }

    /// An argument that must be a sparse tensor.
    pub fn of(value: &Value) -> Result<Rc<SparseTensor>> {
        value.as_object().ok_or_else(|| {
            error!(Type, "Input must be a SparseTensor.")
                .hint("tf.sparse.from_dense makes one of an ordinary tensor.")
        })
    }

    /// In the order in which ops take them.
    pub fn parts(&self) -> [&Tensor; 3] {
        [&self.indices, &self.values, &self.dense_shape]
    }

    pub fn known_shape(&self) -> PartialShape {
        self.known_shape.borrow().clone()
    }

    /// Adds to what is known of its shape.
    pub fn refine(&self, shape: &PartialShape) -> Result<()> {
        let own = self.known_shape();
        let Ok(merged) = own.merge(shape) else {
            let error = error!(Value, "Shapes {} and {} are not compatible", own.python(), shape.python());
            return Err(own.blame(shape, error));
        };
        self.known_shape.replace(merged);
        Ok(())
    }

    pub fn with_values(&self, values: Tensor) -> Result<Rc<SparseTensor>> {
        SparseTensor::new(self.indices.clone(), values, self.dense_shape.clone())
    }
}

/// A `dense_shape` whose value is known.
pub fn shape_constant(dims: &[i64]) -> Result<Tensor> {
    let _scope = name_scope("", "SparseTensor")?;
    constant(Array::vector(DType::Int64, dims)?, "dense_shape")
}

pub fn dims_of_rank(tensor: &Tensor, rank: usize) -> Result<Vec<i64>> {
    let shape = tensor.shape();
    shape
        .with_rank(rank)
        .map_err(|error| error.reworded(error!(Value, "Shape {} must have rank {rank}", shape.python())))
}

pub fn check_compatible(left: i64, right: i64) -> Result<()> {
    if left != right && left != UNKNOWN && right != UNKNOWN {
        bail!(Value, "Dimensions {left} and {right} are not compatible");
    }
    Ok(())
}

/// What is known of the shape that a vector spells out. As in TensorFlow, -1 reads as unknown.
pub fn spelled_shape(dims: &Tensor) -> Result<PartialShape> {
    let length = dims.shape().dim(0);
    if length > MAX_RANK as i64 {
        bail!(Value, "Too many dimensions: {length}, and the most is {MAX_RANK}");
    }
    let Some(known) = dims.partial_value() else {
        return Ok(usize::try_from(length).map_or(PartialShape::UNKNOWN_RANK, PartialShape::of_rank));
    };
    let dimension = |dim| match dim {
        Known::GAP if dims.symbol().is_some() => Ok(UNKNOWN),
        ..UNKNOWN => bail!(Value, "Dimension {dim} must be >= 0"),
        _ => Ok(dim),
    };
    Ok(known.ints()?.into_iter().map(dimension).collect::<Result<Vec<_>>>()?.into())
}
