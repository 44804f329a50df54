//! What the faces need of the core besides TensorFlow's functions.

use std::cell::Cell;

use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::api::table;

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
    define("internal core.find(name) -> int", "", |args| Ok(table::find(args[0].name()?)?.into())),
    define("page internal core.describe() -> any", "", |_| Ok(table::describe())),
    define("python internal core.speak_python() -> none", "", |_| {
        context().is_python.set(true);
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
        None => Err(unrun(error!(Attribute, "'SymbolicTensor' object has no attribute 'numpy'"))),
    }
}

fn truth(args: &Args) -> Result<Value> {
    let tensor = args[0].tensor("")?;
    let Some(array) = tensor.array() else {
        bail!(
            OperatorNotAllowedInGraph,
            "Using a symbolic `tf.Tensor` as a Python `bool` is not allowed. You can attempt the following \
             resolutions to the problem: If you are running in Graph mode, use Eager execution mode or decorate this \
             function with @tf.function. If you are using AutoGraph, you can try decorating this function with \
             @tf.function. If that does not work, then you may be using an unsupported feature or your source code \
             may not be visible to AutoGraph. See https://github.com/tensorflow/tensorflow/blob/master/tensorflow/\
             python/autograph/g3doc/reference/limitations.md#access-to-source-code for more information."
        );
    };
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
