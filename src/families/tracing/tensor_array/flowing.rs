//! A graph's `TensorArray`: one tensor carries the list, and each write gives a new version.

use super::kind::{Kind, Settings, Written};
use super::list_reads::{CONCAT, Elements, GATHER, GET_ITEM, LENGTH, STACK};
use super::list_writes::{FROM_TENSOR, RESERVE, Reserve, SCATTER, SET_ITEM, SPLIT, SetItem};
use crate::api::prelude::*;
use crate::tensor::{PartialShape, UNKNOWN};

pub struct Flowing {
    settings: Settings,
    flow: Tensor,
    /// [`UNKNOWN`] unless it is fixed and known while the graph is built.
    size: i64,
}

impl Flowing {
    pub fn reserve(settings: Settings, size: &Value, name: &str) -> Result<Flowing> {
        let scope = name_scope(name, "TensorArrayV2")?;
        let attrs = Reserve { element_dtype: settings.dtype, element_shape: settings.element_shape() };
        let count = size.tensor_like(DType::Int32, "num_elements")?;
        let flow = apply(&RESERVE, &[&count], attrs, &scope.name)?;
        let known =
            count.static_value().filter(|_| !settings.grows()).and_then(|value| value.ints().ok()?.pop());
        Ok(Flowing { settings, flow, size: known.unwrap_or(UNKNOWN).max(UNKNOWN) })
    }

    pub fn over(settings: Settings, flow: Tensor) -> Flowing {
        Flowing { settings, flow, size: UNKNOWN }
    }

    fn with_flow(&self, flow: Tensor) -> Box<dyn Kind> {
        Box::new(Flowing { settings: self.settings.clone(), flow, size: self.size })
    }

    fn elements(&self) -> Elements {
        let (element_dtype, element_shape) = (self.settings.dtype, self.settings.element_shape());
        Elements { element_dtype, element_shape, num_elements: self.size }
    }

    fn admit(&self, shape: PartialShape) -> Result<()> {
        if self.settings.admit(&shape) {
            return Ok(());
        }
        let expected = self.settings.element_shape();
        let error =
            error!(Value, "Inconsistent shapes: saw {} but expected {} ", shape.python(), expected.python());
        Err(shape.blame(&expected, error))
    }

    /// Converts a value whose rows are the elements.
    fn rows(&self, value: &Value) -> Result<Tensor> {
        let value = value.tensor_like(self.settings.dtype, "value")?;
        self.admit(PartialShape(
            value.shape().dims().map(|dims| dims.get(1..).unwrap_or_default().to_vec()),
        ))?;
        Ok(value)
    }
}

impl Kind for Flowing {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn size(&self, name: &str) -> Result<Tensor> {
        match self.size {
            UNKNOWN => apply(&LENGTH, &[&self.flow], self.elements(), name),
            size => Value::Int(size).tensor(""),
        }
    }

    fn read(&self, index: &Value, name: &str) -> Result<Tensor> {
        let _scope = name_scope(name, "TensorArrayV2Read")?;
        call_op(&GET_ITEM, &[&self.flow.clone().into(), index], self.elements(), name)
    }

    fn stack(&self, name: &str) -> Result<Tensor> {
        let _scope = name_scope(name, "TensorArrayV2Stack")?;
        apply(&STACK, &[&self.flow], self.elements(), "")
    }

    fn gather(&self, indices: &Value, name: &str) -> Result<Tensor> {
        call_op(&GATHER, &[&self.flow.clone().into(), indices], self.elements(), name)
    }

    fn concat(&self, name: &str) -> Result<Tensor> {
        apply(&CONCAT, &[&self.flow], self.elements(), name)
    }

    fn write(&self, index: &Value, value: &Value, name: &str) -> Written {
        let _scope = name_scope(name, "TensorArrayV2Write")?;
        let value = value.tensor_like(self.settings.dtype, "value")?;
        self.admit(value.shape())?;
        let attrs = SetItem { resize_if_index_out_of_bounds: self.settings.grows() };
        let flow = call_op(&SET_ITEM, &[&self.flow.clone().into(), index, &value.into()], attrs, name)?;
        Ok(Some(self.with_flow(flow)))
    }

    fn unstack(&self, value: &Value, name: &str) -> Written {
        let _scope = name_scope(name, "TensorArrayUnstack")?;
        Ok(Some(self.with_flow(apply(&FROM_TENSOR, &[&self.rows(value)?], (), "")?)))
    }

    fn scatter(&self, indices: &Value, value: &Value, name: &str) -> Written {
        let _scope = name_scope(name, "TensorArrayScatter")?;
        let flow =
            call_op(&SCATTER, &[&self.flow.clone().into(), indices, &self.rows(value)?.into()], (), "")?;
        Ok(Some(self.with_flow(flow)))
    }

    fn split(&self, value: &Value, lengths: &Value, name: &str) -> Written {
        let _scope = name_scope(name, "TensorArraySplit")?;
        let value = value.tensor_like(self.settings.dtype, "value")?;
        let lengths = term(&lengths.tensor("")?).cast(DType::Int64).tensor()?;
        let known = lengths.static_value().map(Array::ints).transpose()?.unwrap_or_default();
        if let (Some(&first), Some([_, row @ ..])) = (known.first(), value.shape().dims())
            && known.iter().all(|&length| length == first && length >= 0)
        {
            self.admit([&[first], row].concat().into())?;
        }
        Ok(Some(self.with_flow(apply(&SPLIT, &[&value, &lengths], (), name)?)))
    }

    fn flow(&self) -> Option<&Tensor> {
        Some(&self.flow)
    }

    fn tensors(&self) -> Vec<Tensor> {
        vec![self.flow.clone()]
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Box<dyn Kind> {
        self.with_flow(tensors[0].clone())
    }
}
