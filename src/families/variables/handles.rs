//! The raw ops on variable handles.

use crate::api::call::Scope;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::families::graphs::{dtype_attr, shape_attr};
use crate::families::tensors::shape_of::{OutType, VARIABLE_SHAPE};
use crate::op::Attributes;
use crate::runtime::builtin::variables::*;
use crate::runtime::swap;

pub static FUNCTIONS: &[Function] = &[
    define(
        "raw_ops.VarHandleOp(*, dtype: dtype, shape: partial_shape, container: text = '', shared_name: text = '', \
         debug_name: text = '', allowed_devices: any = [], name=None)",
        "A handle on a variable. Handles with one container and shared name are one variable.",
        make_handle,
    ),
    define(
        "raw_ops.ReadVariableOp(*, resource, dtype: dtype, name=None)",
        "Reads a variable by its handle.",
        |args| {
            Ok(call_op(&READ_VARIABLE, &[&args[0]], Read { dtype: dtype_attr(&args[1])? }, args[2].name()?)?
                .into())
        },
    ),
    define(
        "raw_ops.AssignVariableOp(*, resource, value, validate_shape: bool = False, name=None) -> Operation",
        "Gives a variable a value by its handle.",
        |args| {
            update(&ASSIGN_VARIABLE, args, Assign { validate_shape: args[2].flag(), only_first_time: false })
        },
    ),
    define(
        "raw_ops.AssignAddVariableOp(*, resource, value, name=None) -> Operation",
        "Adds to a variable by its handle.",
        |args| update(&ASSIGN_ADD_VARIABLE, args, ()),
    ),
    define(
        "raw_ops.AssignSubVariableOp(*, resource, value, name=None) -> Operation",
        "Subtracts from a variable by its handle.",
        |args| update(&ASSIGN_SUB_VARIABLE, args, ()),
    ),
    define(
        "raw_ops.VarIsInitializedOp(*, resource, name=None)",
        "Whether a handle's variable has a value.",
        |args| Ok(call_op(&VAR_IS_INITIALIZED, &[&args[0]], (), args[1].name()?)?.into()),
    ),
    define(
        "raw_ops.VariableShape(*, input, out_type: dtype = tf.int32, name=None)",
        "The shape of the value of a handle's variable.",
        |args| {
            Ok(call_op(
                &VARIABLE_SHAPE,
                &[&args[0]],
                OutType { out_type: dtype_attr(&args[1])? },
                args[2].name()?,
            )?
            .into())
        },
    ),
    define(
        "raw_ops.DestroyResourceOp(*, resource, ignore_lookup_error: bool = True, name=None) -> Operation",
        "Removes a handle's variable.",
        |args| {
            let attrs = Destroy { ignore_lookup_error: args[1].flag() };
            call_op_all(&DESTROY_RESOURCE, &[&args[0]], attrs, args[2].name()?)?;
            Ok(last_operation())
        },
    ),
    define(
        "compat.v1.container(container_name: text) -> Scope",
        "Within the block, a graph's new variables go into this container.",
        |args| {
            let name = args[0].name()?.to_string();
            Scope::of(move || {
                Ok((
                    swap(context().default_graph(), |graph| &graph.container, name.clone()),
                    name.as_str().into(),
                ))
            })
        },
    ),
];

fn make_handle(args: &Args) -> Result<Value> {
    let [dtype, shape, container, shared_name, debug_name, allowed_devices, name] = args.take();
    // TensorFlow has deprecated this list, and there is one device here, so it is only checked.
    for device in allowed_devices.leaves().iter().filter_map(Value::given) {
        device.text("allowed_devices")?;
    }
    let attrs = VarHandle {
        dtype: dtype_attr(dtype)?,
        shape: shape_attr(shape)?,
        container: container.text_attr("container")?,
        shared_name: shared_name.text_attr("shared_name")?,
        debug_name: debug_name.text_attr("debug_name")?,
    };
    Ok(apply(&VAR_HANDLE, &[], attrs, name.name()?)?.into())
}

fn update<A: Attributes + Clone>(op: &'static Op<A>, args: &Args, attrs: A) -> Result<Value> {
    let [resource, value] = args.take();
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
    call_op_all(op, &[resource, value], attrs, args[args.len() - 1].name()?)?;
    Ok(last_operation())
}
