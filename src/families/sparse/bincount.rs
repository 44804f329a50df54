//! Counting integers into a sparse tensor.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::entries::{Coordinates, Entries, INT64, indices_from, picked, put, sparse_specs};
use super::map_values::check_same_places;
use super::tensor::{SPARSE, SparseTensor};
use crate::api::prelude::*;
use crate::families::ragged::sparse::to_sparse;
use crate::op::elementwise::filled;
use crate::op::{Call, Compute, Effect, Gradient, Inputs, Types, attributes};
use crate::runtime::apply_all;
use crate::tensor::UNKNOWN;

pub static FUNCTIONS: Functions = functions![Sparse: bincount];

/// How often each integer occurs, in all or with `axis=-1` in each row, as a sparse tensor.
///
/// ```python
/// tf.sparse.to_dense(tf.sparse.bincount([1, 3, 1]))  # [0, 2, 0, 1]
/// ```
#[function("sparse.bincount", step = "counts")]
fn bincount(
    #[start("[1, 3, 1]")] values: Counted,
    weights: Option<Weights>,
    #[default(0)] axis: Option<i64>,
    minlength: Option<i64>,
    maxlength: Option<i64>,
    #[default(false)] binary_output: bool,
    name: Name,
) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope(&name, "count")?;
    if weights.is_some() && binary_output {
        bail!(
            Value,
            "Arguments `binary_output` and `weights` are mutually exclusive. Please specify only one."
        );
    }
    if let Some(axis @ (..-1 | 1..)) = axis {
        bail!(Value, "Unsupported value for argument axis={axis}. Only 0 and -1 are currently supported.");
    }
    let sparse = as_sparse(&values)?;
    let mut counted =
        sparse.as_ref().map_or_else(|| values.tensor("values"), |sparse| Ok(sparse.values.clone()))?;
    let mut weights = match (weights, &sparse) {
        (None, _) => constant(Array::zeros(counted.dtype(), vec![0])?, "")?,
        (Some(weights), None) => weights.tensor("weights")?,
        (Some(weights), Some(sparse)) => {
            let Some(weights) = as_sparse(&weights)? else {
                bail!(Value, "Argument `weights` must be a SparseTensor if `values` is a SparseTensor.");
            };
            check_same_places(sparse, &weights)?;
            weights.values.clone()
        }
    };
    if axis != Some(-1) {
        let flat = |tensor: &Tensor| term(tensor).reshape(term(tensor).ints(&[-1])).tensor();
        (counted, weights) = (flat(&counted)?, flat(&weights)?);
    }
    let attrs =
        Count { minlength: minlength.unwrap_or(-1), maxlength: maxlength.unwrap_or(-1), binary_output };
    SparseTensor::of_outputs(&match sparse.filter(|_| axis == Some(-1)) {
        Some(sparse) => {
            apply_all(&OF_SPARSE, &[&sparse.indices, &counted, &sparse.dense_shape, &weights], attrs, "")
        }
        None => apply_all(&OF_DENSE, &[&counted, &weights], attrs, ""),
    }?)
}

/// A ragged tensor counts as the sparse one with its rows.
fn as_sparse(value: &Value) -> Result<Option<Rc<SparseTensor>>> {
    value.as_object().map_or(Ok(value.as_object()), |ragged| to_sparse(ragged, Name("")).map(Some))
}

kind!(Counted = Type::Indices.or(SPARSE).or(Type::RAGGED), integral);
kind!(Weights = Type::TensorLike.or(SPARSE).or(Type::RAGGED));

attributes! { Count { minlength: i64, maxlength: i64, binary_output: bool } }

const VALUES: (&str, &Types) = ("values", &Types::index("T"));
const WEIGHTS: (&str, &Types) = ("weights", &Types::of("output_type", "int32, int64, float, double"));

static OF_DENSE: Op<Count> = counting("DenseCountSparseOutput", &[VALUES, WEIGHTS], of_dense);

static OF_SPARSE: Op<Count> = counting(
    "SparseCountSparseOutput",
    &[("indices", &INT64), VALUES, ("dense_shape", &INT64), WEIGHTS],
    of_sparse,
);

