//! Running a graph with its own variables and random streams.

use std::cell::RefCell;
use std::rc::Rc;

use super::execute::{Bindings, Plan};
use super::{Frame, Graph, Guard, context, swap};
use crate::op::State;
use crate::tensor::{Result, Tensor, bail, error};

pub struct Session {
    pub graph: Rc<Graph>,
    /// None once the session is closed.
    state: RefCell<Option<Rc<State>>>,
    /// What makes it the default, while a `with` block is open or it is interactive.
    pub as_default: RefCell<Option<Guard>>,
}

impl Session {
    pub fn new(graph: Rc<Graph>) -> Session {
        Session { graph, state: RefCell::new(Some(Rc::default())), as_default: RefCell::default() }
    }

    /// Makes this the session that `eval` and `run` use, until the guard is dropped.
    pub fn make_default(self: &Rc<Session>) -> Guard {
        swap(context(), |context| &context.session, Some(self.clone()))
    }

    pub fn close(&self) {
        self.state.take();
        self.as_default.take();
    }

    /// Fails unless the session is open and has something to run.
    pub fn check_usable(&self) -> Result<Rc<State>> {
        let state = self
            .state
            .borrow()
            .clone()
            .ok_or_else(|| error!(Runtime, "Attempted to use a closed Session."))?;
        if self.graph.nodes.borrow().is_empty() {
            bail!(Runtime, "The Session graph is empty. Add operations to the graph before calling run().");
        }
        Ok(state)
    }

    /// Computes `fetches` and runs the nodes `targets`, with eager values for the tensors in `feeds`.
    pub fn run(&self, fetches: &[Tensor], targets: &[usize], feeds: Bindings) -> Result<Vec<Tensor>> {
        let _state = swap(context(), |context| &context.state, self.check_usable()?);
        let _tapes = swap(context(), |context| &context.tapes, Vec::new());
        let _eager = context().enter(Frame::Eager);
        Plan::new(&self.graph, fetches, targets, &feeds).run(feeds, fetches)
    }
}
