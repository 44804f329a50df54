//! What Python's square brackets select, from the vectors and masks in which TensorFlow writes it down.

use super::window::Window;
use crate::op::checks::while_running;
use crate::op::{Attributes, Operands, Setting, attributes};
use crate::tensor::shape::element_count;
use crate::tensor::{Array, Fault, PartialShape, Result, UNKNOWN, bail, error};

attributes! {
    /// Each has a bit for each entry between the brackets.
    #[derive(Copy, Default)]
    Masks { begin_mask: i64, end_mask: i64, ellipsis_mask: i64, new_axis_mask: i64, shrink_axis_mask: i64 }
}

/// The attributes of the op that reads a selection, whose errors TensorFlow names after the brackets.
#[derive(Clone)]
pub struct Brackets(pub Masks);

impl Attributes for Brackets {
    fn list(&self, list: &mut dyn FnMut(&'static str, &dyn Setting)) {
        self.0.list(list);
    }

    fn call_name(&self) -> &'static str {
        "strided_slice/"
    }
}

/// The selected elements, and the shape that they have once axes are added and dropped.
pub struct Selection {
    pub window: Window,
    pub dims: Vec<i64>,
}

impl Selection {
    /// For a kernel whose inputs 1 to 3 are `begin`, `end` and `strides`.
    pub fn of(call: &Operands, masks: Masks, dims: &[i64]) -> Result<Selection> {
        let strides = call.array(3);
        if strides.rank() != 1 || (1..3).any(|input| call.array(input).shape() != strides.shape()) {
            let (begin, end, strides) = (call.shape(1), call.shape(2), call.shape(3));
            bail!(
                InvalidArgument,
                "Expected begin, end, and strides to be 1D equal size tensors, but got shapes {begin}, {end}, and \
                 {strides} instead."
            );
        }
        let selection = Self::resolve(call, masks, dims, &strides.ints()?).map_err(while_running)?;
        element_count(&selection.dims)?;
        Ok(selection)
    }

    /// What is known of the shape that is selected from the first input.
    pub fn infer(call: &Operands, masks: Masks) -> Result<PartialShape> {
        let mut vector = PartialShape::of_rank(1);
        for input in 1..4 {
            call.shape(input).with_rank(1)?;
        }
        for input in 1..4 {
            vector = vector.merged(&call.shape(input))?;
        }
        match (call.shape(0).dims(), call.static_ints(3)) {
            (Some(dims), Some(strides)) => Ok(Self::resolve(call, masks, dims, &strides)?.dims.into()),
            _ => Ok(PartialShape::UNKNOWN_RANK),
        }
    }

    pub fn read(&self, source: &Array) -> Result<Array> {
        Ok(self.window.read(source)?.reshaped(self.dims.clone()))
    }

    fn resolve(call: &Operands, masks: Masks, dims: &[i64], strides: &[i64]) -> Result<Selection> {
        let masks = [
            masks.begin_mask,
            masks.end_mask,
            masks.ellipsis_mask,
            masks.new_axis_mask,
            masks.shrink_axis_mask,
        ];
        let flags = |entry: usize| masks.map(|mask| entry < 64 && mask >> entry & 1 == 1);
        let [_, _, ellipses, ..] = masks;
        if ellipses.count_ones() > 1 {
            bail!(Value, "Multiple ellipses in slice spec not allowed");
        }
        let indexed =
            (0..strides.len()).filter(|&entry| matches!(flags(entry), [_, _, false, false, _])).count();
        let rank = dims.len();
        if indexed > rank {
            let error = match rank {
                0 => error!(Value, "Attempting to slice scalar input."),
                _ => error!(Value, "Index out of range using input dim {rank}; input has only {rank} dims"),
            };
            return Err(error.at(Fault::RequiredRank { shape: dims.into(), least: indexed, most: None }));
        }
        let bounds = call.static_ints(1).zip(call.static_ints(2));
        let (mut window, mut kept, mut axis) = (Window::whole(dims), Vec::new(), 0);
        for (entry, &step) in strides.iter().enumerate() {
            let [from_start, to_end, is_ellipsis, is_new_axis, is_single] = flags(entry);
            if is_ellipsis {
                kept.extend(&dims[axis..][..rank - indexed]);
                axis += rank - indexed;
                continue;
            }
            if is_new_axis {
                kept.push(1);
                continue;
            }
            if step == 0 {
                bail!(Value, "strides[{axis}] must be non-zero");
            }
            let (begin, end) = bounds.as_ref().map(|(begins, ends)| (begins[entry], ends[entry])).unzip();
            let (start, length) = match (dims[axis], begin) {
                (UNKNOWN, _) => (0, UNKNOWN),
                _ if is_single && step < 0 => bail!(Value, "only stride 1 allowed on non-range indexing."),
                (_, Some(index)) if is_single => (position(dims, axis, index)?, 1),
                (_, None) if !(from_start && to_end) => (0, UNKNOWN),
                (dim, _) => span(dim, begin.filter(|_| !from_start), end.filter(|_| !to_end), step),
            };
            window.narrow(axis, start, length, step);
            if !is_single {
                kept.push(length);
            }
            axis += 1;
        }
        kept.extend(&dims[axis..]);
        Ok(Selection { window, dims: kept })
    }
}

/// The position that a single index names.
fn position(dims: &[i64], axis: usize, index: i64) -> Result<i64> {
    let position = if index < 0 { index + dims[axis] } else { index };
    if !(0..dims[axis]).contains(&position) {
        return Err(error!(Value, "slice index {position} of dimension {axis} out of bounds.")
            .at(Fault::Index { shape: dims.into(), axis, index }));
    }
    Ok(position)
}

/// The first position and the length of `begin:end:step` along an axis of length `dim`.
fn span(dim: i64, begin: Option<i64>, end: Option<i64>, step: i64) -> (i64, i64) {
    let (low, high) = if step > 0 { (0, dim) } else { (-1, dim - 1) };
    let clamped = |index: i64| if index < 0 { index + dim } else { index }.max(low).min(high);
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    let (start, stop) = (begin.map_or(first, clamped), end.map_or(last, clamped));
    let distance = ((stop - start) * step.signum()).max(0);
    (start, (distance as u64).div_ceil(step.unsigned_abs()) as i64)
}

#[cfg(test)]
mod tests {
    use super::span;

    #[test]
    fn a_span_is_pythons_slice() {
        let cases = [
            ((None, None, 1), (0, 5)),
            ((None, None, -2), (4, 3)),
            ((Some(-2), Some(9), 1), (3, 2)),
            ((Some(3), Some(-9), -1), (3, 4)),
            ((Some(3), Some(1), 1), (3, 0)),
            ((Some(i64::MAX), Some(i64::MIN), i64::MIN), (4, 1)),
        ];
        for ((begin, end, step), expected) in cases {
            assert_eq!(span(5, begin, end, step), expected, "{begin:?}:{end:?}:{step}");
        }
    }
}
