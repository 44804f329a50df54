//! Eager execution's `TensorArray`: a list of tensors that writes change in place.

use std::cell::RefCell;

use super::kind::{Kind, Settings, Written};
use super::list::checked_length;
use crate::api::prelude::*;
use crate::families::array::split::{SPLIT_V, Split};
use crate::runtime::apply_all;
use crate::runtime::builtin::pack::{PACK, Pack};
use crate::tensor::PartialShape;
use crate::tensor::shape::resolve_axis;

#[derive(Clone)]
enum Slot {
    Unwritten,
    Cleared,
    Holds(Tensor),
}

pub struct Eager {
    settings: Settings,
    clears_after_read: bool,
    slots: RefCell<Vec<Slot>>,
}

/// The integers of an index or a size, which must be known now.
fn known_ints(value: &Value) -> Result<Vec<i64>> {
    let tensor = value.tensor("")?;
    let Some(array) = tensor.static_value() else {
        bail!(
            NotImplemented,
            "Attempting to build a graph-mode TF2-style TensorArray from either an eager-mode TensorArray or a \
             TF1-style TensorArray.  This is not currently supported.  You may be attempting to capture a \
             TensorArray inside a tf.function or tf.data map function. Instead, construct a new TensorArray inside \
             the function."
        );
    };
    if !array.dtype().is_integer() && !array.is_empty() {
        bail!(Type, "A TensorArray's indices and size must be integers, not {}", array.dtype());
    }
    array.ints()
}

fn known_int(value: &Value) -> Result<i64> {
    match known_ints(value)?[..] {
        [only] => Ok(only),
        _ => bail!(Type, "Expected one integer, but got {}", value.repr()),
    }
}

fn rows(value: &Value) -> Result<Vec<Tensor>> {
    let whole = value.tensor("")?;
    if whole.rank() == Some(0) {
        bail!(Value, "Argument `axis` = 0 not in range [0, 0)");
    }
    Value::from(whole).rows()
}

impl Eager {
    pub fn new(settings: Settings, size: &Value, clears_after_read: bool) -> Result<Eager> {
        let slots = vec![Slot::Unwritten; checked_length(known_int(size)?)?].into();
        Ok(Eager { settings, clears_after_read, slots })
    }

    fn len(&self) -> i64 {
        self.slots.borrow().len() as i64
    }

    /// An element, which becomes zeros if there is none.
    fn element(&self, index: usize) -> Result<Tensor> {
        if let Slot::Holds(tensor) = &self.slots.borrow()[index] {
            return Ok(tensor.clone());
        }
        let shape = self.settings.element_shape();
        let Some(dims) = shape.full() else {
            return Err(error!(
                Value,
                "Cannot convert a partially known TensorShape {} to a Tensor.",
                shape.python()
            )
            .hint("An element that was never written reads as zeros, which needs a known element_shape."));
        };
        let zeros = constant(Array::zeros(self.settings.dtype, dims.to_vec())?, "zeros")?;
        self.slots.borrow_mut()[index] = Slot::Holds(zeros.clone());
        Ok(zeros)
    }

    fn elements(&self) -> Result<Vec<Tensor>> {
        (0..self.len() as usize).map(|index| self.element(index)).collect()
    }

    /// Makes all of the writes, or none.
    fn put(&self, writes: Vec<(i64, Tensor)>) -> Written {
        let (Settings { dtype, .. }, size) = (&self.settings, self.len());
        let mut expected = self.settings.element_shape();
        for (index, value) in &writes {
            if *index < 0 {
                bail!(OutOfRange, "Writing to negative indices (index {index}) is not allowed.");
            }
            if *index >= size && !self.settings.grows() {
                bail!(
                    OutOfRange,
                    "Tried to write to index {index} but array is not resizeable and size is: {size} "
                );
            }
            checked_length(index.saturating_add(1))?;
            let (actual, shape) = (value.dtype(), value.shape());
            if actual != *dtype {
                let error = error!(
                    InvalidArgument,
                    "TensorArray dtype is {dtype} but Op is trying to write dtype {actual} "
                );
                return Err(error.at(Fault::DTypeMismatch { expected: *dtype, actual }));
            }
            let Ok(merged) = expected.merge(&shape) else {
                let error = error!(
                    Value,
                    "Incompatible shape for value ({}), expected ({})",
                    shape.python(),
                    expected.python()
                );
                return Err(shape.blame(&expected, error));
            };
            if self.settings.infers_shape {
                expected = merged;
            }
        }
        self.settings.admit(&expected);
        let mut slots = self.slots.borrow_mut();
        for (index, value) in writes {
            let length = slots.len().max(index as usize + 1);
            slots.resize(length, Slot::Unwritten);
            slots[index as usize] = Slot::Holds(value);
        }
        Ok(None)
    }

    fn replace_all(&self, tensors: Vec<Tensor>) -> Written {
        self.slots.replace(tensors.into_iter().map(Slot::Holds).collect());
        Ok(None)
    }
}

fn packed(tensors: &[Tensor]) -> Result<Tensor> {
    apply(&PACK, &tensors.iter().collect::<Vec<_>>(), Pack { axis: 0 }, "")
}

impl Kind for Eager {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn size(&self, _: &str) -> Result<Tensor> {
        Value::Int(self.len()).tensor("")
    }

