//! A ragged tensor from nested lists.

use std::borrow::Cow;

use super::checks::room;
use super::partition::Partition;
use super::tensor::Ragged;
use crate::api::call::Origin;
use crate::api::convert::to_array;
use crate::api::prelude::*;
use crate::tensor::shape::element_count;

pub static FUNCTIONS: Functions = functions![Ragged: ragged_constant];

/// A ragged tensor from nested lists, whose lengths may differ. Without a ragged dimension, an ordinary tensor.
///
/// ```python
/// tf.ragged.constant([[1, 2], [3], []]).row_splits  # [0, 2, 3, 3]
/// ```
#[function("ragged.constant", step = "rows")]
fn ragged_constant(
    #[start("[[1, 2, 3], [4], [5, 6]]")] pylist: TensorLike,
    dtype: Option<DType>,
    ragged_rank: Option<i64>,
    inner_shape: Option<ShapeLike>,
    name: Name,
    #[default(DType::Int64)] row_splits_dtype: DType,
) -> Result<Ragged> {
    if pylist.is_ragged() {
        bail!(Type, "pylist may not be a RaggedTensor or RaggedTensorValue.");
    }
    let _scope = name_scope(&name, "RaggedConstant")?;
    let inner_shape = inner_shape.map(|shape| match shape.0 {
        Value::Shape(known) if let Some(dims) = known.full() => Ok(dims.to_vec()),
        _ => shape.ints("inner_shape"),
    });
    let inner_shape = inner_shape.transpose()?;
    let ragged_rank = choose_ragged_rank(&pylist, ragged_rank, inner_shape.as_ref().map(Vec::len))?;
    let want = dtype.map_or(Want::Any, Want::Exactly);
    if ragged_rank == 0 {
        return Ok(constant(shaped(to_array(&pylist, want)?, inner_shape)?, "")?.into());
    }
    if !matches!(row_splits_dtype, DType::Int32 | DType::Int64) {
        bail!(Value, "row_splits must have dtype int32 or int64");
    }
    let (mut runs, mut nested_splits) = (vec![Cow::Borrowed(pylist.0)], Vec::new());
    for depth in 1..=ragged_rank {
        let mut splits = vec![0];
        runs = opened(&runs, &mut splits)?.ok_or_else(|| {
            error!(
                Value,
                "pylist has scalar values depth {depth}, but ragged_rank={ragged_rank} requires scalar value depth \
                 greater than {ragged_rank}"
            )
        })?;
        nested_splits.push(splits);
    }
    let count = nested_splits.last().and_then(|splits| splits.last().copied()).unwrap_or_default();
    let values = shaped(joined(&runs, want)?, inner_shape.map(|inner| [vec![count], inner].concat()))?;
    let mut ragged = Ragged::from(constant(values, "values")?);
    for splits in nested_splits.iter().rev() {
        let splits = constant(Array::vector(row_splits_dtype, splits)?, "")?;
        ragged = ragged.within(&[Partition { splits, width: None }])?;
    }
    Ok(ragged)
}

fn choose_ragged_rank(pylist: &Value, asked: Option<i64>, inner_rank: Option<usize>) -> Result<usize> {
    let (scalar_depth, depth) = depths(pylist)?;
    let invalid = |cause: &str| error!(Value, "Invalid pylist={}: {cause}", pylist.repr());
    match (asked, inner_rank) {
        (Some(asked), _) if depth == 0 && asked != 0 => {
            Err(invalid(&format!("incompatible with ragged_rank={asked}")))
        }
        (_, Some(inner @ 1..)) if depth == 0 => {
            Err(invalid(&format!("incompatible with dim(inner_shape)={inner}")))
        }
        _ if depth == 0 => Ok(0),
        (Some(asked @ ..0), _) => bail!(Value, "Invalid ragged_rank={asked}: must be nonnegative"),
        _ if scalar_depth.is_some_and(|scalars| depth > scalars) => {
            Err(invalid("empty list nesting is greater than scalar value nesting"))
        }
        (Some(asked), _) if asked > if scalar_depth.is_some() { depth as i64 } else { 254 } => {
            bail!(Value, "Invalid pylist={}, max depth smaller than ragged_rank={asked}", pylist.repr())
        }
        (Some(asked), Some(inner))
            if scalar_depth.map_or(asked as usize + inner + 1 < depth, |scalars| {
                asked as usize + inner + 1 != scalars
            }) =>
        {
            Err(invalid(&format!("incompatible with ragged_rank={asked} and dim(inner_shape)={inner}")))
        }
        (Some(asked), _) => Ok(asked as usize),
        (None, inner) if depth < inner.unwrap_or(0) + 2 => Ok(0),
        (None, inner) => Ok(depth - 1 - inner.filter(|_| scalar_depth.is_some()).unwrap_or(0)),
    }
}

