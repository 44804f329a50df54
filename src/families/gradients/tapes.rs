//! `tf.GradientTape`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::sources::{
    Differentiable, Seeds, Sources, Unconnected, all_differentiated, as_value, seeded, wants_zeros,
};
use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::op::Flow;
use crate::runtime::{Guard, Tape, Variable, backpropagate};

pub static FUNCTIONS: Functions = functions![Gradients: gradient_tape, enter, exit, watch, watched_variables, stop_recording, reset, gradient];

/// Records ops, to differentiate them afterwards.
///
/// ```python
/// x = tf.Variable(3.0)
/// with tf.GradientTape() as tape:
///     y = tf.square(x)
/// tape.gradient(y, x)  # 6.0
/// ```
#[function("GradientTape", constructor, step = "tape")]
fn gradient_tape(
    #[default(false)]
    #[start("")]
    persistent: bool,
    #[default(true)] watch_accessed_variables: bool,
) -> Rc<GradientTape> {
    Rc::new(GradientTape {
        tape: RefCell::default(),
        is_persistent: persistent,
        watches_accessed_variables: watch_accessed_variables,
        last_watched: RefCell::default(),
    })
}

#[function("GradientTape.enter", internal)]
fn enter(this: Rc<GradientTape>) -> Result<()> {
    this.start()
}

#[function("GradientTape.exit", internal)]
fn exit(this: Rc<GradientTape>) {
    this.tape().inspect(|tape| tape.set_recording(false));
}

/// Records what comes of a tensor.
///
/// ```python
/// x = tf.constant(3.0)
/// with tf.GradientTape() as tape:
///     tape.watch(x)
///     y = tf.square(x)
/// tape.gradient(y, x)  # 6.0
/// ```
#[function("GradientTape.watch", method)]
fn watch(this: Rc<GradientTape>, tensor: Differentiable) -> Result<()> {
    let Some(tape) = this.tape() else {
        return Err(error!(Attribute, "The tape is not recording.")
            .in_python("'NoneType' object has no attribute '_tape'")
            .hint("Call watch within the tape's block."));
    };
    watch_all(&tape, &tensor)
}

/// The variables that it watches, oldest first.
///
/// ```python
/// x = tf.Variable(3.0, name="x")
/// with tf.GradientTape() as tape:
///     y = tf.square(x)
/// tape.watched_variables()[0].name  # "x:0"
/// ```
#[function("GradientTape.watched_variables", method, returns = Type::VARIABLE.list())]
fn watched_variables(this: Rc<GradientTape>) -> Value {
    let variables = this
        .tape()
        .map_or_else(|| this.last_watched.borrow().clone(), |tape| tape.variables.borrow().clone());
    Value::Tuple(variables.into_iter().map(Value::from).collect())
}

/// Within the block, it records nothing.
///
/// ```python
/// x = tf.Variable(3.0)
/// with tf.GradientTape() as tape:
///     with tape.stop_recording():
///         unseen = tf.square(x)
///     y = tf.add(x, unseen)
/// tape.gradient(y, x)  # 1.0
/// ```
#[function("GradientTape.stop_recording", method)]
fn stop_recording(this: Rc<GradientTape>) -> Rc<Scope> {
    Scope::new(move || {
        if this.tape().is_none() {
            bail!(Runtime, "Trying to stop recording a tape which is not recording.");
        }
        let tape = this.stop()?;
        Ok((Guard::new(Box::new(move || tape.set_recording(true))), Value::None))
    })
}

/// Forgets all that it has recorded.
///
/// ```python
/// with tf.GradientTape() as tape:
///     tf.square(tf.Variable(3.0))
///     tape.reset()
/// tape.watched_variables()  # []
/// ```
#[function("GradientTape.reset", method)]
fn reset(this: Rc<GradientTape>) -> Result<()> {
    this.stop()?;
    this.tape.take();
    this.start()
}

/// The gradient of the target's sum with respect to each source, in the sources' structure.
///
/// ```python
/// a, b = [tf.Variable(2.0), tf.Variable(5.0)]
/// with tf.GradientTape() as tape:
///     product = tf.multiply(a, b)
/// tape.gradient(product, [a, b])  # [5.0, 2.0]
/// ```
#[function("GradientTape.gradient", method, returns = Type::TENSOR.mirrored())]
fn gradient(
    this: Rc<GradientTape>,
    target: Differentiable,
    sources: Sources,
    #[default(None)] output_gradients: Seeds,
    #[default("none")] unconnected_gradients: Unchecked<Unconnected>,
) -> Result<Value> {
    this.spend(&mut |tape| gradients_from(tape, &target, &sources, &output_gradients, &unconnected_gradients))
}

