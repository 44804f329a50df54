//! Sorting, and finding the largest or the distinct elements.

use tensorpad_kernels::Order;

use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::array::scatter_nd::{Scatter, TENSOR_SCATTER_UPDATE};
use crate::families::array::top_k::{TOP_K, TopK};
use crate::families::array::transpose::TRANSPOSE;
use crate::families::array::unique::{UNIQUE, Unique};
use crate::families::math::unary::NEG;
use crate::families::tensors::shape_of::RANK;
use crate::op::Types;
use crate::runtime::check_dtype_attr;

pub static FUNCTIONS: &[Function] = &[
    define(
        "sort(values, axis: int = -1, direction: text = 'ASCENDING', name=None)",
        "Sorts along an axis, ASCENDING or DESCENDING.",
        |args| sort(args, Sorted::Values, &args[3]),
    ),
    define(
        "argsort(values, axis: int = -1, direction: text = 'ASCENDING', stable: bool = False, name=None)",
        "The indices that would sort along an axis. Equal elements keep their order.",
        |args| sort(args, Sorted::Indices, &args[4]),
    ),
    define(
        "math.top_k|nn.top_k(input, k: int = 1, sorted: bool = True, index_type: dtype = tf.int32, name=None) -> any",
        "The `values` and `indices` of the k largest elements along the last axis.",
        |args| {
            let [input, k, _, index_type, name] = args.take();
            let attrs = TopK { ascending: false, index_type: index_dtype(&TOP_K, index_type, &POSITIONS)? };
            let outputs = call_op_all(&TOP_K, &[input, k], attrs, name.name()?)?;
            Ok(Value::record("TopKV2", &["values", "indices"], Value::list(outputs)))
        },
    ),
    define(
        "unique(x, out_idx: dtype = tf.int32, name=None) -> any",
        "A vector's distinct elements `y`, and the index `idx` of each element among them.",
        |args| {
            let attrs = Unique { out_idx: index_dtype(&UNIQUE, &args[1], &GROUPS)? };
            let outputs = call_op_all(&UNIQUE, &[&args[0]], attrs, args[2].name()?)?;
            Ok(Value::record("Unique", &["y", "idx"], Value::list(outputs)))
        },
    ),
];

static POSITIONS: Types = Types::of("index_type", "int16, int32, int64");
static GROUPS: Types = Types::index("out_idx");

fn index_dtype<A>(op: &Op<A>, given: &Value, types: &Types) -> Result<DType> {
    let dtype = given.optional_dtype()?.unwrap_or(DType::Int32);
    check_dtype_attr(op, types, dtype).map(|()| dtype)
}

/// The outputs of [`TOP_K`].
#[derive(Clone, Copy, PartialEq)]
enum Sorted {
    Values,
    Indices,
}

fn sort(args: &Args, wanted: Sorted, name: &Value) -> Result<Value> {
    let [values, axis, direction] = args.take();
    let _scope = name_scope(name.name()?, if wanted == Sorted::Values { "sort" } else { "argsort" })?;
    let order = match direction.as_text() {
        Some("ASCENDING") => Order::Ascending,
        Some("DESCENDING") => Order::Descending,
        _ => bail!(
            Value,
            "Argument `direction` should be one of ASCENDING, DESCENDING. Received: direction={}",
            direction.str()
        ),
    };
    let (axis, values) = (super::constant_axis(axis)?, values.tensor("values")?);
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
    Ok(sorted.tensor()?.into())
}
