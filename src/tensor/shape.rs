//! Full shapes, which are slices of dimensions, and partial ones.

use std::fmt::{self, Write};

use super::{Error, Fault, Result, bail, error};

/// Stands for a dimension that is not known.
pub const UNKNOWN: i64 = -1;

/// TensorFlow's limit.
pub const MAX_RANK: usize = 254;

/// The elements in a full shape, or an error for a shape that no tensor can have.
pub fn element_count(dims: &[i64]) -> Result<i64> {
    if dims.len() > MAX_RANK {
        bail!(InvalidArgument, "Too many dimensions in tensor: {}, and the most is {MAX_RANK}", dims.len());
    }
    let mut count = 1_i64;
    for &dim in dims {
        if dim < 0 {
            bail!(InvalidArgument, "Dimension {dim} must be >= 0");
        }
        // WebAssembly has no quick check for an overflow of 64 bits.
        count = match if count | dim <= i32::MAX.into() { Some(count * dim) } else { count.checked_mul(dim) }
        {
            Some(product) => product,
            None => {
                bail!(InvalidArgument, "Encountered overflow when multiplying {count} with {dim}, result: -1")
            }
        };
    }
    Ok(count)
}

/// The product of some of an existing tensor's dimensions. It can only wrap for an empty tensor.
pub fn product(dims: &[i64]) -> usize {
    dims.iter().fold(1_usize, |count, &dim| count.wrapping_mul(dim as usize))
}

/// Row-major strides, in elements.
pub fn strides(dims: &[i64]) -> Vec<isize> {
    let mut strides = vec![1_isize; dims.len()];
    for axis in (1..dims.len()).rev() {
        strides[axis - 1] = strides[axis].wrapping_mul(dims[axis] as isize);
    }
    strides
}

/// Counts a negative axis from the end. None when the rank has no such axis.
pub fn resolve_axis(axis: i64, rank: usize) -> Option<usize> {
    let rank = rank as i64;
    (-rank..rank).contains(&axis).then(|| if axis < 0 { axis + rank } else { axis } as usize)
}

/// Integers between separators, with `unknown` in place of -1 unless it is empty.
pub fn joined(dims: &[i64], separator: &str, unknown: &str) -> String {
    let mut text = String::new();
    for (axis, &dim) in dims.iter().enumerate() {
        text += if axis > 0 { separator } else { "" };
        if dim == UNKNOWN && !unknown.is_empty() {
            text += unknown;
        } else {
            let _ = write!(text, "{dim}");
        }
    }
    text
}

/// As TensorFlow's runtime prints a shape: `[2,?]`.
pub fn bracketed(dims: &[i64]) -> String {
    format!("[{}]", joined(dims, ",", "?"))
}

/// As Python prints a shape: `(2, None)` or `(2,)`.
pub fn tupled(dims: &[i64]) -> String {
    format!("({}{})", joined(dims, ", ", "None"), if dims.len() == 1 { "," } else { "" })
}

/// What is known of a shape: perhaps not its rank, and perhaps not some dimensions ([`UNKNOWN`]).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PartialShape(pub Option<Vec<i64>>);

/// Why two shapes cannot describe one tensor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeConflict {
    Rank { left: usize, right: usize },
    Dimension { axis: usize, left: i64, right: i64 },
}

impl PartialShape {
    pub const UNKNOWN_RANK: PartialShape = PartialShape(None);
    pub const SCALAR: PartialShape = PartialShape(Some(Vec::new()));

    pub fn of_rank(rank: usize) -> PartialShape {
        vec![UNKNOWN; rank].into()
    }

    pub fn dims(&self) -> Option<&[i64]> {
        self.0.as_deref()
    }

    pub fn rank(&self) -> Option<usize> {
        self.dims().map(<[i64]>::len)
    }

