//! The raw ops on variable handles.

use std::rc::Rc;

use crate::api::call::Scope;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::families::graphs::placeholders::{dtype_attr, shape_attr};
use crate::families::tensors::shape_of::{OutType, VARIABLE_SHAPE};
use crate::op::Attributes;
use crate::runtime::builtin::variables::*;
use crate::runtime::swap;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![VariableHandles:
    make_handle, read, assign, assign_add, assign_sub, is_initialized, variable_shape, destroy, container,
];

kind!(Devices = Type::Text.list());

/// A handle on a variable. Handles with one container and shared name are one variable.
///
/// ```python
/// a = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[], shared_name="w")
/// b = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[], shared_name="w")
/// tf.raw_ops.AssignVariableOp(resource=a, value=5.0)
/// tf.raw_ops.ReadVariableOp(resource=b, dtype=tf.float32)  # 5.0
/// ```
#[function("raw_ops.VarHandleOp", step = "handle")]
fn make_handle(
    #[keyword_only]
    #[start("float32")]
    dtype: Unchecked<DType>,
    #[start("[2]")] shape: Unchecked<PartialShape>,
    #[default("")]
    #[start("")]
    container: Option<&str>,
    #[default("")]
    #[start("weights")]
    shared_name: Option<&str>,
    #[default("")] debug_name: Option<&str>,
    #[default([])] allowed_devices: Devices,
    name: Name,
) -> Result<Tensor> {
    // TensorFlow has deprecated this list, and there is one device here, so it is only checked.
    for device in allowed_devices.leaves().iter().filter_map(Value::given) {
        device.text("allowed_devices")?;
    }
    let attrs = VarHandle {
        dtype: dtype_attr(&dtype)?,
        shape: shape_attr(&shape)?,
        container: container.unwrap_or_default().into(),
        shared_name: shared_name.unwrap_or_default().into(),
        debug_name: debug_name.unwrap_or_default().into(),
    };
    apply(&VAR_HANDLE, &[], attrs, &name)
}

/// Reads a variable by its handle.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.raw_ops.ReadVariableOp(resource=v.handle, dtype=tf.float32)  # [1.0, 2.0]
/// ```
#[function("raw_ops.ReadVariableOp", step = "value")]
fn read(
    #[keyword_only] resource: TensorLike,
    #[start("float32")] dtype: Unchecked<DType>,
    name: Name,
) -> Result<Tensor> {
    call_op(&READ_VARIABLE, &[&resource], Read { dtype: dtype_attr(&dtype)? }, &name)
}

/// Gives a variable a value by its handle.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.raw_ops.AssignVariableOp(resource=v.handle, value=[5.0, 6.0])
/// v  # [5.0, 6.0]
/// ```
#[function("raw_ops.AssignVariableOp", step = "", returns = Type::Object("Operation"))]
fn assign(
    #[keyword_only] resource: TensorLike,
    #[start("[1.0, 2.0]")] value: TensorLike,
    #[default(false)] validate_shape: bool,
    name: Name,
) -> Result<Value> {
    update(&ASSIGN_VARIABLE, &resource, &value, Assign { validate_shape, only_first_time: false }, &name)
}

/// Adds to a variable by its handle.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.raw_ops.AssignAddVariableOp(resource=v.handle, value=[1.0, 1.0])
/// v  # [2.0, 3.0]
/// ```
#[function("raw_ops.AssignAddVariableOp", step = "", returns = Type::Object("Operation"))]
fn assign_add(
    #[keyword_only] resource: TensorLike,
    #[start("[1.0, 1.0]")] value: TensorLike,
    name: Name,
) -> Result<Value> {
    update(&ASSIGN_ADD_VARIABLE, &resource, &value, (), &name)
}

/// Subtracts from a variable by its handle.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.raw_ops.AssignSubVariableOp(resource=v.handle, value=[1.0, 1.0])
/// v  # [0.0, 1.0]
/// ```
#[function("raw_ops.AssignSubVariableOp", step = "", returns = Type::Object("Operation"))]
fn assign_sub(
    #[keyword_only] resource: TensorLike,
    #[start("[1.0, 1.0]")] value: TensorLike,
    name: Name,
) -> Result<Value> {
    update(&ASSIGN_SUB_VARIABLE, &resource, &value, (), &name)
}

