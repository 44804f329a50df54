//! Bringing chosen axes together, where a graph may know neither the axes nor the rank.

use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Types, attributes};
use crate::tensor::shape::{element_count, resolve_axis};
use crate::tensor::{Array, DType, Fault, Result, Spec, UNKNOWN, bail, error};

attributes! { GroupAxes { first: bool } }

/// Tells how to transpose a tensor so that `axes` come last, or first with the attribute `first`. Its
/// outputs are the permutation, its inverse, the shape of the matrix that the two groups of axes make,
/// and the dimensions of the axes that were not chosen. TensorFlow spends a dozen ops on this.
pub static GROUP_AXES: Op<GroupAxes> = Op {
    name: "GroupAxes",
    inputs: &[("input", &ANY), ("axes", &Types::index("Tidx"))],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call<GroupAxes>) -> Result<Vec<Spec>> {
    let rank = call.rank_or_unknown(0);
    let free = call.shape(1).element_count().map_or(UNKNOWN, |count| (rank - count).max(UNKNOWN));
    Ok([rank, rank, 2, free].iter().map(|&length| Spec::new(DType::Int32, vec![length])).collect())
}

/// The outputs of [`GROUP_AXES`], for a shape whose dimensions may be unknown.
pub fn grouping(dims: &[i64], axes: &[i64], first: bool) -> Result<[Vec<i64>; 4]> {
    let (rank, mut chosen) = (dims.len(), Vec::new());
    for &axis in axes {
        let Some(resolved) = resolve_axis(axis, rank) else {
            let fault = Fault::Axis { shape: dims.into(), axis };
            return Err(error!(InvalidArgument, "Axis {axis} is not in [-{rank}, {rank})").at(fault));
        };
        if chosen.contains(&(resolved as i64)) {
            bail!(InvalidArgument, "Axis {axis} is given twice");
        }
        chosen.push(resolved as i64);
    }
    let free: Vec<i64> = (0..rank as i64).filter(|axis| !chosen.contains(axis)).collect();
    let lengths = |axes: &[i64]| axes.iter().map(|&axis| dims[axis as usize]).collect::<Vec<_>>();
    let groups = if first { [&chosen[..], &free] } else { [&free[..], &chosen] };
    let matrix =
        groups.iter().map(|axes| element_count(&lengths(axes)).unwrap_or(UNKNOWN)).collect::<Vec<_>>();
    let (order, mut inverse) = (groups.concat(), vec![0; rank]);
    for (position, &axis) in order.iter().enumerate() {
        inverse[axis as usize] = position as i64;
    }
    Ok([order, inverse, matrix, lengths(&free)])
}

fn kernel(call: &Call<GroupAxes>) -> Result<Vec<Array>> {
    let outputs = grouping(call.array(0).shape(), &call.array(1).ints()?, call.attrs.first)?;
    outputs.iter().map(|values| Array::vector(DType::Int32, values)).collect()
}
