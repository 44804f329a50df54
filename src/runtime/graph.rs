//! A graph: nodes in the order of their making, which is also an order in which they can run.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Guard, Record, Seeds, Variable, context, framing, known, names, swap};
use crate::format::{tensor_repr, tensor_str};
use crate::op::{Configured, Operands, Signature};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Error, ErrorClass, Result, Symbol, Tensor, bail, error};

/// An op in a graph: TensorFlow's `Operation`.
pub struct Node {
    pub record: Rc<Record>,
    pub name: String,
    pub device: String,
    /// Nodes that must run first, though none of their outputs is used.
    pub control_inputs: Vec<usize>,
    pub graph: Weak<Graph>,
    pub index: usize,
    /// Tells this node from those of every graph.
    pub serial: u64,
}

#[derive(Default)]
pub struct Graph {
    /// Nodes refer to one another through tensors and indices, so dropping them never recurses.
    pub nodes: RefCell<Vec<Rc<Node>>>,
    /// The index of the first node of each name.
    pub(super) indices: RefCell<FxHashMap<String, usize>>,
    /// How often each name, in lower case, was asked for.
    pub(super) name_counts: RefCell<FxHashMap<String, usize>>,
    pub(super) name_scope: RefCell<String>,
    /// What `control_dependencies` adds to each new node.
    pub control_inputs: RefCell<Vec<usize>>,
    /// Where new variables are kept.
    pub container: RefCell<String>,
    /// The variables that were made here, in order.
    pub variables: RefCell<Vec<Rc<Variable>>>,
    /// For a function's graph, the variables that it uses.
    pub accessed_variables: RefCell<Vec<Rc<Variable>>>,
    /// What TensorFlow 1's collections and variable scopes keep with a graph.
    pub registry: OnceCell<Rc<dyn Any>>,
    pub variable_scopes: OnceCell<Rc<dyn Any>>,
    pub seeds: Seeds,
    pub finalized: Cell<bool>,
    /// For a function's graph, the graph in which the tracing began, or none for eager execution. Its nodes
    /// may use the tensors found there. Weak, because that graph owns the bodies of its branches and loops.
    pub traced_in: Option<Weak<Graph>>,
}

impl Graph {
    /// The graph of a symbolic tensor, if that still exists.
    pub fn of(tensor: &Tensor) -> Option<Rc<Graph>> {
        tensor.symbol()?.graph.upgrade()?.downcast().ok()
    }

    /// The node that makes a symbolic tensor.
    pub fn producer(tensor: &Tensor) -> Option<Rc<Node>> {
        Some(Graph::of(tensor)?.node(tensor.symbol()?.node))
    }

    pub fn node(&self, index: usize) -> Rc<Node> {
        self.nodes.borrow()[index].clone()
    }

    pub fn node_named(&self, name: &str) -> Option<Rc<Node>> {
        Some(self.node(*self.indices.borrow().get(name)?))
    }

    /// The node that was just added.
    pub fn last_node(&self) -> Rc<Node> {
        self.node(self.nodes.borrow().len() - 1)
    }

    /// Makes new nodes wait for these too, until the guard is dropped.
    pub fn waiting_for(self: Rc<Graph>, nodes: &[usize]) -> Guard {
        let all = [&self.control_inputs.borrow()[..], nodes].concat();
        swap(self, |graph| &graph.control_inputs, all)
    }

    pub fn owns(&self, tensor: &Tensor) -> bool {
        tensor.symbol().is_some_and(|symbol| std::ptr::addr_eq(symbol.graph.as_ptr(), self))
    }

    /// Whether the tensor's graph was traced within this one.
    fn encloses(&self, tensor: &Tensor) -> bool {
        std::iter::successors(Graph::of(tensor), |graph| graph.traced_in.as_ref()?.upgrade())
            .any(|graph| std::ptr::eq(&*graph, self))
    }

