//! The values that variables' storage takes, by whatever op and through whatever handle.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::runtime::context;
use crate::tensor::{Array, ResourceHandle, Slot, Tensor};

pub struct Write {
    pub storage: String,
    /// None once the variable is destroyed.
    pub value: Option<Array>,
}

struct Watched {
    slot: Rc<Slot>,
    /// Holding it makes the next update copy, so it stays as it was.
    reported: Option<Array>,
    is_written: bool,
}

#[derive(Default)]
pub struct Writes(BTreeMap<String, Watched>);

/// Equal for two handles exactly when they are one variable.
pub fn storage_key(handle: &ResourceHandle) -> String {
    match &handle.own_slot {
        Some(slot) => Rc::as_ptr(slot).addr().to_string(),
        None => format!("{}:{}/{}", handle.container.len(), handle.container, handle.name),
    }
}

fn slot_of(handle: &ResourceHandle) -> Option<Rc<Slot>> {
    handle.own_slot.clone().or_else(|| {
        let state = context().state.borrow().clone();
        let named = state.resources.borrow();
        named.get(&handle.container)?.get(&handle.name).cloned()
    })
}

fn is_same(left: &Option<Array>, right: &Option<Array>) -> bool {
    match (left, right) {
        (Some(left), Some(right)) => {
            left.shape() == right.shape()
                && (std::ptr::eq(left.bytes(), right.bytes()) || left.bytes() == right.bytes())
        }
        _ => left.is_none() && right.is_none(),
    }
}

impl Writes {
    pub(super) fn note(&mut self, inputs: &[&Tensor], outputs: &[Tensor]) {
        for handle in inputs.iter().filter_map(|input| input.array()?.referent::<ResourceHandle>()) {
            let Some(slot) = slot_of(handle) else { continue };
            let watched = Watched { slot, reported: None, is_written: false };
            // An op that takes a handle and gives nothing is there to write, even if it writes the same value.
            self.0.entry(storage_key(handle)).or_insert(watched).is_written |= outputs.is_empty();
        }
    }

    /// Each variable that was written or has changed since the last call, with its present value.
    pub fn take(&mut self) -> Vec<Write> {
        let mut writes = Vec::new();
        for (storage, watched) in &mut self.0 {
            let value = watched.slot.borrow().clone();
            if std::mem::take(&mut watched.is_written) || !is_same(&watched.reported, &value) {
                writes.push(Write { storage: storage.clone(), value: value.clone() });
            }
            watched.reported = value;
        }
        writes
    }
}
