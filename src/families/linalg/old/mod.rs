//! Linear algebra.

pub mod einsum;
pub mod matrices;
pub mod norm;
pub mod products;

use crate::api::prelude::*;
use crate::families::array::transpose::TRANSPOSE;
use crate::families::linalg::grouping::{GROUP_AXES, GroupAxes, grouping};
use crate::op::Term;
use crate::tensor::PartialShape;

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
pub fn with_shape(result: Term, shape: &PartialShape) -> Result<Value> {
    let tensor = result.tensor()?;
    if let Some(symbol) = tensor.symbol() {
        symbol.shape.replace(tensor.shape().merged(shape)?);
    }
    Ok(tensor.into())
}
