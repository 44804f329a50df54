//! What every tensor can tell of itself.

pub mod casts;
pub mod constants;
pub mod dtypes;
pub mod quantization;
pub mod shapes;
pub mod strings;
pub mod tensor_shape;

use crate::api::prelude::*;
use crate::families::graphs::devices::device_of;
use crate::runtime::Graph;
use crate::tensor::{PartialShape, Spec, Symbol};

pub static FUNCTIONS: &[Function] = &[
    define("is_tensor(x: any) -> bool", "Whether this is a tensor or a variable.", |args| {
        Ok((args[0].is_tensor() || args[0].class() == Some(Class::IndexedSlices)).into())
    }),
    define("property Tensor.dtype(self) -> dtype", "The type of the elements.", |args| {
        Ok(spec(args)?.dtype.into())
    }),
    define("property Tensor.shape(self) -> partial_shape", "What is known of the shape.", shape),
    define("python method Tensor.get_shape(self) -> partial_shape", "What is known of the shape.", shape),
    define(
        "method Tensor.set_shape(self, shape: partial_shape) -> none",
        "Adds to what is known of the shape. It moves no element, so it must agree with what is known.",
        set_shape,
    ),
    define("property Tensor.name(self) -> text", "The name in its graph.", |args| {
        Ok(symbol(&this(args)?, "name")?.name.as_str().into())
    }),
    define("property Tensor.op(self) -> Operation", "The operation that makes it in its graph.", operation),
    define("property Tensor.graph(self) -> Graph", "The graph that it belongs to.", graph),
    define("property Tensor.device(self) -> text", "Where it is computed.", |args| {
        Ok(device_of(&this(args)?))
    }),
];

/// A variable answers for its handle.
fn this(args: &Args) -> Result<Tensor> {
    if let Value::Variable(variable) = &args[0] { Ok(variable.handle.clone()) } else { args[0].tensor("") }
}

pub fn spec(args: &Args) -> Result<Spec> {
    Ok(if let Value::Variable(variable) = &args[0] { variable.spec() } else { this(args)?.spec() })
}

pub fn shape(args: &Args) -> Result<Value> {
    Ok(spec(args)?.shape.into())
}

pub fn symbol<'a>(tensor: &'a Tensor, property: &str) -> Result<&'a Symbol> {
    tensor.symbol().ok_or_else(|| {
        error!(Attribute, "Tensor.{property} is undefined when eager execution is enabled.")
            .at(Fault::NeedsGraph)
    })
}

pub fn operation(args: &Args) -> Result<Value> {
    let tensor = this(args)?;
    symbol(&tensor, "op")?;
    Ok(Graph::producer(&tensor).into())
}

pub fn graph(args: &Args) -> Result<Value> {
    let tensor = this(args)?;
    symbol(&tensor, "graph")?;
    Ok(Graph::of(&tensor).into())
}

fn set_shape(args: &Args) -> Result<Value> {
    state_shape(&this(args)?, &args[1].partial_shape()?).map_err(|clash| {
        clash.hint("set_shape only adds to what is known. To rearrange the elements, use reshape.")
    })?;
    Ok(Value::None)
}

/// Adds to what is known of a tensor's shape, failing as `set_shape` does.
pub fn state_shape(tensor: &Tensor, supplied: &PartialShape) -> Result<()> {
    let known = tensor.shape();
    match (known.merged(supplied), tensor.symbol()) {
        (Ok(merged), Some(symbol)) => drop(symbol.shape.replace(merged)),
        (Ok(_), None) => {}
        (Err(mut clash), symbol) => {
            if symbol.is_none() {
                let (known, supplied) = (known.python(), supplied.python());
                clash.message =
                    format!("Tensor's shape {known} is not compatible with supplied shape {supplied}.");
            }
            return Err(clash);
        }
    }
    Ok(())
}
