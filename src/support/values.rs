//! What every face does with a value: reads it, prints it, holds it, and opens it as a block.

use std::cell::Cell;
use std::rc::Rc;

use serde::Serialize;

use crate::api::call::{Origin, Scope};
use crate::api::declaration::Structure;
use crate::api::prelude::*;
use crate::api::reading;
use crate::families::variables::creation::constraint_of;
use crate::runtime::Variable;

pub static FUNCTIONS: Functions =
    functions![Internal: reset, memory, str, repr, read, constraint, enter, exit];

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

#[derive(Serialize)]
struct Memory {
    tensors: i64,
    variables: i64,
    bytes: usize,
}

#[function("core.memory", internal)]
fn memory() -> Structure<Memory> {
    let (tensors, variables) = HELD.get();
    Structure(Memory { tensors, variables, bytes: tensorpad_kernels::live_bytes() })
}

#[function("core.reset", internal)]
fn reset() {
    context().reset();
}

#[function("core.str", internal)]
fn str(value: &Value) -> String {
    value.str()
}

#[function("core.repr", internal)]
fn repr(value: &Value) -> String {
    value.repr()
}

#[function("core.read", internal)]
fn read(x: TensorLike) -> Result<Value> {
    Ok(Value::Array(reading::read(&x)?, Origin::NumPy))
}

#[function("core.constraint", internal)]
fn constraint(variable: Rc<Variable>) -> Option<Value> {
    constraint_of(&variable).map(Value::Callable)
}

#[function("Scope.enter", internal)]
fn enter(this: Rc<Scope>) -> Result<Value> {
    this.enter()
}

#[function("Scope.exit", internal)]
fn exit(this: Rc<Scope>) {
    this.exit();
}
