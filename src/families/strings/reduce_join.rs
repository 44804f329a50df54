//! Joining the strings along some axes.

use super::common::STRING;
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::math::reduce::inferred_shape;
use crate::families::tensors::shape_of::rank_of;
use crate::op::checks::check_room;
use crate::op::{Call, Types, attributes};
use crate::tensor::Spec;
use crate::tensor::shape::{product, resolve_axis};

pub static FUNCTIONS: Functions = functions![Strings: reduce_join, reduce_join_v1];

/// Joins all the strings, or those along some axes.
///
/// ```python
/// tf.strings.reduce_join([["a", "b"], ["c", "d"]], axis=1, separator="-")  # ["a-b", "c-d"]
/// ```
#[function("strings.reduce_join")]
fn reduce_join(
    #[start("[[\"a\", \"b\"], [\"c\", \"d\"]]")] inputs: TensorLike,
    #[start("1")] axis: Option<Indices>,
    #[default(false)] keepdims: Unchecked<bool>,
    #[default("")] separator: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    joined(&inputs, axis.as_deref().unwrap_or(&Value::None), &keepdims, &separator, &name)
}

/// Joins all the strings, or those along some axes.
///
/// ```python
/// tf.compat.v1.reduce_join(["a", "b"], keep_dims=True)  # ["ab"]
/// ```
#[function("compat.v1.reduce_join", "compat.v1.strings.reduce_join")]
fn reduce_join_v1(
    #[start("[[\"a\", \"b\"], [\"c\", \"d\"]]")] inputs: TensorLike,
    axis: Unchecked<Option<Indices>>,
    keep_dims: Unchecked<Option<bool>>,
    #[default("")] separator: Unchecked<&str>,
    name: Name,
    reduction_indices: Option<Indices>,
    keepdims: Unchecked<Option<bool>>,
) -> Result<Tensor> {
    let keeps = renamed(("keepdims", &keepdims), ("keep_dims", Some(&keep_dims)))?;
    let axis = renamed(("axis", &axis), ("reduction_indices", reduction_indices.as_deref()))?;
    joined(&inputs, axis, keeps, &separator, &name)
}

fn joined(inputs: &Value, axis: &Value, keeps: &Value, separator: &Value, name: &str) -> Result<Tensor> {
    let _scope = name_scope("", REDUCE_JOIN.name)?;
    let inputs = inputs.tensor("")?;
    let axes = match (axis, inputs.rank()) {
        (Value::None, Some(rank)) => {
            constant(Array::vector(DType::Int32, &(0..rank as i64).rev().collect::<Vec<_>>())?, "")?.into()
        }
        (Value::None, None) => {
            let axes = term(&rank_of(&inputs.clone().into(), "")?).range();
            axes.clone().reverse(axes.ints(&[0])).tensor()?.into()
        }
        _ => axis.clone(),
    };
    let attrs =
        ReduceJoin { keep_dims: keeps.bool_attr("keep_dims")?, separator: separator.text_attr("separator")? };
    call_op(&REDUCE_JOIN, &[&inputs.into(), &axes], attrs, name)
}

attributes! { ReduceJoin { keep_dims: bool, separator: String } }

pub static REDUCE_JOIN: Op<ReduceJoin> = Op::<ReduceJoin>::pure(
    "ReduceJoin",
    &[("inputs", &STRING), ("reduction_indices", &Types::exactly(DType::Int32))],
    |call| Ok(Spec::new(DType::String, inferred_shape(call, call.attrs.keep_dims)?)),
    kernel,
)
.without_gradient();

/// The axes are joined in the order in which they are listed, so the first changes fastest.
fn kernel(call: &Call<ReduceJoin>) -> Result<Array> {
    let (input, separator) = (call.array(0), call.attrs.separator.as_bytes());
    let (dims, rank) = (input.shape(), input.rank());
    let mut reduced = Vec::new();
    for given in call.array(1).ints()? {
        let Some(axis) = resolve_axis(given, rank) else {
            let error =
                error!(OutOfRange, "Invalid reduction dimension {given} for input with {rank} dimension(s)");
            return Err(call.no_axis(0, given, error));
        };
        if reduced.contains(&axis) {
            bail!(InvalidArgument, "Duplicate reduction dimension {given}");
        }
        reduced.push(axis);
    }
    let kept: Vec<usize> = (0..rank).rev().filter(|axis| !reduced.contains(axis)).collect();
    let length =
        |axis| if kept.contains(&axis) { Some(dims[axis]) } else { call.attrs.keep_dims.then_some(1) };
    let shape: Vec<i64> = (0..rank).filter_map(length).collect();
    if input.is_empty() {
        return Array::zeros(DType::String, shape);
    }
    let offset = |axes: &[usize], mut position: usize| {
        axes.iter().fold(0, |offset, &axis| {
            let coordinate = position % dims[axis] as usize;
            position /= dims[axis] as usize;
            offset + coordinate * product(&dims[axis + 1..])
        })
    };
    let parts = input.len() / product(&shape);
    let part = |result, part| input.string(offset(&kept, result) + offset(&reduced, part));
    check_room(product(&shape), &|result| {
        (0..parts).fold(0, |size, at| size.saturating_add(part(result, at).len() + separator.len()))
    })?;
    Array::from_strings(shape, &mut |result| {
        let mut joined = Vec::new();
        for at in 0..parts {
            joined.extend_from_slice(if at > 0 { separator } else { &[] });
            joined.extend_from_slice(&part(result, at));
        }
        Ok(joined.into())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_order_of_the_axes_matters() {
        check(
            "strings.reduce_join",
            &[
                ("[['a', 'b'], ['c', 'd']]", "string b'abcd'"),
                ("[['a', 'b'], ['c', 'd']], [0, 1]", "string b'acbd'"),
                ("[['a', 'b'], ['c', 'd']], 0, True, '-'", "string [[b'a-c', b'b-d']]"),
                ("['a'], [0, -1]", "InvalidArgumentError: Duplicate reduction dimension -1"),
            ],
        );
    }
}
