//! Einstein summation over one or two operands.

use tensorpad_kernels::{self as kernels, Factor, Reduction};

use super::{Stage, same_length};
use crate::op::{Backward, Call, Compute, Effect, Gradient, Op, Term, Types, attributes};
use crate::tensor::shape::{self, MAX_RANK, bracketed};
use crate::tensor::{Array, PartialShape, Result, Spec, UNKNOWN, error};

attributes! { Einsum { subscripts: String } }

/// The attribute `subscripts` has those of each operand and then the output's, between commas, with
/// [`ELLIPSIS`] for `...`. An input after the operands dictates the output's shape, so that the output
/// may repeat a label or have one of its own. That makes this op its own gradient.
pub static EINSUM: Op<Einsum> = Op {
    name: "Einsum",
    inputs: &[(
        "inputs*",
        &Types::any("T").without_kernel(
            "uint8, int16, int8, string, bool, qint8, quint8, qint32, qint16, quint16, uint16, resource, uint32, uint64",
        ),
    )],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.dtype(0), output_shape(call, Stage::Inference)?)), kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

pub const ELLIPSIS: char = '0';

/// A letter's code, or this plus the distance from the end for an axis under an ellipsis.
const FIRST_UNNAMED: usize = 128;
const LABELS: usize = FIRST_UNNAMED + MAX_RANK;

pub fn subscript_list(subscripts: &str) -> Vec<&str> {
    subscripts.split(',').collect()
}

/// The label of each axis, where an ellipsis stands for `unnamed` axes.
fn labels(subscripts: &str, unnamed: usize) -> Vec<usize> {
    let mut labels = Vec::new();
    for &letter in subscripts.as_bytes() {
        if letter == ELLIPSIS as u8 {
            (0..unnamed).rev().for_each(|from_end| labels.push(FIRST_UNNAMED + from_end));
        } else {
            labels.push(letter.into());
        }
    }
    labels
}

fn axis_labels(subscripts: &str, rank: usize) -> Vec<usize> {
    labels(subscripts, (rank + 1).saturating_sub(subscripts.len()))
}

fn check_rank(subscripts: &str, shape: &PartialShape, index: usize, stage: Stage) -> Result<()> {
    let ellipses = subscripts.bytes().filter(|&letter| letter == ELLIPSIS as u8).count();
    if ellipses > 1 {
        let cause = format_args!("Expected at most one ellipsis (...) in the subscripts of input {index}");
        return Err(stage.words(error!(Value, "{cause}"), cause));
    }
    let (named, rank) = (subscripts.len() - ellipses, shape.rank().unwrap_or(0));
    let (most, bound) = if ellipses == 0 { (Some(named), "") } else { (None, "at least ") };
    let cause = format_args!("Expected input {index} to have rank {bound}{named} but got: {rank}");
    stage.check(shape.require_rank(named, most), cause)
}

fn output_shape(call: &Call<Einsum>, stage: Stage) -> Result<PartialShape> {
    let list = subscript_list(&call.attrs.subscripts);
    let count = list.len() - 1;
    if call.inputs.len() > count {
        return Ok(call.shape(count));
    }
    let mut lengths = vec![UNKNOWN; LABELS];
    // The input and the axis from which each letter has its length.
    let mut sources = vec![(0, 0); FIRST_UNNAMED];
    let mut batch = Some(Vec::new());
    for (index, &subscripts) in list[..count].iter().enumerate() {
        let shape = call.shape(index);
        check_rank(subscripts, &shape, index, stage)?;
        let Some(dims) = shape.dims() else {
            batch = batch.filter(|_| !subscripts.contains(ELLIPSIS));
            continue;
        };
        let mut unnamed = Vec::new();
        for (axis, label) in axis_labels(subscripts, dims.len()).into_iter().enumerate() {
            let (dim, length) = (dims[axis], lengths[label.min(LABELS - 1)]);
            if label >= FIRST_UNNAMED {
                unnamed.push(dim);
            } else if length == UNKNOWN {
                (lengths[label], sources[label]) = (dim, (index, axis as i64));
            } else {
                let (source, source_axis) = sources[label];
                stage.check(
                    same_length(&call.shape(source), source_axis, &shape, axis as i64).map(drop),
                    format_args!(
                        "Expected dimension {length} at axis {axis} of the input shaped {shape} but got dimension {dim}"
                    ),
                )?;
            }
        }
        if let Some(batch) = &mut batch {
            *batch = shape::broadcast(batch, &unnamed).map_err(|error| {
                let (left, right) = (bracketed(batch), bracketed(&unnamed));
                stage.words(error, format_args!("Invalid broadcasting dimensions: {left} vs. {right}"))
            })?;
        }
    }
    let batch = PartialShape(batch);
    let rank = batch.rank().unwrap_or(0);
    if !list[count].contains(ELLIPSIS) {
        stage.check(
            batch.require_rank_at_most(0),
            format_args!(
                "Output contains {rank} broadcasting dimension(s) but no ellipsis (...) was found in the output \
                 subscripts."
            ),
        )?;
    } else if batch.rank().is_none() {
        return Ok(batch);
    }
    let length = |&label: &usize| match label.checked_sub(FIRST_UNNAMED) {
        Some(from_end) => batch.dim(-1 - from_end as i64),
        None => lengths[label],
    };
    Ok(labels(list[count], rank).iter().map(length).collect::<Vec<_>>().into())
}

