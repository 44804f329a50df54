//! Reading a variable, and what it knows about itself.

use std::rc::Rc;

use super::options::{Aggregation, Synchronization, member};
use crate::api::prelude::*;
use crate::families::graphs::{devices, sessions};
use crate::families::tensors::properties::{graph_of, producer_of};
use crate::families::tensors::shape_checks;
use crate::runtime::builtin::identity::IDENTITY;
use crate::runtime::builtin::variables::VAR_IS_INITIALIZED;
use crate::runtime::{Graph, Node, Session, Variable, VariableNodes};
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Variables:
    value, read_value, is_initialized, eval, set_shape, dtype, shape, get_shape, name, handle, device, trainable,
    synchronization, aggregation, graph, op, initializer, initial_value,
];

/// The current value.
///
/// ```python
/// tf.Variable([1, 2]).value()  # [1, 2]
/// ```
#[function("Variable.value", method)]
fn value(this: Rc<Variable>) -> Result<Tensor> {
    this.read()
}

/// The current value, as a new tensor.
///
/// ```python
/// v = tf.Variable(1.0)
/// before = v.read_value()
/// v.assign(2.0)
/// before  # 1.0
/// ```
#[function("Variable.read_value", "Variable.initialized_value", method)]
fn read_value(this: Rc<Variable>) -> Result<Tensor> {
    let value = name_scope("Read", "").and_then(|_scope| this.read())?;
    apply(&IDENTITY, &[&value], (), "")
}

/// Whether it has a value.
///
/// ```python
/// tf.Variable(1.0).is_initialized()  # True
/// ```
#[function("Variable.is_initialized", method)]
fn is_initialized(this: Rc<Variable>, name: Name) -> Result<Tensor> {
    apply(&VAR_IS_INITIALIZED, &[&this.handle], (), &name)
}

/// Its value in a session.
///
/// ```python
/// with tf.Graph().as_default():
///     v = tf.Variable([1.0, 2.0])
///     with tf.compat.v1.Session() as session:
///         session.run(v.initializer)
///         v.eval(session)  # [1.0, 2.0]
/// ```
#[function("Variable.eval", method, nature = Nature::Managed, returns = Type::TENSOR)]
fn eval(this: Unchecked<Rc<Variable>>, session: Unchecked<Option<Rc<Session>>>) -> Result<Value> {
    graph_only("operation")?;
    sessions::evaluate(Value::clone(&this), &Value::None, &session)
}

/// Adds to what is known of the shape.
///
/// ```python
/// v = tf.Variable([1, 2], shape=[None])
/// v.set_shape([2])
/// v.shape  # [2]
/// ```
#[function("Variable.set_shape", method)]
fn set_shape(this: Rc<Variable>, shape: PartialShape) -> Result<()> {
    let merged = shape_checks::merge(&this.spec().shape, &shape)?;
    this.spec.borrow_mut().shape = merged;
    Ok(())
}

/// The type of the elements.
///
/// ```python
/// tf.Variable(1.5).dtype  # "float32"
/// ```
#[function("Variable.dtype", property)]
fn dtype(this: Rc<Variable>) -> DType {
    this.spec().dtype
}

/// The shapes that it may take.
///
/// ```python
/// tf.Variable([[1, 2, 3]], shape=[None, 3]).shape  # [None, 3]
/// ```
#[function("Variable.shape", property, returns = Type::Shape)]
fn shape(this: Rc<Variable>) -> PartialShape {
    this.spec().shape
}

/// The shapes that it may take.
///
/// ```python
/// tf.Variable([[1, 2, 3]]).get_shape()  # [1, 3]
/// ```
#[function("Variable.get_shape", method, python)]
fn get_shape(this: Rc<Variable>) -> PartialShape {
    shape(this)
}

/// Its name.
///
/// ```python
/// tf.Variable(1.0, name="bias").name  # "bias:0"
/// ```
#[function("Variable.name", property)]
fn name(this: Rc<Variable>) -> String {
    this.name.clone()
}

