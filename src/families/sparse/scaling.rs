//! Multiplying or dividing a sparse tensor by a dense one, which is read only where the sparse one has values.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::entries::{Entries, INT64, is_within, picked};
use super::tensor::SparseTensor;
use crate::api::prelude::*;
use crate::families::array::rows::room_for;
use crate::op::elementwise::{NUMBER_DTYPES, combine};
use crate::op::{Backward, Call, Gradient, Inputs, Term, Types};
use crate::tensor::shape::{bracketed, broadcast};
use crate::tensor::{PartialShape, Spec};

pub fn multiplied(sparse: &SparseTensor, dense: &Value) -> Result<Rc<SparseTensor>> {
    let scope = name_scope("", "mul")?;
    let dense = dense.tensor_as(sparse.values.dtype(), "y")?;
    sparse.with_values(apply(
        &MULTIPLY,
        &[&sparse.indices, &sparse.values, &sparse.dense_shape, &dense],
        (),
        &scope.name,
    )?)
}

/// As with Python's `/`, integers give floats.
pub fn divided(sparse: &SparseTensor, dense: &Value) -> Result<Rc<SparseTensor>> {
    let scope = name_scope("", "truediv")?;
    let dense = dense.tensor_as(sparse.values.dtype(), "y")?;
    let dtype = match dense.dtype() {
        dtype if dtype.is_integer() => {
            if dtype.width() <= 2 {
                DType::Float32
            } else {
                DType::Float64
            }
        }
        dtype if dtype.is_floating() || dtype.is_complex() => dtype,
        dtype => bail!(Type, "Invalid dtype tf.{dtype} in __truediv__. Expected a type of numbers."),
    };
    let (values, dense) = (term(&sparse.values).cast(dtype).tensor()?, term(&dense).cast(dtype).tensor()?);
    sparse.with_values(apply(
        &DIVIDE,
        &[&sparse.indices, &values, &sparse.dense_shape, &dense],
        (),
        &scope.name,
    )?)
}

static REALS: Types = Types::of("T", NUMBER_DTYPES)
    .without_kernel("complex64, complex128, qint8, quint8, qint32, qint16, quint16");

static INPUTS: Inputs =
    &[("sp_indices", &INT64), ("sp_values", &REALS), ("sp_shape", &INT64), ("dense", &REALS)];

static MULTIPLY: Op = Op::pure("SparseDenseCwiseMul", INPUTS, infer, |call| kernel(call, Binary::Mul))
    .gradient(Gradient::Together(|backward| gradients(backward, true)));

static DIVIDE: Op = Op::pure("SparseDenseCwiseDiv", INPUTS, infer, |call| kernel(call, Binary::Div))
    .gradient(Gradient::Together(|backward| gradients(backward, false)));

fn infer(call: &Call) -> Result<Spec> {
    Ok(Spec::new(call.dtype(1), vec![call.shape(0).with_rank(2)?[0]]))
}

fn kernel(call: &Call, op: Binary) -> Result<Array> {
    let (Entries { indices, values, dims }, dense) = (Entries::read(call, [0, 1, 2])?, call.array(3));
    if dims.is_empty() {
        bail!(InvalidArgument, "The shape argument requires at least one element.");
    }
    if !broadcast(dims, dense.shape()).is_ok_and(|common| common == dims) {
        let error = error!(
            InvalidArgument,
            "SparseDenseBinaryOpShared broadcasts dense to sparse only; got incompatible shapes: {} vs. {}",
            bracketed(dims),
            bracketed(dense.shape())
        );
        return Err(PartialShape::from(dims).blame(&call.shape(3), error));
    }
    let mut places = room_for(indices.count)?;
    for index in (0..indices.count).map(|entry| indices.at(entry)) {
        if !is_within(index, dims) || dense.is_empty() {
            bail!(
                InvalidArgument,
                "Provided indices are out-of-bounds w.r.t. dense side with broadcasted shape"
            );
        }
        let along = index[dims.len() - dense.rank()..].iter().zip(dense.shape());
        places.push(along.fold(0, |place, (&at, &dim)| place * dim + at % dim) as u32);
    }
    let met = picked(&dense.reshaped(vec![dense.len() as i64]), &places)?;
    if op == Binary::Div && met.floats()?.contains(&0.0) {
        bail!(
            InvalidArgument,
            "SparseDenseCwiseDiv cannot divide by zero,but input dense tensor contains zero "
        );
    }
    combine(values, &met, op)
}

fn gradients(backward: &Backward, multiplies: bool) -> Result<Vec<Term>> {
    let (grad, values, dense) = (backward.grad(), backward.input(1), backward.input(3));
    // Multiplying ones by the positions of the dense side tells which element each entry met.
    let (size, ones) = (dense.clone().size(), values.clone().ones_like().cast(DType::Int32));
    let positions = size.clone().range().reshape(dense.shape());
    let places = backward.input(0).apply(&MULTIPLY, &[ones, backward.input(2), positions], ());
    let met = dense.clone().reshape(dense.ints(&[-1])).gather(places.clone(), 0, 0);
    backward.each(&|input| {
        let (grad, values, met) = (grad.clone(), values.clone(), met.clone());
        let of_met = match input {
            1 => return if multiplies { grad * met } else { grad / met },
            3 if multiplies => grad * values,
            3 => grad * (-values / met.square()),
            _ => return backward.nothing(),
        };
        of_met.sum_at(places.clone().expand_dims(1), size.clone().expand_dims(0)).reshape(dense.shape())
    })
}