    /// Whether a node of this graph may have `tensor` as an input.
    pub fn can_use(&self, tensor: &Tensor) -> bool {
        match self.traced_in.as_ref().map(Weak::upgrade) {
            _ if self.owns(tensor) => true,
            None => false,
            Some(Some(outer)) => outer.can_use(tensor),
            Some(None) => tensor.array().is_some(),
        }
    }

    /// Adds a node. `name` is the op's own if empty, and is taken as it is if it ends in a slash.
    pub(super) fn add(
        self: &Rc<Graph>,
        op: &dyn Configured,
        inputs: &[&Tensor],
        name: &str,
    ) -> Result<Rc<Node>> {
        if self.finalized.get() {
            bail!(Runtime, "Graph is finalized and cannot be modified.");
        }
        let name = names::claim(self, if name.is_empty() { op.signature().name } else { name })?;
        let state = context().state.borrow().clone();
        let call = Operands { inputs, state: &state, node: None };
        let specs = op
            .infer(&call)
            .map_err(|error| framing::inference(as_inference_error(error), op, inputs, &name))?;
        for spec in &specs {
            spec.shape.require_rank_at_most(MAX_RANK)?;
        }
        let mut known = known::outputs(op, &call, &specs).into_iter();
        let index = self.nodes.borrow().len();
        let graph = Rc::downgrade(self);
        let mut outputs = Vec::new();
        for (output, spec) in specs.into_iter().enumerate() {
            outputs.push(Tensor::from(Symbol {
                graph: graph.clone() as Weak<dyn Any>,
                node: index,
                output,
                name: format!("{name}:{output}"),
                dtype: spec.dtype,
                shape: RefCell::new(spec.shape),
                known: known.next().unwrap_or_default(),
            }));
        }
        let node = Rc::new(Node {
            record: Rc::new(Record::new(op, inputs, &outputs)),
            name,
            device: context().device.borrow().clone(),
            control_inputs: self.control_inputs.borrow().clone(),
            graph,
            index,
            serial: context().next_serial(),
        });
        self.indices.borrow_mut().entry(node.name.clone()).or_insert(index);
        self.nodes.borrow_mut().push(node.clone());
        Ok(node)
    }

    /// Fails unless a node of this graph may have these inputs.
    pub(super) fn check_inputs(&self, op: &Signature, inputs: &[&Tensor]) -> Result<()> {
        // As in TensorFlow, a function captures a tensor that has leaked from another, and fails when it runs.
        let is_leaked =
            |input: &Tensor| self.traced_in.is_some() && input.symbol().is_some() && !self.encloses(input);
        let Some(index) = inputs.iter().position(|input| !self.can_use(input) && !is_leaked(input)) else {
            return Ok(());
        };
        let stranger = inputs[index];
        if stranger.array().is_some() {
            let name = op.inputs[op.declared_input(index, inputs.len())].0.trim_end_matches('*');
            return Err(error!(
                Runtime,
                "{name}: Attempting to capture an EagerTensor without building a function."
            )
            .hint("This tensor or variable was made outside the graph. Make it inside, or feed it."));
        }
        match inputs.iter().find(|input| self.owns(input)) {
            Some(own) if self.traced_in.is_none() => {
                bail!(Value, "{} must be from the same graph as {}", tensor_str(stranger), tensor_str(own))
            }
            _ => {
                let mut error = out_of_scope(stranger);
                if self.traced_in.is_some() {
                    error.class = ErrorClass::InaccessibleTensor;
                }
                Err(error)
            }
        }
    }
}

/// Python reports every failure of shape inference as a `ValueError`.
fn as_inference_error(mut error: Error) -> Error {
    if error.class == ErrorClass::InvalidArgument {
        error.class = ErrorClass::Value;
    }
    error
}

/// The error for using a symbolic tensor outside its graph.
pub fn out_of_scope(tensor: &Tensor) -> Error {
    error!(
        Type,
        "{} is out of scope and cannot be used here. Use return values, explicit Python locals or TensorFlow \
         collections to access it.",
        tensor_repr(tensor)
    )
    .hint("This tensor belongs to a graph and has no value yet. Use it inside that graph, or run it in a Session.")
}
