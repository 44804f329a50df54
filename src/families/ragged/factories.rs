//! Making a ragged tensor from its values and one of the ways to describe its rows.

use super::checks::Relation;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike, require_same_count};
use crate::api::call::Origin;
use crate::api::declaration::{Argument, Typed};
use crate::api::prelude::*;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![Ragged: from_row_splits, from_row_lengths, from_row_starts, from_row_limits, from_value_rowids, from_uniform_row_length];

kind! {
    /// Integers that describe rows. Plain numbers take the dtype of the splits.
    pub Rows = Type::Indices
}

/// Row `i` holds the values from `row_splits[i]` up to `row_splits[i + 1]`.
///
/// ```python
/// tf.RaggedTensor.from_row_splits([3, 1, 4, 1], [0, 3, 3, 4]).to_list()  # [[3, 1, 4], [], [1]]
/// ```
#[function("RaggedTensor.from_row_splits", class_function, returns = RAGGED)]
pub fn from_row_splits(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("[0, 3, 3, 4]")] row_splits: Rows,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromRowSplits")?;
    if row_splits.items().is_some_and(<[Value]>::is_empty) {
        bail!(Value, "row_splits tensor may not be empty.");
    }
    let splits = read_rows(&row_splits, &values, 1, "row_splits")?;
    let message = "Arguments to from_row_splits do not form a valid RaggedTensor:";
    let splits = validate.then(splits, |splits| {
        let starting = splits.clone().provided(
            splits.clone().at(0),
            Relation::Equal,
            splits.int(0),
            &format!("{message}zero"),
        );
        ascending(starting, &format!("{message}monotonic"))
    });
    assemble(values.ragged("values")?, Partition::new(splits)?, validate)
}

/// Row `i` holds the next `row_lengths[i]` values.
///
/// ```python
/// tf.RaggedTensor.from_row_lengths([3, 1, 4, 1], [3, 0, 1]).to_list()  # [[3, 1, 4], [], [1]]
/// ```
#[function("RaggedTensor.from_row_lengths", class_function, returns = RAGGED)]
pub fn from_row_lengths(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("[3, 0, 1]")] row_lengths: Rows,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromRowLengths")?;
    let message = "Arguments to from_row_lengths do not form a valid RowPartition";
    let lengths = validate.then(read_rows(&row_lengths, &values, 1, "row_lengths")?, |lengths| {
        lengths.clone().provided(lengths.clone(), Relation::AtLeast, lengths.int(0), message)
    });
    assemble(values.ragged("values")?, Partition::of_lengths(lengths)?, validate)
}

/// Row `i` starts at the value `row_starts[i]`.
///
/// ```python
/// tf.RaggedTensor.from_row_starts([3, 1, 4, 1], [0, 3, 3]).to_list()  # [[3, 1, 4], [], [1]]
/// ```
#[function("RaggedTensor.from_row_starts", class_function, returns = RAGGED)]
fn from_row_starts(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("[0, 3, 3]")] row_starts: Rows,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromRowStarts")?;
    let starts = read_rows(&row_starts, &values, 1, "row_starts")?;
    let values = values.ragged("values")?;
    let count = values.nrows(starts.get()?.dtype());
    let message = "Arguments to from_row_starts do not form a valid RaggedTensor";
    let starts = validate.then(starts, |starts| {
        let (first, last) = (starts.clone().between(0, Some(1)), starts.clone().between(-1, None));
        let starting = starts.provided(first, Relation::Equal, count.int(0), message);
        ascending(starting, message).provided(last, Relation::AtMost, count.clone(), message)
    });
    assemble(values, Partition::new(starts.concat(&[count.expand_dims(0)], 0))?, validate)
}

/// Row `i` ends before the value `row_limits[i]`.
///
/// ```python
/// tf.RaggedTensor.from_row_limits([3, 1, 4, 1], [3, 3, 4]).to_list()  # [[3, 1, 4], [], [1]]
/// ```
#[function("RaggedTensor.from_row_limits", class_function, returns = RAGGED)]
fn from_row_limits(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("[3, 3, 4]")] row_limits: Rows,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromRowLimits")?;
    let limits = read_rows(&row_limits, &values, 1, "row_limits")?;
    let splits = limits.scalar(0.0).expand_dims(0).concat(&[limits], 0);
    let message = "Arguments to from_row_limits do not form a valid RaggedTensor";
    let splits = validate.then(splits, |splits| ascending(splits, message));
    assemble(values.ragged("values")?, Partition::new(splits)?, validate)
}

/// Value `i` belongs to the row `value_rowids[i]`.
///
/// ```python
/// tf.RaggedTensor.from_value_rowids([3, 1, 4, 1], [0, 0, 0, 2]).to_list()  # [[3, 1, 4], [], [1]]
/// ```
#[function("RaggedTensor.from_value_rowids", class_function, returns = RAGGED)]
pub fn from_value_rowids(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("[0, 0, 0, 2]")] value_rowids: Rows,
    nrows: Option<Integer>,
    name: Name,
    #[default(true)] validate: Validate,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromValueRowIds")?;
    let ids = read_rows(&value_rowids, &values, 1, "value_rowids")?;
    let (dtype, count, last) = (ids.get()?.dtype(), ids.get()?.shape().dim(0), ids.clone().between(-1, None));
    let nrows = match nrows {
        Some(nrows) => read_count(&nrows, dtype, "nrows")?,
        None => last.clone().concat(&[ids.scalar(-1.0).expand_dims(0)], 0).at(0) + 1.0,
    };
    match (known(&nrows), known(&ids)) {
        (Some(nrows), _) if nrows < 0 => bail!(Value, "Expected nrows >= 0; got {nrows}"),
        (Some(nrows), Some(last)) if nrows <= last => {
            bail!(Value, "Expected nrows >= value_rowids[-1] + 1; got nrows={nrows}, value_rowids[-1]={last}")
        }
        _ => {}
    }
    let message = "Arguments to from_value_rowids do not form a valid RowPartition";
    let ids = validate.then(ids, |ids| {
        let starting =
            ids.clone().provided(ids.between(0, Some(1)), Relation::AtLeast, nrows.int(0), message);
        ascending(starting, message).provided(last, Relation::Less, nrows.clone(), message)
    });
    let (partition, values) = (Partition::of_row_ids(ids, nrows)?, values.ragged("values")?);
    require_same_count(values.static_nrows(), count)?;
    assemble(values, partition, validate)
}

