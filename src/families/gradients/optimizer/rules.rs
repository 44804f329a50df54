//! What each optimizer makes of a gradient. The order of each formula is TensorFlow's, and so is its rounding.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::memory::Memory;
use crate::api::prelude::*;
use crate::families::array::unique::{OutIndex, UNIQUE};
use crate::families::array::update::{SCATTER_SUB, SCATTER_UPDATE, Update};
use crate::op::Term;
use crate::runtime::builtin::variables::{ASSIGN_SUB_VARIABLE, ASSIGN_VARIABLE, Assign};
use crate::runtime::{Variable, apply_all};

/// Each setting is a number, a tensor or a function that gives one.
pub enum Rule {
    Descent,
    Momentum { momentum: Value, use_nesterov: bool },
    Adam { betas: [Value; 2], epsilon: Value },
}

pub struct Gradient {
    pub variable: Rc<Variable>,
    pub values: Tensor,
    /// Where the values belong, if they are only some rows.
    pub rows: Option<Tensor>,
}

/// A write that has been computed and not yet made.
pub struct Change {
    target: Gradient,
    subtracts: bool,
}

impl Change {
    pub fn new(
        variable: &Rc<Variable>,
        rows: &Option<Tensor>,
        values: Term,
        subtracts: bool,
    ) -> Result<Change> {
        let target = Gradient { variable: variable.clone(), values: values.tensor()?, rows: rows.clone() };
        if rows.is_none() {
            variable.spec().shape.merged(&target.values.shape())?;
        }
        Ok(Change { target, subtracts })
    }

    pub fn make(&self) -> Result<()> {
        let Gradient { variable, values, rows } = &self.target;
        let handle = &variable.handle;
        match (rows, self.subtracts) {
            (None, true) => apply_all(&ASSIGN_SUB_VARIABLE, &[handle, values], (), ""),
            (None, false) => apply_all(&ASSIGN_VARIABLE, &[handle, values], Assign::default(), ""),
            (Some(rows), true) => {
                apply_all(&SCATTER_SUB, &[handle, rows, values], Update { combine: Some(Binary::Sub) }, "")
            }
            (Some(rows), false) => {
                apply_all(&SCATTER_UPDATE, &[handle, rows, values], Update { combine: None }, "")
            }
        }
        .map(drop)
    }
}

const POWERS: [&str; 2] = ["beta1_power", "beta2_power"];

fn current(setting: &Value) -> Result<Value> {
    setting.as_callable().map_or_else(|| Ok(setting.clone()), |make| make.call(&[]))
}

fn slot(memory: &Memory, gradient: &Gradient, name: &str) -> Result<(Rc<Variable>, Term)> {
    let slot =
        memory.slot(&gradient.variable, name).ok_or_else(|| error!(Internal, "There is no slot {name}"))?;
    Ok((slot.clone(), term(&slot.read()?)))
}

impl Rule {
    /// Makes the variables that the rule keeps.
    pub fn prepare(&self, memory: &Memory, variables: &[Rc<Variable>], optimizer: &str) -> Result<()> {
        let slots: &[&str] = match self {
            Rule::Descent => &[],
            Rule::Momentum { .. } => &["momentum"],
            Rule::Adam { betas, .. } => {
                POWERS.iter().zip(betas).try_for_each(|(name, beta)| memory.shared(name, beta).map(drop))?;
                &["m", "v"]
            }
        };
        variables.iter().try_for_each(|variable| {
            slots.iter().try_for_each(|name| memory.add_slot(variable, name, optimizer))
        })
    }

