//! A variable: a handle, and what `tf.Variable` knows about it.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::builtin::variables::{
    ANONYMOUS, ASSIGN_VARIABLE, Assign, READ_VARIABLE, Read, VAR_HANDLE, VAR_IS_INITIALIZED, VarHandle,
};
use super::tape::remember;
use super::{Graph, Node, all_outputs, apply, apply_all, context, execute, name_scope, swap};
use crate::format::variable_repr;
use crate::op::Configured;
use crate::tensor::{Array, Fault, ResourceHandle, Result, Spec, Tensor};

#[derive(Clone, Copy)]
pub struct VariableOptions {
    pub trainable: bool,
    pub validate_shape: bool,
    /// These two matter only across devices, so they are kept and no more.
    pub synchronization: u8,
    pub aggregation: u8,
}

/// The nodes that come with a variable in a graph.
#[derive(Clone)]
pub struct VariableNodes {
    pub initializer: Rc<Node>,
    pub initial_value: Tensor,
    /// What a session reads when the variable is fetched.
    pub snapshot: Tensor,
}

pub struct Variable {
    pub handle: Tensor,
    pub name: String,
    pub spec: RefCell<Spec>,
    pub options: VariableOptions,
    pub nodes: Option<VariableNodes>,
    /// For the result of an assignment: the variable itself, and in a graph the node to wait for.
    pub assigned: Option<(Rc<Variable>, Option<Rc<Node>>)>,
    /// The order of creation.
    pub serial: u64,
    /// The face's function that an optimizer applies after each update.
    pub constraint: OnceCell<Rc<dyn Any>>,
}

impl Variable {
    /// Makes a variable. `scope` is its full name with a slash at the end.
    pub fn create(
        initial: &Tensor,
        spec: Spec,
        scope: &str,
        options: VariableOptions,
    ) -> Result<Rc<Variable>> {
        let name = scope.trim_end_matches('/');
        let tracing = context().building().filter(|graph| graph.traced_in.is_some());
        // A variable outlives the function that makes it, so it belongs outside.
        let outside = context().leave_traces();
        let graph = context().building();
        let container = graph.as_ref().map(|graph| graph.container.borrow().clone()).unwrap_or_default();
        let serial = context().next_serial();
        let attrs = VarHandle {
            dtype: spec.dtype,
            shape: spec.shape.clone(),
            container,
            shared_name: if graph.is_some() { name } else { ANONYMOUS }.into(),
            debug_name: format!("{scope}{serial}"),
        };
        let _no_control_inputs =
            graph.clone().map(|graph| swap(graph, |graph| &graph.control_inputs, Vec::new()));
        let handle = apply(&VAR_HANDLE, &[], attrs, scope)?;
        let name = format!("{name}:0");
        let mut variable = Variable {
            handle,
            name,
            spec: spec.into(),
            options,
            nodes: None,
            assigned: None,
            serial,
            constraint: OnceCell::new(),
        };
        match tracing.as_ref().map_or_else(|| Ok(initial.clone()), |_| execute::lift(initial)) {
            Ok(initial) => variable.initialize(initial, scope)?,
            // The value needs the function's arguments, so the function's first run assigns it.
            Err(error) if matches!(error.fault, Some(Fault::Unfed { .. } | Fault::Uninitialized { .. })) => {
                drop(outside);
                apply_all(
                    &ASSIGN_VARIABLE,
                    &[&variable.handle, initial],
                    Assign { only_first_time: true, validate_shape: false },
                    "",
                )?;
            }
            Err(error) => return Err(error),
        }
        let variable = Rc::new(variable);
        for graph in graph.iter().chain(&tracing) {
            graph.variables.borrow_mut().push(variable.clone());
        }
        Ok(variable)
    }

