//! The axes that a reduction runs over.

use crate::api::prelude::*;
use crate::families::tensors::shape_of::rank_of;
use crate::op::{Term, attributes};
use crate::tensor::PartialShape;

attributes! { Reduce { keep_dims: bool } }

/// An axis as an op's argument. Eager TensorFlow refuses a bare float before the op sees it.
pub fn axis_operand(axis: &Value) -> Result<&Value> {
    if matches!(axis, Value::Float(_) | Value::Number(_)) && context().is_eager() {
        axis.tensor_as(DType::Int32, "")?;
    }
    Ok(axis)
}

/// Which axes to reduce, and whether they stay as ones.
#[derive(Clone, Copy)]
pub struct Over<'a> {
    /// None for all of them.
    pub axis: &'a Value,
    pub keeps: bool,
}

impl<'a> Over<'a> {
    pub fn new(axis: Option<Indices<'a>>, keeps: bool) -> Over<'a> {
        Over { axis: axis.map_or(&Value::None, |axis| axis.0), keeps }
    }

    pub fn keeping(self) -> Over<'a> {
        Over { keeps: true, ..self }
    }

    /// `tf.reduce_sum` and its like.
    pub fn reduce(self, op: &'static Op<Reduce>, input: &Value, name: &str) -> Result<Tensor> {
        let axes = if self.axis.is_none() { &every_axis(input)?.into() } else { axis_operand(self.axis)? };
        let output = call_op(op, &[input, axes], Reduce { keep_dims: self.keeps }, name)?;
        if let (Some(symbol), Value::None, false) = (output.symbol(), self.axis, self.keeps) {
            symbol.shape.replace(PartialShape::SCALAR);
        }
        Ok(output)
    }

    /// [`reduce`](Self::reduce) as a step of a formula.
    pub fn of_term(self, op: &'static Op<Reduce>, input: Term) -> Term {
        input.with(input.get().cloned().and_then(|tensor| self.reduce(op, &tensor.into(), "")))
    }
}

fn every_axis(input: &Value) -> Result<Tensor> {
    let is_eager = context().is_eager();
    let rank = match input {
        Value::Tensor(tensor) => tensor.rank(),
        Value::Variable(variable) => variable.spec().shape.rank(),
        Value::Array(array, _) if is_eager => Some(array.rank()),
        _ => None,
    };
    match rank.filter(|&rank| rank > 0 || is_eager) {
        Some(rank) => constant(Array::vector(DType::Int32, &(0..rank as i64).collect::<Vec<_>>())?, ""),
        None => term(&rank_of(input, "")?).range().tensor(),
    }
}