/// Whether a handle's variable has a value.
///
/// ```python
/// handle = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[], shared_name="new")
/// tf.raw_ops.VarIsInitializedOp(resource=handle)  # False
/// ```
#[function("raw_ops.VarIsInitializedOp")]
fn is_initialized(#[keyword_only] resource: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&VAR_IS_INITIALIZED, &[&resource], (), &name)
}

/// The shape of the value of a handle's variable.
///
/// ```python
/// v = tf.Variable([1.0, 2.0])
/// tf.raw_ops.VariableShape(input=v.handle)  # [2]
/// ```
#[function("raw_ops.VariableShape")]
fn variable_shape(
    #[keyword_only] input: TensorLike,
    #[default(DType::Int32)] out_type: Unchecked<DType>,
    name: Name,
) -> Result<Tensor> {
    call_op(&VARIABLE_SHAPE, &[&input], OutType { out_type: dtype_attr(&out_type)? }, &name)
}

/// Removes a handle's variable.
///
/// ```python
/// handle = tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[], shared_name="old")
/// tf.raw_ops.AssignVariableOp(resource=handle, value=1.0)
/// tf.raw_ops.DestroyResourceOp(resource=handle)
/// tf.raw_ops.VarIsInitializedOp(resource=handle)  # False
/// ```
#[function("raw_ops.DestroyResourceOp", returns = Type::Object("Operation"))]
fn destroy(
    #[keyword_only] resource: TensorLike,
    #[default(true)] ignore_lookup_error: bool,
    name: Name,
) -> Result<Value> {
    call_op_all(&DESTROY_RESOURCE, &[&resource], Destroy { ignore_lookup_error }, &name)?;
    Ok(last_operation())
}

/// Within the block, a graph's new variables go into this container.
///
/// ```python
/// with tf.Graph().as_default():
///     with tf.compat.v1.container("experiment"):
///         v = tf.Variable(1.0, name="w")
///     v.name  # "w:0"
/// ```
#[function("compat.v1.container")]
fn container(#[required] container_name: Name) -> Rc<Scope> {
    let name = container_name.to_string();
    Scope::new(move || {
        Ok((swap(context().default_graph(), |graph| &graph.container, name.clone()), name.as_str().into()))
    })
}

fn update<A: Attributes + Clone>(
    op: &'static Op<A>,
    resource: &Value,
    value: &Value,
    attrs: A,
    name: &str,
) -> Result<Value> {
    // JavaScript's numbers take the dtype that the handle declares.
    let value = &match resource {
        Value::Tensor(handle)
            if value.has_plain_numbers()
                && let Some(spec) = handle.variable_spec() =>
        {
            value.tensor_like(spec.dtype, "value")?.into()
        }
        _ => value.clone(),
    };
    call_op_all(op, &[resource, value], attrs, name)?;
    Ok(last_operation())
}

#[cfg(test)]
mod tests {
    use crate::api::call::Value;
    use crate::api::typed_text::parse;
    use crate::table::call;

    #[test]
    fn only_handles_of_one_container_and_name_share_a_value() {
        let handle = |container: &str| {
            let arguments = parse(&format!("'int32', [], '{container}', 'w'")).unwrap();
            call("raw_ops.VarHandleOp", arguments.items().unwrap()).unwrap()
        };
        let read = |handle: Value| call("raw_ops.ReadVariableOp", &[handle, "int32".into()]);
        call("raw_ops.AssignVariableOp", &[handle("a"), Value::Int(5)]).unwrap();
        call("raw_ops.AssignAddVariableOp", &[handle("a"), Value::Int(2)]).unwrap();
        assert_eq!(read(handle("a")).unwrap().as_int(), Some(7));
        assert!(read(handle("b")).err().unwrap().message.contains("Container b does not exist"));
        call("raw_ops.DestroyResourceOp", &[handle("a")]).unwrap();
        assert!(read(handle("a")).is_err());
    }
}
