//! Dealing rows out to several tensors, and weaving them together again.

use super::rows::{after_prefix, take};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::checks::coordinates_of;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::runtime::builtin::pack::output_count;
use crate::tensor::{Error, ErrorClass, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Joining: dynamic_partition, dynamic_stitch];

/// Deals each row of data to the result that its entry in partitions names.
///
/// ```python
/// first, second = tf.dynamic_partition([10, 20, 30], [0, 1, 0], 2)
/// first  # [10, 30]
/// ```
#[function]
fn dynamic_partition(
    #[start("[10, 20, 30]")] data: TensorLike,
    #[start("[0, 1, 0]")] partitions: Indices,
    #[start("2")] num_partitions: i64,
    name: Name,
) -> Result<Vec<Tensor>> {
    match num_partitions {
        1.. => call_op_all(&DYNAMIC_PARTITION, &[&data, &partitions], Partition { num_partitions }, &name),
        count if context().is_eager() => {
            bail!(InvalidArgument, "Value for attr 'num_partitions' of {count} must be at least minimum 1")
        }
        count => {
            bail!(Value, "Attr 'num_partitions' of 'DynamicPartition' Op passed {count} less than minimum 1.")
        }
    }
}

kind! {
    /// A list of tensors of integers.
    IndicesList = Type::Indices.list(), integral
}

/// Weaves tensors into one, whose row indices[m][i] is data[m][i]. The last of equal indices wins.
///
/// ```python
/// tf.dynamic_stitch([[0, 2], [1]], [[10, 30], [20]])  # [10, 20, 30]
/// ```
#[function]
fn dynamic_stitch(
    #[start("[[0, 2], [1]]")] indices: IndicesList,
    #[start("[[10, 30], [20]]")] data: TensorsLike,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "DynamicStitch")?;
    let (indices, data) = (listed(&indices, "indices")?, listed(&data, "data")?);
    if indices.len() != data.len() || data.is_empty() {
        let error = error!(
            Value,
            "List argument 'data' to 'DynamicStitch' Op with length {} must match length {} of argument 'indices', \
             which is at least 1.",
            data.len(),
            indices.len()
        );
        return Err(at_this_stage(error));
    }
    let (mut inputs, mut dtype) = (Vec::new(), data.iter().find_map(Value::tensor_dtype));
    for (position, item) in indices.iter().chain(&data).enumerate() {
        let wanted = if position < indices.len() { Some(DType::Int32) } else { dtype };
        let tensor = item.convert(if item.is_tensor() { Want::Any } else { wanted.into() }, "")?;
        let actual = tensor.dtype();
        let expected = if position < indices.len() { DType::Int32 } else { *dtype.get_or_insert(actual) };
        if expected != actual {
            let (wanted, got) = (expected.kernel_name(), actual.kernel_name());
            let error = error!(
                Type,
                "cannot compute DynamicStitch as input #{position}(zero-based) was expected to be a {wanted} tensor \
                 but is a {got} tensor"
            );
            return Err(at_this_stage(error).at(Fault::DTypeMismatch { expected, actual }));
        }
        inputs.push(tensor);
    }
    apply(&DYNAMIC_STITCH, &inputs.iter().collect::<Vec<_>>(), (), &scope.name)
}

/// Eagerly the rows of a tensor serve as a list.
fn listed(list: &Value, name: &str) -> Result<Vec<Value>> {
    match list.items() {
        Some(items) => Ok(items.to_vec()),
        None if context().is_eager() && list.is_tensor() => {
            Ok(list.rows()?.into_iter().map(Value::from).collect())
        }
        None => {
            bail!(Type, "Expected list for '{name}' argument to 'dynamic_stitch' Op, not {}.", list.repr())
        }
    }
}

/// What a graph refuses to build is an invalid argument eagerly.
fn at_this_stage(mut error: Error) -> Error {
    if context().is_eager() {
        error.class = ErrorClass::InvalidArgument;
    }
    error
}

attributes! { Partition { num_partitions: i64 } }

static DEALT: Types = Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource");

pub static DYNAMIC_PARTITION: Op<Partition> = Op {
    name: "DynamicPartition",
    inputs: &[("data", &DEALT), ("partitions", &Types::exactly(DType::Int32))],
    compute: Compute::Many { infer: infer_parts, kernel: deal },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| woven_back(backward)),
};

fn with_rows(count: i64, row: &PartialShape) -> PartialShape {
    PartialShape(row.dims().map(|row| [&[count], row].concat()))
}

fn infer_parts(call: &Call<Partition>) -> Result<Vec<Spec>> {
    let shape = with_rows(UNKNOWN, &after_prefix(&call.shape(0), &call.shape(1))?);
    Ok(vec![
        Spec::new(call.dtype(0), shape);
        output_count(call, "num_partitions", call.attrs.num_partitions)?
    ])
}

