//! The variables that an optimizer keeps between steps.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::api::prelude::*;
use crate::families::graphs::eager::initializing;
use crate::families::variables::creation::create;
use crate::runtime::{Variable, VariableOptions, enter_name_scope};

#[derive(Default)]
pub struct Memory {
    /// By the serial of the variable that each belongs to, and the slot's name.
    slots: RefCell<FxHashMap<(u64, String), Rc<Variable>>>,
    /// Those that belong to no one variable, by name. Each graph has its own.
    shared: RefCell<Vec<(&'static str, Rc<Variable>)>>,
}

pub fn untrained(name: &str, initial: &mut dyn FnMut() -> Result<Tensor>) -> Result<Rc<Variable>> {
    let options =
        VariableOptions { trainable: false, validate_shape: true, synchronization: 0, aggregation: 0 };
    create(name, initial, &Value::None, options, None)
}

/// Whether a variable belongs where variables are now made.
fn is_here(variable: &Variable) -> bool {
    let _outside = context().leave_traces();
    variable.graph().as_ref().map(Rc::as_ptr) == context().building().as_ref().map(Rc::as_ptr)
}

impl Memory {
    pub fn slot(&self, variable: &Rc<Variable>, name: &str) -> Option<Rc<Variable>> {
        self.slots.borrow().get(&(variable.original().serial, name.into())).cloned()
    }

    /// Makes a slot of zeros, named after the variable and the optimizer, unless there is one.
    pub fn add_slot(&self, variable: &Rc<Variable>, name: &str, optimizer: &str) -> Result<()> {
        if self.slot(variable, name).is_some() {
            return Ok(());
        }
        let (_outside, _root, variable) = (initializing()?, enter_name_scope("")?, variable.original());
        let mut full = format!("{}/{optimizer}", variable.name.trim_end_matches(":0"));
        if context().is_eager() {
            full = context().default_graph().unique_name(&full);
        }
        let spec = variable.spec();
        let slot = untrained(&full, &mut || match spec.shape.full() {
            Some(dims) => constant(Array::zeros(spec.dtype, dims.to_vec())?, "zeros"),
            None => term(
                &variable
                    .nodes
                    .as_ref()
                    .map_or_else(|| variable.read(), |nodes| Ok(nodes.initial_value.clone()))?,
            )
            .zeros_like()
            .tensor(),
        })?;
        self.slots.borrow_mut().insert((variable.serial, name.into()), slot);
        Ok(())
    }

    /// The shared variable of this name, which starts with `initial` if it is new.
    pub fn shared(&self, name: &'static str, initial: &Value) -> Result<Rc<Variable>> {
        if let Some((_, known)) =
            self.shared.borrow().iter().find(|(own, known)| *own == name && is_here(known))
        {
            return Ok(known.clone());
        }
        let _outside = initializing()?;
        let initial = initial.as_callable().map_or_else(|| Ok(initial.clone()), |make| make.call(&[]))?;
        let made = untrained(name, &mut || initial.tensor("initial_value"))?;
        self.shared.borrow_mut().push((name, made.clone()));
        Ok(made)
    }

    /// Undoes the making of variables from this serial on, for a step that has failed.
    pub fn forget_since(&self, start: u64) {
        let is_kept = |variable: &Rc<Variable>| {
            if let Some(graph) = variable.graph().filter(|_| variable.serial >= start) {
                graph.variables.borrow_mut().retain(|listed| !Rc::ptr_eq(listed, variable));
            }
            variable.serial < start
        };
        self.slots.borrow_mut().retain(|_, slot| is_kept(slot));
        self.shared.borrow_mut().retain(|(_, shared)| is_kept(shared));
    }

    pub fn slot_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.slots.borrow().keys().map(|(_, name)| name.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn variables(&self) -> Vec<Rc<Variable>> {
        let (slots, shared) = (self.slots.borrow(), self.shared.borrow());
        let all = slots.values().chain(shared.iter().map(|(_, variable)| variable));
        let mut here: Vec<_> = all.filter(|variable| is_here(variable)).cloned().collect();
        here.sort_by(|left, right| (&left.name, left.serial).cmp(&(&right.name, right.serial)));
        here
    }
}
