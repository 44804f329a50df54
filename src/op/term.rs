//! Formulas over tensors, for gradients and composed functions.

use std::rc::Rc;

use super::{Attributes, Configured, Op};
use crate::tensor::{Error, Result, Tensor, error};

/// The runtime's `apply`: an op with its attributes, the inputs and the node's name. It is handed down as a value
/// so that ops can use other ops without importing the runtime.
pub type Apply = fn(&dyn Configured, &[&Tensor], &str) -> Result<Vec<Tensor>>;

/// A gradient that touches only some rows of its tensor.
#[derive(Clone)]
pub struct IndexedSlices {
    pub values: Tensor,
    pub indices: Tensor,
    pub dense_shape: Option<Tensor>,
}

/// A gradient.
#[derive(Clone)]
pub enum Flow {
    Dense(Tensor),
    Slices(Rc<IndexedSlices>),
}

/// A tensor or the first error on the way to it, so that `g * y * (1.0 - y)` needs no `?`.
///
/// Each step is applied at once. A family's file adds the methods for its own ops.
#[derive(Clone)]
pub struct Term(Box<Step>);

/// Boxed, because formulas that pass one word around compile to half the code.
#[derive(Clone)]
struct Step {
    apply: Apply,
    outcome: Result<Option<Flow>>,
}

impl Term {
    fn of(apply: Apply, outcome: Result<Option<Flow>>) -> Term {
        Term(Box::new(Step { apply, outcome }))
    }

    pub fn new(apply: Apply, tensor: &Tensor) -> Term {
        Term::of(apply, Ok(Some(Flow::Dense(tensor.clone()))))
    }

    pub(super) fn nothing(apply: Apply) -> Term {
        Term::of(apply, Ok(None))
    }

    /// For an op that has no input to start from.
    pub fn applier(&self) -> Apply {
        self.0.apply
    }

    /// Another term, from a tensor or an error.
    pub fn with(&self, tensor: Result<Tensor>) -> Term {
        Term::of(self.0.apply, tensor.map(|tensor| Some(Flow::Dense(tensor))))
    }

    pub fn get(&self) -> Result<&Tensor> {
        match &self.0.outcome {
            Ok(Some(Flow::Dense(tensor))) => Ok(tensor),
            Ok(_) => Err(error!(Internal, "A formula used a gradient that is not a dense tensor")),
            Err(error) => Err(Error::clone(error)),
        }
    }

    pub fn tensor(self) -> Result<Tensor> {
        self.get().cloned()
    }

    pub fn flow(self) -> Result<Option<Flow>> {
        self.0.outcome
    }

    /// Continues with a step that can fail by itself, such as one that reads a static shape.
    pub fn and_then(self, step: impl FnOnce(Term) -> Result<Term>) -> Term {
        let apply = self.0.apply;
        step(self).unwrap_or_else(|error| Term::of(apply, Err(error)))
    }

    /// Applies an op to this term and `rest`, and gives all of its outputs.
    pub fn apply_all<A: Attributes + Clone>(
        &self,
        name: &str,
        op: &'static Op<A>,
        rest: &[Term],
        attrs: A,
    ) -> Result<Vec<Tensor>> {
        self.outputs(name, &op.with(attrs), rest)
    }

    fn outputs(&self, name: &str, op: &dyn Configured, rest: &[Term]) -> Result<Vec<Tensor>> {
        let mut inputs = vec![self.get()?];
        for term in rest {
            inputs.push(term.get()?);
        }
        (self.0.apply)(op, &inputs, name)
    }

    /// Applies an op as a node of this name, and gives its first output.
    pub fn apply_as<A: Attributes + Clone>(
        self,
        name: &str,
        op: &'static Op<A>,
        rest: &[Term],
        attrs: A,
    ) -> Term {
        self.first_of(self.apply_all(name, op, rest, attrs))
    }

    pub fn apply<A: Attributes + Clone>(self, op: &'static Op<A>, rest: &[Term], attrs: A) -> Term {
        self.apply_as("", op, rest, attrs)
    }

    pub fn unary(self, op: &'static Op) -> Term {
        self.apply(op, &[], ())
    }

    pub fn binary(self, op: &'static Op, right: Term) -> Term {
        self.apply(op, &[right], ())
    }

    fn first_of(&self, outputs: Result<Vec<Tensor>>) -> Term {
        Term::of(self.0.apply, outputs.map(|outputs| outputs.into_iter().next().map(Flow::Dense)))
    }

    /// A sparse gradient with this term's rows at `indices` of a tensor of shape `dense_shape`.
    pub fn at_rows(self, indices: Term, dense_shape: Term) -> Term {
        let apply = self.0.apply;
        let slices = || {
            let (values, indices, dense_shape) =
                (self.tensor()?, indices.tensor()?, Some(dense_shape.tensor()?));
            Ok(Some(Flow::Slices(Rc::new(IndexedSlices { values, indices, dense_shape }))))
        };
        Term::of(apply, slices())
    }
}
