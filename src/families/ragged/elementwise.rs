//! Functions that work on the flat values and leave the rows as they are.

use std::rc::Rc;

use super::broadcast::zipped;
use super::tensor::{RAGGED, Ragged, RaggedIndices, RaggedLike, RaggedList, shared_splits_dtype};
use crate::api::call::Request;
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::tensor::{ErrorClass, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Ragged: map_flat_values];

pub static VERSIONS: Functions =
    functions![Internal: operator, on_flat_values, on_list, embedding_lookup, one_hot];

kind! {
    FlatFunction = Type::callable(vec![Type::TENSOR; 3], Type::TENSOR.or(RAGGED))
}

/// Calls a function with the flat values in place of each ragged argument, and gives its result their rows.
///
/// ```python
/// rows = tf.ragged.constant([[1, 2], [3]])
/// tf.ragged.map_flat_values(lambda values: tf.cumsum(values), rows).to_list()  # [[1, 3], [6]]
/// ```
#[function("ragged.map_flat_values", nature = Nature::Managed, returns = Type::TENSOR.or(RAGGED))]
fn map_flat_values(op: FlatFunction, #[variadic] args: &Value) -> Result<Value> {
    let op = op.callable("op")?;
    mapped(args, &|args| op.call(args.items().unwrap_or_default()))
}

/// The ragged tensors in the nest must have the same rows.
fn mapped(nest: &Value, function: &dyn Fn(Value) -> Result<Value>) -> Result<Value> {
    let mut inputs = Vec::new();
    let flattened = nest.map_leaves(&mut |leaf| {
        let Some(ragged) = leaf.as_object::<Ragged>() else { return Ok(leaf.clone()) };
        inputs.push(Ragged::clone(&ragged));
        Ok(ragged.flat.clone().into())
    })?;
    let Some(first) = inputs.first() else { return function(flattened) };
    let mut counts: Vec<i64> =
        inputs.iter().map(|it| it.flat.shape().dim(0)).filter(|&it| it != UNKNOWN).collect();
    counts.sort_unstable();
    counts.dedup();
    if counts.len() > 1 {
        let sizes = crate::tensor::shape::joined(&counts, ", ", "");
        bail!(
            Value,
            "Input RaggedTensors' flat_values must all have the same outer-dimension size.  Got sizes: {{{sizes}}}"
        );
    }
    shared_splits_dtype(&inputs)?;
    let values = function(flattened)?.ragged("values")?;
    if let Some(&count) = counts.first()
        && (values.rank() == Some(0) || ![count, UNKNOWN].contains(&values.static_nrows()))
    {
        bail!(
            Value,
            "tf.ragged.map_flat_values requires that the output of `op` have the same outer-dimension size as \
             flat_values of any ragged inputs. (output shape: {}; expected outer dimension size: {count})",
            values.static_shape().python()
        );
    }
    let mut partitions = first.partitions.clone();
    for other in &inputs[1..] {
        if other.ragged_rank() != partitions.len() {
            bail!(Value, "All ragged inputs must have the same ragged_rank.");
        }
        for (own, other) in partitions.iter_mut().zip(&other.partitions) {
            *own = own.matched(
                other,
                "RowPartition._merge_precomputed_encodings: partitions have incompatible row_splits",
            )?;
        }
    }
    Ok(values.within(&partitions)?.into())
}

/// The answer of every function that works element by element.
pub fn answer(request: &Request) -> Option<Result<Value>> {
    let operands = request.arguments.get(..request.elementwise_operands()?)?;
    match *operands {
        [(_, x)] => {
            let x = x.as_object::<Ragged>()?;
            Some(
                request
                    .run_with(&[x.flat.clone().into()])
                    .and_then(|flat| in_rows_of(&x, &flat))
                    .map(Value::from),
            )
        }
        [(_, x), (_, y)] if x.is_ragged() || y.is_ragged() => {
            Some(binary(x, y, &|x, y| request.run_with(&[x, y])).map(Value::from))
        }
        _ => None,
    }
}

