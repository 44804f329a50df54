//! The gradient of a list is a list that holds only the elements that a gradient has reached. These ops make, read
//! and add such lists. The gradient of each is another of them, so they serve to any order.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::list::{List, carrier, joined, rows};
use super::slots::Slots;
use crate::op::elementwise::combine;
use crate::op::{ANY, Call, Op, Term, Types, pass_through};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, Result};

pub static INT32: Types = Types::exactly(DType::Int32);
pub static INT64: Types = Types::exactly(DType::Int64);

/// Zeros of dtype `resource` refer to nothing, and so are the list that no gradient has reached.
fn slots(array: &Array) -> Slots {
    array.referent::<Slots>().or_else(|| Some(&array.referent::<List>()?.slots)).cloned().unwrap_or_default()
}

fn indices(call: &Call, input: usize) -> Result<Vec<usize>> {
    Ok(call.array(input).ints()?.into_iter().map(|index| index as usize).collect())
}

fn add(left: &Array, right: &Array) -> Result<Array> {
    combine(left, right, Binary::Add)
}

static ADD: Op = Op::pure(
    "TensorListAdd",
    &[("x", &RESOURCE), ("y", &RESOURCE)],
    |_| Ok(carrier()),
    |call| Array::resource(Rc::new(slots(call.array(0)).union(&slots(call.array(1)), &add)?)),
)
.with_gradient(pass_through);

static PLACED: Op =
    Op::pure("TensorListPlace", &[("tensor", &ANY), ("indices", &INT32)], |_| Ok(carrier()), place)
        .with_gradient(|backward, _| backward.grad().picked_like(backward.input(1), backward.input(0)));

fn place(call: &Call) -> Result<Array> {
    let items = if call.array(1).rank() == 0 { vec![call.array(0).clone()] } else { rows(call.array(0))? };
    let mut slots = Slots::default();
    for (index, item) in indices(call, 1)?.into_iter().zip(items) {
        let sum = slots.get(index).map(|earlier| add(earlier, &item)).transpose()?;
        slots.set(index, Some(sum.unwrap_or(item)));
    }
    Array::resource(Rc::new(slots))
}

static PICKED: Op = Op::pure(
    "TensorListPick",
    &[("input_handle", &RESOURCE), ("indices", &INT32), ("like", &ANY)],
    |call| Ok(call.inputs[2].spec()),
    |call| {
        let (slots, indices, like) = (slots(call.array(0)), indices(call, 1)?, call.array(2));
        let each = like.len().checked_div(indices.len()).unwrap_or_default();
        let parts: Vec<_> = indices.iter().map(|&index| (slots.get(index), each)).collect();
        joined(like.dtype(), like.shape().to_vec(), &parts)
    },
)
.with_gradient(|backward, input| match input {
    0 => backward.grad().placed_at(backward.input(1)),
    _ => backward.nothing(),
});

static EMPTIED: Op = Op::pure(
    "TensorListEmpty",
    &[("input_handle", &RESOURCE), ("indices", &INT32)],
    |_| Ok(carrier()),
    |call| {
        let mut slots = slots(call.array(0));
        indices(call, 1)?.into_iter().for_each(|index| slots.set(index, None));
        Array::resource(Rc::new(slots))
    },
)
.with_gradient(|backward, _| backward.grad().emptied_at(backward.input(1)));

static UNSPLIT: Op = Op::pure(
    "TensorListSplitGrad",
    &[("input_handle", &RESOURCE), ("lengths", &INT64), ("like", &ANY)],
    |call| Ok(call.inputs[2].spec()),
    |call| {
        let (slots, like) = (slots(call.array(0)), call.array(2));
        let row = product(like.shape().get(1..).unwrap_or_default());
        let part = |(index, length): (usize, usize)| (slots.get(index), length.saturating_mul(row));
        let parts: Vec<_> = indices(call, 1)?.into_iter().enumerate().map(part).collect();
        joined(like.dtype(), like.shape().to_vec(), &parts)
    },
)
.with_gradient(|backward, input| match input {
    0 => backward.grad().split_into_list(backward.input(1)),
    _ => backward.nothing(),
});

impl Term {
    pub fn add_lists(self, other: Term) -> Term {
        self.binary(&ADD, other)
    }

    /// A list with this tensor at one index, or with its rows at several.
    pub(super) fn placed_at(self, indices: Term) -> Term {
        self.binary(&PLACED, indices)
    }

    /// This list's elements at some indices, in the dtype and shape of `like`.
    pub(super) fn picked_like(self, indices: Term, like: Term) -> Term {
        self.apply(&PICKED, &[indices, like], ())
    }

    pub(super) fn emptied_at(self, indices: Term) -> Term {
        self.binary(&EMPTIED, indices)
    }

    /// This list's elements end to end, in the dtype and shape of the tensor that was split.
    pub(super) fn unsplit_like(self, lengths: Term, like: Term) -> Term {
        self.apply(&UNSPLIT, &[lengths, like], ())
    }

    /// The index of each row.
    pub(super) fn row_indices(&self) -> Term {
        self.shape().at(0).range()
    }
}
