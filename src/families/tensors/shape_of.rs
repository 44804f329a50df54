//! A tensor's shape, size and rank, as tensors.

use crate::api::prelude::*;
use crate::op::slots::current;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Term, attributes};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{Known, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Shapes: shape, size, rank];

/// A tensor's shape, as a tensor.
///
/// ```python
/// tf.shape([[1, 2, 3], [4, 5, 6]])  # [2, 3]
/// ```
#[function]
fn shape(input: TensorLike, out_type: Option<DType>, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "Shape")?;
    shape_of(&input.tensor("")?, out_type.unwrap_or(DType::Int32), &scope.name)
}

/// The number of elements, as a tensor.
///
/// ```python
/// tf.size([[1, 2, 3], [4, 5, 6]])  # 6
/// ```
#[function]
fn size(input: TensorLike, out_type: Option<DType>, name: Name) -> Result<Tensor> {
    let dtype = out_type.unwrap_or(DType::Int32);
    let scope = name_scope(&name, "Size")?;
    let input = input.tensor("")?;
    match input.shape().element_count() {
        Some(count) => Value::Int(count).tensor_as(dtype, &scope.name),
        None => apply(&SIZE, &[&input], OutType { out_type: dtype }, &scope.name),
    }
}

/// The number of axes, as a tensor.
///
/// ```python
/// tf.rank([[1, 2, 3], [4, 5, 6]])  # 2
/// ```
#[function]
fn rank(input: TensorLike, name: Name) -> Result<Tensor> {
    rank_of(&input, &name)
}

/// `tf.shape`. In a graph, a shape that is known is a constant.
pub fn shape_of(input: &Tensor, dtype: DType, name: &str) -> Result<Tensor> {
    match input.shape().full() {
        Some(dims) if !context().is_eager() && dtype.is_numeric() => {
            constant(Array::vector(dtype, dims)?, name)
        }
        _ => apply(&SHAPE, &[input], OutType { out_type: dtype }, name),
    }
}

/// `tf.rank`.
pub fn rank_of(input: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Rank")?;
    let input = input.tensor("")?;
    match input.rank() {
        Some(rank) => Value::from(rank).tensor(&scope.name),
        None => apply(&RANK, &[&input], (), &scope.name),
    }
}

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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn a_shape_has_an_index_type() {
        check(
            "shape",
            &[
                ("[[1, 2]], 'int64'", "int64 [1, 2]"),
                ("1", "int32 []"),
                ("[1], 'float32'", "InvalidArgumentError: not in the list of allowed values"),
            ],
        );
    }

    #[test]
    fn a_scalar_has_one_element() {
        check("size", &[("5", "int32 1"), ("[[], []]", "int32 0")]);
    }

    #[test]
    fn a_scalar_has_no_axes() {
        check("rank", &[("5", "int32 0"), ("[[]]", "int32 2")]);
    }

    #[test]
    fn a_shape_is_as_long_as_the_rank() {
        check_inferred("shape", &[("[None, 3]", "None", "(2,)"), ("None", "None", "(None,)")]);
    }
}