/// Every row holds the next `uniform_row_length` values.
///
/// ```python
/// tf.RaggedTensor.from_uniform_row_length([3, 1, 4, 1], 2).to_list()  # [[3, 1], [4, 1]]
/// ```
#[function("RaggedTensor.from_uniform_row_length", class_function, returns = RAGGED)]
fn from_uniform_row_length(
    #[start("[3, 1, 4, 1]")] values: RaggedLike,
    #[start("2")] uniform_row_length: Integer,
    nrows: Option<Integer>,
    #[default(true)] validate: Validate,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedFromUniformRowLength")?;
    let width = read_rows(&uniform_row_length, &values, 0, "UniformRowLength")?;
    let (dtype, values) = (width.get()?.dtype(), values.ragged("values")?);
    values.static_shape().require_rank(1, None)?;
    let count = values.nrows(dtype);
    let nrows = match nrows {
        Some(nrows) => read_count(&nrows, dtype, "nrows")?,
        None if known(&width) == Some(0) => width.scalar(0.0),
        None => count.clone().floor_div(width.clone().maximum(width.scalar(1.0))),
    };
    match (known(&width), known(&nrows), known(&count)) {
        (Some(width), ..) if width < 0 => bail!(Value, "uniform_row_length must be >= 0."),
        (Some(width), Some(nrows), Some(count)) if validate.0 && width.checked_mul(nrows) != Some(count) => {
            bail!(Value, "uniform_row_length={width} times nrows={nrows} must equal nvals={count}")
        }
        _ => {}
    }
    let nrows = validate.then(nrows, |nrows| {
        nrows.provided(width.clone(), Relation::AtLeast, width.int(0), "uniform_row_length must be >= 0.")
    });
    assemble(values, Partition::uniform(width, nrows)?, validate)
}

/// Whether the rows are checked at once. If not, the first op that reads malformed ones refuses them.
#[derive(Clone, Copy)]
pub struct Validate(pub bool);

impl Validate {
    fn then(self, rows: Term, checked: impl FnOnce(Term) -> Term) -> Term {
        if self.0 { checked(rows) } else { rows }
    }
}

impl Typed for Validate {
    fn declared() -> Type {
        Type::Bool
    }
}

impl Argument<'_> for Validate {
    fn convert(value: &Value, _: &'static str) -> Result<Validate> {
        match value {
            Value::Bool(validates) => Ok(Validate(*validates)),
            _ => bail!(Type, "Argument `validate` must have type bool. Received {}.", value.str()),
        }
    }
}

/// Plain numbers take the dtype of the splits that the values have, or int64.
fn read_rows(rows: &Value, values: &Value, rank: usize, name: &str) -> Result<Term> {
    let want = match (rows, values.as_object::<Ragged>()) {
        (Value::Array(array, Origin::NumPy), _) if array.dtype() == DType::Int32 => Want::Any,
        (_, values) => Want::Preferably(values.map_or(DType::Int64, |values| values.splits_dtype())),
    };
    let rows = rows.convert(want, name)?;
    if !matches!(rows.dtype(), DType::Int32 | DType::Int64) {
        bail!(Value, "{name} must have dtype int32 or int64");
    }
    with_rank(&rows, rank)
}

fn read_count(count: &Value, dtype: DType, name: &str) -> Result<Term> {
    with_rank(&count.tensor_as(dtype, name)?, 0)
}

pub fn with_rank(tensor: &Tensor, rank: usize) -> Result<Term> {
    if tensor.rank().is_some_and(|own| own != rank) {
        bail!(Value, "Shape {} must have rank {rank}", tensor.shape().python());
    }
    Ok(term(tensor))
}

/// The last integer, if it is known without running a graph.
fn known(integers: &Term) -> Option<i64> {
    integers.get().ok()?.static_value()?.ints().ok()?.pop()
}

fn ascending(rows: Term, message: &str) -> Term {
    let (earlier, later) = (rows.clone().between(0, Some(-1)), rows.clone().between(1, None));
    rows.provided(later, Relation::AtLeast, earlier, message)
}

fn assemble(values: Ragged, mut partition: Partition, validate: Validate) -> Result<Ragged> {
    let (own, given) = (values.splits_dtype(), partition.dtype());
    if values.is_ragged() && own != given {
        bail!(
            Value,
            "Argument `row_partition` of RaggedTensor with name: partition must have same dtype as Argument `values`. \
             (<dtype: '{given}'> vs. <dtype: '{own}'>)."
        );
    }
    if validate.0 {
        let message = "Arguments to _from_row_partition do not form a valid RaggedTensor";
        let (last, count) = (partition.splits().at(-1), values.nrows(given));
        partition.splits = partition.splits().provided(last, Relation::Equal, count, message).tensor()?;
    }
    values.within(&[partition])
}
