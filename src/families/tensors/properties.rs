//! What every tensor can tell of itself.

use std::rc::Rc;

use super::shape_checks::state_shape;
use crate::api::prelude::*;
use crate::families::graphs::devices::device_of;
use crate::runtime::{Graph, Node};
use crate::tensor::{PartialShape, Spec, Symbol};

pub static FUNCTIONS: Functions =
    functions![Tensors: is_tensor, dtype, shape, get_shape, set_shape, name, op, graph, device];

/// Whether this is a tensor or a variable.
///
/// ```python
/// tf.is_tensor(tf.constant([1, 2]))  # True
/// tf.is_tensor([1, 2])  # False
/// ```
#[function(returns = Type::Test(Box::new(Type::TENSOR.or(Type::VARIABLE).or(Type::Object("IndexedSlices")).or(Type::Object("SparseTensor")).or(Type::RAGGED))))]
fn is_tensor(x: &Value) -> bool {
    x.is_tensor() || x.as_composite().is_some()
}

/// The type of the elements.
///
/// ```python
/// tf.constant([1.5, 2.5]).dtype  # "float32"
/// ```
#[function("Tensor.dtype", property)]
fn dtype(this: TensorLike) -> Result<DType> {
    Ok(spec_of(&this)?.dtype)
}

/// What is known of the shape.
///
/// ```python
/// tf.constant([[1, 2, 3], [4, 5, 6]]).shape  # [2, 3]
/// ```
#[function("Tensor.shape", property, returns = Type::Shape)]
fn shape(this: TensorLike) -> Result<PartialShape> {
    Ok(spec_of(&this)?.shape)
}

/// What is known of the shape.
///
/// ```python
/// tf.constant([[1, 2, 3], [4, 5, 6]]).get_shape()  # [2, 3]
/// ```
#[function("Tensor.get_shape", method, python)]
fn get_shape(this: TensorLike) -> Result<PartialShape> {
    shape(this)
}

/// Adds to what is known of the shape. It moves no element, so it must agree with what is known.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.compat.v1.placeholder(tf.float32, [None, 3])
/// x.set_shape([2, None])
/// x.shape  # [2, 3]
/// ```
#[function("Tensor.set_shape", method)]
fn set_shape(this: TensorLike, shape: PartialShape) -> Result<()> {
    state_shape(&tensor_of(&this)?, &shape).map_err(|clash| {
        clash.hint("set_shape only adds to what is known. To rearrange the elements, use reshape.")
    })
}

/// The name in its graph.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.constant(1.0, name="x")
/// x.name  # "x:0"
/// ```
#[function("Tensor.name", property, nature = Nature::NeedsGraph)]
fn name(this: TensorLike) -> Result<String> {
    Ok(symbol(&tensor_of(&this)?, "name")?.name.as_str().into())
}

/// The operation that makes it in its graph.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.constant(1.0)
/// x.op.type  # "Const"
/// ```
#[function("Tensor.op", property, nature = Nature::NeedsGraph)]
fn op(this: TensorLike) -> Result<Option<Rc<Node>>> {
    producer_of(&tensor_of(&this)?)
}

/// The graph that it belongs to.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.constant(1.0, name="x")
/// x.graph.get_operation_by_name("x").type  # "Const"
/// ```
#[function("Tensor.graph", property, nature = Nature::NeedsGraph)]
fn graph(this: TensorLike) -> Result<Option<Rc<Graph>>> {
    graph_of(&tensor_of(&this)?)
}

/// Where it is computed.
///
/// ```python
/// tf.constant(1.0).device  # "/job:localhost/replica:0/task:0/device:CPU:0"
/// ```
#[function("Tensor.device", property, returns = Type::Text)]
fn device(this: TensorLike) -> Result<Value> {
    Ok(device_of(&tensor_of(&this)?))
}

/// A variable answers for its handle.
fn tensor_of(this: &Value) -> Result<Tensor> {
    if let Value::Variable(variable) = this { Ok(variable.handle.clone()) } else { this.tensor("") }
}

fn spec_of(this: &Value) -> Result<Spec> {
    Ok(if let Value::Variable(variable) = this { variable.spec() } else { this.tensor("")?.spec() })
}

pub fn producer_of(tensor: &Tensor) -> Result<Option<Rc<Node>>> {
    symbol(tensor, "op")?;
    Ok(Graph::producer(tensor))
}

pub fn graph_of(tensor: &Tensor) -> Result<Option<Rc<Graph>>> {
    symbol(tensor, "graph")?;
    Ok(Graph::of(tensor))
}

fn symbol<'a>(tensor: &'a Tensor, property: &str) -> Result<&'a Symbol> {
    tensor.symbol().ok_or_else(|| {
        error!(Attribute, "Tensor.{property} is undefined when eager execution is enabled.")
            .at(Fault::NeedsGraph)
    })
}
