//! The state that TensorFlow keeps for a whole program: the mode, the default graph, open scopes.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Graph, Seeds, Session, Tape, Variable};
use crate::op::State;

/// Where ops go.
#[derive(Clone, Default)]
pub enum Frame {
    /// No block is open: eager, unless that was disabled.
    #[default]
    Outermost,
    Eager,
    Graph(Rc<Graph>),
}

#[derive(Default)]
pub struct Context {
    pub frame: RefCell<Frame>,
    pub eager_disabled: Cell<bool>,
    pub(super) global_graph: RefCell<Option<Rc<Graph>>>,
    /// Eager execution's variables and random streams, or those of the session that is running.
    pub state: RefCell<Rc<State>>,
    /// The tapes that are recording, outermost first.
    pub tapes: RefCell<Vec<Rc<Tape>>>,
    /// The name scope that eager variables are named in. A graph has its own.
    pub(super) eager_name_scope: RefCell<String>,
    pub(super) seeds: Seeds,
    /// What `tf.random.get_global_generator` gives.
    pub global_generator: RefCell<Option<Rc<dyn Any>>>,
    pub device: RefCell<String>,
    /// The session that `eval` and `run` use.
    pub session: RefCell<Option<Rc<Session>>>,
    /// Whether `[]` is float32 even for an op that takes no floats, as it is in TensorFlow.
    pub empty_lists_are_float32: Cell<bool>,
    /// While a function is traced: the variables that it has made, and whether it may make more.
    pub traced_variables: RefCell<Option<Vec<Rc<Variable>>>>,
    pub forbids_variables: RefCell<bool>,
    /// How many of the faces' functions the core is in the midst of calling.
    pub open_callbacks: RefCell<usize>,
    /// Counts resets, so that a block that was open before one restores nothing after it.
    epoch: Cell<u32>,
    serial: Cell<u64>,
}

/// This thread's context.
pub fn context() -> &'static Context {
    thread_local!(static CONTEXT: &'static Context = Box::leak(Box::default()));
    CONTEXT.with(|context| *context)
}

impl Context {
    pub fn is_eager(&self) -> bool {
        match *self.frame.borrow() {
            Frame::Outermost => !self.eager_disabled.get(),
            Frame::Eager => true,
            Frame::Graph(_) => false,
        }
    }

    /// The graph that ops are added to. None when they run eagerly.
    pub fn building(&self) -> Option<Rc<Graph>> {
        (!self.is_eager()).then(|| self.default_graph())
    }

    pub fn default_graph(&self) -> Rc<Graph> {
        match &*self.frame.borrow() {
            Frame::Graph(graph) => graph.clone(),
            _ => self.global_graph.borrow_mut().get_or_insert_with(Rc::default).clone(),
        }
    }

    pub fn reset_default_graph(&self) {
        self.global_graph.take();
    }

    /// Sends ops to `frame` until the guard is dropped.
    pub fn enter(&'static self, frame: Frame) -> Guard {
        swap(self, |context| &context.frame, frame)
    }

    /// Steps out of every function that is being traced, until the guard is dropped.
    pub fn leave_traces(&'static self) -> Guard {
        let mut frame = self.frame.borrow().clone();
        while let Frame::Graph(graph) = &frame
            && let Some(outer) = &graph.traced_in
        {
            frame = outer.upgrade().map_or(Frame::Eager, Frame::Graph);
        }
        self.enter(frame)
    }

    /// A number that no earlier call gave.
    pub fn next_serial(&self) -> u64 {
        self.serial.replace(self.serial.get() + 1)
    }

    /// Returns to the state of a program that has just started. Existing tensors stay valid.
    pub fn reset(&self) {
        self.epoch.set(self.epoch.get().wrapping_add(1));
        self.frame.take();
        self.eager_disabled.take();
        self.global_graph.take();
        self.state.take();
        self.tapes.take();
        self.eager_name_scope.take();
        self.seeds.set(None);
        self.global_generator.take();
        self.device.take();
        self.session.take();
        self.open_callbacks.take();
        self.traced_variables.take();
        self.forbids_variables.take();
    }
}

/// Undoes a change to the context when it is dropped.
#[must_use]
#[derive(Default)]
pub struct Guard(Option<(u32, Box<dyn FnOnce()>)>);

impl Guard {
    pub fn new(undo: Box<dyn FnOnce()>) -> Guard {
        Guard(Some((context().epoch.get(), undo)))
    }

    /// Undoes `inner`, and then this.
    pub fn and(self, inner: Guard) -> Guard {
        Guard::new(Box::new(move || drop((inner, self))))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some((epoch, undo)) = self.0.take()
            && epoch == context().epoch.get()
        {
            undo();
        }
    }
}

/// Gives a field of `owner` a value until the guard is dropped.
pub fn swap<O: 'static, T: 'static>(owner: O, field: fn(&O) -> &RefCell<T>, value: T) -> Guard {
    let previous = field(&owner).replace(value);
    Guard::new(Box::new(move || drop(field(&owner).replace(previous))))
}