/// The resource tensor that refers to it.
///
/// ```python
/// v = tf.Variable(1.5)
/// tf.raw_ops.ReadVariableOp(resource=v.handle, dtype=tf.float32)  # 1.5
/// ```
#[function("Variable.handle", property)]
fn handle(this: Rc<Variable>) -> Tensor {
    this.handle.clone()
}

/// Where it is kept.
///
/// ```python
/// tf.Variable(1.0).device  # "/job:localhost/replica:0/task:0/device:CPU:0"
/// ```
#[function("Variable.device", property, returns = Type::Text)]
fn device(this: Rc<Variable>) -> Value {
    devices::device_of(&this.handle)
}

/// Whether gradient tapes watch it unasked.
///
/// ```python
/// tf.Variable(0.0, trainable=False).trainable  # False
/// ```
#[function("Variable.trainable", property)]
fn trainable(this: Rc<Variable>) -> bool {
    this.options.trainable
}

/// When copies on several devices would meet.
///
/// ```python
/// tf.Variable(0.0).synchronization  # "AUTO"
/// ```
#[function("Variable.synchronization", property, returns = Type::of::<Synchronization>())]
fn synchronization(this: Rc<Variable>) -> Value {
    member::<Synchronization>(this.options.synchronization)
}

/// How copies on several devices would be combined.
///
/// ```python
/// tf.Variable(0.0, aggregation=tf.VariableAggregation.SUM).aggregation  # "SUM"
/// ```
#[function("Variable.aggregation", property, returns = Type::of::<Aggregation>())]
fn aggregation(this: Rc<Variable>) -> Value {
    member::<Aggregation>(this.options.aggregation)
}

/// The graph that it belongs to.
///
/// ```python
/// with tf.Graph().as_default():
///     v = tf.Variable(1.0, name="v")
///     v.graph.get_operation_by_name("v").type  # "VarHandleOp"
/// ```
#[function("Variable.graph", property, nature = Nature::NeedsGraph)]
fn graph(this: Rc<Variable>) -> Result<Option<Rc<Graph>>> {
    graph_of(&this.handle)
}

/// The operation that makes or assigns it.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.Variable(1.0).op.type  # "VarHandleOp"
/// ```
#[function("Variable.op", property, nature = Nature::NeedsGraph)]
fn op(this: Rc<Variable>) -> Result<Option<Rc<Node>>> {
    match &this.assigned {
        Some((_, node)) => Ok(node.clone()),
        None => producer_of(&this.handle),
    }
}

/// The operation that assigns its first value.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.Variable(1.0, name="v").initializer.name  # "v/Assign"
/// ```
#[function("Variable.initializer", property, returns = Type::Object("Operation"))]
fn initializer(this: Rc<Variable>) -> Value {
    this.nodes.as_ref().map(|nodes| nodes.initializer.clone()).into()
}

/// The tensor of its first value.
///
/// ```python
/// with tf.Graph().as_default():
///     v = tf.Variable([1.0, 2.0])
///     tf.compat.v1.Session().run(v.initial_value)  # [1.0, 2.0]
/// ```
#[function("Variable.initial_value", property, nature = Nature::NeedsGraph)]
fn initial_value(this: Rc<Variable>) -> Result<Tensor> {
    Ok(nodes(&this, "property")?.initial_value)
}

fn graph_only(what: &str) -> Result<()> {
    if context().is_eager() {
        return Err(error!(Runtime, "This {what} is not supported when eager execution is enabled.")
            .at(Fault::NeedsGraph));
    }
    Ok(())
}

/// The nodes of a variable in a graph, for an operation or property that needs them.
pub fn nodes(variable: &Variable, what: &str) -> Result<VariableNodes> {
    graph_only(what)?;
    variable
        .nodes
        .clone()
        .ok_or_else(|| error!(Runtime, "This variable was made eagerly, and belongs to no graph."))
}
