//! Calling an op on arguments that are not yet tensors, as TensorFlow's generated functions do.

use super::Want;
use crate::api::call::{Origin, Value};
use crate::op::{Attributes, Configured, Op, Signature, Types};
use crate::runtime::{all_outputs, check_leading_inputs, context, first_output, framing, name_scope};
use crate::tensor::{DType, Error, ErrorClass, Result, Tensor, bail, error};

/// Converts one argument for each of the op's inputs, and applies it. Plain values take the dtype of
/// the inputs that they must agree with.
pub fn call_op<A: Attributes + Clone>(
    op: &'static Op<A>,
    arguments: &[&Value],
    attrs: A,
    name: &str,
) -> Result<Tensor> {
    call_for_first(&op.with(attrs), arguments, name)
}

/// [`call_op`] for an op with no output or several.
pub fn call_op_all<A: Attributes + Clone>(
    op: &'static Op<A>,
    arguments: &[&Value],
    attrs: A,
    name: &str,
) -> Result<Vec<Tensor>> {
    call_for_all(&op.with(attrs), arguments, name)
}

fn call_for_first(op: &dyn Configured, arguments: &[&Value], name: &str) -> Result<Tensor> {
    let signature = op.signature();
    let scope = name_scope(name, signature.name)?;
    let inputs = operands(op, arguments)?;
    first_output(op, &inputs.iter().collect::<Vec<_>>(), &scope.name)
        .map_err(|error| unnamed(error, &signature, arguments))
}

fn call_for_all(op: &dyn Configured, arguments: &[&Value], name: &str) -> Result<Vec<Tensor>> {
    let scope = name_scope(name, op.signature().name)?;
    let inputs = operands(op, arguments)?;
    all_outputs(op, &inputs.iter().collect::<Vec<_>>(), &scope.name)
}

fn operands(configured: &dyn Configured, arguments: &[&Value]) -> Result<Vec<Tensor>> {
    let (op, eager) = (&configured.signature(), context().is_eager());
    let mut tensors: Vec<Tensor> = Vec::with_capacity(arguments.len());
    for (position, (&argument, &(name, types))) in arguments.iter().zip(op.inputs).enumerate() {
        if let (Value::Tensor(tensor), false) = (argument, name.ends_with('*')) {
            // With a list among its arguments, an eager call converts each before the op checks it.
            tensors.push(match types.fixed() {
                Some(dtype) if eager && arguments.iter().any(|other| other.items().is_some()) => {
                    argument.tensor_as(dtype, "")?
                }
                _ => tensor.clone(),
            });
            continue;
        }
        let tied = |index: &usize| op.inputs[*index].1.is_tied_to(types);
        // Eagerly a tensor sets the dtype from any position. A graph reads from left to right,
        // except for JavaScript's numbers, which have no dtype of their own.
        let given = (0..arguments.len())
            .filter(|_| eager || argument.has_plain_numbers())
            .filter(tied)
            .find_map(|index| leading_dtype(arguments[index], argument));
        let earlier = || (0..position).find(tied).and_then(|index| tensors.get(index)).map(Tensor::dtype);
        let mut dtype = types.fixed().or(given).or_else(earlier);
        let Some(name) = name.strip_suffix('*') else {
            let converted = operand(op, name, types, argument, dtype);
            // A graph checks each input as it goes, so it blames an earlier one first. A list would make them
            // outnumber the arguments.
            if converted.is_err() && !eager && tensors.len() == position {
                check_leading_inputs(configured, &tensors.iter().collect::<Vec<_>>())?;
            }
            tensors.push(converted?);
            continue;
        };
        let Some(items) = argument.items() else {
            bail!(Type, "Expected list for '{name}' argument to '{}' Op, not {}.", op.name, argument.repr());
        };
        if items.is_empty() {
            bail!(
                Value,
                "List argument '{name}' to '{}' Op with length 0 shorter than minimum length 1.",
                op.name
            );
        }
        let follower = items.iter().find(|item| item.has_plain_numbers()).unwrap_or(argument);
        dtype = dtype.or_else(|| items.iter().find_map(|item| leading_dtype(item, follower)));
        let has_list = items.iter().any(|item| item.items().is_some());
        for (index, item) in items.iter().enumerate() {
            if !eager {
                // A graph converts each item by itself, and the op reports any mismatch.
                tensors.push(
                    item.convert(dtype.map_or(Want::Any, Want::Preferably), &format!("{name}_{index}"))?,
                );
                continue;
            }
            let tensor = match dtype {
                // A nested list sends TensorFlow down a path that converts the tensors too.
                Some(dtype) if has_list && item.is_tensor() => item.tensor_as(dtype, "")?,
                _ => operand(op, name, types, item, dtype)?,
            };
            dtype.get_or_insert(tensor.dtype());
            tensors.push(tensor);
        }
    }
    Ok(tensors)
}

