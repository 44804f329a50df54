//! Masks from lengths.

use super::range::RANGE;
use crate::api::prelude::*;
use crate::families::math::over::Over;
use crate::families::math::reduce::MAX;
use crate::families::tensors::cast::{CAST, Cast};

pub static FUNCTIONS: Functions = functions![Indexing: sequence_mask];

/// A row for each length, of which that many first places are true.
///
/// ```python
/// tf.sequence_mask([1, 2], 3)  # [[True, False, False], [True, True, False]]
/// ```
#[function]
fn sequence_mask(
    #[start("[1, 3, 2]")] lengths: Indices,
    #[start("")] maxlen: Option<Integer>,
    #[default(DType::Bool)] dtype: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "SequenceMask")?;
    let lengths = term(&lengths.tensor("")?);
    let width = match maxlen {
        Some(width) => width.tensor("")?,
        None => {
            lengths.scalar(0.0).maximum(Over::new(None, false).of_term(&MAX, lengths.clone())).tensor()?
        }
    };
    width.shape().with_rank(0).map_err(|error| {
        error.reworded(error!(
            Value,
            "Argument `maxlen` must be scalar for sequence_mask, received `maxlen` = {} with shape '{}' instead",
            crate::format::formatted(&width),
            width.shape().python()
        ))
    })?;
    let width = term(&width);
    let places = width.scalar(0.0).apply(&RANGE, &[width.clone(), width.scalar(1.0)], ());
    let ends = lengths.expand_dims(-1).apply(&CAST, &[], Cast { dtype: width.get()?.dtype() });
    places.less(ends).cast(dtype.unwrap_or(DType::Bool)).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_shapes() {
        check("sequence_mask", &[("[2, -1], None, 'int32'", "int32 [[1, 1], [0, 0]]")]);
        check_inferred("sequence_mask", &[("[None]", "4", "(None, 4)")]);
    }
}
