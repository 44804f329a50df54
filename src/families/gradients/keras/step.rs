//! An optimizer's state, and one step, which changes every variable or none.

use std::rc::Rc;

use tensorpad_kernels::Descent;

use super::super::optimizer::memory::{Memory, untrained};
use super::super::optimizer::pairs::{listed, usable};
use super::super::optimizer::rules::{Change, Gradient};
use super::super::optimizer::step::{checked, constrain};
use super::clipping::{Clipping, dense};
use super::update::{APPLY_GRADIENTS, Update};
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::graphs::eager::initializing;
use crate::families::variables::creation::constraint_of;
use crate::runtime::builtin::variables::{ASSIGN_VARIABLE, Assign};
use crate::runtime::{Variable, apply_all, swap};

pub struct KerasOptimizer {
    update: Update,
    clipping: Clipping,
    pub iterations: Rc<Variable>,
    pub learning_rate: Rc<Variable>,
    memory: Memory,
}

impl OfClass for KerasOptimizer {
    const CLASS: Class = Class::KerasOptimizer;
}

impl Object for KerasOptimizer {}

impl KerasOptimizer {
    pub fn new(rule: Descent, rate: f64, decay: f64, clipping: Clipping) -> Result<Rc<KerasOptimizer>> {
        let _outside = initializing()?;
        if !context().is_eager() {
            return Err(in_graph());
        }
        let scalar = |name, dtype, value| untrained(name, &mut || Ok(Array::number(dtype, value)?.into()));
        Ok(Rc::new(KerasOptimizer {
            update: Update { rule, decay },
            clipping,
            iterations: scalar("iteration", DType::Int32, 0.0)?,
            learning_rate: scalar("learning_rate", DType::Float32, rate)?,
            memory: Memory::default(),
        }))
    }

    /// In the order of their making.
    pub fn variables(&self) -> Vec<Rc<Variable>> {
        let mut variables = self.memory.variables();
        variables.extend([self.iterations.clone(), self.learning_rate.clone()]);
        variables.sort_by_key(|variable| variable.serial);
        variables
    }

    /// Makes the slots that these variables lack.
    pub fn build(&self, variables: &[Rc<Variable>]) -> Result<()> {
        variables.iter().try_for_each(|variable| check_trainable(variable))?;
        for variable in variables {
            for name in self.update.rule.slots().into_iter().flatten() {
                self.memory.add_slot(variable, name, name)?;
            }
        }
        Ok(())
    }

    pub fn step(&self, pairs: &[Value]) -> Result<()> {
        let _unseen = swap(context(), |context| &context.tapes, Vec::new());
        let start = context().next_serial();
        self.constrained_step(pairs).inspect_err(|_| self.memory.forget_since(start))
    }

    fn constrained_step(&self, pairs: &[Value]) -> Result<()> {
        let usable = usable(pairs)?;
        if usable.is_empty() {
            bail!(Value, "No gradients provided for any variable: {}.", listed(pairs));
        }
        let variables = usable.iter().map(|(_, variable)| variable.variable()).collect::<Result<Vec<_>>>()?;
        self.build(&variables)?;
        let gradients = usable.iter().zip(&variables).map(|((gradient, _), it)| checked(gradient, it));
        let gradients = gradients.collect::<Result<Vec<_>>>()?;
        let with_constraint = |variable: &Rc<Variable>| Some(variable.clone()).zip(constraint_of(variable));
        let constrained: Vec<_> = variables.iter().filter_map(with_constraint).collect();
        if constrained.is_empty() {
            return self.descend(gradients);
        }
        // A constraint can fail after the variables have moved, so only here are the old values kept.
        let with_value = |variable: Rc<Variable>| variable.value().map(|value| (variable, value));
        let before: Vec<_> = variables.into_iter().chain(self.variables()).filter_map(with_value).collect();
        self.descend(gradients)?;
        let outcome = constrain(&constrained, &Value::None).map(drop);
        if outcome.is_err() && context().is_eager() {
            for (variable, value) in before {
                apply_all(&ASSIGN_VARIABLE, &[&variable.handle, &value.into()], Assign::default(), "")?;
            }
        }
        outcome
    }

    fn descend(&self, mut gradients: Vec<Gradient>) -> Result<()> {
        self.clipping.clip(&mut gradients)?;
        let (rate, slots) = (self.learning_rate.read()?, self.update.rule.slots());
        let (mut inputs, mut sparse) = (vec![self.iterations.handle.clone(), rate.clone()], Vec::new());
        for gradient in &gradients {
            let Gradient { variable, values, rows } = gradient;
            // With nothing to fade, the other rows stay as they are, and a step costs only its own.
            if rows.is_some() && slots == [None; 3] && self.update.decay == 0.0 {
                sparse.push(Change::new(
                    variable,
                    rows,
                    term(values) * term(&rate).cast(values.dtype()),
                    true,
                )?);
                continue;
            }
            let whole = dense(gradient, term(values)).tensor()?;
            // Keras squares the rows at one index before it adds them up.
            let squares = match (rows, self.update.rule) {
                (None, _) | (_, Descent::Sgd { .. }) => whole.clone(),
                _ => dense(gradient, term(values).square()).tensor()?,
            };
            inputs.extend([whole, squares, variable.handle.clone()]);
            let kept = slots.into_iter().flatten().filter_map(|name| self.memory.slot(variable, name));
            inputs.extend(kept.map(|slot| slot.handle.clone()));
        }
        apply_all(&APPLY_GRADIENTS, &inputs.iter().collect::<Vec<_>>(), self.update.clone(), "")?;
        sparse.iter().try_for_each(Change::make)
    }
}

fn check_trainable(variable: &Variable) -> Result<()> {
    let (actual, allowed) = (variable.spec().dtype, vec![DType::Float32, DType::Float64]);
    if !allowed.contains(&actual) {
        let error =
            error!(Type, "An optimizer moves float32 and float64, but {} is {actual}.", variable.name);
        return Err(error.at(Fault::DTypeRefused { actual, allowed }));
    }
    if variable.graph().is_some() { Err(in_graph()) } else { Ok(()) }
}

fn in_graph() -> crate::tensor::Error {
    error!(Runtime, "The optimizers of tf.optimizers work eagerly and in a tf.function, but not in a Graph.")
        .hint("Use one of tf.train there, such as tf.train.AdamOptimizer.")
}
