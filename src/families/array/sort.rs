//! Sorting along an axis, which is `top_k` of all its elements.

use tensorpad_kernels::Order;

use super::arguments::constant_axis;
use super::scatter_nd::Scatter;
use super::tensor_scatter::TENSOR_SCATTER_UPDATE;
use super::top_k::{TOP_K, TopK};
use super::transpose::TRANSPOSE;
use crate::api::prelude::*;
use crate::families::math::signs::NEG;
use crate::families::tensors::shape_of::RANK;
use crate::op::words;

pub static FUNCTIONS: Functions = functions![Sorting: sort, argsort];

/// Sorts along an axis, ASCENDING or DESCENDING.
///
/// ```python
/// tf.sort([3, 1, 2])  # [1, 2, 3]
/// tf.sort([3, 1, 2], direction="DESCENDING")  # [3, 2, 1]
/// ```
#[function]
fn sort(
    values: TensorLike,
    #[default(-1)] axis: Integer,
    #[default("ASCENDING")] direction: Unchecked<Direction>,
    name: Name,
) -> Result<Tensor> {
    sorted(Sorted::Values, values, axis, direction, name)
}

/// The indices that would sort along an axis. Equal elements keep their order.
///
/// ```python
/// tf.argsort([30, 10, 20])  # [1, 2, 0]
/// ```
#[function]
fn argsort(
    values: TensorLike,
    #[default(-1)] axis: Integer,
    #[default("ASCENDING")] direction: Unchecked<Direction>,
    #[default(false)] _stable: bool,
    name: Name,
) -> Result<Tensor> {
    sorted(Sorted::Indices, values, axis, direction, name)
}

words! { Direction { Ascending = "ASCENDING", Descending = "DESCENDING" } }

/// The outputs of [`TOP_K`].
#[derive(Clone, Copy, PartialEq)]
enum Sorted {
    Values,
    Indices,
}

fn sorted(
    wanted: Sorted,
    values: TensorLike,
    axis: Integer,
    direction: Unchecked<Direction>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, if wanted == Sorted::Values { "sort" } else { "argsort" })?;
    let order = match direction.checked() {
        Ok(Direction::Ascending) => Order::Ascending,
        Ok(Direction::Descending) => Order::Descending,
        _ => bail!(
            Value,
            "Argument `direction` should be one of ASCENDING, DESCENDING. Received: direction={}",
            direction.str()
        ),
    };
    let (axis, values) = (constant_axis(&axis)?, values.tensor("values")?);
    // The negation with which TensorFlow sorts upwards is the first to refuse these.
    if order == Order::Ascending && !values.dtype().is_numeric() {
        apply(&NEG, &[&values], (), "")?;
    }
    let (mut rows, rank) = (term(&values), values.rank().map(|rank| rank as i64));
    let length = rows
        .shape()
        .at(axis)
        .tensor()
        .map_err(|error| error.at(Fault::Axis { shape: values.shape(), axis }))?;
    let exchange = (axis != -1 && Some(axis) != rank.map(|rank| rank - 1)).then(|| {
        let rank = rank.map_or_else(|| rows.clone().unary(&RANK), |rank| rows.int(rank));
        let axes = rank.range();
        let ends = axes.clone().at(axis).expand_dims(0).concat(&[axes.clone().between(-1, None)], 0);
        axes.apply(
            &TENSOR_SCATTER_UPDATE,
            &[ends.clone().expand_dims(1), ends.reverse(rows.ints(&[0]))],
            Scatter::STRICT,
        )
    });
    if let Some(exchange) = &exchange {
        rows = rows.apply_as("transpose", &TRANSPOSE, std::slice::from_ref(exchange), ());
    }
    // TensorFlow sorts upwards between two negations, and the second of those names the values.
    let last_name = match (order, wanted) {
        (Order::Ascending, Sorted::Values) if values.dtype().is_integer() => "sub_1",
        (Order::Ascending, Sorted::Values) => "Neg_1",
        _ if exchange.is_some() => "transpose",
        _ => "",
    };
    let name = if exchange.is_some() { "" } else { last_name };
    let outputs = rows.apply_all(
        name,
        &TOP_K,
        &[term(&length)],
        TopK { ascending: order == Order::Ascending, index_type: DType::Int32 },
    )?;
    let sorted = term(&outputs[wanted as usize]);
    let sorted = match exchange {
        Some(exchange) => sorted.apply_as(last_name, &TRANSPOSE, &[exchange], ()),
        None => sorted,
    };
    sorted.tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn sorts_any_axis() {
        check(
            "sort",
            &[
                ("[[3, 1], [2, 4]], 0", "int32 [[2, 1], [3, 4]]"),
                ("[1], -1, 'UP'", "ValueError: should be one of ASCENDING, DESCENDING"),
            ],
        );
    }

    #[test]
    fn equal_elements_keep_their_order() {
        check("argsort", &[("[2, 1, 2], -1, 'DESCENDING'", "int32 [0, 2, 1]")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("sort", "[3.0, 1.0, 2.0]");
    }
}
