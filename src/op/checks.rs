//! Checks that many ops share.

use super::Operands;
use crate::tensor::shape::{MAX_RANK, bracketed, element_count, resolve_axis};
use crate::tensor::{Error, ErrorClass, Fault, Known, PartialShape, Result, UNKNOWN, bail, error};

/// For a failure that TensorFlow's kernel words as its shape inference does.
pub fn while_running(mut error: Error) -> Error {
    if error.class == ErrorClass::Value {
        error.class = ErrorClass::InvalidArgument;
    }
    error
}

impl Operands<'_> {
    /// A kernel's check of an input's rank. `message` may mention the input's `{shape}` or `{rank}`.
    pub fn check_rank(&self, input: usize, least: usize, most: Option<usize>, message: &str) -> Result<()> {
        let rank = self.array(input).rank();
        if rank >= least && most.is_none_or(|most| rank <= most) {
            return Ok(());
        }
        let shape = self.shape(input);
        let message = match message.split_once('{') {
            Some((before, rest)) if let Some(after) = rest.strip_prefix("shape}") => {
                format!("{before}{shape}{after}")
            }
            Some((before, rest)) if let Some(after) = rest.strip_prefix("rank}") => {
                format!("{before}{rank}{after}")
            }
            _ => message.into(),
        };
        Err(error!(InvalidArgument, "{message}").at(Fault::RequiredRank { shape, least, most }))
    }

    /// For a kernel: the integer in an input that must be a scalar.
    pub fn scalar_int(&self, input: usize, message: &str) -> Result<i64> {
        self.check_rank(input, 0, Some(0), message)?;
        Ok(self.array(input).ints()?[0])
    }

    /// For a kernel: the integers of an input that has one for each axis.
    pub fn per_axis(&self, input: usize) -> Result<Vec<i64>> {
        let count = self.array(input).len();
        if count > MAX_RANK {
            bail!(InvalidArgument, "Too many dimensions in tensor: {count}, and the most is {MAX_RANK}");
        }
        self.array(input).ints()
    }

    /// For inference: an input's rank, as the length of a vector.
    pub fn rank_or_unknown(&self, input: usize) -> i64 {
        self.shape(input).rank().map_or(UNKNOWN, |rank| rank as i64)
    }

    /// For inference: the shape that all inputs must have.
    pub fn merged_shape(&self) -> Result<PartialShape> {
        let mut shape = PartialShape::UNKNOWN_RANK;
        for input in self.inputs.iter().rev() {
            shape = input.shape().merged(&shape)?;
        }
        Ok(shape)
    }

    /// For inference: the integer in an input that must be a scalar, if it is known.
    pub fn static_scalar(&self, input: usize) -> Result<Option<i64>> {
        match self.shape(input).rank() {
            Some(rank @ 1..) if self.inputs[input].static_value().is_some() => {
                bail!(Value, "Input must be scalar but has rank {rank}")
            }
            _ => Ok(self.static_int(input)),
        }
    }

    /// For inference: the dimension that a scalar input gives, or [`UNKNOWN`].
    pub fn static_dimension(&self, input: usize) -> Result<i64> {
        match self.static_scalar(input)? {
            Some(dim @ ..0) => {
                bail!(
                    Value,
                    "Dimension size, given by scalar input {input}, must be non-negative but is {dim}"
                )
            }
            dim => Ok(dim.unwrap_or(UNKNOWN)),
        }
    }

    /// For inference: an input's integers as far as they are known.
    pub fn partial_ints(&self, input: usize) -> Option<Vec<Option<i64>>> {
        let values = self.inputs[input].partial_value()?.ints().ok()?;
        Some(values.into_iter().map(|value| (value != Known::GAP).then_some(value)).collect())
    }

    /// Blames the first input for not having as many axes as the second has entries.
    pub fn needs_entry_per_axis(&self, error: Error) -> Error {
        let least = self.shape(1).dim(0) as usize;
        error.at(Fault::RequiredRank { shape: self.shape(0), least, most: Some(least) })
    }

    /// Blames an axis that an input lacks.
    pub fn no_axis(&self, input: usize, axis: i64, error: Error) -> Error {
        error.at(Fault::Axis { shape: self.shape(input), axis })
    }

    /// An axis of the first input, which has this rank, failing as inference does when it asks for a rank
    /// that has the axis.
    pub fn axis_within(&self, axis: i64, rank: usize) -> Result<usize> {
        resolve_axis(axis, rank).ok_or_else(|| {
            let least = axis.unsigned_abs() + u64::from(axis >= 0);
            self.no_axis(0, axis, error!(Value, "Shape must be at least rank {least} but is rank {rank}"))
        })
    }
}

/// Fails unless `count` small allocations fit in memory, each with its `length` and some overhead. Unlike
/// one large allocation, they cannot fail gently.
pub fn check_room(count: usize, length: &dyn Fn(usize) -> usize) -> Result<()> {
    const OVERHEAD: usize = 32;
    let total =
        (0..count).fold(0_usize, |total, index| total.saturating_add(length(index)).saturating_add(OVERHEAD));
    let room = tensorpad_kernels::Buffer::new(total.saturating_mul(2));
    room.map(drop).ok_or_else(|| Error::out_of_memory(format_args!("{count} results")))
}

/// The sum of two dimensions, either of which may be [`UNKNOWN`].
pub fn add_dims(left: i64, right: i64) -> Result<i64> {
    match left.checked_add(right) {
        _ if left == UNKNOWN || right == UNKNOWN => Ok(UNKNOWN),
        Some(sum) => Ok(sum),
        None => bail!(Value, "Dimension size overflow from adding {left} and {right}"),
    }
}

/// The product of two dimensions, either of which may be [`UNKNOWN`].
pub fn multiply_dims(left: i64, right: i64) -> Result<i64> {
    match (left, right) {
        (0, _) | (_, 0) => Ok(0),
        (UNKNOWN, _) | (_, UNKNOWN) => Ok(UNKNOWN),
        _ => element_count(&[left, right]),
    }
}

/// Writes the coordinates of a flat position in a shape that holds it.
pub fn unravel(mut position: usize, dims: &[i64], coordinates: &mut [i64]) {
    for (coordinate, &dim) in coordinates.iter_mut().zip(dims).rev() {
        *coordinate = (position % dim as usize) as i64;
        position /= dim as usize;
    }
}

/// The coordinates of a flat position as errors print them: `[0,2]`, or nothing for a scalar.
pub fn coordinates_of(position: usize, dims: &[i64]) -> String {
    let mut coordinates = dims.to_vec();
    unravel(position, dims, &mut coordinates);
    if dims.is_empty() { String::new() } else { bracketed(&coordinates) }
}

/// Names an entry of a tensor of indices: `indices[0,2]`.
pub fn entry_name(position: usize, dims: &[i64]) -> String {
    format!("indices{}", coordinates_of(position, dims))
}
