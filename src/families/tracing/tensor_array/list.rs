//! The list that a graph's `TensorArray` carries in a tensor of dtype `resource`, and moving rows in and out of it.

use std::rc::Rc;

use super::slots::Slots;
use crate::runtime::builtin::pack::MAX_OUTPUTS;
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, PartialShape, Result, Spec, bail, error};

#[derive(Clone)]
pub struct List {
    pub element: Spec,
    pub length: usize,
    pub slots: Slots,
}

/// The spec of the tensor that carries a list.
pub fn carrier() -> Spec {
    Spec::new(DType::Resource, PartialShape::SCALAR)
}

pub fn checked_length(length: i64) -> Result<usize> {
    if length > MAX_OUTPUTS {
        bail!(
            ResourceExhausted,
            "A TensorArray holds at most {MAX_OUTPUTS} elements, but {length} were asked for"
        );
    }
    Ok(length.max(0) as usize)
}

impl List {
    /// The list in a tensor, which must hold elements of this dtype.
    pub fn within(array: &Array, dtype: DType) -> Result<&List> {
        let list: &List =
            array.referent().ok_or_else(|| error!(InvalidArgument, "Input handle is not a list."))?;
        if list.element.dtype != dtype {
            let (ours, theirs) = (dtype.kernel_name(), list.element.dtype.kernel_name());
            bail!(InvalidArgument, "Invalid data types; op elements {ours} but list elements {theirs}");
        }
        Ok(list)
    }

    pub fn of(element: Spec, items: Vec<Array>) -> Result<List> {
        let mut list = List { element, length: checked_length(items.len() as i64)?, slots: Slots::default() };
        items.into_iter().enumerate().for_each(|(index, item)| list.slots.set(index, Some(item)));
        Ok(list)
    }

    pub fn carried(self) -> Result<Array> {
        Array::resource(Rc::new(self))
    }

    /// What the list and its reader together know of an element's shape.
    pub fn shape_with(&self, declared: &PartialShape) -> Result<PartialShape> {
        let own = &self.element.shape;
        own.merge(declared).map_err(|_| {
            error!(
                InvalidArgument,
                "PartialTensorShape: Incompatible shapes during merge: {declared} vs. {own}"
            )
        })
    }

    /// The elements at these indices as one tensor. One that was never written is zeros.
    pub fn stacked(&self, indices: &[usize], declared: &PartialShape) -> Result<Array> {
        let mut shape = self.shape_with(declared)?;
        for item in indices.iter().filter_map(|&index| self.slots.get(index)) {
            let own = PartialShape::from(item.shape());
            shape = shape.merge(&own).map_err(|_| {
                error!(
                    InvalidArgument,
                    "PartialTensorShape: Incompatible shapes during merge: {shape} vs. {own}"
                )
            })?;
        }
        let Some(dims) = shape.full() else {
            if indices.is_empty() {
                bail!(
                    InvalidArgument,
                    "Tried to stack elements of an empty list with non-fully-defined element_shape: {shape}"
                );
            }
            bail!(
                InvalidArgument,
                "Tried to stack list which only contains uninitialized tensors and has a non-fully-defined \
                 element_shape: {shape}"
            );
        };
        let items: Vec<_> = indices.iter().map(|&index| (self.slots.get(index), product(dims))).collect();
        joined(self.element.dtype, [&[indices.len() as i64], dims].concat(), &items)
    }
}

/// An array of these parts end to end. Each comes with its count of elements, and a missing one is zeros.
pub fn joined(dtype: DType, dims: Vec<i64>, parts: &[(Option<&Array>, usize)]) -> Result<Array> {
    let fits = |(part, count): &(Option<&Array>, usize)| {
        part.is_none_or(|part| part.len() == *count && part.dtype() == dtype)
    };
    let total = parts.iter().try_fold(0_usize, |total, (_, count)| total.checked_add(*count));
    if total != Some(product(&dims)) || !parts.iter().all(fits) {
        bail!(
            InvalidArgument,
            "A list's elements do not fit a {dtype} tensor of shape {}",
            PartialShape::from(dims)
        );
    }
    let pooled = Array::pooled(&parts.iter().filter_map(|(part, _)| *part).collect::<Vec<_>>())?;
    let Some(first) = pooled.first() else { return Array::zeros(dtype, dims) };
    first.rearranged(dims, &mut |mut out| {
        let mut present = pooled.iter();
        for (part, count) in parts {
            let own;
            (own, out) = out.split_at_mut(count * dtype.width());
            match part.and_then(|_| present.next()) {
                Some(part) => own.copy_from_slice(part.bytes()),
                None => own.fill(0),
            }
        }
        Ok(())
    })
}

/// Cuts an array into consecutive parts of these shapes, which together hold exactly its elements.
pub fn cut(whole: &Array, shapes: &mut dyn Iterator<Item = Vec<i64>>) -> Result<Vec<Array>> {
    let mut rest = whole.bytes();
    let part = |dims| {
        whole.rearranged(dims, &mut |out| {
            let own;
            (own, rest) = rest.split_at(out.len());
            out.copy_from_slice(own);
            Ok(())
        })
    };
    shapes.map(part).collect()
}

/// The slices of an array along its first axis.
pub fn rows(whole: &Array) -> Result<Vec<Array>> {
    let Some((&count, row)) = whole.shape().split_first() else {
        bail!(InvalidArgument, "Tensor must be at least a vector, but saw shape: []");
    };
    cut(whole, &mut std::iter::repeat_n(row.to_vec(), checked_length(count)?))
}
