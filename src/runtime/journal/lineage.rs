//! Which tensors came of which, including by the ops that no tape records.

use std::any::Any;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashSet;

use crate::op::Signature;
use crate::runtime::{Tape, context};
use crate::tensor::{DType, Tensor};

const MOST_DERIVATIONS: usize = 100_000;

/// A tensor without its values.
pub struct Outline {
    pub id: usize,
    pub dtype: DType,
    /// Keeps the id from being given to another tensor.
    alive: Weak<dyn Any>,
}

impl Outline {
    pub fn of(tensor: &Tensor) -> Outline {
        Outline { id: tensor.id(), dtype: tensor.dtype(), alive: tensor.downgrade() }
    }

    /// The tensor itself, if something still holds it.
    pub fn tensor(&self) -> Option<Tensor> {
        Tensor::upgrade(&self.alive)
    }
}

/// One application of an op. The output of a write is the handle that it wrote through.
pub struct Derivation {
    pub step: Rc<str>,
    pub op: Signature,
    pub inputs: Vec<Outline>,
    pub outputs: Vec<Outline>,
    recording: Vec<Weak<Tape>>,
}

impl Derivation {
    pub fn is_in_block_of(&self, tape: &Tape) -> bool {
        self.recording.iter().any(|recording| std::ptr::eq(recording.as_ptr(), tape))
    }
}

#[derive(Default)]
pub struct Lineage(Vec<Derivation>);

impl Lineage {
    /// In order. None if there were too many to keep.
    pub fn derivations(&self) -> Option<&[Derivation]> {
        (self.0.len() < MOST_DERIVATIONS).then_some(&self.0)
    }

    pub(super) fn note(&mut self, step: &Rc<str>, op: Signature, inputs: &[&Tensor], outputs: &[Tensor]) {
        let Some(first) = inputs.first().filter(|_| self.0.len() < MOST_DERIVATIONS) else { return };
        let outputs = if outputs.is_empty() { std::slice::from_ref(*first) } else { outputs };
        self.0.push(Derivation {
            step: step.clone(),
            op,
            inputs: inputs.iter().copied().map(Outline::of).collect(),
            outputs: outputs.iter().map(Outline::of).collect(),
            recording: context().tapes.borrow().iter().map(Rc::downgrade).collect(),
        });
    }

    /// Keeps only what leads to a tensor that is still held.
    pub(super) fn prune(&mut self) {
        let mut needed = FxHashSet::default();
        self.0.reverse();
        self.0.retain(|Derivation { inputs, outputs, .. }| {
            let is_needed = outputs.iter().any(|it| it.alive.strong_count() > 0 || needed.contains(&it.id));
            if is_needed {
                needed.extend(inputs.iter().map(|input| input.id));
            }
            is_needed
        });
        self.0.reverse();
        self.0.shrink_to_fit();
    }
}
