//! TensorFlow 1's optimizers.

pub mod memory;
pub mod pairs;
pub mod rules;
pub mod step;

use std::rc::Rc;

use pairs::{gradient_pairs, listed, usable};
use rules::Rule;
use step::Optimizer;

use super::sources::AggregationMethod;
use crate::api::prelude::*;
use crate::runtime::Variable;

pub static FUNCTIONS: Functions = functions![
    Gradients: gradient_descent_optimizer, momentum_optimizer, adam_optimizer, minimize, compute_gradients,
    apply_gradients, get_name, get_slot, get_slot_names, variables
];

kind!(Loss = Type::TENSOR.or(Type::callable(vec![], Type::TENSOR)));
kind!(Setting = Type::TensorLike.or(Type::callable(vec![], Type::TensorLike)));
kind!(Variables = Type::VARIABLE.list());
kind!(
    GradientPairs = {
        let gradient = Type::TensorLike.or(Type::Object("IndexedSlices")).or(Type::None);
        Type::Tuple(vec![gradient, Type::VARIABLE]).list()
    }
);

/// Moves variables against their gradients.
///
/// ```python
/// w = tf.Variable(3.0)
/// tf.compat.v1.train.GradientDescentOptimizer(0.25).minimize(lambda: tf.square(w))
/// w  # 1.5
/// ```
#[function("compat.v1.train.GradientDescentOptimizer", constructor)]
fn gradient_descent_optimizer(
    #[start("0.1")] learning_rate: Setting,
    #[default(false)] _use_locking: bool,
    #[default("GradientDescent")] name: Name,
) -> Rc<Optimizer> {
    Optimizer::new(Rule::Descent, &learning_rate, &name)
}

/// Moves variables against a running sum of their gradients, in which older ones fade by `momentum`.
///
/// ```python
/// w = tf.Variable(3.0)
/// optimizer = tf.compat.v1.train.MomentumOptimizer(0.25, 0.5)
/// optimizer.minimize(lambda: tf.square(w))
/// optimizer.minimize(lambda: tf.square(w))
/// w  # 0.0
/// ```
#[function("compat.v1.train.MomentumOptimizer", constructor)]
fn momentum_optimizer(
    #[start("0.1")] learning_rate: Setting,
    #[start("0.9")] momentum: Setting,
    #[default(false)] _use_locking: bool,
    #[default("Momentum")] name: Name,
    #[default(false)] use_nesterov: bool,
) -> Rc<Optimizer> {
    Optimizer::new(Rule::Momentum { momentum: momentum.0.clone(), use_nesterov }, &learning_rate, &name)
}

/// Moves each element against the running mean of its gradient, in units of that gradient's running size.
///
/// ```python
/// w = tf.Variable(3.0)
/// tf.compat.v1.train.AdamOptimizer(0.5, 0.5, 0.75).minimize(lambda: tf.square(w))
/// w  # 2.5
/// ```
#[function("compat.v1.train.AdamOptimizer", constructor)]
fn adam_optimizer(
    #[default(0.001)]
    #[start("0.1")]
    learning_rate: Setting,
    #[default(0.9)] beta1: Setting,
    #[default(0.999)] beta2: Setting,
    #[default(1e-8)] epsilon: Setting,
    #[default(false)] _use_locking: bool,
    #[default("Adam")] name: Name,
) -> Rc<Optimizer> {
    let (betas, epsilon) = ([beta1.0.clone(), beta2.0.clone()], epsilon.0.clone());
    Optimizer::new(Rule::Adam { betas, epsilon }, &learning_rate, &name)
}

/// An operation that takes one step to lower the loss.
///
/// ```python
/// w = tf.Variable([3.0, -1.0])
/// optimizer = tf.compat.v1.train.GradientDescentOptimizer(0.25)
/// optimizer.minimize(lambda: tf.square(w), var_list=[w])
/// w  # [1.5, -0.5]
/// ```
#[function("Optimizer.minimize", method, nature = Nature::NeedsGraph, returns = Type::Object("Operation"))]
fn minimize(
    this: Rc<Optimizer>,
    loss: Loss,
    global_step: Unchecked<Option<Rc<Variable>>>,
    #[default(None)] var_list: Variables,
    #[default(1)] _gate_gradients: Integer,
    _aggregation_method: Option<AggregationMethod>,
    #[default(false)] _colocate_gradients_with_ops: bool,
    name: Name,
    #[default(None)] grad_loss: TensorLike,
) -> Result<Value> {
    let pairs = gradient_pairs(&loss, &var_list, &grad_loss)?;
    if usable(&pairs)?.is_empty() {
        bail!(
            Value,
            "No gradients provided for any variable, check your graph for ops that do not support gradients, between \
             variables {} and loss {}.",
            listed(&pairs),
            loss.str()
        );
    }
    this.step(&pairs, &global_step, &name)
}

