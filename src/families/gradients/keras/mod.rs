//! Keras's optimizers, for the package's `tf.optimizers`. Python has Keras itself.

mod clipping;
mod step;
mod update;

use std::rc::Rc;

use clipping::Clipping;
use step::KerasOptimizer;
use tensorpad_kernels::Descent;

use crate::api::prelude::*;
use crate::runtime::Variable;
use crate::runtime::apply_all;
use crate::runtime::builtin::variables::{ASSIGN_VARIABLE, Assign};

pub static FUNCTIONS: Functions = functions![
    Internal: sgd, adam, adam_w, rms_prop, apply_gradients, build, variables, progress, set_learning_rate
];

#[function("optimizers.SGD", internal)]
fn sgd(
    #[default(0.01)] learning_rate: f64,
    #[default(0.0)] momentum: f64,
    #[default(false)] nesterov: bool,
    weight_decay: Option<f64>,
    clipnorm: Option<f64>,
    clipvalue: Option<f64>,
    global_clipnorm: Option<f64>,
) -> Result<Rc<KerasOptimizer>> {
    let rule = Descent::Sgd { momentum: fraction("momentum", momentum)?, nesterov };
    optimizer(rule, learning_rate, weight_decay, [clipnorm, clipvalue, global_clipnorm])
}

#[function("optimizers.Adam", internal)]
fn adam(
    #[default(0.001)] learning_rate: f64,
    #[default(0.9)] beta1: f64,
    #[default(0.999)] beta2: f64,
    #[default(1e-7)] epsilon: f64,
    #[default(false)] amsgrad: bool,
    weight_decay: Option<f64>,
    clipnorm: Option<f64>,
    clipvalue: Option<f64>,
    global_clipnorm: Option<f64>,
) -> Result<Rc<KerasOptimizer>> {
    let rule = adam_rule(beta1, beta2, epsilon, amsgrad)?;
    optimizer(rule, learning_rate, weight_decay, [clipnorm, clipvalue, global_clipnorm])
}

#[function("optimizers.AdamW", internal)]
fn adam_w(
    #[default(0.001)] learning_rate: f64,
    #[default(0.004)] weight_decay: f64,
    #[default(0.9)] beta1: f64,
    #[default(0.999)] beta2: f64,
    #[default(1e-7)] epsilon: f64,
    #[default(false)] amsgrad: bool,
    clipnorm: Option<f64>,
    clipvalue: Option<f64>,
    global_clipnorm: Option<f64>,
) -> Result<Rc<KerasOptimizer>> {
    let rule = adam_rule(beta1, beta2, epsilon, amsgrad)?;
    optimizer(rule, learning_rate, Some(weight_decay), [clipnorm, clipvalue, global_clipnorm])
}

#[function("optimizers.RMSprop", internal)]
fn rms_prop(
    #[default(0.001)] learning_rate: f64,
    #[default(0.9)] rho: f64,
    #[default(0.0)] momentum: f64,
    #[default(1e-7)] epsilon: f64,
    #[default(false)] centered: bool,
    weight_decay: Option<f64>,
    clipnorm: Option<f64>,
    clipvalue: Option<f64>,
    global_clipnorm: Option<f64>,
) -> Result<Rc<KerasOptimizer>> {
    if finite("epsilon", epsilon)? <= 0.0 {
        bail!(Value, "Argument `epsilon` must be positive. Received: {}", Value::Float(epsilon).repr());
    }
    let (rho, momentum) = (fraction("rho", rho)?, fraction("momentum", momentum)?);
    let rule = Descent::RmsProp { rho, momentum, epsilon, centered };
    optimizer(rule, learning_rate, weight_decay, [clipnorm, clipvalue, global_clipnorm])
}

#[function("KerasOptimizer.apply_gradients", internal)]
fn apply_gradients(this: Rc<KerasOptimizer>, grads_and_vars: &Value) -> Result<()> {
    let Some(pairs) = grads_and_vars.items() else {
        bail!(Type, "Expected an array of pairs of gradient and variable, but got {}", grads_and_vars.repr());
    };
    this.step(pairs)
}

#[function("KerasOptimizer.build", internal)]
fn build(this: Rc<KerasOptimizer>, variables: &Value) -> Result<()> {
    this.build(&variables.leaves().iter().map(Value::variable).collect::<Result<Vec<_>>>()?)
}

#[function("KerasOptimizer.variables", internal)]
fn variables(this: Rc<KerasOptimizer>) -> Vec<Rc<Variable>> {
    this.variables()
}

/// The number of steps taken, and the learning rate.
#[function("KerasOptimizer.progress", internal)]
fn progress(this: Rc<KerasOptimizer>) -> Result<Value> {
    let values = [&this.iterations, &this.learning_rate].into_iter().filter_map(|variable| variable.value());
    Ok(Value::list(values.map(|value| value.floats()).collect::<Result<Vec<_>>>()?.concat()))
}

#[function("KerasOptimizer.set_learning_rate", internal)]
fn set_learning_rate(this: Rc<KerasOptimizer>, learning_rate: f64) -> Result<()> {
    let rate = constant(Array::number(DType::Float32, finite("learningRate", learning_rate)?)?, "")?;
    apply_all(&ASSIGN_VARIABLE, &[&this.learning_rate.handle, &rate], Assign::default(), "").map(drop)
}

fn optimizer(
    rule: Descent,
    rate: f64,
    decay: Option<f64>,
    [norm, value, joint_norm]: [Option<f64>; 3],
) -> Result<Rc<KerasOptimizer>> {
    let (rate, decay) = (finite("learningRate", rate)?, finite("weightDecay", decay.unwrap_or_default())?);
    KerasOptimizer::new(rule, rate, decay, Clipping::new(norm, value, joint_norm)?)
}

fn adam_rule(beta1: f64, beta2: f64, epsilon: f64, amsgrad: bool) -> Result<Descent> {
    let (beta1, beta2) = (fraction("beta1", beta1)?, fraction("beta2", beta2)?);
    Ok(Descent::Adam { beta1, beta2, epsilon: finite("epsilon", epsilon)?, amsgrad })
}

fn finite(name: &str, value: f64) -> Result<f64> {
    if !value.is_finite() {
        bail!(Value, "Argument `{name}` must be a finite number. Received: {}", Value::Float(value).repr());
    }
    Ok(value)
}

fn fraction(name: &str, value: f64) -> Result<f64> {
    if !(0.0..=1.0).contains(&value) {
        bail!(
            Value,
            "Argument `{name}` must be in the range [0, 1]. Received: {}",
            Value::Float(value).repr()
        );
    }
    Ok(value)
}
