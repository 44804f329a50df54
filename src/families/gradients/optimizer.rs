//! TensorFlow 1's gradient descent.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::in_graph::in_graph;
use super::sources::AggregationMethod;
use super::tapes::{gradients_from, watch_all};
use crate::api::call::{Callable, Object};
use crate::api::prelude::*;
use crate::families::array::update::{SCATTER_SUB, Update};
use crate::families::graphs::dependencies::group;
use crate::families::graphs::operations::last_operation;
use crate::families::variables::creation::constraint_of;
use crate::families::variables::graph_variables::graph_variables;
use crate::op::IndexedSlices;
use crate::runtime::builtin::variables::{ASSIGN_ADD_VARIABLE, ASSIGN_SUB_VARIABLE, ASSIGN_VARIABLE, Assign};
use crate::runtime::{Frame, Node, Tape, Variable, apply_all, check_dtype_attr};

pub static FUNCTIONS: Functions =
    functions![Gradients: gradient_descent_optimizer, minimize, compute_gradients, apply_gradients, get_name];

kind!(Loss = Type::TENSOR.or(Type::callable(vec![], Type::TENSOR)));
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
    #[start("0.1")] learning_rate: TensorLike,
    #[default(false)] _use_locking: bool,
    #[default("GradientDescent")] name: Name,
) -> Rc<GradientDescent> {
    Rc::new(GradientDescent { learning_rate: learning_rate.0.clone(), name: name.0.into() })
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
    this: Rc<GradientDescent>,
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
    _this: Rc<GradientDescent>,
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
    this: Rc<GradientDescent>,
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
fn get_name(this: Rc<GradientDescent>) -> String {
    this.name.clone()
}

struct GradientDescent {
    learning_rate: Value,
    name: String,
}

impl OfClass for GradientDescent {
    const CLASS: Class = Class::Optimizer;
}

impl Object for GradientDescent {}

fn gradient_pairs(loss: &Value, variables: &Value, seed: &Value) -> Result<Vec<Value>> {
    if let Some(loss) = loss.as_callable() {
        return taped_pairs(loss, variables, seed);
    }
    if context().is_eager() {
        return Err(error!(
            Runtime,
            "`loss` passed to Optimizer.compute_gradients should be a function when eager execution is enabled."
        )
        .at(Fault::NeedsGraph));
    }
    let variables = variables.given().cloned().unwrap_or_else(|| Value::list(graph_variables("", true)));
    let gradients = in_graph(loss, &variables, seed, &Value::None, &"none".into(), "")?;
    if gradients.is_empty() {
        bail!(Value, "No variables to optimize.");
    }
    Ok(paired(gradients, &variables))
}

/// Runs the loss under a tape. With no variables given, they are those that it reads.
fn taped_pairs(loss: &Callable, variables: &Value, seed: &Value) -> Result<Vec<Value>> {
    let tape = Rc::new(Tape::new(true));
    variables.given().map_or(Ok(()), |variables| watch_all(&tape, variables))?;
    tape.set_recording(true);
    let target = loss.call(&[]);
    tape.set_recording(false);
    let variables = variables.given().cloned().unwrap_or_else(|| Value::list(tape.variables.take()));
    let gradients = gradients_from(&tape, &target?, &variables, seed, &"none".into())?;
    Ok(paired(gradients.leaves(), &variables))
}

fn paired(gradients: Vec<Value>, variables: &Value) -> Vec<Value> {
    gradients.into_iter().zip(variables.leaves()).map(|pair| Value::Tuple(vec![pair.0, pair.1])).collect()
}

/// Replaces each variable by what its constraint makes of it, once `step` has run.
fn constrain(variables: &[(Rc<Variable>, Rc<Callable>)], step: &Value) -> Result<Value> {
    let node = step.as_object::<Node>();
    let graph = step.graph().zip(node);
    let _graph = graph.as_ref().map(|(graph, _)| context().enter(Frame::Graph(graph.clone())));
    let _waiting = graph.map(|(graph, node)| graph.waiting_for(&[node.index]));
    let mut updates = Vec::new();
    for (variable, constraint) in variables {
        let spec = variable.spec();
        let value = constraint.call(&[variable.clone().into()])?.tensor_as(spec.dtype, "")?;
        spec.shape.merged(&value.shape())?;
        apply_all(&ASSIGN_VARIABLE, &[&variable.handle, &value], Assign::default(), "")?;
        updates.push(last_operation());
    }
    group(&Value::List(updates), "group_deps")
}

/// The pairs that have a gradient.
fn usable(pairs: &[Value]) -> Result<Vec<(&Value, &Value)>> {
    let mut usable = Vec::new();
    for pair in pairs {
        match pair.items() {
            Some([Value::None, _]) => {}
            Some([gradient, variable]) => usable.push((gradient, variable)),
            _ => bail!(Type, "Expected a pair of gradient and variable, but got {}", pair.repr()),
        }
    }
    Ok(usable)
}

/// The variables of pairs that have no gradient, as an error lists them.
fn listed(pairs: &[Value]) -> String {
    Value::list(pairs.iter().filter_map(Value::items).map(|pair| pair[1].str())).repr()
}

/// Fails if these rows could not be subtracted from the variable, at the cost of the rows alone.
fn check_rows(variable: &Variable, rows: &IndexedSlices) -> Result<()> {
    let shape = variable.spec().shape;
    if let Some(dims) = rows.dense_shape.as_ref().and_then(Tensor::static_value) {
        shape.merged(&dims.ints()?.into())?;
    }
    check_dtype_attr(&SCATTER_SUB, SCATTER_SUB.inputs[1].1, rows.indices.dtype())?;
    if let Some(value) = variable.value().filter(|_| context().is_eager()) {
        let picked = term(&value.into()).gather(term(&rows.indices), 0, 0).tensor()?;
        picked.shape().merged(&rows.values.shape())?;
    }
    Ok(())
}

impl GradientDescent {
    fn step(&self, pairs: &[Value], global_step: &Value, name: &str) -> Result<Value> {
        let usable = usable(pairs)?;
        match (pairs.len(), usable.len()) {
            (0, _) => bail!(Value, "No variables provided."),
            (_, 0) => bail!(Value, "No gradients provided for any variable: {}.", listed(pairs)),
            _ => {}
        }
        let scope = name_scope(name, &self.name)?;
        // Every change is computed and checked before any is made.
        let mut changes = Vec::new();
        for (gradient, variable) in usable {
            let variable = variable.variable()?;
            let spec = variable.spec();
            let rate = term(&self.learning_rate.tensor_like(spec.dtype, "learning_rate")?).cast(spec.dtype);
            let Some(rows) = gradient.as_object::<IndexedSlices>() else {
                let change = (rate * term(&gradient.tensor_as(spec.dtype, "")?)).tensor()?;
                spec.shape.merged(&change.shape())?;
                changes.push((variable, None, change));
                continue;
            };
            let change =
                (rate * term(&Value::from(rows.values.clone()).tensor_as(spec.dtype, "")?)).tensor()?;
            check_rows(&variable, &rows)?;
            changes.push((variable, Some(rows.indices.clone()), change));
        }
        let mut updates = Vec::new();
        // This is the one update that may still be refused, so it goes first.
        if let Some(counter) = global_step.given().map(Value::variable).transpose()? {
            let one = Value::Int(1).tensor_as(counter.spec().dtype, "value")?;
            apply_all(&ASSIGN_ADD_VARIABLE, &[&counter.handle, &one], (), "")?;
            updates.push(last_operation());
        }
        for (variable, indices, change) in &changes {
            match indices {
                Some(indices) => apply_all(
                    &SCATTER_SUB,
                    &[&variable.handle, indices, change],
                    Update { combine: Some(Binary::Sub) },
                    "",
                ),
                None => apply_all(&ASSIGN_SUB_VARIABLE, &[&variable.handle, change], (), ""),
            }?;
            updates.push(last_operation());
        }
        let step = group(&Value::List(updates), &scope.name)?;
        drop(scope);
        let with_constraint =
            |(variable, ..): (Rc<Variable>, _, _)| Some(variable.clone()).zip(constraint_of(&variable));
        let constrained: Vec<_> = changes.into_iter().filter_map(with_constraint).collect();
        if constrained.is_empty() { Ok(step) } else { constrain(&constrained, &step) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::VariableOptions;

    #[test]
    fn a_sparse_step_changes_its_rows_in_place() {
        let options =
            VariableOptions { trainable: true, validate_shape: true, synchronization: 0, aggregation: 0 };
        let table = Tensor::from(Array::zeros(DType::Float32, vec![4, 1]).unwrap());
        let variable = Variable::create(&table, table.spec(), "table/", options).unwrap();
        drop(table);
        let address = || variable.value().unwrap().bytes().as_ptr();
        let before = address();
        let values = Array::from_floats(DType::Float32, vec![2, 1], &[1.0, 3.0]).unwrap().into();
        let indices = Array::vector(DType::Int32, &[2, 2]).unwrap().into();
        // With no dense shape, the gradient could not have been made dense.
        let rows = Value::of_object(IndexedSlices { values, indices, dense_shape: None });
        let optimizer = GradientDescent { learning_rate: Value::Float(0.5), name: String::new() };
        optimizer.step(&[Value::Tuple(vec![rows, variable.clone().into()])], &Value::None, "").unwrap();
        assert_eq!(variable.value().unwrap().floats().unwrap(), [0.0, 0.0, -2.0, 0.0]);
        assert_eq!(address(), before);
    }
}
