//! How an op gives the gradients of its inputs.

use super::{Apply, Term};
use crate::tensor::{Error, Result, Tensor, error};

/// An op's gradient. A formula is written with other ops, so it works in graphs and to any order.
pub enum Gradient<A> {
    /// One formula answers for all the wanted inputs, in their order, so that it does shared work once.
    Together(fn(&Backward<A>) -> Result<Vec<Term>>),
    /// The formula for the input at an index, where the inputs' gradients share no work.
    Each(fn(&Backward<A>, usize) -> Term),
    /// The op hands its input on, and the gradient goes back as it came, even a sparse one.
    Unchanged,
    /// The outputs count as constants.
    NoneFlows,
    /// TensorFlow has registered none, so asking for it is an error.
    Unregistered,
}

// By hand, because deriving these would ask them of `A`.
impl<A> Copy for Gradient<A> {}

impl<A> Clone for Gradient<A> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What a formula is given: an [`Applied`] op, and its attributes.
pub struct Backward<'a, A = ()> {
    pub(super) applied: &'a Applied<'a>,
    pub attrs: &'a A,
}

impl<'a, A> std::ops::Deref for Backward<'a, A> {
    type Target = Applied<'a>;

    fn deref(&self) -> &Applied<'a> {
        self.applied
    }
}

/// One application of an op, seen from the backward pass.
pub struct Applied<'a> {
    pub apply: Apply,
    pub inputs: &'a [Tensor],
    pub outputs: &'a [Tensor],
    /// The gradient of each output, where any has arrived.
    pub upstream: &'a [Option<Tensor>],
    /// The indices of the inputs that need a gradient, in order.
    pub wanted: &'a [usize],
}

const PYTHON_ADVICE: &str = " In general every operation must have an associated `@tf.RegisterGradient` for \
    correct autodiff, which this op is lacking. If you want to pretend this operation is a constant in your \
    program, you may insert `tf.stop_gradient`. This can be useful to silence the error in cases where you \
    know gradients are not needed, e.g. the forward pass of tf.custom_gradient. Please see more details in \
    https://www.tensorflow.org/api_docs/python/tf/custom_gradient.";

impl Applied<'_> {
    pub fn input(&self, index: usize) -> Term {
        Term::new(self.apply, &self.inputs[index])
    }

    pub fn output(&self, index: usize) -> Term {
        Term::new(self.apply, &self.outputs[index])
    }

    /// The inputs after the first.
    pub fn later_inputs(&self) -> Vec<Term> {
        (1..self.inputs.len()).map(|index| self.input(index)).collect()
    }

    /// The gradients of the outputs after the first.
    pub fn later_grads(&self) -> Vec<Term> {
        (1..self.outputs.len()).map(|index| self.grad_of(index)).collect()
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

    /// Says that no gradient flows to this input.
    pub fn nothing(&self) -> Term {
        Term::nothing(self.apply)
    }

    /// The gradient of each wanted input, from its index.
    pub fn each(&self, gradient: &dyn Fn(usize) -> Term) -> Result<Vec<Term>> {
        Ok(self.wanted.iter().map(|&input| gradient(input)).collect())
    }

    pub(super) fn unregistered(&self, op: &str) -> Error {
        match self.outputs[0].symbol() {
            None => error!(Lookup, "gradient registry has no entry for: {op}"),
            Some(symbol) => error!(
                Lookup,
                "No gradient defined for operation'{}' (op type: {op}).{}",
                symbol.name.strip_suffix(":0").unwrap_or_default(),
                PYTHON_ADVICE
            ),
        }
    }
}

/// The gradient of an input that reaches the output as it is.
pub fn pass_through<A>(backward: &Backward<A>, _: usize) -> Term {
    backward.grad()
}
