//! Recording ops for a backward pass.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Variable, context};
use crate::op::{Configured, Signature};
use crate::tensor::Tensor;

/// One application of an op.
pub struct Record {
    pub op: Signature,
    pub configured: Box<dyn Configured>,
    pub inputs: Vec<Tensor>,

    pub outputs: Vec<Tensor>,
}

impl Record {
    pub(super) fn new(op: &dyn Configured, inputs: &[&Tensor], outputs: &[Tensor]) -> Record {
        let inputs = inputs.iter().map(|&input| input.clone()).collect::<Vec<_>>();
        Record { op: op.signature(), configured: op.boxed(), inputs, outputs: outputs.to_vec() }
    }
}

/// The ops that depend on watched tensors, in order. It is flat, so nothing about it recurses.
#[derive(Default)]
pub struct Tape {
    pub records: RefCell<Vec<Rc<Record>>>,
    /// Watched tensors and all that came of them, by id, each with the place of the record that made it.
    /// Holding them keeps the ids from reuse.
    tracked: RefCell<FxHashMap<usize, (Tensor, Option<usize>)>>,
    pub watches_accessed_variables: bool,
    pub variables: RefCell<Vec<Rc<Variable>>>,
}

impl Tape {
    pub fn new(watches_accessed_variables: bool) -> Tape {
        Tape { watches_accessed_variables, ..Tape::default() }
    }

    pub fn watch_variable(&self, variable: &Rc<Variable>) {
        self.watch(&variable.handle);
        remember(&self.variables, variable);
    }

    /// Starts or stops recording.
    pub fn set_recording(self: &Rc<Tape>, is_recording: bool) {
        let mut tapes = context().tapes.borrow_mut();
        tapes.retain(|tape| !Rc::ptr_eq(tape, self));
        tapes.extend(is_recording.then(|| self.clone()));
    }

    pub fn is_recording(self: &Rc<Tape>) -> bool {
        context().tapes.borrow().iter().any(|tape| Rc::ptr_eq(tape, self))
    }

    pub fn watch(&self, tensor: &Tensor) {
        self.tracked.borrow_mut().entry(tensor.id()).or_insert_with(|| (tensor.clone(), None));
    }

    /// The record that made a tensor, and its place on this tape.
    pub fn producer(&self, tensor: &Tensor) -> Option<(usize, Rc<Record>)> {
        let place = self.tracked.borrow().get(&tensor.id())?.1?;
        Some((place, self.records.borrow()[place].clone()))
    }

    pub fn tracks(&self, tensor: &Tensor) -> bool {
        self.tracked.borrow().contains_key(&tensor.id())
    }
}

/// Adds a variable to a list in the order of creation, unless it is there.
pub(super) fn remember(list: &RefCell<Vec<Rc<Variable>>>, variable: &Rc<Variable>) {
    let mut list = list.borrow_mut();
    if let Err(place) = list.binary_search_by_key(&variable.serial, |known| known.serial) {
        list.insert(place, variable.clone());
    }
}

/// Tells every recording tape of an op.
pub(super) fn record(op: &dyn Configured, inputs: &[&Tensor], outputs: &[Tensor]) {
    super::journal::note(op, inputs, outputs);
    let mut shared = None;
    for tape in context().tapes.borrow().iter() {
        if op.signature().is_differentiable
            && inputs.iter().any(|input| input.dtype().is_differentiable() && tape.tracks(input))
        {
            let record = shared.get_or_insert_with(|| Rc::new(Record::new(op, inputs, outputs)));
            let place = Some(tape.records.borrow().len());
            tape.records.borrow_mut().push(Rc::clone(record));
            tape.tracked
                .borrow_mut()
                .extend(outputs.iter().map(|output| (output.id(), (output.clone(), place))));
        }
    }
}
