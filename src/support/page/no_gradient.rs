//! Why no gradient reaches a source.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::prelude::*;
use crate::families::gradients::sources::{all_differentiated, differentiated};
use crate::families::gradients::tapes::GradientTape;
use crate::runtime::Tape;
use crate::runtime::journal::{self, Derivation};

pub static FUNCTIONS: Functions = functions![Internal: obstacles];

/// What stands in a gradient's way, and the op at which it does.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub cause: &'static str,
    pub at: Option<&'a Derivation>,
    dtype: Option<DType>,
}

impl Obstacle<'_> {
    fn of(cause: &'static str) -> Self {
        Obstacle { cause, at: None, dtype: None }
    }

    fn into_value(self) -> Value {
        Value::dict(vec![
            ("cause", self.cause.into()),
            ("step", self.at.map(|at| at.step.clone()).into()),
            ("op", self.at.map(|at| at.op.name).into()),
            ("dtype", self.dtype.into()),
        ])
    }
}

pub struct Question<'a> {
    pub derivations: &'a [Derivation],
    /// None for `tf.gradients`, which sees the whole graph.
    pub tape: Option<&'a Tape>,
    /// The outputs of the ops that the tape recorded.
    pub recorded: FxHashSet<usize>,
    pub targets: Vec<Tensor>,
    stops: Vec<Tensor>,
}

impl<'a> Question<'a> {
    pub fn tape_in(value: &Value) -> Option<Rc<Tape>> {
        value.as_object::<GradientTape>()?.tape()
    }

    pub fn new(
        derivations: &'a [Derivation],
        tape: Option<&'a Tape>,
        targets: &Value,
        stops: Option<&Value>,
    ) -> Result<Self> {
        let records = tape.map(|tape| tape.records.borrow().clone()).unwrap_or_default();
        let recorded = records.iter().flat_map(|record| &record.outputs).map(Tensor::id).collect();
        let (targets, stops) =
            (all_differentiated(targets)?, stops.map_or(Ok(Vec::new()), all_differentiated)?);
        Ok(Question { derivations, tape, recorded, targets, stops })
    }

    pub fn obstacle_to(&self, source: &Value) -> Result<Option<Obstacle<'a>>> {
        let tensor = differentiated(source)?;
        let dtype = tensor.variable_spec().map_or(tensor.dtype(), |spec| spec.dtype);
        if !dtype.is_differentiable() {
            return Ok(Some(Obstacle { dtype: Some(dtype), ..Obstacle::of("source_dtype") }));
        }
        let Some(on_the_way) = self.follow(&tensor) else { return Ok(Some(Obstacle::of("unconnected"))) };
        Ok(match (self.tape.filter(|tape| !tape.tracks(&tensor)), source) {
            (None, _) => on_the_way,
            (_, Value::Variable(variable)) if !variable.options.trainable => {
                Some(Obstacle::of("not_trainable"))
            }
            // The tape would have watched it, had it been read in the block.
            (Some(tape), Value::Variable(_)) if tape.watches_accessed_variables => {
                on_the_way.filter(|it| it.cause == "outside").or(Some(Obstacle::of("not_watched")))
            }
            _ => Some(Obstacle::of("not_watched")),
        })
    }

    /// None if no target comes of the source. Otherwise the first obstacle, unless some path is free of them.
    fn follow(&self, source: &Tensor) -> Option<Option<Obstacle<'a>>> {
        let mut reached = FxHashMap::from_iter([(source.id(), None)]);
        let best = |ways: &mut dyn Iterator<Item = Option<Obstacle<'a>>>| ways.min_by_key(Option::is_some);
        for derivation in self.derivations {
            let mut ways = derivation.inputs.iter().filter_map(|input| reached.get(&input.id).copied());
            let Some(earlier) = best(&mut ways) else { continue };
            for output in &derivation.outputs {
                let obstacle = earlier.or_else(|| self.obstacle_at(derivation, output.id, output.dtype));
                reached.entry(output.id).or_insert(obstacle);
            }
        }
        best(&mut self.targets.iter().filter_map(|target| reached.get(&target.id()).copied()))
    }

    fn obstacle_at(&self, derivation: &'a Derivation, output: usize, dtype: DType) -> Option<Obstacle<'a>> {
        let cause = match self.tape {
            _ if !dtype.is_differentiable() => "result_dtype",
            _ if !derivation.op.is_differentiable && dtype == DType::Resource => "assigned",
            _ if !derivation.op.is_differentiable => "no_gradient",
            _ if self.stops.iter().any(|stop| stop.id() == output) => "listed_as_stop",
            Some(tape) if !derivation.is_in_block_of(tape) => "outside",
            Some(_) if !self.recorded.contains(&output) => "watched_late",
            _ => return None,
        };
        Some(Obstacle { cause, at: Some(derivation), dtype: Some(dtype) })
    }
}

/// For each source, in the sources' structure: what would make its gradient None, as far as the journal tells.
/// It is asked before the gradient is, since that uses up the tape.
#[function("core.gradient_obstacles", internal)]
fn obstacles(tape: &Value, targets: &Value, sources: &Value, stops: Option<&Value>) -> Result<Value> {
    let tape = Question::tape_in(tape);
    journal::with(|journal| {
        let Some(derivations) = journal.lineage.derivations() else { return Ok(Value::None) };
        let question = Question::new(derivations, tape.as_deref(), targets, stops)?;
        sources.map_leaves(&mut |source| Ok(question.obstacle_to(source)?.map(Obstacle::into_value).into()))
    })
}