    fn initialize(&mut self, initial_value: Tensor, scope: &str) -> Result<()> {
        let Some(graph) = context().building() else {
            return apply_all(&ASSIGN_VARIABLE, &[&self.handle, &initial_value], Assign::default(), "")
                .map(drop);
        };
        let _scope = name_scope(scope, "")?;
        apply(&VAR_IS_INITIALIZED, &[&self.handle], (), "IsInitialized/VarIsInitializedOp")?;
        apply_all(&ASSIGN_VARIABLE, &[&self.handle, &initial_value], Assign::default(), "Assign")?;
        let initializer = graph.last_node();
        self.nodes = Some(VariableNodes {
            initializer,
            initial_value,
            snapshot: self.read_as("Read/ReadVariableOp")?,
        });
        Ok(())
    }

    pub fn spec(&self) -> Spec {
        self.spec.borrow().clone()
    }

    pub fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.handle)
    }

    /// The value of an eager variable, unseen by tapes.
    pub fn value(&self) -> Option<Array> {
        self.handle.array()?.referent::<ResourceHandle>()?.own_slot.as_ref()?.borrow().clone()
    }

    pub fn repr(&self) -> String {
        variable_repr(&self.name, &self.spec(), self.value().filter(|_| context().is_eager()).as_ref())
    }

    /// The variable that this is, or is the result of assigning to.
    pub fn original(self: &Rc<Variable>) -> Rc<Variable> {
        self.assigned.as_ref().map_or(self, |(original, _)| original).clone()
    }

    /// Tells the tapes, and any function being traced, that the value is about to be used.
    pub fn accessed(self: &Rc<Variable>) {
        let original = self.original();
        if self.options.trainable {
            for tape in context().tapes.borrow().iter().filter(|tape| tape.watches_accessed_variables) {
                tape.watch_variable(&original);
            }
        }
        if let Some(graph) = context().building().filter(|graph| graph.traced_in.is_some()) {
            remember(&graph.accessed_variables, &original);
        }
    }

    pub fn read(self: &Rc<Variable>) -> Result<Tensor> {
        self.accessed();
        self.read_as("")
    }

    fn read_as(&self, name: &str) -> Result<Tensor> {
        let _after = self.after_assignment();
        let Spec { dtype, shape } = self.spec();
        let value = apply(&READ_VARIABLE, &[&self.handle], Read { dtype }, name)?;
        value.symbol().inspect(|symbol| drop(symbol.shape.replace(shape)));
        Ok(value)
    }

    fn after_assignment(&self) -> Option<super::Guard> {
        let node = self.assigned.as_ref()?.1.as_ref()?;
        let graph = context().building().filter(|graph| std::ptr::eq(node.graph.as_ptr(), &**graph))?;
        Some(graph.waiting_for(&[node.index]))
    }

    /// Applies an op that changes the variable, with the handle before `operands`. The result reads
    /// as the variable does after the change.
    pub fn change(
        self: &Rc<Variable>,
        op: &dyn Configured,
        operands: &[&Tensor],
        name: &str,
    ) -> Result<Rc<Variable>> {
        let after = self.after_assignment();
        all_outputs(op, &[&[&self.handle], operands].concat(), name)?;
        drop(after);
        context()
            .building()
            .map_or_else(|| Ok(self.clone()), |graph| self.after_change(Some(graph.last_node())))
    }

    /// TensorFlow's result of an assignment, which in a graph waits for the `node` that assigns.
    pub fn after_change(self: &Rc<Variable>, node: Option<Rc<Node>>) -> Result<Rc<Variable>> {
        let mut result = Variable {
            handle: self.handle.clone(),
            name: node.as_ref().map_or("UnreadVariable", |node| &node.name).into(),
            spec: self.spec.clone(),
            nodes: self.nodes.clone(),
            assigned: Some((self.original(), node)),
            constraint: self.constraint.clone(),
            ..**self
        };
        if let Some(nodes) = result.nodes.take() {
            result.nodes = Some(VariableNodes { snapshot: result.read_as("")?, ..nodes });
        }
        Ok(Rc::new(result))
    }
}

/// A variable's value for its handle, and any other tensor itself.
pub fn value_of(tensor: &Tensor) -> Result<Tensor> {
    match tensor.variable_spec() {
        Some(spec) => apply(&READ_VARIABLE, &[tensor], Read { dtype: spec.dtype }, ""),
        None => Ok(tensor.clone()),
    }
}
