//! A traced function: a graph with inputs and outputs that can be run, or copied into another.

use std::cell::OnceCell;
use std::rc::Rc;

use super::builtin::identity::IDENTITY;
use super::execute::{Bindings, Plan};
use super::schedule::Schedule;
use super::{Frame, Graph, Guard, Seeds, Variable, apply, context, is_unobserved, swap};
use crate::op::Effect;
use crate::tensor::{Result, Tensor, bail};

pub struct Trace {
    pub graph: Rc<Graph>,
    pub inputs: Vec<Tensor>,
    pub outputs: Vec<Tensor>,
    /// The tensors from outside that its nodes use.
    pub captures: Vec<Tensor>,
    plan: Plan,
    schedule: OnceCell<Schedule>,
}

impl Trace {
    /// Sends ops to a new function's graph until the guard is dropped. Tapes outside see the
    /// function's ops when it is called, and not now.
    pub fn begin() -> (Guard, Rc<Graph>) {
        let outer = context().building().as_ref().map(Rc::downgrade).unwrap_or_default();
        let graph = Rc::new(Graph { traced_in: Some(outer), seeds: Seeds::inherited(), ..Graph::default() });
        let tapes = swap(context(), |context| &context.tapes, Vec::new());
        (tapes.and(context().enter(Frame::Graph(graph.clone()))), graph)
    }

    /// Every op with an effect will run, in the order written, whether or not an output needs it.
    pub fn new(graph: Rc<Graph>, inputs: Vec<Tensor>, outputs: Vec<Tensor>) -> Trace {
        let mut captures: Vec<Tensor> = Vec::new();
        let mut known = Bindings::default();
        for tensor in graph.nodes.borrow().iter().flat_map(|node| &node.record.inputs) {
            if !graph.owns(tensor) && known.insert(tensor.id(), tensor.clone()).is_none() {
                captures.push(tensor.clone());
            }
        }
        let plan = Plan::new(&graph, &outputs, &stateful_nodes(&graph, 0), &bind(&inputs, &inputs));
        Trace { graph, inputs, outputs, captures, plan, schedule: OnceCell::new() }
    }

    /// Tells the tapes, and a function being traced around this one, which variables it uses.
    pub fn announce_variables(&self) {
        self.variables().iter().for_each(|variable| variable.accessed());
    }

    /// The variables that it captures. Those that stand in for its arguments are not among them.
    pub fn variables(&self) -> Vec<Rc<Variable>> {
        let accessed = self.graph.accessed_variables.borrow();
        accessed.iter().filter(|variable| !self.graph.owns(&variable.handle)).cloned().collect()
    }

    /// Applies the function's ops, with these values for its inputs and captures.
    pub fn run(&self, arguments: &[Tensor], captured: &[Tensor]) -> Result<Vec<Tensor>> {
        if is_unobserved() && arguments.len() == self.inputs.len() {
            let schedule = || Schedule::new(&self.plan, &self.inputs, &self.captures, &self.outputs);
            return self.schedule.get_or_init(schedule).run([arguments, captured]);
        }
        let mut bindings = bind(&self.inputs, arguments);
        for (capture, value) in self.captures.iter().zip(captured) {
            bindings.insert(capture.id(), value.clone());
        }
        self.plan.run(bindings, &self.outputs)
    }

    pub fn call(&self, arguments: &[Tensor]) -> Result<Vec<Tensor>> {
        if arguments.len() != self.inputs.len() {
            bail!(Type, "The function takes {} tensors, but got {}", self.inputs.len(), arguments.len());
        }
        let bindings = bind(&self.inputs, arguments);
        if self.inputs.iter().zip(arguments).any(|(input, given)| bindings[&input.id()].id() != given.id()) {
            bail!(Type, "The function was traced for one variable in several places, but got different ones");
        }
        self.announce_variables();
        let Some(graph) = context().building().filter(|graph| graph.traced_in.is_none()) else {
            return self.run(arguments, &[]);
        };
        // A session runs only what its fetches need, so the outputs must wait for the effects.
        let first = graph.nodes.borrow().len();
        let outputs = self.run(arguments, &[])?;
        let _waiting = graph.clone().waiting_for(&stateful_nodes(&graph, first));
        outputs.iter().map(|output| apply(&IDENTITY, &[output], (), "PartitionedCall")).collect()
    }
}

fn bind(tensors: &[Tensor], values: &[Tensor]) -> Bindings {
    let mut bindings = Bindings::default();
    for (tensor, value) in tensors.iter().zip(values) {
        bindings.insert(tensor.id(), value.clone());
    }
    bindings
}

fn stateful_nodes(graph: &Graph, first: usize) -> Vec<usize> {
    let nodes = graph.nodes.borrow();
    (first..nodes.len()).filter(|&index| matches!(nodes[index].record.op.effect, Effect::Stateful)).collect()
}
