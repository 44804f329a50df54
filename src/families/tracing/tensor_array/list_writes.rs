//! The ops that make a list, or a new version of one.

use super::list::{List, carrier, checked_length, cut, rows};
use super::list_gradients::{INT32, INT64};
use super::slots::Slots;
use crate::op::{Backward, Call, Op, Term, Types, attributes};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{Array, DType, PartialShape, Result, Spec, UNKNOWN, bail};

attributes! { Reserve { element_dtype: DType, element_shape as "": PartialShape } }
attributes! { SetItem { resize_if_index_out_of_bounds: bool } }

static ELEMENT: Types = Types::any("element_dtype").without_kernel("resource");

pub static RESERVE: Op<Reserve> =
    Op::pure("TensorListReserve", &[("num_elements", &INT32)], |_| Ok(carrier()), reserve).without_gradient();

fn reserve(call: &Call<Reserve>) -> Result<Array> {
    let count = call.scalar_int(0, "The num_elements to reserve must be a tensor of size 1")?;
    if count < 0 {
        bail!(InvalidArgument, "The num_elements to reserve must be a non negative number, but got {count}");
    }
    let element = Spec::new(call.attrs.element_dtype, call.attrs.element_shape.clone());
    List { element, length: checked_length(count)?, slots: Slots::default() }.carried()
}

pub static SET_ITEM: Op<SetItem> = Op::pure(
    "TensorListSetItem",
    &[("input_handle", &RESOURCE), ("index", &INT32), ("item", &ELEMENT)],
    |_| Ok(carrier()),
    set_item,
)
.with_gradient(overwritten);

/// What is written takes the gradient at its indices, and the old list takes the rest.
fn overwritten<A>(backward: &Backward<A>, input: usize) -> Term {
    match input {
        0 => backward.grad().emptied_at(backward.input(1)),
        _ => backward.grad().picked_like(backward.input(1), backward.input(2)),
    }
}

fn set_item(call: &Call<SetItem>) -> Result<Array> {
    let mut list = List::within(call.array(0), call.dtype(2))?.clone();
    let index = call.scalar_int(1, "The index must be a scalar.")?;
    if index < 0 || index >= list.length as i64 && !call.attrs.resize_if_index_out_of_bounds {
        bail!(InvalidArgument, "Trying to modify element {index} in a list with {} elements.", list.length);
    }
    put(&mut list, index, call.array(2).clone())?;
    list.carried()
}

fn put(list: &mut List, index: i64, item: Array) -> Result<()> {
    let shape = PartialShape::from(item.shape());
    if !list.element.shape.is_compatible_with(&shape) {
        bail!(
            InvalidArgument,
            "Tried to set a tensor with incompatible shape at a list index. Item element shape: {shape} list shape: {}",
            list.element.shape
        );
    }
    list.length = list.length.max(checked_length(index + 1)?);
    list.slots.set(index as usize, Some(item));
    Ok(())
}

pub static SCATTER: Op = Op::pure(
    "TensorListScatterIntoExistingList",
    &[("input_handle", &RESOURCE), ("indices", &INT32), ("tensor", &ELEMENT)],
    |call| call.shape(2).require_rank(1, None).and(call.shape(1).with_rank(1)).map(|_| carrier()),
    scatter,
)
.with_gradient(overwritten);

fn scatter(call: &Call) -> Result<Array> {
    let mut list = List::within(call.array(0), call.dtype(2))?.clone();
    let (indices, items) = (call.array(1).ints()?, rows(call.array(2))?);
    if call.array(1).rank() != 1 {
        bail!(InvalidArgument, "Expected indices to be a vector, but received shape: {}", call.shape(1));
    }
    if indices.len() != items.len() {
        bail!(
            InvalidArgument,
            "Expected len(indices) == tensor.shape[0], but saw: {} vs. {}",
            indices.len(),
            items.len()
        );
    }
    for (index, item) in indices.into_iter().zip(items) {
        if index < 0 {
            bail!(InvalidArgument, "Indices in TensorListScatter must all be non-negative.");
        }
        put(&mut list, index, item)?;
    }
    list.carried()
}

pub static FROM_TENSOR: Op = Op::pure(
    "TensorListFromTensor",
    &[("tensor", &ELEMENT)],
    |call| call.shape(0).require_rank(1, None).map(|()| carrier()),
    |call| {
        let items = rows(call.array(0))?;
        List::of(Spec::new(call.dtype(0), &call.array(0).shape()[1..]), items)?.carried()
    },
)
.with_gradient(|backward, _| backward.grad().picked_like(backward.input(0).row_indices(), backward.input(0)));

pub static SPLIT: Op = Op::pure(
    "TensorListSplit",
    &[("tensor", &ELEMENT), ("lengths", &INT64)],
    |call| call.shape(0).require_rank(1, None).and(call.shape(1).with_rank(1)).map(|_| carrier()),
    split,
)
.with_gradient(|backward, _| backward.grad().unsplit_like(backward.input(1), backward.input(0)));

fn split(call: &Call) -> Result<Array> {
    let Some((&count, row)) = call.array(0).shape().split_first() else {
        bail!(InvalidArgument, "Tensor must be at least a vector, but saw shape: []");
    };
    if call.array(1).rank() != 1 {
        bail!(InvalidArgument, "Expected lengths to be a vector, received shape: {}", call.shape(1));
    }
    let (lengths, mut end) = (call.array(1).ints()?, 0_i64);
    checked_length(lengths.len() as i64)?;
    for &length in &lengths {
        if length < 0 {
            bail!(InvalidArgument, "Invalid value in lengths: {length}");
        }
        let start = end;
        end = start.saturating_add(length);
        if end > count {
            bail!(InvalidArgument, "Attempting to slice [{start}, {end}] from tensor with length {count}");
        }
    }
    if end != count {
        bail!(InvalidArgument, "Unused values in tensor. Length of tensor: {count} Values used: {end}");
    }
    let items = cut(call.array(0), &mut lengths.iter().map(|&length| [&[length], row].concat()))?;
    List::of(Spec::new(call.dtype(0), [&[UNKNOWN], row].concat()), items)?.carried()
}

impl Term {
    pub(super) fn split_into_list(self, lengths: Term) -> Term {
        self.binary(&SPLIT, lengths)
    }
}
