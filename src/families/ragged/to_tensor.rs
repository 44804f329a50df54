//! Padding a ragged tensor's rows to one length.

use std::rc::Rc;

use super::checks::{SPLITS, read_splits};
use super::tensor::Ragged;
use crate::api::prelude::*;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::elementwise::stretched;
use crate::op::{ANY, Backward, Call, Gradient, Term, Types, shape_argument};
use crate::tensor::shape::{bracketed, broadcast, product};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Ragged: to_tensor];

/// An ordinary tensor, in which short rows are padded with a default value. A `shape` pads or cuts each axis.
///
/// ```python
/// tf.ragged.constant([[9, 8, 7], [], [6]]).to_tensor()  # [[9, 8, 7], [0, 0, 0], [6, 0, 0]]
/// tf.ragged.constant([[9, 8, 7], [6]]).to_tensor(-1, shape=[None, 2])  # [[9, 8], [6, -1]]
/// ```
#[function("RaggedTensor.to_tensor", method)]
fn to_tensor(
    this: Rc<Ragged>,
    default_value: Option<TensorLike>,
    name: Name,
    shape: Unchecked<Option<PartialShape>>,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "RaggedToTensor")?;
    let default = default_value.map(|value| value.tensor_as(this.dtype(), "default_value")).transpose()?;
    let shape = match shape.inner_tensor_dtype() {
        Some(_) => Some(term(&shape.tensor("shape")?).cast(DType::Int64)),
        None => shape.partial_shape()?.0.map(|dims| this.flat().constant(Array::vector(DType::Int64, &dims))),
    };
    this.padded(default, shape)
}

impl Ragged {
    /// `shape` has -1 for an axis that is to be as long as its longest row.
    pub fn padded(&self, default: Option<Tensor>, shape: Option<Term>) -> Result<Tensor> {
        let flat = self.flat();
        let zero = || flat.constant(Array::zeros(self.dtype(), Vec::new()));
        let mut rest = vec![default.as_ref().map_or_else(zero, term)];
        rest.push(shape.clone().unwrap_or_else(|| flat.int(UNKNOWN).cast(DType::Int64)));
        rest.extend(self.partitions.iter().map(|partition| partition.splits()));
        let padded = flat.apply(&TO_TENSOR, &rest, ()).tensor()?;
        if let Some(mut dims) = self.static_shape().0.filter(|_| padded.array().is_none()) {
            let asked = shape.map(Term::tensor).transpose()?;
            let asked = asked.map(|asked| asked.static_value().and_then(|asked| asked.ints().ok()));
            for (axis, dim) in dims.iter_mut().enumerate() {
                if asked
                    .as_ref()
                    .is_some_and(|asked| asked.as_ref().is_none_or(|it| it.get(axis) != Some(&UNKNOWN)))
                {
                    *dim = UNKNOWN;
                }
            }
            state_shape(&padded, &dims.into())?;
        }
        Ok(padded)
    }
}

const FIRST_SPLITS: usize = 3;

static TO_TENSOR: Op = Op::pure(
    "RaggedTensorToTensor",
    &[
        ("values", &ANY),
        ("default_value", &ANY),
        ("shape", &Types::exactly(DType::Int64)),
        ("row_splits*", &SPLITS),
    ],
    infer,
    kernel,
)
.gradient(Gradient::Together(gradient));

fn infer(call: &Call) -> Result<Spec> {
    let rank = call.shape(0).rank().map(|rank| rank + call.inputs.len() - FIRST_SPLITS);
    let shape = rank.map_or(PartialShape::UNKNOWN_RANK, PartialShape::of_rank);
    let asked = if call.shape(2).rank() == Some(1) { shape_argument(call, 2)? } else { shape.clone() };
    Ok(Spec::new(call.dtype(0), shape.merged(&asked)?))
}

/// The rows of one level. A dimension of the flat values is a level too.
enum Level {
    Split(Vec<i64>),
    Even(i64),
}

impl Level {
    fn row(&self, row: usize) -> (usize, usize) {
        match self {
            Level::Split(splits) => (splits[row] as usize, (splits[row + 1] - splits[row]) as usize),
            Level::Even(width) => (row * *width as usize, *width as usize),
        }
    }

    fn longest(&self) -> i64 {
        match self {
            Level::Split(splits) => splits.windows(2).map(|row| row[1] - row[0]).max().unwrap_or(0),
            Level::Even(width) => *width,
        }
    }
}

