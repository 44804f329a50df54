//! Running part of a graph, by applying its nodes anew. Eagerly that computes them; in another graph
//! it copies them there. Either way the tapes see each op.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::out_of_scope;
use super::{Graph, Node, run_node};
use crate::tensor::{Result, Tensor};

/// What stands for each of a graph's tensors, by id.
pub type Bindings = FxHashMap<usize, Tensor>;

/// The nodes that some results need, in order.
pub struct Plan {
    /// Each node, and the ids of the tensors that nothing needs after it.
    steps: Vec<(Rc<Node>, Vec<usize>)>,
}

impl Plan {
    /// Plans to run `targets` and to compute `results`, given values for the tensors in `given`.
    pub fn new(graph: &Graph, results: &[Tensor], targets: &[usize], given: &Bindings) -> Plan {
        // Only the needed nodes are visited, so a small run stays quick in a large graph.
        let mut needed: BTreeSet<usize> = targets.iter().copied().collect();
        let mut seen = given.clone();
        let mut is_first_use = |tensor: &Tensor, needed: &mut BTreeSet<usize>| {
            let symbol = tensor
                .symbol()
                .filter(|_| graph.owns(tensor) && seen.insert(tensor.id(), tensor.clone()).is_none());
            needed.extend(symbol.map(|symbol| symbol.node));
            symbol.is_some()
        };
        for result in results {
            is_first_use(result, &mut needed);
        }

        let mut steps = Vec::new();
        while let Some(index) = needed.pop_last() {
            let node = graph.node(index);
            let outputs = &node.record.outputs;
            let is_fed = !outputs.is_empty() && outputs.iter().all(|output| given.contains_key(&output.id()));
            if !is_fed {
                needed.extend(&node.control_inputs);
                // Seen from the end, a tensor's first use is its last.
                let last_used = node.record.inputs.iter().filter(|input| is_first_use(input, &mut needed));
                steps.push((node.clone(), last_used.map(Tensor::id).collect::<Vec<_>>()));
            }
        }
        steps.reverse();
        Plan { steps }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Rc<Node>> {
        self.steps.iter().map(|(node, _)| node)
    }

    /// Runs the plan, and gives what stands for each of `results`.
    pub fn run(&self, mut bindings: Bindings, results: &[Tensor]) -> Result<Vec<Tensor>> {
        for (node, last_used) in &self.steps {
            let inputs = resolve(&bindings, &node.record.inputs);
            for id in last_used {
                bindings.remove(id);
            }
            let outputs = run_node(node, &inputs.iter().collect::<Vec<_>>())?;
            for (symbolic, value) in node.record.outputs.iter().zip(outputs) {
                bindings.entry(symbolic.id()).or_insert(value);
            }
        }
        Ok(resolve(&bindings, results))
    }
}

/// A tensor from outside the graph stands for itself.
fn resolve(bindings: &Bindings, tensors: &[Tensor]) -> Vec<Tensor> {
    tensors.iter().map(|tensor| bindings.get(&tensor.id()).unwrap_or(tensor).clone()).collect()
}

/// Computes, where ops now go, a tensor of a function that is being traced.
pub(super) fn lift(tensor: &Tensor) -> Result<Tensor> {
    let Some(graph) = Graph::of(tensor).filter(|graph| graph.traced_in.is_some()) else {
        return Ok(tensor.clone());
    };
    let results = std::slice::from_ref(tensor);
    let plan = Plan::new(&graph, results, &[], &Bindings::default());
    let mut outer = Bindings::default();
    for input in plan.nodes().flat_map(|node| &node.record.inputs).filter(|input| !graph.owns(input)) {
        outer.insert(input.id(), lift(input)?);
    }
    plan.run(outer, results)?.pop().ok_or_else(|| out_of_scope(tensor))
}
