//! A tensor's shape, size and rank, as tensors.

use crate::op::slots::current;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Term, attributes};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{Array, DType, Known, PartialShape, Result, Spec, Tensor, UNKNOWN, bail};

attributes! { OutType { out_type: DType } }

/// The attribute `out_type`, which must be an index type.
pub fn out_type(call: &Call<OutType>) -> Result<DType> {
    match call.attrs.out_type {
        dtype @ (DType::Int32 | DType::Int64) => Ok(dtype),
        dtype => bail!(
            InvalidArgument,
            "Value for attr 'out_type' of {} is not in the list of allowed values: int32, int64",
            dtype.kernel_name()
        ),
    }
}

/// Dimensions as a vector of the op's `out_type`.
pub fn shape_vector(call: &Call<OutType>, dims: &[i64]) -> Result<Array> {
    let dtype = out_type(call)?;
    if let Some(axis) = dims.iter().position(|&dim| dtype == DType::Int32 && dim > i32::MAX.into()) {
        bail!(InvalidArgument, "Shape output type is 32-bit  but dim {axis} is {}", dims[axis]);
    }
    Array::vector(dtype, dims)
}

/// What is known of a shape, as the partly known value of a vector.
pub fn with_gaps(shape: PartialShape) -> Option<Vec<i64>> {
    let mut dims = shape.0?;
    dims.iter_mut().filter(|dim| **dim == UNKNOWN).for_each(|dim| *dim = Known::GAP);
    Some(dims)
}

pub static SHAPE: Op<OutType> = Op {
    name: "Shape",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(out_type(call)?, vec![call.rank_or_unknown(0)])),
        kernel: |call| shape_vector(call, call.array(0).shape()),
    },
    effect: Effect::Describes(|call| with_gaps(call.shape(0))),
    gradient: Gradient::NoneFlows,
};

pub static SIZE: Op<OutType> = Op {
    name: "Size",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(out_type(call)?, PartialShape::SCALAR)),
        kernel: |call| Array::number(out_type(call)?, call.array(0).len() as f64),
    },
    effect: Effect::Describes(|call| Some(vec![call.shape(0).element_count()?])),
    gradient: Gradient::NoneFlows,
};

pub static RANK: Op = Op {
    name: "Rank",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |_| Ok(Spec::new(DType::Int32, PartialShape::SCALAR)),
        kernel: |call| Array::number(DType::Int32, call.array(0).rank() as f64),
    },
    effect: Effect::Describes(|call| Some(vec![call.shape(0).rank()? as i64])),
    gradient: Gradient::NoneFlows,
};

impl Term {
    /// The shape as an int32 vector: a constant where it is known.
    pub fn shape(&self) -> Term {
        match self.get().map(Tensor::shape).as_ref().map(|shape| shape.full()) {
            Ok(Some(dims)) => self.ints(dims),
            _ => self.clone().apply(&SHAPE, &[], OutType { out_type: DType::Int32 }),
        }
    }

    /// The number of elements, as an int32 scalar.
    pub fn size(self) -> Term {
        self.apply(&SIZE, &[], OutType { out_type: DType::Int32 })
    }
}

pub static VARIABLE_SHAPE: Op<OutType> = Op {
    name: "VariableShape",
    inputs: &[("input", &RESOURCE)],
    compute: Compute::One {
        infer: |call| {
            let rank = call.inputs[0].variable_spec().and_then(|spec| spec.shape.rank());
            Ok(Spec::new(out_type(call)?, vec![rank.map_or(UNKNOWN, |rank| rank as i64)]))
        },
        kernel: |call| shape_vector(call, current(call)?.shape()),
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};
