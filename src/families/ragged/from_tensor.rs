//! Taking the padding off an ordinary tensor's rows.

use super::factories::{Rows, Validate, with_rank};
use super::mask::masked_tensor;
use super::nested_factories::from_nested_row_lengths;
use super::partition::Partition;
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::prelude::*;
use crate::families::array::range::RANGE;
use crate::families::math::reduce::{ANY_OF, MAX};
use crate::families::tensors::shape_checks::require_compatible;
use crate::families::tensors::shape_of::RANK;
use crate::op::Term;
use crate::tensor::PartialShape;
use crate::tensor::shape::MAX_RANK;

pub static FUNCTIONS: Functions = functions![Ragged: from_tensor];

/// The rows of an ordinary tensor, cut to their `lengths` or freed of the `padding` at their ends.
///
/// ```python
/// tf.RaggedTensor.from_tensor([[5, 7, 0], [0, 3, 0]], padding=0).to_list()  # [[5, 7], [0, 3]]
/// ```
#[function("RaggedTensor.from_tensor", class_function, returns = RAGGED)]
fn from_tensor(
    tensor: TensorLike,
    lengths: Option<Rows>,
    padding: Option<TensorLike>,
    #[default(1)] ragged_rank: Unchecked<i64>,
    name: Name,
    #[default(DType::Int64)] row_splits_dtype: DType,
) -> Result<Ragged> {
    if lengths.is_some() && padding.is_some() {
        bail!(Value, "Specify argument `lengths` or `padding`, but not both.");
    }
    let ragged_rank = match ragged_rank.as_int() {
        Some(rank @ 1..) => rank.min(MAX_RANK as i64) as usize,
        Some(rank) => bail!(Value, "Argument `ragged_rank` must be greater than 0. Received {rank}."),
        None => bail!(Type, "Argument `ragged_rank` must be an int. Received {}.", ragged_rank.str()),
    };
    if !matches!(row_splits_dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "Row-partitioning argument must be int32 or int64");
    }
    let _scope = name_scope(&name, "RaggedFromTensor")?;
    let tensor = tensor.tensor("tensor")?;
    match tensor.rank() {
        Some(rank @ ..2) => bail!(
            Value,
            "The rank of a RaggedTensor must be greater than 1, i.e., a list of scalars won't have ragged dimensions. \
             Received argument `tensor` with rank {rank}."
        ),
        Some(rank) if rank <= ragged_rank => {
            bail!(Value, "Shape {} must have rank at least {}", tensor.shape().python(), ragged_rank + 1)
        }
        _ => {}
    }
    if let Some(nested @ [first, ..]) = lengths.and_then(|lengths| lengths.0.items())
        && !matches!(first, Value::Int(_) | Value::Float(_) | Value::Number(_) | Value::BigInt(_))
    {
        return with_nested_lengths(&tensor, nested, ragged_rank);
    }
    let outer = Ragged::from(tensor).deepened(ragged_rank - 1, row_splits_dtype)?;
    let rows = outer.flat();
    let width = rows.length(1, row_splits_dtype);
    let lengths = match (lengths, padding) {
        (Some(lengths), _) => with_rank(&lengths.tensor_like(row_splits_dtype, "lengths")?, 1)?,
        (_, Some(padding)) => unpadded_lengths(&rows, &padding.tensor_as(outer.dtype(), "padding")?)?,
        _ => return outer.deepened(ragged_rank, row_splits_dtype),
    };
    if !lengths.get()?.dtype().is_integer() {
        bail!(Type, "lengths must be an integer tensor; dtype=<dtype: '{}'>", lengths.get()?.dtype());
    }
    let lengths = lengths.cast(row_splits_dtype).minimum(width.clone()).maximum(width.scalar(0.0));
    let values = masked_tensor(rows, width.counted().less(lengths.clone().expand_dims(1)))?;
    values.within(&[Partition::of_lengths(lengths)?])?.within(&outer.partitions)
}

/// Each row's length up to its last element that is not padding.
fn unpadded_lengths(rows: &Term, padding: &Tensor) -> Result<Term> {
    let inner = PartialShape(rows.get()?.shape().0.map(|dims| dims[2..].to_vec()));
    require_compatible(&padding.shape(), &inner, &inner.clone().into())?;
    let inner_axes = rows.int(2).apply(&RANGE, &[rows.clone().unary(&RANK), rows.int(1)], ());
    let counts = rows.clone().not_equal(term(padding)).reduce(&ANY_OF, inner_axes, false).cast(DType::Int64);
    Ok((counts * (rows.length(1, DType::Int64).counted() + 1.0))
        .reduce(&MAX, rows.int(1), false)
        .maximum(rows.int(0).cast(DType::Int64)))
}

fn with_nested_lengths(tensor: &Tensor, lengths: &[Value], ragged_rank: usize) -> Result<Ragged> {
    if ragged_rank != 1 && ragged_rank != lengths.len() {
        bail!(
            Value,
            "If Argument `lengths` is a tuple of row_lengths, argument `ragged_rank` must be len(lengths): {}. \
             Received ragged_rank: {ragged_rank}.",
            lengths.len()
        );
    }
    tensor.shape().require_rank(lengths.len() + 1, None)?;
    let (values, lengths) = (Value::list([false; 0]), Value::List(lengths.to_vec()));
    let layout =
        from_nested_row_lengths(RaggedLike(&values), TensorsLike(&lengths), Name(""), Validate(false))?;
    layout.cut_from(term(tensor))
}

impl Ragged {
    /// Undoes [`padded`](Self::padded): rows like these, holding what a tensor has in their places.
    pub fn cut_from(&self, padded: Term) -> Result<Ragged> {
        let count = self.partitions.last().map_or_else(|| padded.int(0), |inner| inner.splits().at(-1));
        let marks = padded.int(1).cast(DType::Bool).broadcast_to(count.expand_dims(0));
        let mask = self.with_flat(marks)?.padded(None, None)?;
        masked_tensor(padded, term(&mask))?.within(&self.loosened().partitions)
    }
}
