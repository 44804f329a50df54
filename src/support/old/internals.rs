//! What the faces need of the core besides TensorFlow's functions.

use std::cell::Cell;

use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::families::graphs::feeding::tensor_as_feed;
use crate::families::graphs::operations::node_def;
use crate::families::graphs::tracing::{AS_BOOL, not_allowed_in_graph};
use crate::families::variables::creation::constraint_of;
use crate::format::{numpy_repr, numpy_str};

thread_local!(static HELD: Cell<(i64, i64)> = const { Cell::new((0, 0)) });

/// Counts a tensor or variable that a face takes (+1) or gives back (-1), for `core.memory`.
pub fn count_held(value: &Value, change: i64) {
    let (tensors, variables) = HELD.get();
    match value {
        Value::Tensor(_) => HELD.set((tensors + change, variables)),
        Value::Variable(_) => HELD.set((tensors, variables + change)),
        _ => {}
    }
}

pub static FUNCTIONS: &[Function] = &[
    define("python internal core.keep_empty_lists_float32() -> none", "", |_| {
        context().empty_lists_are_float32.set(true);
        Ok(Value::None)
    }),
    define("page internal core.reset() -> none", "", |_| {
        context().reset();
        Ok(Value::None)
    }),
    define("internal core.memory() -> any", "", |_| {
        let (tensors, variables) = HELD.get();
        let bytes = tensorpad_kernels::live_bytes();
        Ok(Value::dict(vec![
            ("tensors", tensors.into()),
            ("variables", variables.into()),
            ("bytes", bytes.into()),
        ]))
    }),
    define("internal core.str(value: any) -> text", "", |args| Ok(args[0].str().into())),
    define("internal core.repr(value: any) -> text", "", |args| Ok(args[0].repr().into())),
    define("internal core.read(x) -> any", "", |args| Ok(Value::Array(read(&args[0])?, Origin::NumPy))),
    define("python internal core.truth(x) -> bool", "", truth),
    define("python internal core.length(x) -> int", "", length),
    define("python internal core.around_values(x, is_repr: bool) -> any", "", around_values),
    define("python internal core.node_def(operation: Operation) -> text", "", |args| {
        Ok(node_def(&*args[0].object()?).into())
    }),
    define("python internal core.unread(variable: Variable) -> Variable", "", |args| {
        Ok(args[0].variable()?.after_change(None)?.into())
    }),
    define("python internal core.refuse_feed(key: any, value: any) -> none", "", |args| {
        Err(tensor_as_feed(&args[0], &args[1]))
    }),
    define("python internal core.refuse_iteration() -> none", "", |_| {
        Err(not_allowed_in_graph("Iterating over a symbolic `tf.Tensor`"))
    }),
    define("internal core.constraint(variable: Variable) -> any", "", |args| {
        Ok(constraint_of(&args[0].variable()?).map_or(Value::None, Value::Callable))
    }),
];

/// The value of an eager tensor or variable.
pub fn read(value: &Value) -> Result<Array> {
    let unrun = |error: crate::tensor::Error| {
        error.at(Fault::NeedsSession).hint("In a graph, a tensor has a value only when a Session runs it.")
    };
    if let Value::Variable(_) = value
        && !context().is_eager()
    {
        return Err(unrun(error!(
            NotImplemented,
            "numpy() is only available when eager execution is enabled."
        )));
    }
    match value.tensor("")?.array() {
        Some(array) if array.dtype() == DType::Resource => {
            bail!(InvalidArgument, "Cannot convert a Tensor of dtype resource to a NumPy array.")
        }
        Some(array) => Ok(array.clone()),
        None => Err(unrun(
            error!(Attribute, "A symbolic tensor has no values to read.")
                .in_python("'SymbolicTensor' object has no attribute 'numpy'"),
        )),
    }
}

/// The text before and after the values in a printed tensor or variable, if it shows an array of them.
fn around_values(args: &Args) -> Result<Value> {
    let [x, is_repr] = args.take();
    let array = match x {
        Value::Variable(variable) => variable.value().filter(|_| context().is_eager()),
        _ => x.as_array().cloned(),
    };
    let Some(array) = array.filter(|array| array.rank() > 0) else { return Ok(Value::None) };
    let (text, values) =
        if is_repr.flag() { (x.repr(), numpy_repr(&array)) } else { (x.str(), numpy_str(&array)) };
    Ok(text
        .rsplit_once(&values)
        .map(|(before, after)| Value::list([before.trim_end_matches('\n'), after]))
        .into())
}

fn truth(args: &Args) -> Result<Value> {
    let tensor = args[0].tensor("")?;
    let array = tensor.array().ok_or_else(|| not_allowed_in_graph(AS_BOOL))?;
    Ok(Value::Bool(match array.len() {
        0 => false,
        1 if array.dtype() == DType::String => !array.string(0).is_empty(),
        1 => array.cast(DType::Bool)?.bytes()[0] != 0,
        _ => bail!(
            Value,
            "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
        ),
    }))
}

fn length(args: &Args) -> Result<Value> {
    let tensor = args[0].tensor("")?;
    match (tensor.symbol(), tensor.rank()) {
        (Some(symbol), _) => bail!(
            Type,
            "len is not well defined for a symbolic Tensor ({}). Please call `x.shape` rather than `len(x)` for \
             shape information.",
            symbol.name
        ),
        (None, Some(0)) => bail!(Type, "Scalar tensor has no `len()`"),
        _ => Ok(tensor.shape().dim(0).into()),
    }
}
