//! The ops that read a list.

use super::list::{List, joined};
use super::list_gradients::INT32;
use crate::op::checks::add_dims;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Op, Term, attributes};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, PartialShape, Result, Spec, UNKNOWN, bail, error};

attributes! {
    Elements {
        element_dtype: DType,
        element_shape as "": PartialShape,
        /// How many the list is known to hold, or -1.
        num_elements: i64,
    }
}

fn list<'a>(call: &'a Call<Elements>) -> Result<&'a List> {
    List::within(call.array(0), call.attrs.element_dtype)
}

fn rows_of(call: &Call<Elements>, count: i64) -> Result<Spec> {
    let dims = call.attrs.element_shape.dims().map(|dims| [&[count], dims].concat());
    Ok(Spec::new(call.attrs.element_dtype, PartialShape(dims)))
}

fn to_its_indices(backward: &Backward<Elements>, _: usize) -> Term {
    backward.grad().placed_at(backward.input(1))
}

pub static LENGTH: Op<Elements> = Op::pure(
    "TensorListLength",
    &[("input_handle", &RESOURCE)],
    |_| Ok(Spec::new(DType::Int32, PartialShape::SCALAR)),
    |call| Array::number(DType::Int32, list(call)?.length as f64),
)
.without_gradient();

pub static GET_ITEM: Op<Elements> = Op::<Elements>::pure(
    "TensorListGetItem",
    &[("input_handle", &RESOURCE), ("index", &INT32)],
    |call| Ok(Spec::new(call.attrs.element_dtype, call.attrs.element_shape.clone())),
    get_item,
)
.with_gradient(to_its_indices);

fn get_item(call: &Call<Elements>) -> Result<Array> {
    let (list, index) = (list(call)?, call.scalar_int(1, "The index must be a scalar.")?);
    if !(0..list.length as i64).contains(&index) {
        bail!(InvalidArgument, "Trying to access element {index} in a list with {} elements.", list.length);
    }
    if let Some(item) = list.slots.get(index as usize) {
        return Ok(item.clone());
    }
    let shape = list.shape_with(&call.attrs.element_shape)?;
    let dims = shape.full().or_else(|| list.slots.any().map(Array::shape)).ok_or_else(|| {
        error!(
            InvalidArgument,
            "Trying to read an uninitialized tensor but element_shape is not fully defined: {shape} and no list \
             element is set."
        )
    })?;
    Array::zeros(list.element.dtype, dims.to_vec())
}

pub static STACK: Op<Elements> = Op::pure(
    "TensorListStack",
    &[("input_handle", &RESOURCE)],
    |call| rows_of(call, call.attrs.num_elements),
    stack,
)
.with_gradient(|backward, _| backward.grad().placed_at(backward.grad().row_indices()));

fn stack(call: &Call<Elements>) -> Result<Array> {
    let (list, expected) = (list(call)?, call.attrs.num_elements);
    if expected != UNKNOWN && expected != list.length as i64 {
        bail!(
            InvalidArgument,
            "Operation expected a list with {expected} elements but got a list with {} elements.",
            list.length
        );
    }
    list.stacked(&(0..list.length).collect::<Vec<_>>(), &call.attrs.element_shape)
}

pub static GATHER: Op<Elements> = Op::pure(
    "TensorListGather",
    &[("input_handle", &RESOURCE), ("indices", &INT32)],
    |call| rows_of(call, call.shape(1).with_rank(1)?[0]),
    gather,
)
.with_gradient(to_its_indices);

fn gather(call: &Call<Elements>) -> Result<Array> {
    let (list, indices) = (list(call)?, call.array(1).ints()?);
    if call.array(1).rank() != 1 {
        bail!(InvalidArgument, "Expected indices to be a vector, but received shape: {}", call.shape(1));
    }
    if let Some(index) = indices.iter().find(|index| !(0..list.length as i64).contains(index)) {
        bail!(InvalidArgument, "Trying to gather element {index} in a list with {} elements.", list.length);
    }
    list.stacked(&indices.iter().map(|&index| index as usize).collect::<Vec<_>>(), &call.attrs.element_shape)
}

/// Gives the elements end to end, and the length of each.
pub static CONCAT: Op<Elements> = Op {
    name: "TensorListConcatV2",
    inputs: &[("input_handle", &RESOURCE)],
    compute: Compute::Many {
        infer: |call| {
            let whole = Spec::new(call.attrs.element_dtype, any_length(&call.attrs.element_shape));
            Ok(vec![whole, Spec::new(DType::Int64, vec![UNKNOWN])])
        },
        kernel: concat,
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| backward.grad().split_into_list(backward.output(1))),
};

fn any_length(shape: &PartialShape) -> PartialShape {
    PartialShape(shape.dims().map(|dims| [&[UNKNOWN], dims.get(1..).unwrap_or_default()].concat()))
}

fn concat(call: &Call<Elements>) -> Result<Vec<Array>> {
    let list = list(call)?;
    let declared = list.shape_with(&any_length(&call.attrs.element_shape)).unwrap_or(PartialShape::SCALAR);
    let items: Vec<_> = (0..list.length).map(|index| list.slots.get(index)).collect();
    if declared.rank() == Some(0) || items.iter().flatten().any(|item| item.rank() == 0) {
        bail!(InvalidArgument, "Concat requires elements to be at least vectors, found scalars instead.");
    }
    let mut shape = any_length(&declared);
    for item in items.iter().flatten() {
        let own = any_length(&item.shape().into());
        shape = shape.merge(&own).map_err(|_| {
            error!(InvalidArgument, "PartialTensorShape: Incompatible shapes during merge: {shape} vs. {own}")
        })?;
    }
    let Some(row) = shape.dims().map(|dims| &dims[1..]).filter(|row| !row.contains(&UNKNOWN)) else {
        bail!(
            InvalidArgument,
            "All except the first dimension must be fully defined when concating an empty tensor list. \
             element_shape: {shape}"
        );
    };
    // An element that was never written is as long as the others, if they agree.
    let mut written = items.iter().flatten().map(|item| item.shape()[0]);
    let usual =
        written.next().filter(|&first| written.all(|length| length == first)).unwrap_or(declared.dim(0));
    let lengths: Vec<i64> = items.iter().map(|item| item.map_or(usual, |item| item.shape()[0])).collect();
    if let Some(index) = lengths.iter().position(|&length| length == UNKNOWN) {
        bail!(
            InvalidArgument,
            "List contains uninitialized tensor at index {index} but leading_dims has only 0 elements."
        );
    }
    let count = |length: i64| product(&[&[length], row].concat());
    let parts: Vec<_> = items.iter().zip(&lengths).map(|(&item, &length)| (item, count(length))).collect();
    let total = lengths.iter().try_fold(0, |total, &length| add_dims(total, length))?;
    Ok(vec![
        joined(list.element.dtype, [&[total], row].concat(), &parts)?,
        Array::vector(DType::Int64, &lengths)?,
    ])
}