    /// One dimension, counting a negative axis from the end; [`UNKNOWN`] where there is none.
    pub fn dim(&self, axis: i64) -> i64 {
        self.dims().and_then(|dims| Some(dims[resolve_axis(axis, dims.len())?])).unwrap_or(UNKNOWN)
    }

    /// The dimensions, if all are known.
    pub fn full(&self) -> Option<&[i64]> {
        self.dims().filter(|dims| !dims.contains(&UNKNOWN))
    }

    pub fn element_count(&self) -> Option<i64> {
        element_count(self.full()?).ok()
    }

    /// What is known of a shape once both descriptions hold.
    pub fn merge(&self, other: &PartialShape) -> std::result::Result<PartialShape, ShapeConflict> {
        let (Some(ours), Some(theirs)) = (self.dims(), other.dims()) else {
            return Ok(if self.0.is_some() { self } else { other }.clone());
        };
        if ours.len() != theirs.len() {
            return Err(ShapeConflict::Rank { left: ours.len(), right: theirs.len() });
        }
        let mut merged = ours.to_vec();
        for (axis, (left, &right)) in merged.iter_mut().zip(theirs).enumerate() {
            if *left == UNKNOWN {
                *left = right;
            } else if right != UNKNOWN && right != *left {
                return Err(ShapeConflict::Dimension { axis, left: *left, right });
            }
        }
        Ok(merged.into())
    }

    /// [`merge`](Self::merge), failing in the words of TensorFlow's shape inference.
    pub fn merged(&self, other: &PartialShape) -> Result<PartialShape> {
        self.merge(other).map_err(|conflict| {
            let (left_shape, right_shape) = (self.clone(), other.clone());
            match conflict {
                ShapeConflict::Rank { left, right } => {
                    error!(Value, "Shapes must be equal rank, but are {left} and {right}")
                        .at(Fault::Rank { left: left_shape, right: right_shape })
                }
                ShapeConflict::Dimension { axis, left, right } => error!(
                    Value,
                    "Dimension {axis} in both shapes must be equal, but are {left} and {right}. \
                     Shapes are {self} and {other}."
                )
                .at(Fault::Dimension {
                    left: left_shape,
                    right: right_shape,
                    left_axis: axis,
                    right_axis: axis,
                }),
            }
        })
    }

    /// Gives `error` the picture of where this shape and `other` clash, if they do.
    pub fn blame(&self, other: &PartialShape, error: Error) -> Error {
        match self.merged(other) {
            Err(clash) => clash.reworded(error),
            Ok(_) => error,
        }
    }

    pub fn is_compatible_with(&self, other: &PartialShape) -> bool {
        self.merge(other).is_ok()
    }

    /// What holds of a tensor that has either shape.
    pub fn common(&self, other: &PartialShape) -> PartialShape {
        match (self.dims(), other.dims()) {
            (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
                let dims =
                    ours.iter().zip(theirs).map(|(&left, &right)| if left == right { left } else { UNKNOWN });
                dims.collect::<Vec<_>>().into()
            }
            _ => Self::UNKNOWN_RANK,
        }
    }

    /// The dimensions at exactly this rank, failing in the words of shape inference.
    pub fn with_rank(&self, rank: usize) -> Result<Vec<i64>> {
        self.require_rank(rank, Some(rank))?;
        Ok(self.0.clone().unwrap_or_else(|| vec![UNKNOWN; rank]))
    }

    /// Fails, in the words of shape inference, if the rank is known to exceed this one.
    pub fn require_rank_at_most(&self, most: usize) -> Result<()> {
        let rank = self.rank().unwrap_or(0);
        self.require_rank(0, Some(most)).map_err(|error| {
            error.reworded(error!(Value, "Shape must be at most rank {most} but is rank {rank}"))
        })
    }

