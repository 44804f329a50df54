//! Python's `bool`, `len` and printing of tensors, and the errors that only Python can come upon.

use std::rc::Rc;

use crate::api::prelude::*;
use crate::families::graphs::feeding::tensor_as_feed;
use crate::families::graphs::operations;
use crate::families::tracing::symbolic::{AS_BOOL, not_allowed_in_graph};
use crate::format::{numpy_repr, numpy_str};
use crate::runtime::{Node, Variable};

pub static FUNCTIONS: Functions = functions![Internal:
    truth, length, around_values, keep_empty_lists_float32, node_def, unread, refuse_feed, refuse_iteration,
    rewind_streams,
];

#[function("core.truth", internal, python)]
fn truth(x: TensorLike) -> Result<bool> {
    let tensor = x.tensor("")?;
    let array = tensor.array().ok_or_else(|| not_allowed_in_graph(AS_BOOL))?;
    Ok(match array.len() {
        0 => false,
        1 if array.dtype() == DType::String => !array.string(0).is_empty(),
        1 => array.cast(DType::Bool)?.bytes()[0] != 0,
        _ => bail!(
            Value,
            "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
        ),
    })
}

#[function("core.length", internal, python)]
fn length(x: TensorLike) -> Result<i64> {
    let tensor = x.tensor("")?;
    match (tensor.symbol(), tensor.rank()) {
        (Some(symbol), _) => bail!(
            Type,
            "len is not well defined for a symbolic Tensor ({}). Please call `x.shape` rather than `len(x)` for \
             shape information.",
            symbol.name
        ),
        (None, Some(0)) => bail!(Type, "Scalar tensor has no `len()`"),
        _ => Ok(tensor.shape().dim(0)),
    }
}

/// The text before and after the values in a printed tensor or variable, if it shows an array of them.
#[function("core.around_values", internal, python)]
fn around_values(x: &Value, is_repr: bool) -> Result<Value> {
    let array = match x {
        Value::Variable(variable) => variable.value().filter(|_| context().is_eager()),
        _ => x.as_array().cloned(),
    };
    let Some(array) = array.filter(|array| array.rank() > 0) else { return Ok(Value::None) };
    let (text, values) = if is_repr { (x.repr(), numpy_repr(&array)) } else { (x.str(), numpy_str(&array)) };
    Ok(text
        .rsplit_once(&values)
        .map(|(before, after)| Value::list([before.trim_end_matches('\n'), after]))
        .into())
}

#[function("core.keep_empty_lists_float32", internal, python)]
fn keep_empty_lists_float32(#[default(true)] keep: bool) {
    context().empty_lists_are_float32.set(keep);
}

#[function("core.rewind_streams", internal, python)]
fn rewind_streams() {
    context().state.borrow().streams.rewind();
}

#[function("core.node_def", internal, python)]
fn node_def(operation: Rc<Node>) -> String {
    operations::node_def(&operation)
}

#[function("core.unread", internal, python)]
fn unread(variable: Rc<Variable>) -> Result<Rc<Variable>> {
    variable.after_change(None)
}

#[function("core.refuse_feed", internal, python)]
fn refuse_feed(key: &Value, value: &Value) -> Result<()> {
    Err(tensor_as_feed(key, value))
}

#[function("core.refuse_iteration", internal, python)]
fn refuse_iteration() -> Result<()> {
    Err(not_allowed_in_graph("Iterating over a symbolic `tf.Tensor`"))
}