pub struct GradientTape {
    /// None before its first block, and after a tape that is not persistent has been used.
    tape: RefCell<Option<Rc<Tape>>>,
    is_persistent: bool,
    watches_accessed_variables: bool,
    last_watched: RefCell<Vec<Rc<Variable>>>,
}

impl OfClass for GradientTape {
    const CLASS: Class = Class::GradientTape;
}

impl Object for GradientTape {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.eager.backprop.GradientTape", std::ptr::from_ref(self).addr())
    }
}

impl Drop for GradientTape {
    fn drop(&mut self) {
        self.tape().inspect(|tape| tape.set_recording(false));
    }
}

impl GradientTape {
    pub fn tape(&self) -> Option<Rc<Tape>> {
        self.tape.borrow().clone()
    }

    fn start(&self) -> Result<()> {
        let tape = self
            .tape
            .borrow_mut()
            .get_or_insert_with(|| Rc::new(Tape::new(self.watches_accessed_variables)))
            .clone();
        if tape.is_recording() {
            bail!(
                Value,
                "Tape is still recording, This can happen if you try to re-enter an already-active tape."
            );
        }
        tape.set_recording(true);
        Ok(())
    }

    fn stop(&self) -> Result<Rc<Tape>> {
        let tape =
            self.tape().filter(Tape::is_recording).ok_or_else(|| error!(Value, "Tape is not recording."))?;
        tape.set_recording(false);
        Ok(tape)
    }

    /// Lends the tape to `work`. Unless it is persistent, success uses it up.
    pub fn spend(&self, work: &mut dyn FnMut(&Tape) -> Result<Value>) -> Result<Value> {
        let Some(tape) = self.tape() else {
            return Err(error!(
                Runtime,
                "A non-persistent GradientTape can only be used to compute one set of gradients (or jacobians)"
            )
            .hint("To use a tape more than once, make it with persistent set."));
        };
        if !self.is_persistent {
            tape.set_recording(false);
        }
        let result = work(&tape)?;
        if !self.is_persistent {
            self.last_watched.replace(tape.variables.take());
            self.tape.take();
        }
        Ok(result)
    }
}

pub fn watch_all(tape: &Tape, nest: &Value) -> Result<()> {
    for value in nest.expanded() {
        match &value {
            Value::Tensor(tensor) => tape.watch(tensor),
            Value::Variable(variable) => tape.watch_variable(&variable.original()),
            _ => bail!(
                Value,
                "Passed in object {} of type '{}', not tf.Tensor or tf.Variable or ExtensionType.",
                value.str(),
                value.type_name()
            ),
        }
    }
    Ok(())
}

/// A gradient for each source. One that the tape never watched has none, unless it is a target.
pub fn flows(
    tape: &Tape,
    targets: &[(Tensor, Option<Tensor>)],
    sources: &[Tensor],
) -> Result<Vec<Option<Flow>>> {
    let target_ids: FxHashSet<usize> = targets.iter().map(|(target, _)| target.id()).collect();
    let counts: Vec<bool> =
        sources.iter().map(|source| tape.tracks(source) || target_ids.contains(&source.id())).collect();
    let watched: Vec<Tensor> = sources
        .iter()
        .zip(&counts)
        .filter(|(_, counts)| **counts)
        .map(|(source, _)| source.clone())
        .collect();
    let mut flows = backpropagate(&|tensor| tape.producer(tensor), targets, &watched)?.into_iter();
    Ok(counts.into_iter().map(|counts| if counts { flows.next().flatten() } else { None }).collect())
}

/// The gradients in the structure of the sources.
pub fn gradients_from(
    tape: &Tape,
    target: &Value,
    sources: &Value,
    seeds: &Value,
    unconnected: &Value,
) -> Result<Value> {
    if target.is_none() {
        bail!(
            Type,
            "Argument `target` should be a list or nested structure of Tensors, Variables or CompositeTensors to \
             be differentiated, but received None."
        );
    }
    let wants_zeros = wants_zeros(unconnected)?;
    let mut flows = flows(tape, &seeded(target, seeds)?, &all_differentiated(sources)?)?.into_iter();
    sources.map_leaves(&mut |source| as_value(flows.next().flatten(), source, wants_zeros))
}