    /// Fails, in the words of shape inference, if the rank is known to lie outside the range.
    pub fn require_rank(&self, least: usize, most: Option<usize>) -> Result<()> {
        let Some(rank) = self.rank() else { return Ok(()) };
        let (bound, wanted) = match most {
            _ if rank >= least && most.is_none_or(|most| rank <= most) => return Ok(()),
            Some(most) if most == least => ("", most),
            Some(most) if rank > most => ("at most ", most),
            _ => ("at least ", least),
        };
        Err(error!(Value, "Shape must be {bound}rank {wanted} but is rank {rank}").at(Fault::RequiredRank {
            shape: self.clone(),
            least,
            most,
        }))
    }

    /// As `str` prints a `TensorShape`: `(2, None)` or `<unknown>`.
    pub fn python(&self) -> String {
        self.dims().map_or_else(|| "<unknown>".into(), tupled)
    }
}

/// As TensorFlow's runtime prints it: `[2,?]` or `<unknown>`.
impl fmt::Display for PartialShape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.dims().map_or_else(|| "<unknown>".into(), bracketed))
    }
}

impl From<Vec<i64>> for PartialShape {
    fn from(dims: Vec<i64>) -> Self {
        PartialShape(Some(dims))
    }
}

impl From<&[i64]> for PartialShape {
    fn from(dims: &[i64]) -> Self {
        dims.to_vec().into()
    }
}

/// The shape that two broadcast to. Dimensions may be [`UNKNOWN`]. The error has the words of shape
/// inference, and kernels reword it.
pub fn broadcast(left: &[i64], right: &[i64]) -> Result<Vec<i64>> {
    let mut out = if left.len() >= right.len() { left } else { right }.to_vec();
    let shared = left.len().min(right.len());
    for from_end in (1..=shared).rev() {
        let (left_axis, right_axis) = (left.len() - from_end, right.len() - from_end);
        let axis = out.len() - from_end;
        out[axis] = match (left[left_axis], right[right_axis]) {
            (1, other) | (other, 1) => other,
            // TensorFlow concludes nothing from a length of 0.
            (UNKNOWN, 0) | (0, UNKNOWN) => UNKNOWN,
            (UNKNOWN, other) | (other, UNKNOWN) => other,
            (a, b) if a == b => a,
            (a, b) => {
                return Err(error!(Value, "Dimensions must be equal, but are {a} and {b}")
                    .at(Fault::Broadcast { left: left.into(), right: right.into(), left_axis, right_axis }));
            }
        };
    }
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(dims: &[i64]) -> PartialShape {
        dims.into()
    }

    #[test]
    fn merging_keeps_what_either_side_knows() {
        assert_eq!(shape(&[3, UNKNOWN]).merge(&shape(&[UNKNOWN, 2])), Ok(shape(&[3, 2])));
        assert_eq!(PartialShape::UNKNOWN_RANK.merge(&shape(&[4])), Ok(shape(&[4])));
    }

    #[test]
    fn a_conflict_names_its_rank_or_axis() {
        let dimension = ShapeConflict::Dimension { axis: 1, left: 4, right: 6 };
        assert_eq!(shape(&[3, 4]).merge(&shape(&[3, 6])), Err(dimension));
        assert_eq!(shape(&[3, 4]).merge(&shape(&[12])), Err(ShapeConflict::Rank { left: 2, right: 1 }));
    }

    #[test]
    fn broadcasting_aligns_the_last_axes() {
        assert_eq!(broadcast(&[5, 1, UNKNOWN], &[UNKNOWN, 3]).unwrap(), [5, UNKNOWN, 3]);
        let fault = broadcast(&[2, 3], &[2]).unwrap_err().fault.clone();
        assert!(matches!(fault, Some(Fault::Broadcast { left_axis: 1, right_axis: 0, .. })));
    }

    #[test]
    fn impossible_shapes_have_no_element_count() {
        for dims in [&[2, -1][..], &[1 << 40, 1 << 40], &[1; MAX_RANK + 1]] {
            assert!(element_count(dims).is_err());
        }
    }
}