/// The dtype that one argument sets for another. JavaScript's numbers also follow a tensor within a list.
fn leading_dtype(leader: &Value, follower: &Value) -> Option<DType> {
    if follower.has_plain_numbers() { leader.inner_tensor_dtype() } else { leader.tensor_dtype() }
}

fn operand(
    op: &Signature,
    name: &str,
    types: &Types,
    argument: &Value,
    dtype: Option<DType>,
) -> Result<Tensor> {
    let want = match (argument, dtype) {
        // These keep their dtype, and the op itself reports a mismatch.
        (Value::Tensor(_) | Value::Variable(_) | Value::Array(_, Origin::Typed), _) => Want::Any,
        (_, Some(dtype)) => Want::Exactly(dtype),
        // Python's `[]` is float32, unless the op has a default. JavaScript's always fits.
        _ if argument.items().is_some_and(<[Value]>::is_empty)
            && !types.allows(DType::Float32)
            && (types.has_default || !context().empty_lists_are_float32.get()) =>
        {
            Want::Preferably(DType::Int32)
        }
        // Float tensors in a list are cast to the default of an index, so `[n / 2, 1]` is a shape.
        _ if types.has_default
            && !types.allows(DType::Float32)
            && argument.items().is_some()
            && argument.inner_tensor_dtype().is_some_and(DType::is_floating)
            && types.usable() == [DType::Int32, DType::Int64] =>
        {
            Want::Preferably(DType::Int32)
        }
        _ => Want::Any,
    };
    argument.convert(want, name).map_err(|error| in_parameter(error, op, name, argument, dtype))
}

/// A list or a string sends TensorFlow down a path whose errors leave the name out.
#[cold]
fn unnamed(mut error: Error, op: &Signature, arguments: &[&Value]) -> Error {
    let is_slow = |(argument, (name, _)): (&&Value, &(&str, _))| {
        !name.ends_with('*') && (argument.items().is_some() || argument.as_text().is_some())
    };
    if arguments.iter().zip(op.inputs).any(is_slow)
        && let Some((_, after)) = &mut error.frame
    {
        after.truncate(after.find(framing::NAME_MARK).unwrap_or(after.len()));
    }
    error
}

#[cold]
fn in_parameter(error: Error, op: &Signature, name: &str, argument: &Value, dtype: Option<DType>) -> Error {
    let cause = &error.message;
    let reworded = match (error.class, dtype) {
        _ if context().is_eager() => return error,
        (ErrorClass::Type, Some(dtype)) => error!(
            Type,
            "Expected {dtype} passed to parameter '{name}' of op '{}', got {} of type '{}' instead. Error: {cause}",
            op.name,
            argument.repr(),
            argument.type_name()
        ),
        (ErrorClass::Value, _) => {
            error!(Value, "Tried to convert '{name}' to a tensor and failed. Error: {cause}")
        }
        _ => return error,
    };
    error.reworded(reworded)
}
