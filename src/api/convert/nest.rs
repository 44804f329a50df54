//! Walking nested lists that spell out a tensor.

use crate::api::call::Value;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Result, bail};

/// The shape that the first item at each depth suggests.
pub fn suggested_shape(mut value: &Value) -> Result<Vec<i64>> {
    let mut dims = Vec::new();
    while let Some(items) = value.items() {
        dims.push(items.len() as i64);
        let Some(first) = items.first() else { break };
        value = first;
    }
    dims.extend(value.as_array().map_or(&[][..], |array| array.shape()));
    if dims.len() > MAX_RANK {
        bail!(Value, "Too many dimensions: the lists nest {} deep, and the most is {MAX_RANK}", dims.len());
    }
    Ok(dims)
}

/// Where a nest departs from its shape.
#[derive(Clone, Copy)]
pub struct Ragged {
    pub depth: usize,
    /// A list stood where an element had to.
    pub is_too_deep: bool,
}

/// Visits the leaves in order. An array that fits its place is one leaf.
pub fn visit<'a>(
    value: &'a Value,
    dims: &[i64],
    depth: usize,
    leaf: &mut dyn FnMut(&'a Value),
) -> std::result::Result<(), Ragged> {
    let rest = &dims[depth..];
    match (value.items(), value.as_array()) {
        (Some(items), _) if rest.first() == Some(&(items.len() as i64)) => {
            return items.iter().try_for_each(|item| visit(item, dims, depth + 1, leaf));
        }
        (None, Some(array)) if array.shape() == rest => leaf(value),
        (None, None) if rest.is_empty() => leaf(value),
        _ => return Err(Ragged { depth, is_too_deep: rest.is_empty() }),
    }
    Ok(())
}
