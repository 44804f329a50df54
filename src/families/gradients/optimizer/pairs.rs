//! The pairs of gradient and variable that an optimizer works on.

use std::rc::Rc;

use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::families::gradients::in_graph::in_graph;
use crate::families::gradients::tapes::{gradients_from, watch_all};
use crate::families::variables::graph_variables::graph_variables;
use crate::runtime::Tape;

pub fn gradient_pairs(loss: &Value, variables: &Value, seed: &Value) -> Result<Vec<Value>> {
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

/// The pairs that have a gradient.
pub fn usable(pairs: &[Value]) -> Result<Vec<(&Value, &Value)>> {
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
pub fn listed(pairs: &[Value]) -> String {
    Value::list(pairs.iter().filter_map(Value::items).map(|pair| pair[1].str())).repr()
}