    pub fn changes(
        &self,
        memory: &Memory,
        learning_rate: &Value,
        gradients: &[Gradient],
    ) -> Result<Vec<Change>> {
        let setting = |value: &Value, name| current(value)?.tensor(name);
        let mut changes = Vec::new();
        match self {
            Rule::Descent => {
                let rate = current(learning_rate)?;
                for Gradient { variable, values, rows } in gradients {
                    let rate = term(&rate.tensor_like(values.dtype(), "learning_rate")?).cast(values.dtype());
                    changes.push(Change::new(variable, rows, rate * term(values), true)?);
                }
            }
            Rule::Momentum { momentum, use_nesterov } => {
                let settings = [setting(learning_rate, "learning_rate")?, setting(momentum, "momentum")?];
                for gradient in gradients {
                    changes.extend(momentum_changes(memory, &merged(gradient)?, &settings, *use_nesterov)?);
                }
            }
            Rule::Adam { betas, epsilon } => {
                let powers = [memory.shared(POWERS[0], &betas[0])?, memory.shared(POWERS[1], &betas[1])?];
                let settings = [
                    setting(learning_rate, "learning_rate")?,
                    setting(&betas[0], "beta1")?,
                    setting(&betas[1], "beta2")?,
                    setting(epsilon, "epsilon")?,
                    powers[0].read()?,
                    powers[1].read()?,
                ];
                for gradient in gradients {
                    changes.extend(adam_changes(memory, &merged(gradient)?, &settings)?);
                }
                for (index, power) in powers.iter().enumerate() {
                    changes.push(Change::new(
                        power,
                        &None,
                        term(&settings[4 + index]) * term(&settings[1 + index]),
                        false,
                    )?);
                }
            }
        }
        Ok(changes)
    }
}

/// The gradient with the rows at each repeated index added up.
fn merged(Gradient { variable, values, rows }: &Gradient) -> Result<Gradient> {
    let variable = variable.clone();
    let Some(rows) = rows else { return Ok(Gradient { variable, values: values.clone(), rows: None }) };
    let found = apply_all(&UNIQUE, &[rows], OutIndex { out_idx: DType::Int32 }, "")?;
    let shape = term(&found[0]).shape().concat(&[term(values).shape().between(1, None)], 0);
    let values = term(values).scatter_rows(term(&found[1]), shape).tensor()?;
    Ok(Gradient { variable, values, rows: Some(found[0].clone()) })
}

/// Only the rows of a sparse gradient move, and only their sums fade.
fn momentum_changes(
    memory: &Memory,
    gradient: &Gradient,
    settings: &[Tensor; 2],
    use_nesterov: bool,
) -> Result<[Change; 2]> {
    let Gradient { variable, values, rows } = gradient;
    let [rate, momentum] = settings.each_ref().map(|setting| term(setting).cast(values.dtype()));
    let (slot, mut sum) = slot(memory, gradient, "momentum")?;
    if let Some(rows) = rows {
        sum = sum.gather(term(rows), 0, 0);
    }
    let sum = sum * momentum.clone() + term(values);
    let step = match use_nesterov {
        true => term(values) * rate.clone() + sum.clone() * momentum * rate,
        false => sum.clone() * rate,
    };
    Ok([Change::new(&slot, rows, sum, false)?, Change::new(variable, rows, step, true)?])
}

/// Every row's means fade, and so every row moves, even for a sparse gradient.
fn adam_changes(memory: &Memory, gradient: &Gradient, settings: &[Tensor; 6]) -> Result<[Change; 3]> {
    let Gradient { variable, values, rows } = gradient;
    let [rate, beta1, beta2, epsilon, power1, power2] =
        settings.each_ref().map(|it| term(it).cast(values.dtype()));
    let ((m_slot, m), (v_slot, v)) = (slot(memory, gradient, "m")?, slot(memory, gradient, "v")?);
    let (rate, g) = (rate * (1.0 - power2).sqrt() / (1.0 - power1), term(values));
    let faded = |mean: Term, beta: Term, new: Term| match rows {
        None => mean.clone() + (new - mean) * (1.0 - beta),
        Some(rows) => {
            mean.clone() * beta.clone() + (new * (1.0 - beta)).scatter_rows(term(rows), mean.shape())
        }
    };
    let (m, v) = (faded(m, beta1, g.clone()), faded(v, beta2, g.clone() * g));
    let step = m.clone() * rate / (v.clone().sqrt() + epsilon);
    Ok([
        Change::new(&m_slot, &None, m, false)?,
        Change::new(&v_slot, &None, v, false)?,
        Change::new(variable, &None, step, true)?,
    ])
}
