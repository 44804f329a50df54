//! What ops did, kept while the page asks for it, so that its explanations need no model of their own.

mod gradients;
mod lineage;
mod writes;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use gradients::Gradients;
pub use lineage::{Derivation, Lineage, Outline};
pub use writes::{Write, Writes, storage_key};

use super::Guard;
use crate::op::{Configured, Flow};
use crate::tensor::Tensor;

#[derive(Default)]
pub struct Journal {
    /// The page's name for the step that is running.
    pub step: Rc<str>,
    pub writes: Writes,
    pub lineage: Lineage,
    pub gradients: Gradients,
}

thread_local! {
    static IS_OPEN: Cell<bool> = const { Cell::new(false) };
    static JOURNAL: RefCell<Journal> = RefCell::default();
}

pub fn is_open() -> bool {
    IS_OPEN.get()
}

pub fn with<T>(body: impl FnOnce(&mut Journal) -> T) -> T {
    JOURNAL.with_borrow_mut(body)
}

/// Notes what ops do from here on as the work of `step`.
pub fn open(step: &str) {
    with(|journal| journal.step = step.into());
    IS_OPEN.set(true);
}

/// Lets go of every variable. The lineage of tensors that are still held stays, as they may be used again.
pub fn close() {
    IS_OPEN.set(false);
    with(|journal| {
        journal.step = Rc::default();
        journal.writes = Writes::default();
        journal.gradients = Gradients::default();
        journal.lineage.prune();
    });
}

/// Hears of each tensor's whole gradient in a backward pass.
#[inline]
pub(super) fn note_gradient(tensor: &Tensor, flow: Option<&Flow>) {
    if let (true, Some(flow)) = (is_open(), flow) {
        with(|journal| journal.gradients.note(tensor, flow));
    }
}

/// Keeps a journal until the guard is dropped, and then forgets it. One that is open already just goes on.
pub fn open_briefly() -> Guard {
    if IS_OPEN.replace(true) {
        return Guard::default();
    }
    let earlier = JOURNAL.take();
    Guard::new(Box::new(move || {
        IS_OPEN.set(false);
        JOURNAL.set(earlier);
    }))
}

/// Hears of every op that succeeds.
#[inline]
pub(super) fn note(op: &dyn Configured, inputs: &[&Tensor], outputs: &[Tensor]) {
    if is_open() {
        with(|journal| {
            journal.writes.note(inputs, outputs);
            journal.lineage.note(&journal.step, op.signature(), inputs, outputs);
        });
    }
}
