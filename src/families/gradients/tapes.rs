//! `tf.GradientTape`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::jacobian::jacobian;
use super::{all_differentiated, as_value, differentiated, seeded, wants_zeros};
use crate::api::call::{Object, Scope, address_repr};
use crate::api::prelude::*;
use crate::op::Flow;
use crate::runtime::backpropagate;
use crate::runtime::{Guard, Tape, Variable};

pub static FUNCTIONS: &[Function] = &[
    define(
        "constructor GradientTape(persistent: bool = False, watch_accessed_variables: bool = True) -> GradientTape",
        "Records ops, to differentiate them afterwards.",
        |args| {
            let (is_persistent, watches_accessed_variables) = (args[0].flag(), args[1].flag());
            let (tape, last_watched) = Default::default();
            Ok(Value::of_object(GradientTape {
                tape,
                is_persistent,
                watches_accessed_variables,
                last_watched,
            }))
        },
    ),
    define("internal GradientTape.enter(self: GradientTape) -> none", "", |args| {
        this(args)?.start().map(|()| Value::None)
    }),
    define("internal GradientTape.exit(self: GradientTape) -> none", "", |args| {
        this(args)?.tape().inspect(|tape| tape.set_recording(false));
        Ok(Value::None)
    }),
    define(
        "method GradientTape.watch(self: GradientTape, tensor: any) -> none",
        "Records what comes of a tensor.",
        watch,
    ),
    define(
        "method GradientTape.watched_variables(self: GradientTape) -> Variable[]",
        "The variables that it watches, oldest first.",
        |args| {
            let this = this(args)?;
            let variables = this
                .tape()
                .map_or_else(|| this.last_watched.borrow().clone(), |tape| tape.variables.borrow().clone());
            Ok(Value::Tuple(variables.into_iter().map(Value::from).collect::<Vec<_>>()))
        },
    ),
    define(
        "method GradientTape.stop_recording(self: GradientTape) -> Scope",
        "Within the block, it records nothing.",
        |args| {
            let this = this(args)?;
            Scope::of(move || {
                if this.tape().is_none() {
                    bail!(Runtime, "Trying to stop recording a tape which is not recording.");
                }
                let tape = this.stop()?;
                Ok((Guard::new(Box::new(move || tape.set_recording(true))), Value::None))
            })
        },
    ),
    define(
        "method GradientTape.reset(self: GradientTape) -> none",
        "Forgets all that it has recorded.",
        |args| {
            let this = this(args)?;
            this.stop()?;
            this.tape.take();
            this.start().map(|()| Value::None)
        },
    ),
    define(
        "method GradientTape.gradient(self: GradientTape, target: any, sources: any, output_gradients: any = None, \
         unconnected_gradients: text = 'none') -> any",
        "The gradient of the target's sum with respect to each source, in the sources' structure.",
        gradient,
    ),
    define(
        "method GradientTape.jacobian(self: GradientTape, target, sources: any, unconnected_gradients: text = 'none', \
         parallel_iterations: int = None, experimental_use_pfor: bool = True) -> any",
        "The gradient of each element of the target.",
        |args| jacobian(args, false),
    ),
    define(
        "method GradientTape.batch_jacobian(self: GradientTape, target, source, unconnected_gradients: text = 'none', \
         parallel_iterations: int = None, experimental_use_pfor: bool = True)",
        "A Jacobian for each item of a batch whose items do not affect one another.",
        |args| jacobian(args, true),
    ),
];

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

pub fn this(args: &Args) -> Result<Rc<GradientTape>> {
    args[0].object()
}

fn watch(args: &Args) -> Result<Value> {
    let Some(tape) = this(args)?.tape() else {
        return Err(error!(Attribute, "The tape is not recording.")
            .in_python("'NoneType' object has no attribute '_tape'")
            .hint("Call watch within the tape's block."));
    };
    watch_all(&tape, &args[1]).map(|()| Value::None)
}

pub fn watch_all(tape: &Tape, nest: &Value) -> Result<()> {
    for value in nest.leaves() {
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

fn gradient(args: &Args) -> Result<Value> {
    let [_, target, sources, output_gradients, unconnected] = args.take();
    this(args)?.spend(&mut |tape| gradients_from(tape, target, sources, output_gradients, unconnected))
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
    sources.map_leaves(&mut |source| as_value(flows.next().flatten(), &differentiated(source)?, wants_zeros))
}
