//! Finding the slot that holds a variable's value, for the ops that take its handle.

use std::rc::Rc;

use super::Operands;
use crate::tensor::{Array, DType, Error, Fault, ResourceHandle, Result, Slot, error};

pub fn handle<'a>(call: &'a Operands) -> Result<&'a ResourceHandle> {
    call.array(0)
        .referent()
        .ok_or_else(|| error!(InvalidArgument, "This resource is not a variable's handle"))
}

/// The slot of the variable whose handle is input 0, if it holds a value.
pub fn lookup(call: &Operands) -> Result<Rc<Slot>> {
    let handle = handle(call)?;
    let named = || call.state.resources.borrow().get(&handle.container)?.get(&handle.name).cloned();
    let (container, name) = (&handle.container, &handle.name);
    handle.own_slot.clone().or_else(named).filter(|slot| slot.borrow().is_some()).ok_or_else(|| {
        let error = if call.state.resources.borrow().contains_key(container) {
            error!(NotFound, "Resource {container}/{name}/N10tensorflow3VarE does not exist.")
        } else {
            error!(NotFound, "Container {container} does not exist. (Could not find resource: {container}/{name})")
        };
        error.at(Fault::Uninitialized { name: name.to_string() }).hint(
            "A variable has no value until it is assigned. In a graph, first run the op that assigns it, which for a \
             tf.Variable is global_variables_initializer().",
        )
    })
}

/// The value of the variable whose handle is input 0.
pub fn current(call: &Operands) -> Result<Array> {
    lookup(call)?.borrow().clone().ok_or_else(|| error!(Internal, "A variable lost its value"))
}

/// Gives the variable whose handle is input 0 a new value.
pub fn store(call: &Operands, value: Array) -> Result<()> {
    let handle = handle(call)?;
    let slot = handle.own_slot.clone().unwrap_or_else(|| {
        let mut resources = call.state.resources.borrow_mut();
        resources.entry(handle.container.clone()).or_default().entry(handle.name.clone()).or_default().clone()
    });
    slot.replace(Some(value));
    Ok(())
}

pub fn wrong_dtype(action: &str, expected: DType, actual: DType) -> Error {
    let (wanted, got) = (expected.kernel_name(), actual.kernel_name());
    error!(InvalidArgument, "Trying to {action} variable with wrong dtype. Expected {wanted} got {got}")
        .at(Fault::DTypeMismatch { expected, actual })
}

/// Lets `change` alter the value of input 0's variable, which must have the dtype of input `operand`.
pub fn change_in_place(
    call: &Operands,
    operand: usize,
    change: &mut dyn FnMut(&mut Array) -> Result<()>,
) -> Result<Vec<Array>> {
    if let Some(value) = &mut *lookup(call)?.borrow_mut() {
        if value.dtype() != call.dtype(operand) {
            return Err(wrong_dtype("update", value.dtype(), call.dtype(operand)));
        }
        change(value)?;
    }
    Ok(Vec::new())
}
