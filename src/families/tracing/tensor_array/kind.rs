//! What both kinds of `TensorArray` know, and what each can do.

use std::cell::RefCell;
use std::rc::Rc;

use crate::api::prelude::*;
use crate::tensor::PartialShape;

#[derive(Clone)]
pub struct Settings {
    pub dtype: DType,
    pub dynamic_size: Option<bool>,
    pub infers_shape: bool,
    /// Every version of an array shares this, so that a write in a loop's body tells the code after the loop.
    pub element_shape: Rc<RefCell<PartialShape>>,
}

impl Settings {
    pub fn grows(&self) -> bool {
        self.dynamic_size == Some(true)
    }

    pub fn element_shape(&self) -> PartialShape {
        self.element_shape.borrow().clone()
    }

    /// Learns from an element's shape. It says whether that fits.
    pub fn admit(&self, shape: &PartialShape) -> bool {
        let Ok(merged) = self.element_shape().merge(shape) else { return false };
        if self.infers_shape {
            self.element_shape.replace(merged);
        }
        true
    }
}

/// The result of a write: a new version of the array, or None where the array itself has changed.
pub type Written = Result<Option<Box<dyn Kind>>>;

pub trait Kind {
    fn settings(&self) -> &Settings;
    fn size(&self, name: &str) -> Result<Tensor>;
    fn read(&self, index: &Value, name: &str) -> Result<Tensor>;
    fn stack(&self, name: &str) -> Result<Tensor>;
    fn gather(&self, indices: &Value, name: &str) -> Result<Tensor>;
    fn concat(&self, name: &str) -> Result<Tensor>;
    fn write(&self, index: &Value, value: &Value, name: &str) -> Written;
    fn unstack(&self, value: &Value, name: &str) -> Written;
    fn scatter(&self, indices: &Value, value: &Value, name: &str) -> Written;
    fn split(&self, value: &Value, lengths: &Value, name: &str) -> Written;
    fn close(&self) {}

    /// The tensor that carries the whole list, if one does.
    fn flow(&self) -> Option<&Tensor>;
    fn tensors(&self) -> Vec<Tensor>;
    fn rebuilt(&self, tensors: &[Tensor]) -> Box<dyn Kind>;
}