    fn read(&self, index: &Value, _: &str) -> Result<Tensor> {
        let (index, size) = (known_int(index)?, self.len());
        if index < 0 {
            bail!(OutOfRange, "Reading from negative indices (index {index}) is not allowed.");
        }
        if index >= size {
            bail!(OutOfRange, "Tried to read from index {index} but array size is: {size} ");
        }
        if let Slot::Cleared = self.slots.borrow()[index as usize] {
            bail!(
                InvalidArgument,
                "Could not read index {index} twice because it was cleared after a previous read (perhaps try \
                 setting clear_after_read = false?)"
            );
        }
        let element = self.element(index as usize)?;
        if self.clears_after_read {
            self.slots.borrow_mut()[index as usize] = Slot::Cleared;
        }
        Ok(element)
    }

    fn stack(&self, _: &str) -> Result<Tensor> {
        if self.len() > 0 {
            return packed(&self.elements()?);
        }
        let dims = [&[0], self.settings.element_shape().full().unwrap_or_default()].concat();
        constant(Array::zeros(self.settings.dtype, dims)?, "")
    }

    fn gather(&self, indices: &Value, _: &str) -> Result<Tensor> {
        let at = |index| match resolve_axis(index, self.len() as usize) {
            Some(index) => self.element(index),
            None => bail!(Index, "list index out of range"),
        };
        Value::list(known_ints(indices)?.into_iter().map(at).collect::<Result<Vec<_>>>()?).tensor("")
    }

    fn concat(&self, _: &str) -> Result<Tensor> {
        let elements: Vec<_> = self.elements()?;
        if let Some(index) =
            elements.iter().position(|element| element.rank() == Some(0) && elements.len() > 1)
        {
            bail!(
                InvalidArgument,
                "Concat saw a scalar shape at index {index} but requires at least vectors."
            );
        }
        match &elements[..] {
            [] => bail!(InvalidArgument, "An empty TensorArray has nothing to concatenate."),
            [only] => Ok(only.clone()),
            [first, rest @ ..] => term(first).concat(&rest.iter().map(term).collect::<Vec<_>>(), 0).tensor(),
        }
    }

    fn write(&self, index: &Value, value: &Value, _: &str) -> Written {
        self.put(vec![(known_int(index)?, value.tensor_like(self.settings.dtype, "value")?)])
    }

    fn unstack(&self, value: &Value, _: &str) -> Written {
        let (rows, size) = (rows(&value.tensor_like(self.settings.dtype, "value")?.into())?, self.len());
        if rows.len() as i64 > size && !self.settings.grows() {
            bail!(Value, "Cannot unstack {} tensors into a TensorArray of static size {size} ", rows.len());
        }
        self.replace_all(rows)
    }

    fn scatter(&self, indices: &Value, value: &Value, _: &str) -> Written {
        let hint = if value.has_plain_numbers() { Want::Preferably(self.settings.dtype) } else { Want::Any };
        self.put(known_ints(indices)?.into_iter().zip(rows(&value.convert(hint, "")?.into())?).collect())
    }

    fn split(&self, value: &Value, lengths: &Value, _: &str) -> Written {
        let (value, lengths) = (value.tensor_like(self.settings.dtype, "value")?, lengths.tensor("")?);
        let listed = |shape: PartialShape| Value::dimensions(&shape).repr();
        let (shape, counts) = (listed(value.shape()), known_ints(&lengths.clone().into())?);
        if lengths.rank() != Some(1) {
            bail!(
                InvalidArgument,
                "Expected lengths to be a vector, received shape: {} ",
                listed(lengths.shape())
            );
        }
        if value.rank() == Some(0) {
            bail!(InvalidArgument, "Expected value to be at least a vector, but received shape: {shape} ");
        }
        let sum = counts.iter().fold(0_i64, |sum, &count| sum.saturating_add(count));
        if sum != value.shape().dim(0) {
            bail!(
                InvalidArgument,
                "Expected sum of lengths to be equal to values.shape[0], but sum of lengths is {sum} and value's \
                 shape is: {shape} "
            );
        }
        let (size, num_split) = (self.len(), counts.len() as i64);
        if num_split != size && !self.settings.grows() {
            bail!(
                InvalidArgument,
                "TensorArray's size is not equal to the size of lengths ({size} vs. {num_split}), and the \
                 TensorArray is not marked as dynamically resizeable."
            );
        }
        let axis = Value::Int(0).tensor("")?;
        self.replace_all(apply_all(&SPLIT_V, &[&value, &lengths, &axis], Split { num_split }, "")?)
    }

    fn close(&self) {
        self.slots.take();
    }

    fn flow(&self) -> Option<&Tensor> {
        None
    }

    fn tensors(&self) -> Vec<Tensor> {
        let held = |slot: &Slot| if let Slot::Holds(tensor) = slot { Some(tensor.clone()) } else { None };
        self.slots.borrow().iter().filter_map(held).collect()
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Box<dyn Kind> {
        let mut slots = self.slots.borrow().clone();
        for (slot, tensor) in slots.iter_mut().filter(|slot| matches!(slot, Slot::Holds(_))).zip(tensors) {
            *slot = Slot::Holds(tensor.clone());
        }
        Box::new(Eager { settings: self.settings.clone(), slots: slots.into(), ..*self })
    }
}
