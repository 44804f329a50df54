//! Bringing chosen axes together, where a graph may know neither the axes nor the rank.

use crate::api::prelude::*;
use crate::families::array::transpose::TRANSPOSE;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::shape::{element_count, resolve_axis};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

/// A tensor with some of its axes brought together, and what it takes to go on from there.
pub struct Grouped {
    pub transposed: Term,
    /// The permutation that puts the axes back.
    pub inverse: Term,
    /// The shape of the matrix that the chosen axes and the others make.
    pub matrix: Term,
    /// The dimensions of the axes that were not chosen, and what is known of them.
    pub free_dims: Term,
    pub free_shape: PartialShape,
}

/// Transposes `tensor` so that `axes` come first, or else last.
pub fn group_axes(tensor: &Tensor, axes: &Tensor, first: bool) -> Result<Grouped> {
    let (input, shape) = (term(tensor), tensor.shape());
    let known = match (shape.dims(), axes.static_value()) {
        (Some(dims), Some(axes)) => Some(grouping(dims, &axes.ints()?, first)?),
        _ => None,
    };
    // Constants let a graph keep what it knows: the permutations, and of a full shape the dimensions too.
    let count = known.as_ref().map_or(0, |_| if shape.full().is_some() { 4 } else { 2 });
    let computed = match count {
        4 => Vec::new(),
        _ => input.apply_all("", &GROUP_AXES, &[term(axes)], GroupAxes { first })?,
    };
    let [order, inverse, matrix, free_dims] = [0, 1, 2, 3].map(|output| match &known {
        Some(known) if output < count => input.ints(&known[output]),
        _ => term(&computed[output]),
    });
    let free_shape = PartialShape(known.map(|[.., free_dims]| free_dims));
    Ok(Grouped {
        transposed: input.apply_as("transpose", &TRANSPOSE, &[order], ()),
        inverse,
        matrix,
        free_dims,
        free_shape,
    })
}

/// The term's tensor, of whose shape a graph now also knows this.
pub fn with_shape(result: Term, shape: &PartialShape) -> Result<Tensor> {
    let tensor = result.tensor()?;
    if let Some(symbol) = tensor.symbol() {
        symbol.shape.replace(tensor.shape().merged(shape)?);
    }
    Ok(tensor)
}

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

#[cfg(test)]
mod tests {
    use super::grouping;

    #[test]
    fn chosen_axes_come_first_or_last() {
        assert_eq!(
            grouping(&[2, 3, 4], &[-1], true).unwrap(),
            [vec![2, 0, 1], vec![1, 2, 0], vec![4, 6], vec![2, 3]]
        );
        assert_eq!(grouping(&[2, 3, 4], &[0], false).unwrap()[2], [12, 2]);
        assert!(grouping(&[2, 3], &[1, -1], true).unwrap_err().message.contains("given twice"));
    }
}
