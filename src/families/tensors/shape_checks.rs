//! Holding one shape to another, in the words of TensorFlow's Python.

use crate::api::prelude::*;
use crate::tensor::PartialShape;

/// Merges two shapes, failing in `TensorShape`'s words.
pub fn merge(left: &PartialShape, right: &PartialShape) -> Result<PartialShape> {
    let error = || error!(Value, "Shapes {} and {} are not compatible", left.python(), right.python());
    left.merged(right).map_err(|clash| clash.reworded(error()))
}

/// Fails in `TensorShape`'s words unless one tensor could have both shapes. `given` is how `right` came.
pub fn require_compatible(left: &PartialShape, right: &PartialShape, given: &Value) -> Result<()> {
    if left.is_compatible_with(right) {
        return Ok(());
    }
    Err(left.blame(right, error!(Value, "Shapes {} and {} are incompatible", left.python(), given.str())))
}

/// Adds to what is known of a tensor's shape, failing as `set_shape` does.
pub fn state_shape(tensor: &Tensor, supplied: &PartialShape) -> Result<()> {
    let known = tensor.shape();
    match (known.merged(supplied), tensor.symbol()) {
        (Ok(merged), Some(symbol)) => drop(symbol.shape.replace(merged)),
        (Ok(_), None) => {}
        (Err(mut clash), symbol) => {
            if symbol.is_none() {
                let (known, supplied) = (known.python(), supplied.python());
                clash.message =
                    format!("Tensor's shape {known} is not compatible with supplied shape {supplied}.");
            }
            return Err(clash);
        }
    }
    Ok(())
}
