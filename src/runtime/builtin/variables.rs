//! Variable handles, and the ops that use one.

use std::rc::Rc;

use tensorpad_kernels::{self as kernels, Binary};

use crate::op::elementwise::combine;

use crate::op::slots::{current, handle, lookup, store, wrong_dtype};
use crate::op::{Call, Compute, Effect, Gradient, Op, Operands, Signature, Types, attributes};
use crate::tensor::{Array, DType, PartialShape, ResourceHandle, Result, Spec, bail, error};

attributes! {
    VarHandle { dtype: DType, shape: PartialShape, container: String, shared_name: String, debug_name: String }
}
attributes! { Read { dtype: DType } }
attributes! {
    #[derive(Default)]
    Assign {
        validate_shape: bool,
        /// Leaves a variable that has a value as it is.
        only_first_time as "": bool,
    }
}
attributes! { Destroy { ignore_lookup_error: bool } }

pub static RESOURCE: Types = Types::exactly(DType::Resource);

/// The `shared_name` by which TensorFlow asks for a variable that no other handle can name.
pub const ANONYMOUS: &str = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

pub static VAR_HANDLE: Op<VarHandle> = Op {
    name: "VarHandleOp",
    inputs: &[],
    compute: Compute::One {
        infer: |_| Ok(Spec::new(DType::Resource, PartialShape::SCALAR)),
        kernel: make_handle,
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn make_handle(call: &Call<VarHandle>) -> Result<Array> {
    let spec = Spec::new(call.attrs.dtype, call.attrs.shape.clone());
    let (container, name, own_slot) = match (call.attrs.container.as_str(), call.attrs.shared_name.as_str()) {
        (_, ANONYMOUS) => ("Anonymous", call.attrs.debug_name.as_str(), Some(Rc::default())),
        ("", name) => ("localhost", name, None),
        (container, name) => (container, name, None),
    };
    Array::resource(Rc::new(ResourceHandle {
        container: container.into(),
        name: name.into(),
        spec,
        own_slot,
    }))
}

/// For inference: the shape that input 0's variable was declared with, if it has this dtype.
pub fn declared_shape(call: &Operands, dtype: DType) -> Result<PartialShape> {
    match call.inputs[0].variable_spec() {
        Some(spec) if spec.dtype != dtype => Err(wrong_dtype("read", spec.dtype, dtype)),
        spec => Ok(spec.map(|spec| spec.shape.clone()).unwrap_or_default()),
    }
}

pub static READ_VARIABLE: Op<Read> = Op {
    name: "ReadVariableOp",
    inputs: &[("resource", &RESOURCE)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.attrs.dtype, declared_shape(call, call.attrs.dtype)?)),
        kernel: read,
    },
    effect: Effect::Stateful,
    gradient: Gradient::Unchanged,
};

fn read(call: &Call<Read>) -> Result<Array> {
    let ResourceHandle { container, name, .. } = handle(call)?;
    let value = current(call).map_err(|missing| {
        let cause = missing.message.clone();
        missing.reworded(error!(
            FailedPrecondition,
            "Could not find variable {name}. This could mean that the variable has been deleted. In TF1, it can \
             also mean the variable is uninitialized. Debug info: container={container}, status error message={cause}"
        ))
    })?;
    match call.attrs.dtype {
        expected if expected != value.dtype() => Err(wrong_dtype("read", expected, value.dtype())),
        _ => Ok(value),
    }
}

fn infer_assignment<A>(call: &Call<A>) -> Result<Vec<Spec>> {
    declared_shape(call, call.dtype(1))?.merged(&call.shape(1))?;
    Ok(Vec::new())
}

pub static ASSIGN_VARIABLE: Op<Assign> = Op {
    name: "AssignVariableOp",
    inputs: &[("resource", &RESOURCE), ("value", &Types::any("dtype"))],
    compute: Compute::Many { infer: infer_assignment, kernel: assign },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn assign(call: &Call<Assign>) -> Result<Vec<Array>> {
    let value = call.array(1);
    match current(call) {
        Ok(_) if call.attrs.only_first_time => return Ok(Vec::new()),
        Ok(old) if old.dtype() != value.dtype() => {
            return Err(wrong_dtype("assign", old.dtype(), value.dtype()));
        }
        Ok(old) if call.attrs.validate_shape && old.shape() != value.shape() => {
            let (old, new) = (old.spec().shape, call.shape(1));
            let error = error!(
                InvalidArgument,
                "Trying to assign to variable with tensor with wrong shape. Expected {old} got {new}"
            );
            return Err(old.blame(&new, error));
        }
        _ => store(call, value.clone())?,
    }
    Ok(Vec::new())
}

static UPDATABLE: Types =
    Types::any("dtype").without_kernel("string, bool, qint8, quint8, qint32, qint16, quint16, resource");

pub static ASSIGN_ADD_VARIABLE: Op = Op {
    name: "AssignAddVariableOp",
    inputs: &[("resource", &RESOURCE), ("value", &UPDATABLE)],
    compute: Compute::Many { infer: infer_assignment, kernel: |call| update(call, Binary::Add) },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

pub static ASSIGN_SUB_VARIABLE: Op = Op {
    name: "AssignSubVariableOp",
    inputs: &[("resource", &RESOURCE), ("value", &UPDATABLE)],
    compute: Compute::Many { infer: infer_assignment, kernel: |call| update(call, Binary::Sub) },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

/// What one of those two does to its variable. None for any other op.
pub fn update_by(op: &Signature) -> Option<Binary> {
    [(&ASSIGN_ADD_VARIABLE, Binary::Add), (&ASSIGN_SUB_VARIABLE, Binary::Sub)]
        .into_iter()
        .find_map(|(known, function)| (known.name == op.name).then_some(function))
}

/// In place when nothing else holds the value, so that one read earlier never changes.
fn update(call: &Call, op: Binary) -> Result<Vec<Array>> {
    let (slot, operand) = (lookup(call)?, call.array(1));
    if let Some(value) = &mut *slot.borrow_mut() {
        if value.shape() != operand.shape() {
            let (ours, theirs) = (value.spec().shape, call.shape(1));
            let error = error!(
                InvalidArgument,
                "Cannot update variable with shape {ours} using a Tensor with shape {theirs}, shapes must be equal."
            );
            return Err(ours.blame(&theirs, error));
        }
        if value.dtype() != operand.dtype() {
            return Err(wrong_dtype("update", value.dtype(), operand.dtype()));
        }
        match value.bytes_mut() {
            Some(bytes) => kernels::binary_assign(op, operand.dtype().element(), bytes, operand.bytes())?,
            None => *value = combine(value, operand, op)?,
        }
    }
    Ok(Vec::new())
}

pub static VAR_IS_INITIALIZED: Op = Op {
    name: "VarIsInitializedOp",
    inputs: &[("resource", &RESOURCE)],
    compute: Compute::One {
        infer: |_| Ok(Spec::new(DType::Bool, PartialShape::SCALAR)),
        kernel: |call| Array::number(DType::Bool, lookup(call).is_ok().into()),
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

pub static DESTROY_RESOURCE: Op<Destroy> = Op {
    name: "DestroyResourceOp",
    inputs: &[("resource", &RESOURCE)],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: destroy },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn destroy(call: &Call<Destroy>) -> Result<Vec<Array>> {
    match lookup(call) {
        // An anonymous variable lives as long as its handle.
        Ok(slot) if handle(call)?.own_slot.is_none() => drop(slot.take()),
        Err(missing) if !call.attrs.ignore_lookup_error => bail!(NotFound, "{}", missing.message),
        _ => {}
    }
    Ok(Vec::new())
}