/// An array that is not empty, and the label of each of its axes that is longer than 1. Leaving the
/// others out is all that broadcasting takes.
struct Operand {
    array: Array,
    labels: Vec<usize>,
}

/// The length of each label's axes.
struct Lengths(Vec<i64>);

impl Lengths {
    /// The labels of the axes that are longer than 1, whose lengths it notes.
    fn note(&mut self, subscripts: &str, dims: &[i64]) -> Vec<usize> {
        let mut kept = Vec::new();
        for (label, &dim) in axis_labels(subscripts, dims.len()).into_iter().zip(dims) {
            if dim != 1 {
                self.0[label] = dim;
                kept.push(label);
            }
        }
        kept
    }

    fn of(&self, labels: &[usize]) -> Vec<i64> {
        labels.iter().map(|&label| self.0[label]).collect()
    }

    /// How far a step along each of `order` moves in an array with these labels: along its diagonal for a
    /// label that it repeats, and nowhere for one that it lacks.
    fn strides(&self, labels: &[usize], order: &[usize]) -> Vec<isize> {
        let own = shape::strides(&self.of(labels));
        let total = |wanted| {
            labels.iter().zip(&own).filter(|(label, _)| *label == wanted).map(|(_, step)| step).sum()
        };
        order.iter().map(total).collect()
    }

    /// The operand with one axis for each group of labels, summed over the labels that are in none.
    fn grouped(&self, operand: &Operand, groups: &[&[usize]]) -> Result<Array> {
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
    fn contract(&self, a: &Operand, b: &Operand, output: &[usize]) -> Result<Operand> {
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
        let array = Array::build(left.dtype(), dims.to_vec(), |out| {
            let [a, b] = [left.view(), right.view()].map(|view| Factor { view, transposed: false });
            Ok(kernels::matmul(left.dtype().element(), a, b, &dims, out)?)
        })?;
        Ok(Operand { array, labels: [&batch[..], &rows, &columns].concat() })
    }
}

/// The labels that `keep` accepts, each once.
fn distinct(labels: &[usize], keep: &dyn Fn(&usize) -> bool) -> Vec<usize> {
    let mut kept = Vec::new();
    for label in labels {
        if keep(label) && !kept.contains(label) {
            kept.push(*label);
        }
    }
    kept
}

fn kernel(call: &Call<Einsum>) -> Result<Array> {
    let (dtype, dims) = (call.dtype(0), output_shape(call, Stage::Kernel)?.0.unwrap_or_default());
    if call.inputs.iter().any(|input| input.array().is_some_and(Array::is_empty)) {
        return Array::zeros(dtype, dims);
    }
    shape::element_count(&dims)?;
    let list = subscript_list(&call.attrs.subscripts);
    let mut lengths = Lengths(vec![1; LABELS]);
    let output = lengths.note(list[list.len() - 1], &dims);
    let mut operand = |index: usize| {
        let array = call.array(index).clone();
        Operand { labels: lengths.note(list[index], array.shape()), array }
    };
    let mut product = operand(0);
    if list.len() > 2 {
        let right = operand(1);
        product = lengths.contract(&product, &right, &output)?;
    }
    let order = distinct(&output, &|_| true);
    let values = lengths.grouped(&product, &[&order])?;
    if order == output {
        return Ok(values.reshaped(dims));
    }
    Array::build(dtype, dims, |out| {
        out.fill(0);
        let (values, strides) = (values.reshaped(lengths.of(&order)), lengths.strides(&output, &order));
        kernels::write_strided(dtype.width(), out, 0, &strides, values.view());
        Ok(())
    })
}

/// The gradient takes the operand's place, and the operand the output's.
fn gradient(backward: &Backward<Einsum>, input: usize) -> Term {
    let list = subscript_list(&backward.attrs.subscripts);
    let (mut subscripts, mut rest) = (vec![list[list.len() - 1]], Vec::new());
    if input == list.len() - 1 {
        return backward.nothing();
    }
    if list.len() > 2 {
        subscripts.push(list[1 - input]);
        rest.push(backward.input(1 - input).conj());
    }
    subscripts.push(list[input]);
    rest.push(backward.input(input));
    backward.grad().apply(&EINSUM, &rest, Einsum { subscripts: subscripts.join(",") })
}
