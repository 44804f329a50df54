//! Whether a scatter's indices and updates fit each other and their target.

use crate::op::Operands;
use crate::tensor::{Array, Error, PartialShape, Result, bail, error};

/// How `updates` fails to have an entry's leading axes followed by the target's trailing ones.
pub struct Misfit {
    /// Whether the leading axes are at fault.
    pub is_outer: bool,
    /// The two stretches of axes, in TensorFlow's words, without and with their dimensions.
    pub axes: [String; 2],
    pub dims: [PartialShape; 2],
    pub clash: Error,
}

impl Misfit {
    /// `outer` axes of `indices` list the entries, which have `depth` coordinates.
    pub fn find([target, indices, updates]: [&[i64]; 3], outer: usize, depth: usize) -> Option<Misfit> {
        let rest = |dims: &[i64], start: usize| PartialShape::from(dims.get(start..).unwrap_or_default());
        let leading = [&indices[..outer], &updates[..outer.min(updates.len())]].map(PartialShape::from);
        let is_outer = !leading[0].is_compatible_with(&leading[1]);
        let dims = if is_outer { leading } else { [rest(target, depth), rest(updates, outer)] };
        let clash = dims[0].merged(&dims[1]).err()?;
        let stretch = |start: usize, end: usize, name: &str, dims: &[i64]| {
            format!("[{start},{end}) of {name}[shape={}]", PartialShape::from(dims))
        };
        let axes = match is_outer {
            true => [stretch(0, outer, "indices", indices), stretch(0, outer, "updates", updates)],
            false => [
                stretch(depth, target.len(), "input", target),
                stretch(outer, updates.len(), "updates", updates),
            ],
        };
        Some(Misfit { is_outer, axes, dims, clash })
    }

    pub fn while_running(self) -> Error {
        let [left, right] = &self.axes;
        self.clash.reworded(error!(InvalidArgument, "Dimensions {left} must match dimensions {right}"))
    }
}

/// Shape inference for a scatter whose inputs `first` and the next are the indices and the updates.
pub fn check_static(call: &Operands, target: &PartialShape, first: usize, least_rank: usize) -> Result<()> {
    let (indices, updates) = (call.shape(first), call.shape(first + 1));
    indices.require_rank(1, None)?;
    updates.require_rank(least_rank, None)?;
    if target.dims().is_some_and(|dims| dims.contains(&0))
        && indices.element_count().max(updates.element_count()) > Some(0)
    {
        bail!(Value, "Indices and updates specified for empty input");
    }
    if let (Some(indices @ [outer @ .., depth @ (0..)]), Some(updates @ [_, ..])) =
        (indices.dims(), updates.dims())
        && let Some(Misfit { is_outer, axes, dims, clash }) =
            Misfit::find([target.dims().unwrap_or_default(), indices, updates], outer.len(), *depth as usize)
        && (is_outer || target.rank().is_some())
    {
        let ([left, right], [ours, theirs], cause) = (axes, dims, &clash.message);
        let error =
            error!(Value, "Dimensions {left} = {ours} must match dimensions {right} = {theirs}: {cause}");
        return Err(clash.reworded(error));
    }
    Ok(())
}

pub fn check_ranks(call: &Operands, first: usize) -> Result<()> {
    call.check_rank(first, 1, None, "Indices shape must have rank at least one. Found:{shape}")?;
    call.check_rank(first + 1, 1, None, "Updates shape must have rank at least one. Found:{shape}")
}

/// Either there is nothing to place, or none of the three is empty. `detail` ends the message.
pub fn check_emptiness(call: &Operands, target: &Array, first: usize, detail: &str) -> Result<()> {
    match [call.array(first).is_empty(), call.array(first + 1).is_empty(), target.is_empty()] {
        [true, true, _] | [false, false, false] => Ok(()),
        _ => bail!(InvalidArgument, "Indices and updates specified for empty output{detail}"),
    }
}

/// Reads the last axis of the indices as coordinates, even if it is the only one.
pub fn strict_misfit(call: &Operands, target: &[i64], first: usize) -> Option<Misfit> {
    let (indices, updates) = (call.array(first).shape(), call.array(first + 1).shape());
    Misfit::find([target, indices, updates], indices.len() - 1, indices[indices.len() - 1] as usize)
}
