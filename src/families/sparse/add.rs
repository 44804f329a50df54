//! Adding a sparse tensor to another, or to a dense one.

use tensorpad_kernels::Binary;

use super::entries::{
    Coordinates, Entries, INT64, flat_position, indices_from, picked, put, sparse_specs, spread,
};
use super::merge::{Merged, merged, operands};
use super::tensor::{SPARSE, SparseTensor, shape_constant};
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::array::coordinates::Policy;
use crate::families::array::rows::{OUTSIDE, room_for};
use crate::op::elementwise::{NUMBER_DTYPES, NUMBERS, REALS};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types};
use crate::runtime::apply_all;
use crate::tensor::shape::joined;
use crate::tensor::{Scalar, Spec};

pub static FUNCTIONS: Functions = functions![Sparse: add, add_v1];

kind!(pub SparseOrDense = SPARSE.or(Type::TensorLike));

/// The sum of two tensors of one shape. It is sparse if both are, and then lacks the sums below `threshold`.
///
/// ```python
/// a = tf.SparseTensor([[0, 1]], [7], [2, 2])
/// tf.sparse.add(a, [[1, 1], [1, 1]])  # [[1, 8], [1, 1]]
/// ```
#[function("sparse.add", returns = SPARSE.or(Type::TENSOR), step = "total")]
fn add(a: SparseOrDense, b: SparseOrDense, #[default(0)] threshold: TensorLike) -> Result<Value> {
    let (sparse, dense) = match (a.as_object::<SparseTensor>(), b.as_object::<SparseTensor>()) {
        (Some(a), Some(b)) => return sum_of_sparse(&a, &b, &threshold),
        (Some(sparse), None) => (sparse, b.0),
        (None, Some(sparse)) => (sparse, a.0),
        (None, None) => {
            bail!(Type, "At least one input should be SparseTensor; do you mean to use tf.add()?")
        }
    };
    let [indices, values, shape] = sparse.parts().map(|part| Value::from(part.clone()));
    Ok(call_op(&DENSE_ADD, &[&indices, &values, &shape, dense], (), "")?.into())
}

/// The sum of two tensors of one shape. It is sparse if both are.
///
/// ```python
/// tf.compat.v1.sparse_add(tf.SparseTensor([[1]], [7], [2]), [1, 1])  # [1, 8]
/// ```
#[function("compat.v1.sparse_add", "compat.v1.sparse.add", returns = SPARSE.or(Type::TENSOR), step = "total")]
fn add_v1(
    a: SparseOrDense,
    b: SparseOrDense,
    threshold: Unchecked<Option<TensorLike>>,
    thresh: Option<TensorLike>,
) -> Result<Value> {
    let threshold = renamed(("threshold", &threshold), ("thresh", thresh.as_deref()))?;
    add(a, b, TensorLike(threshold.given().unwrap_or(&Value::Int(0))))
}

fn sum_of_sparse(a: &SparseTensor, b: &SparseTensor, threshold: &Value) -> Result<Value> {
    let real = match a.values.dtype() {
        DType::Complex64 => DType::Float32,
        DType::Complex128 => DType::Float64,
        dtype => dtype,
    };
    let threshold = threshold.tensor_as(real, "threshold")?;
    let mut parts = apply_all(&SPARSE_ADD, &[&a.parts()[..], &b.parts(), &[&threshold]].concat(), (), "")?;
    let (of_a, of_b) = (a.known_shape(), b.known_shape());
    let Ok(known) = of_a.merge(&of_b) else {
        let error = error!(Value, "Shapes {} and {} are incompatible", of_a.python(), of_b.python());
        return Err(of_a.blame(&of_b, error));
    };
    if let Some(dims) = known.full() {
        parts[2] = shape_constant(dims)?;
    }
    Ok(SparseTensor::of_outputs(&parts)?.into())
}

static ADDABLE: Types = Types::of("T", NUMBER_DTYPES)
    .without_kernel("uint8, uint16, uint32, uint64, half, bfloat16, qint8, quint8, qint32, qint16, quint16");

static SPARSE_ADD: Op = Op {
    name: "SparseAdd",
    inputs: &[
        ("a_indices", &INT64),
        ("a_values", &ADDABLE),
        ("a_shape", &INT64),
        ("b_indices", &INT64),
        ("b_values", &ADDABLE),
        ("b_shape", &INT64),
        ("thresh", &Types::of("Treal", REALS.listed)),
    ],
    compute: Compute::Many {
        infer: |call| Ok(sparse_specs(call.dtype(1), call.shape(2).with_rank(1)?[0])),
        kernel: add_sparse,
    },
    effect: Effect::Pure,
    gradient: Gradient::Together(gradients),
};