fn deal(call: &Call<Partition>) -> Result<Vec<Array>> {
    let count = output_count(call, "num_partitions", call.attrs.num_partitions)?;
    let (data, places, parts) = (call.shape(0), call.shape(1), call.array(1).elements::<i32>());
    let row = after_prefix(&data, &places).map_err(|error| {
        error.reworded(error!(
            InvalidArgument,
            "data.shape must start with partitions.shape, got data.shape = {data}, partitions.shape = {places}"
        ))
    })?;
    if let Some(at) = parts.iter().position(|&part| !(0..count as i32).contains(&part)) {
        let entry = coordinates_of(at, call.array(1).shape());
        bail!(InvalidArgument, "partitions{entry} = {} is not in [0, {count})", parts[at]);
    }
    let mut members = vec![Vec::new(); count];
    for (position, &part) in parts.iter().enumerate() {
        members[part as usize].try_reserve(1)?;
        members[part as usize].push(position as u32);
    }
    let rows = call.array(0).reshaped(with_rows(parts.len() as i64, &row).0.unwrap_or_default());
    members
        .iter()
        .map(|own| take(&rows, 0, own.len() as i64, &mut |place| own[place as usize].into()))
        .collect()
}

fn woven_back(backward: &Backward<Partition>) -> Term {
    let parts = backward.input(1);
    parts.clone().size().range().reshape(parts.shape()).and_then(|origins| {
        let origins = origins.apply_all(
            "",
            &DYNAMIC_PARTITION,
            std::slice::from_ref(&parts),
            backward.attrs.clone(),
        )?;
        let mut inputs: Vec<Term> = origins.into_iter().map(|origin| parts.with(Ok(origin))).collect();
        inputs.extend((0..backward.outputs.len()).map(|output| backward.grad_of(output)));
        Ok(inputs[0].clone().apply(&DYNAMIC_STITCH, &inputs[1..], ()).reshape(backward.input(0).shape()))
    })
}

/// Its inputs are some int32 indices, and then as many tensors of data, which share a dtype.
pub static DYNAMIC_STITCH: Op =
    Op::pure("DynamicStitch", &[("inputs*", &Types::any(""))], infer_woven, weave).with_gradient(
        |backward, input| backward.grad().gather(backward.input(input - backward.inputs.len() / 2), 0, 0),
    );

fn infer_woven(call: &Call) -> Result<Spec> {
    let count = call.inputs.len() / 2;
    let (mut row, mut length) = (PartialShape::UNKNOWN_RANK, Some(0));
    for part in 0..count {
        row = row.merged(&after_prefix(&call.shape(count + part), &call.shape(part))?)?;
        let end = call.static_ints(part).map(|indices| indices.into_iter().max().map_or(0, |last| last + 1));
        length = length.zip(end).map(|(length, end): (i64, i64)| length.max(end));
    }
    Ok(Spec::new(call.dtype(count), with_rows(length.unwrap_or(UNKNOWN), &row)))
}

fn weave(call: &Call) -> Result<Array> {
    let count = call.inputs.len() / 2;
    for part in 0..count {
        let (data, indices) = (call.shape(count + part), call.shape(part));
        let row = after_prefix(&data, &indices).map_err(|error| {
            error.reworded(error!(
                InvalidArgument,
                "data[{part}].shape = {data} does not start with indices[{part}].shape = {indices}"
            ))
        })?;
        let (first_data, first_indices) = (call.shape(count), call.shape(0));
        after_prefix(&first_data, &first_indices)?.merged(&row).map_err(|error| {
            error.reworded(error!(
                InvalidArgument,
                "Need data[0].shape[{}:] = data[{part}].shape[{}:], got data[0].shape = {first_data}, \
                 data[{part}].shape = {data}, indices[0].shape = {first_indices}, indices[{part}].shape = {indices}",
                call.array(0).rank(),
                call.array(part).rank()
            ))
        })?;
        if let Some(at) = call.array(part).elements::<i32>().iter().position(|&index| index < 0) {
            bail!(InvalidArgument, "indices[{at}] is out of range");
        }
    }
    let dims = infer_woven(call)?.shape.0.unwrap_or_default();
    let data = Array::pooled(&(count..2 * count).map(|input| call.array(input)).collect::<Vec<_>>())?;
    data[0].rearranged(dims.clone(), &mut |out| {
        out.fill(0);
        let width = out.len() / dims[0] as usize;
        for (part, data) in data.iter().enumerate() {
            for (&index, row) in call.array(part).elements::<i32>().iter().zip(data.bytes().chunks(width)) {
                out[index as usize * width..][..width].copy_from_slice(row);
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_errors_and_gradients() {
        check(
            "dynamic_partition",
            &[
                ("[[1, 2], [3, 4]], [[1, 0], [1, 1]], 3", "int32 [2]; int32 [1, 3, 4]; int32 []"),
                ("[1], [2], 2", "InvalidArgumentError: partitions[0] = 2 is not in [0, 2)"),
            ],
        );
        check(
            "dynamic_stitch",
            &[
                ("[[2, 0], 2], [[1, 2], 3]", "int32 [2, 0, 3]"),
                ("[[-1]], [[1]]", "InvalidArgumentError: indices[0] is out of range"),
            ],
        );
        check_gradient("dynamic_partition", "[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], [1, 0, 1], 3");
    }
}
