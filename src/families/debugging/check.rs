//! Holding two tensors to a comparison, and what a failure shows of them.

use super::assertion::{assertion, eager_value, first_cells, label, prefix, shown_count};
use crate::api::prelude::*;
use crate::families::math::reduce::ALL;
use crate::format::{formatted, numpy_str, text_repr};
use crate::op::Term;
use crate::op::checks::unravel;

pub fn all(holds: Term) -> Result<Tensor> {
    let (flat, axis) = (holds.ints(&[-1]), holds.int(0));
    holds.reshape(flat).reduce(&ALL, axis, false).tensor()
}

pub fn named(parameter: &str, tensor: &Tensor) -> Vec<Value> {
    vec![format!("{parameter} ({}) = ", label(tensor)).into(), tensor.clone().into()]
}

pub struct Check<'a> {
    pub op: &'static Op,
    pub symbol: &'static str,
    pub message: &'a Value,
    pub summarize: Option<i64>,
    pub name: &'a str,
}

impl Check<'_> {
    pub fn between(&self, x: &Value, y: &Value) -> Result<Value> {
        let _scope = name_scope(self.name, "")?;
        let (x, y) = (x.tensor_beside(y, "x")?, y.tensor_beside(x, "y")?);
        self.hold(&x, &y, &|holds| {
            let mut data: Vec<Value> = self.message.given().cloned().into_iter().collect();
            if context().is_eager() {
                data.push(format!("Condition x {} y did not hold.", self.symbol).into());
                let arrays = [eager_value(&x)?, eager_value(&y)?];
                let lines = differences(&arrays, &eager_value(holds)?, shown_count(self.summarize))?;
                data.extend(lines.into_iter().map(Value::from));
            } else {
                data.push(format!("Condition x {} y did not hold element-wise:", self.symbol).into());
                data.extend([named("x", &x), named("y", &y)].concat());
            }
            Ok(data)
        })
    }

    pub fn against_zero(&self, x: &Value) -> Result<Value> {
        let _scope = name_scope(self.name, "")?;
        let x = x.tensor("x")?;
        let heading = format!("Condition x {} 0 did not hold element-wise:", self.symbol);
        let data = || [vec![prefix(self.message).into(), heading.as_str().into()], named("x", &x)].concat();
        self.hold(&x, &Value::Int(0).tensor_as(x.dtype(), "")?, &|_| Ok(data()))
    }

    /// `data` gives what a failure shows, from the comparison's result.
    fn hold(&self, x: &Tensor, y: &Tensor, data: &dyn Fn(&Tensor) -> Result<Vec<Value>>) -> Result<Value> {
        let holds = apply(self.op, &[x, y], (), "")?;
        if let Some(result) = holds.array() {
            return match result.bytes().contains(&0) {
                true => Err(failure(&data(&holds)?, &|tensor| listed(tensor, shown_count(self.summarize)))),
                false => Ok(Value::None),
            };
        }
        if let (Some(_), Some(_), Some(result)) = (x.static_value(), y.static_value(), holds.static_value())
            && result.bytes().contains(&0)
        {
            return Err(failure(&data(&holds)?, &|tensor| {
                tensor.static_value().map_or_else(|| formatted(tensor), numpy_str)
            }));
        }
        assertion(&all(term(&holds))?.into(), &data(&holds)?, self.summarize, "")
    }
}

fn failure(data: &[Value], show: &dyn Fn(&Tensor) -> String) -> crate::tensor::Error {
    let line = |item: &Value| if let Value::Tensor(tensor) = item { show(tensor) } else { item.str() };
    error!(InvalidArgument, "{}", data.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// A scalar, or a list of the first elements in quotes.
fn listed(tensor: &Tensor, count: usize) -> String {
    let Some(array) = tensor.array().filter(|array| array.rank() > 0) else { return formatted(tensor) };
    format!(
        "[{}]",
        first_cells(array, count).iter().map(|cell| text_repr(cell)).collect::<Vec<_>>().join(", ")
    )
}

/// Where the comparison first fails, and how each operand starts.
fn differences(operands: &[Array; 2], holds: &Array, count: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    if count == 0 {
        return Ok(lines);
    }
    let dims = operands[0].shape();
    if dims == operands[1].shape() && !dims.is_empty() {
        let failing: Vec<usize> =
            (0..holds.len()).filter(|&index| holds.bytes()[index] == 0).take(count).collect();
        let mut coordinates = vec![0; failing.len() * dims.len()];
        for (&index, row) in failing.iter().zip(coordinates.chunks_mut(dims.len())) {
            unravel(index, dims, row);
        }
        lines.push(format!("Indices of first {} different values:", failing.len()));
        let shape = vec![failing.len() as i64, dims.len() as i64];
        lines.push(numpy_str(&Array::from_ints(DType::Int64, shape, &coordinates)?));
        for (name, operand) in ["x", "y"].iter().zip(operands) {
            lines.extend([format!("Corresponding {name} values:"), picked(operand, &failing)?]);
        }
    }
    for (name, operand) in ["x", "y"].iter().zip(operands) {
        let first: Vec<usize> = (0..operand.len().min(count)).collect();
        lines.extend([format!("First {} elements of {name}:", first.len()), picked(operand, &first)?]);
    }
    Ok(lines)
}

fn picked(array: &Array, indices: &[usize]) -> Result<String> {
    let width = array.dtype().width();
    let vector = array.rearranged(vec![indices.len() as i64], &mut |out| {
        for (cell, index) in out.chunks_mut(width).zip(indices) {
            cell.copy_from_slice(&array.bytes()[index * width..][..width]);
        }
        Ok(())
    })?;
    Ok(numpy_str(&vector))
}