fn add_sparse(call: &Call) -> Result<Vec<Array>> {
    let [a, b] = operands(call)?;
    call.check_rank(6, 0, Some(0), "The magnitude threshold must be a scalar: got shape {shape}")?;
    let Merged { indices, places, shared } = merged([a.indices, b.indices])?;
    let sums = Array::zeros(call.dtype(1), vec![indices.len() as i64])?;
    let sums = put(put(sums, &places[1], b.values, None)?, &places[0], a.values, None)?;
    let is_shared = |place: &u32| shared.binary_search(place).is_ok();
    let of_b: Vec<u32> =
        places[1].iter().map(|place| if is_shared(place) { *place } else { OUTSIDE }).collect();
    let sums = put(sums, &of_b, b.values, Some(Binary::Add))?;

    let threshold = call.array(6).floats()?[0];
    let is_large = |place: u32| match sums.scalar(place as usize) {
        Scalar::Complex(real, imaginary) => real.hypot(imaginary) >= threshold,
        Scalar::Float(sum) => sum.abs() >= threshold,
        Scalar::Int(sum) => (sum as f64).abs() >= threshold,
        _ => true,
    };
    let mut kept = room_for(indices.len())?;
    kept.extend((0..indices.len() as u32).filter(|place| !is_shared(place) || is_large(*place)));
    let indices = indices_from(kept.len(), a.dims.len(), &mut |at, out| {
        out.copy_from_slice(indices[kept[at] as usize])
    })?;
    Ok(vec![indices, picked(&sums, &kept)?, call.array(2).clone()])
}

fn gradients(backward: &Backward) -> Result<Vec<Term>> {
    let (grad, indices) = (backward.grad_of(1), [backward.input(0), backward.input(3), backward.output(0)]);
    let both = grad.apply_all("", &SPARSE_ADD_GRAD, &indices, ())?;
    backward.each(&|input| {
        if input % 3 == 1 { grad.with(Ok(both[input / 3].clone())) } else { backward.nothing() }
    })
}

static SPARSE_ADD_GRAD: Op = Op {
    name: "SparseAddGrad",
    inputs: &[
        ("backprop_val_grad", &ADDABLE),
        ("a_indices", &INT64),
        ("b_indices", &INT64),
        ("sum_indices", &INT64),
    ],
    compute: Compute::Many {
        infer: |call| Ok([1, 2].map(|input| Spec::new(call.dtype(0), vec![call.shape(input).dim(0)])).into()),
        kernel: |call| {
            let [a, b, sum] = [1, 2, 3].map(|input| Coordinates::of(call.array(input)));
            let Merged { indices, places, .. } = merged([a?, b?])?;
            let (sum, grad) = (sum?, call.array(0));
            let of_all = spread(grad, indices.len(), sum, &|at, index| indices[at] == index)?;
            places.iter().map(|places| picked(&of_all, places)).collect()
        },
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

static DENSE_ADD: Op = Op::pure(
    "SparseTensorDenseAdd",
    &[("a_indices", &INT64), ("a_values", &NUMBERS), ("a_shape", &INT64), ("b", &NUMBERS)],
    |call| Ok(call.inputs[3].spec()),
    add_dense,
)
.with_gradient(|backward, input| match input {
    1 => backward.grad().gather_nd(backward.input(0), Policy::Unset),
    3 => backward.grad(),
    _ => backward.nothing(),
});

fn add_dense(call: &Call) -> Result<Array> {
    let (Entries { indices, values, dims }, dense) = (Entries::read(call, [0, 1, 2])?, call.array(3));
    if dims.len() != dense.rank() {
        bail!(
            InvalidArgument,
            "Two operands have different ranks; received: {} and {}",
            dims.len(),
            dense.rank()
        );
    }
    if let Some(axis) = (0..dims.len()).find(|&axis| dims[axis] != dense.shape()[axis]) {
        bail!(
            InvalidArgument,
            "Dimension {axis} does not equal (no broadcasting is supported): sparse side {} vs dense side {}",
            dims[axis],
            dense.shape()[axis]
        );
    }
    let mut places = room_for(indices.count)?;
    for entry in 0..indices.count {
        let index = indices.at(entry);
        if let Some(axis) = (0..dims.len()).find(|&axis| !(0..dims[axis]).contains(&index[axis])) {
            bail!(
                InvalidArgument,
                "Sparse tensor has an invalid index on dimension {axis}: a_indices({entry},{axis}) = {}, dense tensor \
                 shape: {}",
                index[axis],
                joined(dims, " ", "-1")
            );
        }
        places.push(flat_position(index, dims) as u32);
    }
    if let rank @ (0 | 6..) = dims.len() {
        bail!(
            InvalidArgument,
            "Only tensors with ranks between 1 and 5 are currently supported.  Tensor rank: {rank}"
        );
    }
    put(dense.clone(), &places, values, Some(Binary::Add))
}
