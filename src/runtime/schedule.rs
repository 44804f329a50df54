//! A trace's plan, made ready for eager runs that no tape or journal watches. It gives the same results and errors as
//! the plan itself. Each value has a numbered place, constants are there from the start, and element-wise ops
//! wait in a [`Chain`] until something else needs their result.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tensorpad_kernels::Binary;

use super::apply::run_node;
use super::builtin::variables::update_by;
use super::chain::{Chain, Outline};
use super::execute::Plan;
use super::{Node, context};
use crate::op::{Effect, Lanewise, Operands, slots};
use crate::tensor::{Array, Result, Tensor};

pub struct Schedule {
    /// What each place holds at the start. The trace's inputs and captures come first.
    start: Vec<Option<Tensor>>,
    /// How many times each place is read, the results included.
    reads: Vec<usize>,
    steps: Vec<Step>,
    results: Vec<usize>,
}

struct Step {
    node: Rc<Node>,
    inputs: Vec<usize>,
    outputs: Vec<usize>,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Plain,
    /// `waits` if its one reader can go on with the chain.
    Link {
        function: Lanewise,
        waits: bool,
    },
    /// It applies this function to a variable and an operand.
    Update(Binary),
}

#[derive(Default)]
enum Place {
    #[default]
    Empty,
    Ready(Tensor),
    Waiting(Chain),
}

impl Schedule {
    pub fn new(plan: &Plan, inputs: &[Tensor], captures: &[Tensor], results: &[Tensor]) -> Schedule {
        let mut start: Vec<_> = inputs.iter().chain(captures).cloned().map(Some).collect();
        let mut places: FxHashMap<_, _> = inputs.iter().chain(captures).map(Tensor::id).zip(0..).collect();
        let first_own = start.len();
        // A tensor that nothing here makes stands for itself.
        let mut place_of = |tensor: &Tensor, start: &mut Vec<_>| {
            *places.entry(tensor.id()).or_insert_with(|| {
                start.push(Some(tensor.clone()));
                start.len() - 1
            })
        };
        let mut steps = Vec::new();
        for node in plan.nodes() {
            let record = &node.record;
            let [inputs, outputs]: [Vec<_>; 2] = [&record.inputs, &record.outputs]
                .map(|all| all.iter().map(|it| place_of(it, &mut start)).collect());
            let is_constant =
                |&at: &usize| at >= first_own && start[at].as_ref().is_some_and(|it| it.array().is_some());
            // Shape inference has run the kernels of small ops on constants already.
            let is_folded = !matches!(record.op.effect, Effect::Stateful)
                && inputs.iter().all(is_constant)
                && record.outputs.iter().all(|output| output.static_value().is_some());
            for (&at, output) in outputs.iter().zip(&record.outputs) {
                start[at] = output.static_value().filter(|_| is_folded).cloned().map(Tensor::from);
            }
            let role = match record.op.effect {
                Effect::Lanewise(function) => Role::Link { function, waits: false },
                _ => update_by(&record.op).map_or(Role::Plain, Role::Update),
            };
            steps.extend((!is_folded || outputs.is_empty()).then(|| Step {
                node: node.clone(),
                inputs,
                outputs,
                role,
            }));
        }
        let results: Vec<_> = results.iter().map(|result| place_of(result, &mut start)).collect();

        let (mut reads, mut has_linked_reader) = (vec![0; start.len()], vec![false; start.len()]);
        results.iter().for_each(|&at| reads[at] += 1);
        for step in steps.iter_mut().rev() {
            if let (Role::Link { waits, .. }, &[at]) = (&mut step.role, &step.outputs[..]) {
                *waits = reads[at] == 1 && has_linked_reader[at];
            }
            for &at in &step.inputs {
                reads[at] += 1;
                has_linked_reader[at] = !matches!(step.role, Role::Plain);
            }
        }
        Schedule { start, reads, steps, results }
    }