fn in_rows_of(ragged: &Ragged, flat: &Value) -> Result<Ragged> {
    flat.ragged("")?.within(&ragged.partitions)
}

fn binary(x: &Value, y: &Value, function: &dyn Fn(Value, Value) -> Result<Value>) -> Result<Ragged> {
    let x = x.ragged_as(y.as_object::<Ragged>().map_or(Want::Any, |y| Want::Preferably(y.dtype())), "x")?;
    let y = y.ragged_as(Want::Preferably(x.dtype()), "y")?;
    zipped(&[x, y], &|flats| function(flats[0].clone().into(), flats[1].clone().into())?.tensor(""))
}

/// Operands that do not broadcast are unequal, and in TensorFlow 1's graphs so are all but the same object.
#[function("core.operator")]
fn operator(name: &str, left: &Value, right: &Value, ordinary: Ordinary) -> Result<Value> {
    let operate = || binary(left, right, &|x, y| ordinary.run(&[name.into(), x, y])).map(Value::from);
    if name == "matmul" {
        return ordinary.run(&[]);
    } else if !matches!(name, "eq" | "ne") {
        return operate();
    }
    let is_eager_program = {
        let _outside = context().leave_traces();
        context().is_eager()
    };
    if is_eager_program && !right.is_none() {
        match operate() {
            Err(error) if matches!(error.class, ErrorClass::InvalidArgument | ErrorClass::Value) => {}
            outcome => return outcome,
        }
    }
    let is_same = left.as_object::<Ragged>().zip(right.as_object()).is_some_and(|(x, y)| Rc::ptr_eq(&x, &y));
    Ok((is_same == (name == "eq")).into())
}

#[function("identity", "stop_gradient", "bitcast", "nn.dropout", "compat.v1.nn.dropout", "nn.experimental.stateless_dropout", returns = RAGGED)]
fn on_flat_values(x: RaggedLike, noise_shape: &Value, ordinary: Ordinary) -> Result<Ragged> {
    if !noise_shape.is_none() {
        bail!(Value, "noise_shape is not supported yet for RaggedTensor x");
    }
    let x = x.ragged("x")?;
    in_rows_of(&x, &ordinary.run(&[x.flat.clone().into()])?)
}

#[function("add_n", "strings.join")]
fn on_list(inputs: RaggedList, ordinary: Ordinary) -> Result<Ragged> {
    if inputs.items().is_none() {
        bail!(Type, "`inputs` must be a list of tensors, and not one {}.", inputs.type_name());
    }
    mapped(&inputs, &|inputs| ordinary.run(&[inputs]))?.ragged("")
}

#[function("nn.embedding_lookup", "compat.v1.nn.embedding_lookup", returns = RAGGED)]
fn embedding_lookup(params: &Value, ids: RaggedIndices, ordinary: Ordinary) -> Result<Ragged> {
    let ids = ids.ragged("ids")?;
    in_rows_of(&ids, &ordinary.run(&[params.clone(), ids.flat.clone().into()])?)
}

#[function("one_hot", returns = RAGGED)]
fn one_hot(
    indices: RaggedIndices,
    depth: &Value,
    on_value: &Value,
    off_value: &Value,
    axis: Option<i64>,
    ordinary: Ordinary,
) -> Result<Ragged> {
    let indices = indices.ragged("indices")?;
    let ragged_rank = indices.ragged_rank() as i64;
    if let Some(axis) = axis.filter(|axis| (0..=ragged_rank).contains(axis)) {
        bail!(Value, "axis ({axis}) must be greater than indices.ragged_rank ({ragged_rank}).");
    }
    let axis = axis.map(|axis| if axis < 0 { axis } else { axis - ragged_rank });
    let arguments =
        [indices.flat.clone().into(), depth.clone(), on_value.clone(), off_value.clone(), axis.into()];
    in_rows_of(&indices, &ordinary.run(&arguments)?)
}
