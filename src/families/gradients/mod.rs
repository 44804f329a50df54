//! What tapes and `tf.gradients` share, and sparse gradients.

pub mod jacobian;
pub mod optimizer;
pub mod tapes;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::api::call::Object;
use crate::api::prelude::*;
use crate::op::{Flow, IndexedSlices};
use crate::runtime::builtin::identity::STOP_GRADIENT;
use crate::runtime::{Frame, Graph};
use crate::runtime::{backpropagate, value_of};

pub static FUNCTIONS: &[Function] = &[
    define("stop_gradient(input, name=None)", "The same values, through which no gradient flows.", |args| {
        Ok(call_op(&STOP_GRADIENT, &[&args[0]], (), args[1].name()?)?.into())
    }),
    define(
        "gradients(ys: any, xs: any, grad_ys: any = None, name='gradients', gate_gradients: bool = False, \
         aggregation_method: any = None, stop_gradients: any = None, unconnected_gradients: text = 'none') -> any",
        "In a graph, the gradient of the sum of ys with respect to each of xs.",
        |args| {
            let [ys, xs, grad_ys, name, _, _, stop_gradients, unconnected] = args.take();
            Ok(Value::List(in_graph(ys, xs, grad_ys, stop_gradients, unconnected, name.name()?)?))
        },
    ),
    define(
        "constructor IndexedSlices(values, indices: indices, dense_shape: shape = None) -> IndexedSlices",
        "Some rows of a tensor whose other rows are zero.",
        |args| {
            let dense_shape = args[2].given().map(|shape| shape.tensor("dense_shape")).transpose()?;
            let (values, indices) = (args[0].tensor("values")?, args[1].tensor("indices")?);
            Ok(Value::of_object(IndexedSlices { values, indices, dense_shape }))
        },
    ),
    define("property IndexedSlices.values(self: IndexedSlices)", "The rows.", |args| {
        Ok(slices(args)?.values.clone().into())
    }),
    define("property IndexedSlices.indices(self: IndexedSlices)", "Where each row belongs.", |args| {
        Ok(slices(args)?.indices.clone().into())
    }),
    define(
        "property IndexedSlices.dense_shape(self: IndexedSlices)",
        "The whole tensor's shape, as a tensor.",
        |args| Ok(slices(args)?.dense_shape.clone().into()),
    ),
    define(
        "property IndexedSlices.dtype(self: IndexedSlices) -> dtype",
        "The type of the elements.",
        |args| Ok(slices(args)?.values.dtype().into()),
    ),
    define(
        "property IndexedSlices.shape(self: IndexedSlices) -> partial_shape",
        "The whole tensor's shape.",
        |args| {
            let slices = slices(args)?;
            let known = slices.dense_shape.as_ref().and_then(Tensor::static_value);
            Ok(crate::tensor::PartialShape(known.map(Array::ints).transpose()?).into())
        },
    ),
];

fn slices(args: &Args) -> Result<Rc<IndexedSlices>> {
    args[0].object()
}

impl OfClass for IndexedSlices {
    const CLASS: Class = Class::IndexedSlices;
}

impl Object for IndexedSlices {
    fn repr(&self) -> String {
        crate::api::call::address_repr(
            "tensorflow.python.framework.indexed_slices.IndexedSlices",
            std::ptr::from_ref(self).addr(),
        )
    }

    fn str(&self) -> String {
        let printed = |tensor: &Tensor| crate::format::tensor_str(tensor);
        let shape = self.dense_shape.as_ref().map(|shape| format!(", dense_shape={}", printed(shape)));
        format!(
            "IndexedSlices(indices={}, values={}{})",
            printed(&self.indices),
            printed(&self.values),
            shape.unwrap_or_default()
        )
    }

    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.values)
    }
}

/// The tensor that a gradient belongs to: for a variable, its handle.
pub fn differentiated(value: &Value) -> Result<Tensor> {
    match value {
        Value::Tensor(tensor) => Ok(tensor.clone()),
        Value::Variable(variable) => Ok(variable.handle.clone()),
        _ => Err(error!(Attribute, "{} is not a tensor or a variable.", value.repr())
            .in_python(format!("'{}' object has no attribute '_id'", value.type_name()))
            .hint("Gradients are taken of tensors, with respect to tensors and variables.")),
    }
}

pub fn all_differentiated(nest: &Value) -> Result<Vec<Tensor>> {
    nest.leaves().iter().map(differentiated).collect()
}

/// Each target with its own gradient, where one is given.
pub fn seeded(targets: &Value, seeds: &Value) -> Result<Vec<(Tensor, Option<Tensor>)>> {
    let targets = all_differentiated(targets)?;
    let seeds = if seeds.is_none() { vec![Value::None; targets.len()] } else { seeds.leaves() };
    if seeds.len() != targets.len() {
        bail!(Value, "Length mismatch. Passed {} grad_ys for {} ys", seeds.len(), targets.len());
    }
    let mut pairs = Vec::new();
    for (target, seed) in targets.into_iter().zip(&seeds) {
        let seed = seed.given().map(|seed| seed.tensor_like(target.dtype(), "grad_ys")).transpose()?;
        pairs.push((target, seed));
    }
    Ok(pairs)
}

/// Whether an unconnected source gets zeros, and not None.
pub fn wants_zeros(unconnected: &Value) -> Result<bool> {
    match unconnected.as_text() {
        Some(choice @ ("none" | "zero")) => Ok(choice == "zero"),
        _ => bail!(Value, "Unknown value for unconnected_gradients: {}", unconnected.repr()),
    }
}

pub fn as_value(flow: Option<Flow>, source: &Tensor, wants_zeros: bool) -> Result<Value> {
    Ok(match flow {
        Some(Flow::Dense(tensor)) => tensor.into(),
        Some(Flow::Slices(slices)) => slices.into(),
        None if wants_zeros => term(&value_of(source)?).zeros_like().tensor()?.into(),
        None => Value::None,
    })
}

/// `tf.gradients`: a graph's nodes serve as the tape.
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
    flows.into_iter().zip(&sources).map(|(flow, source)| as_value(flow, source, wants_zeros)).collect()
}

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Gradients, tapes::FUNCTIONS),
    (crate::api::declaration::Family::Gradients, FUNCTIONS),
    (crate::api::declaration::Family::Gradients, optimizer::FUNCTIONS),
];
