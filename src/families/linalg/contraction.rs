//! The steps of einsum's kernel, on arrays whose axes have labels.

use tensorpad_kernels::{self as kernels, Binary, Factor, Reduction};

use super::equation::axis_labels;
use crate::op::elementwise::combine;
use crate::tensor::{Array, Result, shape};

/// An array that is not empty, and the label of each of its axes that is longer than 1. Leaving the
/// others out is all that broadcasting takes.
pub struct Operand {
    pub array: Array,
    pub labels: Vec<usize>,
}

/// The length of each label's axes.
pub struct Lengths(pub Vec<i64>);

impl Lengths {
    /// The labels of the axes that are longer than 1, whose lengths it notes.
    pub fn note(&mut self, subscripts: &str, dims: &[i64]) -> Vec<usize> {
        let mut kept = Vec::new();
        for (label, &dim) in axis_labels(subscripts, dims.len()).into_iter().zip(dims) {
            if dim != 1 {
                self.0[label] = dim;
                kept.push(label);
            }
        }
        kept
    }

    pub fn of(&self, labels: &[usize]) -> Vec<i64> {
        labels.iter().map(|&label| self.0[label]).collect()
    }

    /// How far a step along each of `order` moves in an array with these labels: along its diagonal for a
    /// label that it repeats, and nowhere for one that it lacks.
    pub fn strides(&self, labels: &[usize], order: &[usize]) -> Vec<isize> {
        let own = shape::strides(&self.of(labels));
        let total = |wanted| {
            labels.iter().zip(&own).filter(|(label, _)| *label == wanted).map(|(_, step)| step).sum()
        };
        order.iter().map(total).collect()
    }

    /// The operand with one axis for each group of labels, summed over the labels that are in none.
    pub fn grouped(&self, operand: &Operand, groups: &[&[usize]]) -> Result<Array> {
        let (dtype, kept) = (operand.array.dtype(), groups.concat());
        let order = [&kept[..], &distinct(&operand.labels, &|label| !kept.contains(label))].concat();
        let mut array = operand.array.clone();
        if order != operand.labels {
            let (dims, strides) = (self.of(&order), self.strides(&operand.labels, &order));
            array = array.rearranged(dims.clone(), &mut |out| {
                kernels::copy_strided(dtype.width(), array.bytes(), 0, &strides, &dims, out);
                Ok(())
            })?;
        }
        let dims: Vec<i64> = groups.iter().map(|group| shape::product(&self.of(group)) as i64).collect();
        if order.len() == kept.len() {
            return Ok(array.reshaped(dims));
        }
        let rows = shape::product(&dims);
        let array = array.reshaped(vec![rows as i64, (array.len() / rows) as i64]);
        Array::build(dtype, dims, |out| {
            Ok(kernels::reduce(Reduction::Sum, dtype.element(), array.view(), &[1], out)?)
        })
    }

    /// One batched matrix product does all that two operands ask of each other.
    pub fn contract(&self, a: &Operand, b: &Operand, output: &[usize]) -> Result<Operand> {
        let of_a = |in_b, in_output| {
            distinct(&a.labels, &|label| {
                b.labels.contains(label) == in_b && output.contains(label) == in_output
            })
        };
        let (batch, rows, summed) = (of_a(true, true), of_a(false, true), of_a(true, false));
        let columns = distinct(&b.labels, &|label| !a.labels.contains(label) && output.contains(label));
        let left = self.grouped(a, &[&batch, &rows, &summed])?;
        let right = self.grouped(b, &[&batch, &summed, &columns])?;
        let dims = [left.shape()[0], left.shape()[1], right.shape()[2]];
        let array = if summed.is_empty() && !left.dtype().is_complex() {
            // Each product would be of single elements. Like any sum, it starts from zero, which drops a zero's sign.
            combine(&combine(&left, &right, Binary::Mul)?, &Array::number(left.dtype(), 0.0)?, Binary::Add)?
        } else {
            Array::build(left.dtype(), dims.to_vec(), |out| {
                let [a, b] = [left.view(), right.view()].map(|view| Factor { view, transposed: false });
                Ok(kernels::matmul(left.dtype().element(), a, b, &dims, out)?)
            })?
        };
        Ok(Operand { array, labels: [&batch[..], &rows, &columns].concat() })
    }
}

/// The labels that `keep` accepts, each once.
pub fn distinct(labels: &[usize], keep: &dyn Fn(&usize) -> bool) -> Vec<usize> {
    let mut kept = Vec::new();
    for label in labels {
        if keep(label) && !kept.contains(label) {
            kept.push(*label);
        }
    }
    kept
}