    /// `given` are the values of the inputs, and then those of any captures that are not to stand for themselves.
    pub fn run(&self, given: [&[Tensor]; 2]) -> Result<Vec<Tensor>> {
        let mut places: Vec<_> =
            self.start.iter().map(|it| it.clone().map_or(Place::Empty, Place::Ready)).collect();
        for (place, value) in places.iter_mut().zip(given.into_iter().flatten()) {
            *place = Place::Ready(value.clone());
        }
        let mut run = Run { places, reads: self.reads.clone() };
        for step in &self.steps {
            run.step(step)?;
        }
        // Tapes tell tensors apart by identity, so no two calls may give the same constant.
        let renewed = |tensor: Tensor| tensor.array().cloned().map_or(tensor, Tensor::from);
        self.results.iter().map(|&at| run.tensor(at).map(renewed)).collect()
    }
}

struct Run {
    places: Vec<Place>,
    /// How many reads each place has left.
    reads: Vec<usize>,
}

impl Run {
    fn step(&mut self, step: &Step) -> Result<()> {
        let is_done = match step.role {
            Role::Plain => false,
            Role::Link { function, waits } => self.link(step, function, waits)?,
            Role::Update(function) => self.update(step, function)?,
        };
        if is_done {
            return Ok(());
        }
        let mut inputs = Vec::with_capacity(step.inputs.len());
        for &at in &step.inputs {
            inputs.push(self.tensor(at)?);
        }
        let outputs = run_node(&step.node, &inputs.iter().collect::<Vec<_>>())?;
        for (&at, output) in step.outputs.iter().zip(outputs) {
            if self.reads[at] > 0 {
                self.places[at] = Place::Ready(output);
            }
        }
        Ok(())
    }

    /// Says whether the step could be made part of a chain.
    fn link(&mut self, step: &Step, function: Lanewise, waits: bool) -> Result<bool> {
        let (first, second) = (step.inputs[0], step.inputs.get(1).copied());
        let Some((left, right)) = self.outline(first).zip(self.outline(second.unwrap_or(first))) else {
            return Ok(false);
        };
        let is_alone = !waits && left.1 == 1 && right.1 == 1;
        if is_alone || !Chain::fits(function, [left, right]) {
            return Ok(false);
        }
        let chain = self.chain(first).join(function, second.map(|at| self.chain(at)));
        self.places[step.outputs[0]] =
            if waits { Place::Waiting(chain) } else { Place::Ready(chain.compute()?.into()) };
        Ok(true)
    }

    /// Says whether the step could end a chain in its variable.
    fn update(&mut self, step: &Step, function: Binary) -> Result<bool> {
        let (handle, operand) = (step.inputs[0], step.inputs[1]);
        let (Place::Ready(resource), Place::Waiting(chain)) = (&self.places[handle], &self.places[operand])
        else {
            return Ok(false);
        };
        let operands = Operands { inputs: &[resource], state: &context().state.borrow().clone(), node: None };
        let Some(slot) = resource.array().and_then(|_| slots::lookup(&operands).ok()) else {
            return Ok(false);
        };
        let mut value = slot.borrow_mut();
        let fits = |value: &&mut Array| Chain::outline_of(value).is_some_and(|it| it.0 == chain.outline().0);
        let Some(value) = value.as_mut().filter(fits) else { return Ok(false) };
        self.read(handle);
        self.chain(operand).update(function, value).map(|()| true)
    }

    fn outline(&self, at: usize) -> Option<Outline<'_>> {
        match &self.places[at] {
            Place::Ready(tensor) => tensor.array().and_then(Chain::outline_of),
            Place::Waiting(chain) => Some(chain.outline()),
            Place::Empty => None,
        }
    }

    /// The last read empties the place, which frees its buffer for the next op.
    fn read(&mut self, at: usize) -> Place {
        self.reads[at] -= 1;
        match &self.places[at] {
            Place::Ready(tensor) if self.reads[at] > 0 => Place::Ready(tensor.clone()),
            _ => std::mem::take(&mut self.places[at]),
        }
    }

    fn tensor(&mut self, at: usize) -> Result<Tensor> {
        match self.read(at) {
            Place::Ready(tensor) => Ok(tensor),
            Place::Waiting(chain) => chain.compute().map(Tensor::from),
            Place::Empty => unreachable!("a plan makes each value before it reads it"),
        }
    }

    /// For a place that has an [`outline`](Self::outline).
    fn chain(&mut self, at: usize) -> Chain {
        match self.read(at) {
            Place::Waiting(chain) => chain,
            Place::Ready(ref tensor) if let Some(array) = tensor.array() => array.clone().into(),
            _ => unreachable!("it has an outline"),
        }
    }
}