/// How deep the scalars lie, if there are any, and how deep the lists go.
fn depths(value: &Value) -> Result<(Option<usize>, usize)> {
    let Some(items) = value.items() else {
        let dims = value.as_array().map_or(&[][..], Array::shape);
        let empty = dims.iter().position(|&dim| dim == 0);
        return Ok(empty.map_or((Some(dims.len()), dims.len()), |axis| (None, axis + 1)));
    };
    let (mut scalar_depth, mut depth) = (None, 1);
    for item in items {
        let (of_scalars, of_lists) = depths(item)?;
        if of_scalars.is_some_and(|own| *scalar_depth.get_or_insert(own + 1) != own + 1) {
            bail!(Value, "all scalar values must have the same nesting depth");
        }
        depth = depth.max(of_lists + 1);
    }
    Ok((scalar_depth, depth))
}

/// A list or an array, whose items continue those of the run before it. Arrays thus stay whole.
type Run<'a> = Cow<'a, Value>;

/// The runs one level down, and where each of the present items ends among their items. None if one is a scalar.
fn opened<'a>(runs: &[Run<'a>], splits: &mut Vec<i64>) -> Result<Option<Vec<Run<'a>>>> {
    let (mut inner, mut end) = (Vec::new(), 0_i64);
    let mut add_rows = |count: i64, length: i64| {
        splits.try_reserve(count.try_into().unwrap_or(usize::MAX))?;
        for _ in 0..count {
            end = end.saturating_add(length);
            splits.push(end);
        }
        Result::Ok(())
    };
    for run in runs {
        if let Cow::Borrowed(Value::List(items) | Value::Tuple(items)) = *run {
            for item in items {
                let of_array = || item.as_array()?.shape().first().copied();
                let Some(length) = item.items().map(|items| items.len() as i64).or_else(of_array) else {
                    return Ok(None);
                };
                add_rows(1, length)?;
                inner.push(Cow::Borrowed(item));
            }
            continue;
        }
        match run.as_array().map(|array| (array, array.shape())) {
            Some((_, [0, ..])) => {}
            Some((array, [count, length, rest @ ..])) => {
                add_rows(*count, *length)?;
                let origin = if let Value::Array(_, origin) = **run { origin } else { Origin::NumPy };
                let dims = [&[element_count(&[*count, *length])?], rest].concat();
                inner.push(Cow::Owned(Value::Array(array.reshaped(dims), origin)));
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(inner))
}

/// The items of all the runs, as one array.
fn joined(runs: &[Run], want: Want) -> Result<Array> {
    let inconsistent = || error!(Value, "inner values have inconsistent shape");
    let Some(typed) = runs.iter().find(|run| run.as_array().is_some_and(|array| array.shape()[0] > 0)) else {
        let lists = || runs.iter().filter_map(|run| run.items());
        let mut items = room(lists().map(|list| list.len() as i64).sum())?;
        items.extend(lists().flatten().cloned());
        let length = |item: &Value| item.items().map(<[Value]>::len);
        if items
            .iter()
            .any(|item| length(item).zip(length(&items[0])).is_some_and(|(own, first)| own != first))
        {
            return Err(inconsistent());
        }
        return to_array(&Value::List(items), want);
    };
    let _eagerly = context().enter(crate::runtime::Frame::Eager);
    let first = to_array(typed, want)?;
    let dtype = listed_dtype(runs, typed, want)?.unwrap_or(first.dtype());
    let mut parts = Vec::new();
    for run in runs {
        let part = match run.as_array() {
            Some(array) if array.dtype() != DType::String => array.cast(dtype)?,
            _ => to_array(run, Want::Exactly(dtype))?,
        };
        match part.shape() {
            [0, ..] => {}
            [_, inner @ ..] if *inner == first.shape()[1..] => parts.push(term(&part.into())),
            _ => return Err(inconsistent()),
        }
    }
    let whole = parts.remove(0).concat(&parts, 0).tensor()?;
    Ok(whole.array().cloned().unwrap_or(first))
}

/// TensorFlow reads NumPy's integers one by one, as it does Python's, so they are int32 if they fit.
fn listed_dtype(runs: &[Run], typed: &Value, want: Want) -> Result<Option<DType>> {
    if want.dtype().is_some()
        || !matches!(typed, Value::Array(array, Origin::NumPy) if array.dtype().is_integer())
    {
        return Ok(None);
    }
    for array in runs.iter().filter_map(|run| run.as_array()).filter(|array| array.dtype().is_integer()) {
        if array.ints()?.into_iter().any(|value| i32::try_from(value).is_err()) {
            return Ok(Some(DType::Int64));
        }
    }
    Ok(Some(DType::Int32))
}

fn shaped(values: Array, dims: Option<Vec<i64>>) -> Result<Array> {
    match dims {
        Some(dims) if element_count(&dims)? == values.len() as i64 => Ok(values.reshaped(dims)),
        Some(dims) => bail!(
            Type,
            "Eager execution of tf.constant with unsupported shape. Tensor has {} elements, but got `shape` {}.",
            values.len(),
            crate::tensor::shape::tupled(&dims)
        ),
        None => Ok(values),
    }
}