/// A pair of gradient and variable for each variable.
///
/// ```python
/// w = tf.Variable(3.0)
/// optimizer = tf.compat.v1.train.GradientDescentOptimizer(0.25)
/// optimizer.compute_gradients(lambda: tf.square(w))  # [[6.0, 3.0]]
/// ```
#[function(
    "Optimizer.compute_gradients",
    method,
    nature = Nature::NeedsGraph,
    returns = Type::Tuple(vec![Type::TENSOR.or(Type::None), Type::VARIABLE]).list()
)]
fn compute_gradients(
    _this: Rc<Optimizer>,
    loss: Loss,
    #[default(None)] var_list: Variables,
    #[default(1)] _gate_gradients: Integer,
    _aggregation_method: Option<AggregationMethod>,
    #[default(false)] _colocate_gradients_with_ops: bool,
    #[default(None)] grad_loss: TensorLike,
) -> Result<Vec<Value>> {
    gradient_pairs(&loss, &var_list, &grad_loss)
}

/// An operation that takes one step along these gradients.
///
/// ```python
/// w = tf.Variable(3.0)
/// tf.compat.v1.train.GradientDescentOptimizer(0.5).apply_gradients([(tf.constant(2.0), w)])
/// w  # 2.0
/// ```
#[function("Optimizer.apply_gradients", method, nature = Nature::NeedsGraph, returns = Type::Object("Operation"))]
fn apply_gradients(
    this: Rc<Optimizer>,
    grads_and_vars: GradientPairs,
    global_step: Unchecked<Option<Rc<Variable>>>,
    name: Name,
) -> Result<Value> {
    this.step(grads_and_vars.items().unwrap_or_default(), &global_step, &name)
}

/// The name of its operations.
///
/// ```python
/// tf.compat.v1.train.GradientDescentOptimizer(0.1).get_name()  # "GradientDescent"
/// ```
#[function("Optimizer.get_name", method, nature = Nature::NeedsGraph)]
fn get_name(this: Rc<Optimizer>) -> String {
    this.name.clone()
}

/// The variable in which it keeps something for `var`, such as "momentum", or Adam's "m" and "v".
///
/// ```python
/// w = tf.Variable(3.0)
/// optimizer = tf.compat.v1.train.MomentumOptimizer(0.25, 0.5)
/// optimizer.minimize(lambda: tf.square(w))
/// optimizer.get_slot(w, "momentum")  # 6.0
/// ```
#[function("Optimizer.get_slot", method, nature = Nature::Managed)]
fn get_slot(this: Rc<Optimizer>, var: Rc<Variable>, name: &str) -> Option<Rc<Variable>> {
    this.memory.slot(&var, name)
}

/// The names of the slots that it has made.
///
/// ```python
/// w = tf.Variable(3.0)
/// optimizer = tf.compat.v1.train.AdamOptimizer()
/// optimizer.minimize(lambda: tf.square(w))
/// optimizer.get_slot_names()  # ["m", "v"]
/// ```
#[function("Optimizer.get_slot_names", method, nature = Nature::Managed)]
fn get_slot_names(this: Rc<Optimizer>) -> Vec<String> {
    this.memory.slot_names()
}

/// The variables that it has made for the default graph, or eagerly, in the order of their names.
///
/// ```python
/// w = tf.Variable(3.0)
/// optimizer = tf.compat.v1.train.MomentumOptimizer(0.25, 0.5)
/// optimizer.minimize(lambda: tf.square(w))
/// optimizer.variables()  # [6.0]
/// ```
#[function("Optimizer.variables", method, nature = Nature::Managed)]
fn variables(this: Rc<Optimizer>) -> Vec<Rc<Variable>> {
    this.memory.variables()
}
