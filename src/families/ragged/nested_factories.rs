//! Making a ragged tensor with several ragged dimensions at once.

use super::factories::{Rows, Validate, from_row_lengths, from_row_splits, from_value_rowids};
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions =
    functions![Ragged: from_nested_row_splits, from_nested_row_lengths, from_nested_value_rowids];

/// `from_row_splits` for each ragged dimension, given from the outermost in.
///
/// ```python
/// tf.RaggedTensor.from_nested_row_splits([3, 1, 4], [[0, 2], [0, 1, 3]]).to_list()  # [[[3], [1, 4]]]
/// ```
#[function("RaggedTensor.from_nested_row_splits", class_function, returns = RAGGED)]
fn from_nested_row_splits(
    #[start("[3, 1, 4]")] flat_values: RaggedLike,
    #[start("[[0, 2], [0, 1, 3]]")] nested_row_splits: TensorsLike,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromNestedRowSplits")?;
    nest(&flat_values, levels(&nested_row_splits, "nested_row_splits")?, &|values, splits, _| {
        from_row_splits(values, splits, Name(""), validate)
    })
}

/// `from_row_lengths` for each ragged dimension, given from the outermost in.
///
/// ```python
/// tf.RaggedTensor.from_nested_row_lengths([3, 1, 4], [[2], [1, 2]]).to_list()  # [[[3], [1, 4]]]
/// ```
#[function("RaggedTensor.from_nested_row_lengths", class_function, returns = RAGGED)]
pub fn from_nested_row_lengths(
    #[start("[3, 1, 4]")] flat_values: RaggedLike,
    #[start("[[2], [1, 2]]")] nested_row_lengths: TensorsLike,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromNestedRowlengths")?;
    nest(&flat_values, levels(&nested_row_lengths, "nested_row_lengths")?, &|values, lengths, _| {
        from_row_lengths(values, lengths, Name(""), validate)
    })
}

/// `from_value_rowids` for each ragged dimension, given from the outermost in.
///
/// ```python
/// tf.RaggedTensor.from_nested_value_rowids([3, 1, 4], [[0, 0], [0, 1, 1]]).to_list()  # [[[3], [1, 4]]]
/// ```
#[function("RaggedTensor.from_nested_value_rowids", class_function, returns = RAGGED)]
fn from_nested_value_rowids(
    #[start("[3, 1, 4]")] flat_values: RaggedLike,
    #[start("[[0, 0], [0, 1, 1]]")] nested_value_rowids: TensorsLike,
    nested_nrows: Option<Integers>,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromNestedValueRowIds")?;
    let ids = levels(&nested_value_rowids, "nested_value_rowids")?;
    let counts = nested_nrows.map(|counts| levels(counts.0, "nested_nrows")).transpose()?;
    if let Some(counts) = counts.filter(|counts| counts.len() != ids.len()) {
        bail!(
            Value,
            "Argument `nested_nrows` must have the same length as argument `nested_value_rowids`. \
             len(nested_nrows) = {} vs. len(nested_values_rowids) = {}.",
            counts.len(),
            ids.len()
        );
    }
    nest(&flat_values, ids, &|values, ids, level| {
        let nrows = counts.and_then(|counts| counts[level].given()).map(Integer);
        from_value_rowids(values, ids, nrows, Name(""), validate)
    })
}

fn levels<'a>(list: &'a Value, parameter: &str) -> Result<&'a [Value]> {
    let error = || error!(Type, "Argument `{parameter}` must be a list of Tensors. Received {}.", list.str());
    list.items().ok_or_else(error)
}

type Factory<'a> = &'a dyn Fn(RaggedLike, Rows, usize) -> Result<Ragged>;

fn nest(flat_values: &Value, levels: &[Value], factory: Factory) -> Result<Ragged> {
    let mut values = flat_values.ragged("flat_values")?;
    for (level, rows) in levels.iter().enumerate().rev() {
        values = factory(RaggedLike(&values.into()), Rows(rows), level)?;
    }
    Ok(values)
}
