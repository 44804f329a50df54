//! `tf.gradients`, for which a graph's nodes serve as the tape.

use rustc_hash::FxHashSet;

use super::sources::{
    AggregationMethod, Differentiable, Seeds, Unconnected, all_differentiated, as_value, seeded, wants_zeros,
};
use crate::api::prelude::*;
use crate::runtime::{Frame, backpropagate};

pub static FUNCTIONS: Functions = functions![Gradients: gradients];

/// In a graph, the gradient of the sum of ys with respect to each of xs.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.constant(3.0)
///     with tf.compat.v1.Session() as session:
///         session.run(tf.gradients(tf.square(x), [x]))  # [6.0]
/// ```
#[function(nature = Nature::NeedsGraph, returns = Type::TENSOR.or(Type::None).list())]
fn gradients(
    ys: Differentiable,
    xs: Differentiable,
    #[default(None)] grad_ys: Seeds,
    #[default("gradients")] name: Name,
    #[default(false)] _gate_gradients: bool,
    _aggregation_method: Option<AggregationMethod>,
    #[default(None)] stop_gradients: Differentiable,
    #[default("none")] unconnected_gradients: Unchecked<Unconnected>,
) -> Result<Vec<Value>> {
    in_graph(&ys, &xs, &grad_ys, &stop_gradients, &unconnected_gradients, &name)
}

pub fn in_graph(
    ys: &Value,
    xs: &Value,
    seeds: &Value,
    stops: &Value,
    unconnected: &Value,
    name: &str,
) -> Result<Vec<Value>> {
    let Some(current) = context().building() else {
        return Err(error!(
            Runtime,
            "tf.gradients is not supported when eager execution is enabled. Use tf.GradientTape instead."
        )
        .at(Fault::NeedsGraph));
    };
    let graph = ys.leaves().iter().find_map(Value::graph).unwrap_or(current);
    let _graph = context().enter(Frame::Graph(graph.clone()));
    let _scope = name_scope(name, "gradients")?;
    let (targets, sources, wants_zeros) =
        (seeded(ys, seeds)?, all_differentiated(xs)?, wants_zeros(unconnected)?);
    let stops = stops.given().map_or(Ok(Vec::new()), all_differentiated)?;
    let node_of = |tensor: &Tensor| tensor.symbol().filter(|_| graph.owns(tensor)).map(|symbol| symbol.node);
    let stopped: FxHashSet<usize> = stops.iter().filter_map(node_of).collect();
    let producer = |tensor: &Tensor| {
        let index = node_of(tensor).filter(|index| !stopped.contains(index))?;
        Some((index, graph.node(index).record.clone()))
    };
    let flows = backpropagate(&producer, &targets, &sources)?;
    flows.into_iter().zip(&xs.leaves()).map(|(flow, source)| as_value(flow, source, wants_zeros)).collect()
}
