//! What an op is.

use super::{Apply, Attrs, Call, Term, Types};
use crate::tensor::{Array, Result, Spec, Tensor, error};

pub type Inputs = &'static [(&'static str, &'static Types)];
pub type Kernel = fn(&Call) -> Result<Array>;

/// Everything that is known of one op.
pub struct Op {
    /// TensorFlow's name for it.
    pub name: &'static str,
    /// Each input's name and dtypes. Inputs whose [`Types`] have one attribute name must agree. One
    /// name may end in `*`: that input is a list.
    pub inputs: Inputs,
    pub compute: Compute,
    pub effect: Effect,
    /// None where no gradient flows.
    pub gradient: Option<Gradient>,
}

/// Shape inference and the kernel. Both see inputs whose dtypes are already checked.
///
/// Inference runs when a node is added to a graph, and fails with a `ValueError`. The kernel runs
/// eagerly or in a session, checks the actual shapes itself, and fails as TensorFlow's does.
#[derive(Clone, Copy)]
pub enum Compute {
    One {
        infer: fn(&Call) -> Result<Spec>,
        kernel: fn(&Call) -> Result<Array>,
    },
    Many {
        infer: fn(&Call) -> Result<Vec<Spec>>,
        kernel: fn(&Call) -> Result<Vec<Array>>,
    },
    /// Runs by applying other ops, which tapes then see in its place.
    Inline {
        infer: fn(&Call) -> Result<Vec<Spec>>,
        run: fn(&Call) -> Result<Vec<Tensor>>,
    },
}

/// What a graph may assume of an op.
#[derive(Clone, Copy)]
pub enum Effect {
    /// The same inputs give the same outputs, so small constant ones are folded for shape inference.
    Pure,
    /// Pure, and it only copies elements of its `T` inputs, so it also carries a partly known shape.
    Moves,
    /// Pure, and this function tells what is known of its value from its inputs' static shapes.
    Describes(fn(&Call) -> Option<Vec<i64>>),
    /// It touches variables, random streams or the outside. It is never folded or pruned.
    Stateful,
}

/// The gradient of the input at an index. It is asked only for inputs that need one, and is written
/// with other ops, so it works in graphs and to any order.
pub type Gradient = fn(&Backward, usize) -> Term;

impl Op {
    /// A pure op with one output and no gradient.
    pub const fn pure(
        name: &'static str,
        inputs: Inputs,
        infer: fn(&Call) -> Result<Spec>,
        kernel: Kernel,
    ) -> Op {
        Op { name, inputs, compute: Compute::One { infer, kernel }, effect: Effect::Pure, gradient: None }
    }

    pub const fn with_gradient(self, gradient: Gradient) -> Op {
        Op { gradient: Some(gradient), ..self }
    }

    /// Which entry of [`inputs`](Self::inputs) describes the actual input at `index` of `count`.
    pub fn declared_input(&self, index: usize, count: usize) -> usize {
        match self.inputs.iter().position(|(name, _)| name.ends_with('*')) {
            Some(list) if index > list => (index + self.inputs.len()).saturating_sub(count).max(list),
            _ => index,
        }
    }
}

const PYTHON_ADVICE: &str = " In general every operation must have an associated `@tf.RegisterGradient` for \
    correct autodiff, which this op is lacking. If you want to pretend this operation is a constant in your \
    program, you may insert `tf.stop_gradient`. This can be useful to silence the error in cases where you \
    know gradients are not needed, e.g. the forward pass of tf.custom_gradient. Please see more details in \
    https://www.tensorflow.org/api_docs/python/tf/custom_gradient.";

/// One application of an op, seen from the backward pass.
pub struct Backward<'a> {
    pub apply: Apply,
    pub attrs: Attrs<'a>,
    pub inputs: &'a [Tensor],
    pub outputs: &'a [Tensor],
    /// The gradient of each output, where any has arrived.
    pub upstream: &'a [Option<Tensor>],
}

impl Backward<'_> {
    pub fn input(&self, index: usize) -> Term {
        Term::new(self.apply, &self.inputs[index])
    }

    pub fn output(&self, index: usize) -> Term {
        Term::new(self.apply, &self.outputs[index])
    }

    /// The inputs after the first.
    pub fn later_inputs(&self) -> Vec<Term> {
        self.after_first(self.inputs.len(), Self::input)
    }

    /// The gradients of the outputs after the first.
    pub fn later_grads(&self) -> Vec<Term> {
        self.after_first(self.outputs.len(), Self::grad_of)
    }

    fn after_first(&self, count: usize, term: fn(&Self, usize) -> Term) -> Vec<Term> {
        (1..count).map(|index| term(self, index)).collect()
    }

    /// The gradient of the first output.
    pub fn grad(&self) -> Term {
        self.grad_of(0)
    }

    /// The gradient of an output, or zeros if none has arrived.
    pub fn grad_of(&self, output: usize) -> Term {
        match &self.upstream[output] {
            Some(gradient) => Term::new(self.apply, gradient),
            None => self.output(output).zeros_like(),
        }
    }

    /// Fails as TensorFlow does for an op that neither has a gradient nor says that none flows.
    pub fn unregistered(&self, op: &str) -> Term {
        self.nothing().with(Err(match self.outputs[0].symbol() {
            None => error!(Lookup, "gradient registry has no entry for: {op}"),
            Some(symbol) => error!(
                Lookup,
                "No gradient defined for operation'{}' (op type: {op}).{}",
                symbol.name.strip_suffix(":0").unwrap_or_default(),
                if crate::FOR_PAGE { PYTHON_ADVICE } else { "" }
            ),
        }))
    }

    /// Says that no gradient flows to this input.
    pub fn nothing(&self) -> Term {
        Term::nothing(self.apply)
    }
}

/// The gradient of an op that hands its first input on.
pub fn pass_through(backward: &Backward, _: usize) -> Term {
    backward.grad()
}
