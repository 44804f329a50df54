//! The gradients that a backward pass gave to the tensors on its way, which it otherwise frees as it goes.

use rustc_hash::FxHashMap;

use crate::op::Flow;
use crate::tensor::Tensor;

#[derive(Default)]
pub struct Gradients {
    /// Holding them keeps their ids from reuse.
    awaited: Vec<Option<Tensor>>,
    arrived: FxHashMap<usize, Flow>,
}

impl Gradients {
    pub fn awaited(tensors: Vec<Option<Tensor>>) -> Gradients {
        Gradients { awaited: tensors, arrived: FxHashMap::default() }
    }

    pub(super) fn note(&mut self, tensor: &Tensor, flow: &Flow) {
        if self.awaited.iter().flatten().any(|awaited| awaited.id() == tensor.id()) {
            self.arrived.insert(tensor.id(), flow.clone());
        }
    }

    /// For each awaited tensor, its gradient if one arrived.
    pub fn into_flows(self) -> Vec<Option<Flow>> {
        self.awaited.iter().map(|tensor| self.arrived.get(&tensor.as_ref()?.id()).cloned()).collect()
    }
}
