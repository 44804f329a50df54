//! The ops between a gradient's sources and its targets, as a graph to draw.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::no_gradient::{Obstacle, Question};
use crate::api::prelude::*;
use crate::families::gradients::sources::differentiated;
use crate::op::Flow;
use crate::runtime::Variable;
use crate::runtime::journal::{self, Gradients, Outline};

const MOST_NODES: usize = 40;
const READ: &str = "ReadVariableOp";

pub static FUNCTIONS: Functions = functions![Internal: await_gradients, take_gradients];

#[derive(Default)]
struct Node {
    /// None where the picture starts.
    op: Option<&'static str>,
    inputs: Vec<usize>,
    /// None once nothing holds it. For a variable it is the handle, and `read` is what that gave.
    tensor: Option<Tensor>,
    read: Option<Tensor>,
    /// Whether it comes of a source.
    follows: bool,
    is_recorded: bool,
    is_target: bool,
    /// Its place among the sources.
    source: Option<usize>,
    /// Each source whose gradient stops here, and why.
    stops: Vec<(usize, &'static str)>,
}

#[derive(Default)]
struct Picture {
    nodes: Vec<Node>,
    by_id: FxHashMap<usize, usize>,
}

impl Picture {
    fn add(&mut self, outline: &Outline, node: Node) -> usize {
        self.nodes.push(Node { tensor: outline.tensor(), ..node });
        self.by_id.insert(outline.id, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn place(&mut self, outline: &Outline) -> usize {
        self.by_id.get(&outline.id).copied().unwrap_or_else(|| self.add(outline, Node::default()))
    }

    fn follows(&self, outline: &Outline) -> bool {
        self.by_id.get(&outline.id).is_some_and(|&at| self.nodes[at].follows)
    }

    /// Adds an op, if it was recorded or comes of a source.
    fn apply(&mut self, op: &'static str, inputs: &[Outline], outputs: &[Outline], is_recorded: bool) {
        let follows = inputs.iter().any(|input| self.follows(input));
        if !(follows || is_recorded) {
            return;
        }
        let inputs: Vec<usize> = inputs.iter().map(|input| self.place(input)).collect();
        for output in outputs {
            let node = Node { op: Some(op), inputs: inputs.clone(), follows, is_recorded, ..Node::default() };
            // A source may be the result of recorded ops, and a write gives a handle that is there already.
            let is_known = self.follows(output) || (op == READ && self.absorbs(inputs[0], output));
            if !is_known {
                self.add(output, node);
            }
        }
    }

    /// A variable and its reads are one node, as long as they give one value.
    fn absorbs(&mut self, variable: usize, output: &Outline) -> bool {
        let storage = |tensor: &Option<Tensor>| Some(tensor.as_ref()?.array()?.bytes().as_ptr());
        let (earlier, read) = (&mut self.nodes[variable].read, output.tensor());
        if storage(earlier).zip(storage(&read)).is_some_and(|(earlier, now)| earlier != now) {
            return false;
        }
        *earlier = earlier.take().or(read);
        self.by_id.insert(output.id, variable);
        true
    }

    /// The nodes that lead to a target, and the sources.
    fn relevant(&self) -> Vec<usize> {
        let mut leads: Vec<bool> = self.nodes.iter().map(|node| node.is_target).collect();
        for (at, node) in self.nodes.iter().enumerate().rev() {
            if leads[at] {
                node.inputs.iter().for_each(|&input| leads[input] = true);
            }
        }
        (0..leads.len()).filter(|&at| leads[at] || self.nodes[at].source.is_some()).collect()
    }

    /// Where an obstacle is drawn. One at a variable's read belongs to the op that used the value.
    fn place_of(&self, obstacle: &Obstacle, relevant: &[usize]) -> Option<usize> {
        let derivation = obstacle.at?;
        let mut places = derivation.outputs.iter().filter_map(|output| self.by_id.get(&output.id).copied());
        let place = places.find(|place| relevant.contains(place))?;
        let user = relevant.iter().copied().find(|&at| self.nodes[at].inputs.contains(&place));
        if derivation.op.name == READ { user } else { Some(place) }
    }
}

fn outlines(tensors: &[Tensor]) -> Vec<Outline> {
    tensors.iter().map(Outline::of).collect()
}

fn picture_of(question: &Question, sources: &[Value]) -> Result<(Picture, Vec<usize>)> {
    let mut picture = Picture::default();
    let mut source_places = Vec::new();
    for (source, value) in sources.iter().enumerate() {
        let at = picture.place(&Outline::of(&differentiated(value)?));
        (picture.nodes[at].source, picture.nodes[at].follows) = (Some(source), true);
        source_places.push(at);
    }
    // The tape may have recorded ops before the journal was opened.
    let journaled: FxHashSet<usize> =
        question.derivations.iter().flat_map(|it| &it.outputs).map(|output| output.id).collect();
    for record in question.tape.map(|tape| tape.records.borrow().clone()).unwrap_or_default() {
        if !record.outputs.iter().any(|output| journaled.contains(&output.id())) {
            picture.apply(record.op.name, &outlines(&record.inputs), &outlines(&record.outputs), true);
        }
    }
    for derivation in question.derivations {
        let is_recorded = derivation.outputs.iter().any(|output| question.recorded.contains(&output.id));
        picture.apply(derivation.op.name, &derivation.inputs, &derivation.outputs, is_recorded);
    }
    for target in outlines(&question.targets) {
        let at = picture.place(&target);
        picture.nodes[at].is_target = true;
    }
    let relevant = picture.relevant();
    for (source, value) in sources.iter().enumerate().take(MOST_NODES) {
        if let Some(obstacle) = question.obstacle_to(value)? {
            let at = picture.place_of(&obstacle, &relevant).unwrap_or(source_places[source]);
            picture.nodes[at].stops.push((source, obstacle.cause));
        }
    }
    Ok((picture, relevant))
}

/// The graph of a gradient that is about to be asked for, each node after its inputs. Of a large one it is the
/// sources, the obstacles and the end. The journal then keeps the nodes' gradients for `core.take_gradients`.
#[function("core.await_gradients", internal)]
fn await_gradients(tape: &Value, targets: &Value, sources: &Value, stops: Option<&Value>) -> Result<Value> {
    let (tape, sources) = (Question::tape_in(tape), sources.leaves());
    let (picture, mut shown) = journal::with(|journal| {
        let derivations = journal.lineage.derivations().unwrap_or_default();
        picture_of(&Question::new(derivations, tape.as_deref(), targets, stops)?, &sources)
    })?;
    let Picture { nodes, .. } = &picture;
    let left_out = shown.len().saturating_sub(MOST_NODES);
    shown.sort_by_key(|&at| {
        (nodes[at].is_target, !nodes[at].stops.is_empty(), nodes[at].source.is_some(), at)
    });
    shown.drain(..left_out);
    shown.sort_unstable();

    let mut variables: Vec<Rc<Variable>> =
        tape.iter().flat_map(|tape| tape.variables.borrow().clone()).collect();
    variables.extend(sources.iter().filter_map(|source| match source {
        Value::Variable(variable) => Some(variable.clone()),
        _ => None,
    }));
    let described = |&at: &usize| {
        let Node { op, inputs, tensor, read, is_recorded, is_target, source, stops, .. } = &nodes[at];
        let variable =
            variables.iter().find(|it| tensor.as_ref().is_some_and(|own| own.id() == it.handle.id()));
        let value = read.clone().or(tensor.clone()).filter(|value| value.dtype() != DType::Resource);
        let stop = |&(source, cause): &(usize, &str)| {
            Value::dict(vec![("source", source.into()), ("cause", cause.into())])
        };
        Value::dict(vec![
            ("op", (*op).into()),
            ("inputs", Value::list(inputs.iter().filter_map(|input| shown.binary_search(input).ok()))),
            ("variable", variable.cloned().into()),
            ("value", value.into()),
            ("isRecorded", (*is_recorded || op.is_none() || tape.is_none()).into()),
            ("isTarget", (*is_target).into()),
            ("source", (*source).into()),
            ("stops", Value::list(stops.iter().map(stop))),
        ])
    };
    let answer =
        Value::dict(vec![("nodes", Value::list(shown.iter().map(described))), ("leftOut", left_out.into())]);
    let awaited = Gradients::awaited(shown.iter().map(|&at| nodes[at].tensor.clone()).collect());
    journal::with(|journal| journal.gradients = awaited);
    Ok(answer)
}

/// For each of the awaited nodes: None, or its gradient and whether that holds only some rows.
#[function("core.take_gradients", internal)]
fn take_gradients() -> Vec<Value> {
    let described = |flow| match flow {
        Flow::Dense(tensor) => (tensor, false),
        Flow::Slices(slices) => (slices.values.clone(), true),
    };
    let pair = |(tensor, is_rows): (Tensor, bool)| match tensor.dtype() {
        DType::Resource => Value::None,
        _ => Value::List(vec![tensor.into(), is_rows.into()]),
    };
    let flows = journal::with(|journal| std::mem::take(&mut journal.gradients)).into_flows();
    flows.into_iter().map(|flow| flow.map(described).map_or(Value::None, pair)).collect()
}