const fn counting(
    name: &'static str,
    inputs: Inputs,
    kernel: fn(&Call<Count>) -> Result<Vec<Array>>,
) -> Op<Count> {
    let infer = |call: &Call<Count>| {
        let rank = match call.inputs.len() {
            2 if call.shape(1).element_count() == Some(0) => call.rank_or_unknown(0),
            2 => call.shape(1).merged(&call.shape(0)).map(|_| call.rank_or_unknown(0))?,
            _ => call.shape(2).dim(0).clamp(UNKNOWN, 2),
        };
        Ok(sparse_specs(call.dtype(call.inputs.len() - 1), rank))
    };
    Op {
        name,
        inputs,
        compute: Compute::Many { infer, kernel },
        effect: Effect::Pure,
        gradient: Gradient::Unregistered,
    }
}

fn of_dense(call: &Call<Count>) -> Result<Vec<Array>> {
    call.check_rank(0, 1, Some(2), "Input must be a 1 or 2-dimensional tensor. Got: {shape}")?;
    let values = call.array(0);
    match *values.shape() {
        [0, _] => bail!(InvalidArgument, "Invalid input: Shapes dimension cannot be 0."),
        [rows, columns] => counts(call, values, Some(rows), &|at| at as i64 / columns),
        _ => counts(call, values, None, &|_| 0),
    }
}

fn of_sparse(call: &Call<Count>) -> Result<Vec<Array>> {
    let entries @ Entries { indices, values, dims } = Entries::read(call, [0, 1, 2])?;
    entries.check_range()?;
    match *dims {
        [] => bail!(InvalidArgument, "The shape argument requires at least one element."),
        [_] => counts(call, values, None, &|_| 0),
        [rows @ ..=0, ..] => {
            bail!(InvalidArgument, "Cannot allocate {rows} batches, is the dense shape too wide?")
        }
        [rows, ..] => counts(call, values, Some(rows), &|at| indices.at(at)[0]),
    }
}

/// Without `rows`, the result is a vector.
fn counts(
    call: &Call<Count>,
    values: &Array,
    rows: Option<i64>,
    row_of: &dyn Fn(usize) -> i64,
) -> Result<Vec<Array>> {
    let (&Count { minlength, maxlength, binary_output }, weights) =
        (call.attrs, call.array(call.inputs.len() - 1));
    let numbers = values.ints()?;
    if numbers.iter().any(|&number| number < 0) {
        bail!(InvalidArgument, "Input values must all be non-negative");
    }
    if !weights.is_empty() && weights.shape() != values.shape() {
        let (weights, data) = (weights.spec().shape, values.spec().shape);
        bail!(
            InvalidArgument,
            "Weights and data must have the same shape. Weight shape: {weights}; data shape: {data}"
        );
    }
    let pairs =
        indices_from(numbers.len(), 2, &mut |at, out| out.copy_from_slice(&[row_of(at), numbers[at]]))?;
    let pairs = Coordinates::of(&pairs)?;
    let mut order = pairs.order(&[0, 1])?;
    order.retain(|&at| maxlength < 0 || numbers[at as usize] < maxlength);
    let (firsts, groups) = pairs.groups(&order, &[0, 1])?;

    let ones = |count: usize| filled(vec![count as i64], &Array::number(weights.dtype(), 1.0)?);
    let mut totals = ones(firsts.len())?;
    if !binary_output {
        let each = if weights.is_empty() {
            ones(order.len())?
        } else {
            picked(&weights.reshaped(vec![numbers.len() as i64]), &order)?
        };
        totals = put(
            Array::zeros(weights.dtype(), vec![firsts.len() as i64])?,
            &groups,
            &each,
            Some(Binary::Add),
        )?;
    }
    let largest = numbers.iter().copied().max().unwrap_or(0);
    let length = if maxlength >= 0 { maxlength } else { largest.saturating_add(1).max(minlength) };
    let dims: Vec<i64> = rows.into_iter().chain([length]).collect();
    let mut write = |group: usize, out: &mut [i64]| {
        out.copy_from_slice(&pairs.at(firsts[group] as usize)[2 - dims.len()..])
    };
    Ok(vec![indices_from(firsts.len(), dims.len(), &mut write)?, totals, Array::vector(DType::Int64, &dims)?])
}