fn kernel(call: &Call) -> Result<Array> {
    call.check_rank(0, 1, None, "The flat values of a ragged tensor cannot be a scalar")?;
    let inner = &call.array(0).shape()[1..];
    let mut levels: Vec<Level> = inner.iter().rev().map(|&width| Level::Even(width)).collect();
    let mut nrows = call.array(0).shape()[0];
    for input in (FIRST_SPLITS..call.inputs.len()).rev() {
        let splits = read_splits(call.array(input), nrows)?;
        nrows = splits.len() as i64 - 1;
        levels.push(Level::Split(splits));
    }
    levels.reverse();
    let mut dims: Vec<i64> = [nrows].into_iter().chain(levels.iter().map(Level::longest)).collect();
    if call.array(2).rank() > 0 {
        let asked = call.array(2).ints()?;
        if asked.len() != dims.len() {
            bail!(
                InvalidArgument,
                "rt_input.shape and shape={} are incompatible: rt_input.rank = {} but shape.rank = {}",
                PartialShape::from(asked.clone()),
                dims.len(),
                asked.len()
            );
        }
        let first_inner = dims.len() - inner.len();
        if let Some(axis) =
            (first_inner..dims.len()).find(|&axis| ![UNKNOWN, dims[axis]].contains(&asked[axis]))
        {
            bail!(
                InvalidArgument,
                "rt_input.shape and shape={} are incompatible: rt_input.shape[{axis}] = {} but shape[{axis}] = {}",
                PartialShape::from(asked.clone()),
                dims[axis],
                asked[axis]
            );
        }
        dims.iter_mut()
            .zip(asked)
            .filter(|(_, asked)| *asked != UNKNOWN)
            .for_each(|(dim, asked)| *dim = asked);
    }
    let (default, element) = (call.array(1).shape(), &dims[dims.len() - inner.len()..]);
    if broadcast(default, element).ok().as_deref() != Some(element) {
        let (own, flat) = (default.len(), inner.len() + 1);
        let ranks =
            format!(": default_value.rank = {own}  must be less than rt_input.flat_values.rank = {flat}");
        bail!(
            InvalidArgument,
            "default_value.shape={} and rt_input.flat_values.shape={} are incompatible{}",
            bracketed(default),
            bracketed(call.array(0).shape()),
            if own < flat { "" } else { &ranks }
        );
    }
    let pooled = Array::pooled(&[call.array(0), &stretched(call.array(1), element)?])?;
    let (values, default) = (&pooled[0], pooled[1].bytes());
    values.rearranged(dims.clone(), &mut |out| {
        out.chunks_exact_mut(default.len()).for_each(|element| element.copy_from_slice(default));
        copy_row(values, (0, nrows as usize), &levels, &dims, out);
        Ok(())
    })
}

/// Copies as much of a row, given as its start and length, as `out` has room for. `dims` has no zero.
fn copy_row(values: &Array, (start, length): (usize, usize), levels: &[Level], dims: &[i64], out: &mut [u8]) {
    let width = values.dtype().width();
    let Some((level, deeper)) = levels.split_first() else {
        let bytes = out.len().min(length * width);
        return out[..bytes].copy_from_slice(&values.bytes()[start * width..][..bytes]);
    };
    for (row, out) in (start..start + length).zip(out.chunks_exact_mut(product(&dims[1..]) * width)) {
        copy_row(values, level.row(row), deeper, &dims[1..], out);
    }
}

/// Pads the positions of the values with those of the default, to learn where each element came from.
fn gradient(backward: &Backward) -> Result<Vec<Term>> {
    let (values, default) = (backward.input(0), backward.input(1));
    let (count, extra) = (values.clone().size(), default.clone().size());
    let mut rest = backward.later_inputs();
    rest[0] = (extra.clone().range() + count.clone()).reshape(default.shape());
    let origins = count.clone().range().reshape(values.shape()).apply(&TO_TENSOR, &rest, ());
    let (count, extra) = (count.expand_dims(0), extra.expand_dims(0));
    let flat = backward.grad().reshape(values.ints(&[-1]));
    let sums = flat.sum_at(origins.reshape(values.ints(&[-1, 1])), count.clone() + extra.clone());
    backward.each(&|input| match input {
        0 => sums.clone().slice(values.ints(&[0]), count.clone()).reshape(values.shape()),
        1 => sums.clone().slice(count.clone(), extra.clone()).reshape(default.shape()),
        _ => backward.nothing(),
    })
}
