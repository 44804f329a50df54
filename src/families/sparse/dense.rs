//! Converting between sparse tensors and ordinary ones.

use std::cmp::Ordering;
use std::rc::Rc;

use super::entries::{Entries, flat_position, is_within, put};
use super::tensor::{SparseLike, SparseTensor};
use crate::api::prelude::*;
use crate::families::array::coordinates::Policy;
use crate::families::array::rows::room_for;
use crate::families::array::select::WHERE;
use crate::families::math::over::Over;
use crate::families::math::reduce::SUM;
use crate::families::tensors::shape_of::shape_of;
use crate::op::elementwise::filled;
use crate::op::{Backward, Call, Gradient, Term, Types, attributes, shape_argument};
use crate::tensor::Spec;
use crate::tensor::shape::{bracketed, joined};

pub static FUNCTIONS: Functions = functions![Sparse: from_dense, to_dense];

/// A sparse tensor with the elements that are not zero.
///
/// ```python
/// tf.sparse.from_dense([[0, 7], [5, 0]]).indices  # [[0, 1], [1, 0]]
/// ```
#[function("sparse.from_dense", step = "sparse")]
fn from_dense(#[start("[[0, 7, 0], [5, 0, 0]]")] tensor: TensorLike, name: Name) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope(&name, "dense_to_sparse")?;
    let tensor = tensor.tensor("")?;
    let indices = term(&tensor).not_equal(term(&tensor).zeros_like()).unary(&WHERE);
    let values = term(&tensor).gather_nd(indices.clone(), Policy::Unset).tensor()?;
    SparseTensor::new(indices.tensor()?, values, shape_of(&tensor, DType::Int64, "Shape")?)
}

/// An ordinary tensor, with zeros or `default_value` wherever the sparse one has no value.
///
/// ```python
/// tf.sparse.to_dense(tf.SparseTensor([[0, 1]], [7], [2, 2]))  # [[0, 7], [0, 0]]
/// ```
#[function("sparse.to_dense", "compat.v1.sparse_tensor_to_dense", step = "dense")]
fn to_dense(
    sp_input: SparseLike,
    default_value: Option<TensorLike>,
    #[default(true)] validate_indices: Unchecked<bool>,
    name: Name,
) -> Result<Tensor> {
    let sparse = SparseTensor::of(&sp_input)?;
    let validate_indices = validate_indices.is_none() || validate_indices.bool_attr("validate_indices")?;
    let default = match default_value {
        Some(given) => given.0.clone(),
        None => constant(Array::zeros(sparse.values.dtype(), Vec::new())?, "zeros")?.into(),
    };
    let [indices, values, shape] = sparse.parts().map(|part| Value::from(part.clone()));
    call_op(&SPARSE_TO_DENSE, &[&indices, &shape, &values, &default], ToDense { validate_indices }, &name)
}

attributes! { ToDense { validate_indices: bool } }

static INDICES: Types = Types::of("Tindices", "int64");
static VALUES: Types = Types::any("T").without_kernel("qint32, resource");

pub static SPARSE_TO_DENSE: Op<ToDense> = Op::<ToDense>::pure(
    "SparseToDense",
    &[
        ("sparse_indices", &INDICES),
        ("output_shape", &INDICES),
        ("sparse_values", &VALUES),
        ("default_value", &VALUES),
    ],
    |call| Ok(Spec::new(call.dtype(2), shape_argument(call, 1)?)),
    kernel,
)
.gradient(Gradient::Together(gradients));

fn kernel(call: &Call<ToDense>) -> Result<Array> {
    let Entries { indices, values, dims } = Entries::read(call, [0, 2, 1])?;
    call.check_rank(3, 0, Some(0), "default_value should be a scalar.")?;
    if let Some(dim) = dims.iter().find(|&&dim| dim < 0) {
        bail!(InvalidArgument, "Dimension {dim} must be >= 0");
    }
    let (dense, mut places) = (filled(dims.to_vec(), call.array(3))?, room_for(indices.count)?);
    for entry in 0..indices.count {
        let index = indices.at(entry);
        let order = if entry > 0 { index.cmp(indices.at(entry - 1)) } else { Ordering::Greater };
        let problem = match (call.attrs.validate_indices, is_within(index, dims), order) {
            (false, true, _) | (true, true, Ordering::Greater) => {
                places.push(flat_position(index, dims) as u32);
                continue;
            }
            (false, false, _) => {
                bail!(InvalidArgument, "Indices are not valid (out of bounds).  Shape: {}", bracketed(dims))
            }
            (true, false, _) => &format!("is out of bounds: need 0 <= index < {}", bracketed(dims)),
            (true, true, Ordering::Equal) => "is repeated",
            (true, true, Ordering::Less) => {
                "is out of order. Many sparse ops require sorted indices.\n    Use `tf.sparse.reorder` to create a \
                 correctly ordered copy.\n\n"
            }
        };
        bail!(InvalidArgument, "indices[{entry}] = [{}] {problem}", joined(index, ",", "-1"));
    }
    put(dense, &places, values, None)
}

fn gradients(backward: &Backward<ToDense>) -> Result<Vec<Term>> {
    let of_values = backward.grad().gather_nd(backward.input(0), Policy::Unset);
    let total = |term: Term| Over::new(None, false).of_term(&SUM, term);
    backward.each(&|input| match input {
        2 => of_values.clone(),
        3 => total(backward.grad()) - total(of_values.clone()),
        _ => backward.nothing(),
    })
}
