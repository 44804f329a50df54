//! One step of an optimizer, which changes every variable or none.

use std::rc::Rc;

use super::memory::Memory;
use super::pairs::{listed, usable};
use super::rules::{Gradient, Rule};
use crate::api::call::{Callable, Object};
use crate::api::prelude::*;
use crate::families::array::update::SCATTER_SUB;
use crate::families::graphs::collections::collect;
use crate::families::graphs::dependencies::group;
use crate::families::graphs::operations::last_operation;
use crate::families::variables::creation::constraint_of;
use crate::op::IndexedSlices;
use crate::runtime::builtin::variables::{ASSIGN_ADD_VARIABLE, ASSIGN_VARIABLE, Assign};
use crate::runtime::{Frame, Node, Variable, apply_all, check_dtype_attr};

pub struct Optimizer {
    rule: Rule,
    learning_rate: Value,
    pub name: String,
    pub memory: Memory,
}

impl OfClass for Optimizer {
    const CLASS: Class = Class::Optimizer;
}

impl Object for Optimizer {}

impl Optimizer {
    pub fn new(rule: Rule, learning_rate: &Value, name: &str) -> Rc<Optimizer> {
        Rc::new(Optimizer {
            rule,
            learning_rate: learning_rate.clone(),
            name: name.into(),
            memory: Memory::default(),
        })
    }

    pub fn step(&self, pairs: &[Value], global_step: &Value, name: &str) -> Result<Value> {
        let start = context().next_serial();
        self.update(pairs, global_step, name).inspect_err(|_| self.memory.forget_since(start))
    }

    fn update(&self, pairs: &[Value], global_step: &Value, name: &str) -> Result<Value> {
        let usable = usable(pairs)?;
        match (pairs.len(), usable.len()) {
            (0, _) => bail!(Value, "No variables provided."),
            (_, 0) => bail!(Value, "No gradients provided for any variable: {}.", listed(pairs)),
            _ => {}
        }
        let variables = usable.iter().map(|(_, variable)| variable.variable()).collect::<Result<Vec<_>>>()?;
        self.rule.prepare(&self.memory, &variables, &self.name)?;
        let scope = name_scope(name, &self.name)?;
        // Every change is computed and checked before any is made.
        let gradients =
            usable.iter().zip(&variables).map(|((gradient, _), variable)| checked(gradient, variable));
        let changes =
            self.rule.changes(&self.memory, &self.learning_rate, &gradients.collect::<Result<Vec<_>>>()?)?;
        let mut updates = Vec::new();
        // This is the one update that may still be refused, so it goes first.
        if let Some(counter) = global_step.given().map(Value::variable).transpose()? {
            let one = Value::Int(1).tensor_as(counter.spec().dtype, "value")?;
            apply_all(&ASSIGN_ADD_VARIABLE, &[&counter.handle, &one], (), "")?;
            updates.push(last_operation());
        }
        for change in &changes {
            change.make()?;
            updates.push(last_operation());
        }
        let step = group(&Value::List(updates), &scope.name)?;
        drop(scope);
        let with_constraint = |variable: &Rc<Variable>| Some(variable.clone()).zip(constraint_of(variable));
        let constrained: Vec<_> = variables.iter().filter_map(with_constraint).collect();
        let step = if constrained.is_empty() { step } else { constrain(&constrained, &step)? };
        if let Some(graph) = step.graph() {
            collect(&graph, "train_op", &step);
        }
        Ok(step)
    }
}

pub fn checked(gradient: &Value, variable: &Rc<Variable>) -> Result<Gradient> {
    let (spec, variable) = (variable.spec(), variable.clone());
    let Some(rows) = gradient.as_object::<IndexedSlices>() else {
        let values = gradient.tensor_as(spec.dtype, "")?;
        spec.shape.merged(&values.shape())?;
        return Ok(Gradient { variable, values, rows: None });
    };
    let values = Value::from(rows.values.clone()).tensor_as(spec.dtype, "")?;
    check_rows(&variable, &rows)?;
    Ok(Gradient { variable, values, rows: Some(rows.indices.clone()) })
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

/// Replaces each variable by what its constraint makes of it, once `step` has run.
pub fn constrain(variables: &[(Rc<Variable>, Rc<Callable>)], step: &Value) -> Result<Value> {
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
        let optimizer = Optimizer::new(Rule::Descent, &Value::Float(0.5), "");
        optimizer.step(&[Value::Tuple(vec![rows, variable.clone().into()])], &Value::None, "").unwrap();
        assert_eq!(variable.value().unwrap().floats().unwrap(), [0.0, 0.0, -2.0, 0.0]);
        assert_eq!(address(), before);
    }
}
