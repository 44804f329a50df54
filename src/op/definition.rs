//! What an op is.

use tensorpad_kernels::{Binary, Unary};

use super::{Backward, Call, Gradient, Operands, Term, Types};
use crate::tensor::{Array, Result, Spec, Tensor};

pub type Inputs = &'static [(&'static str, &'static Types)];
pub type Infer<A = ()> = fn(&Call<A>) -> Result<Spec>;
pub type Kernel<A = ()> = fn(&Call<A>) -> Result<Array>;

/// Everything that is known of one op. `A` is the type of its [attributes](super::Attributes).
pub struct Op<A = ()> {
    /// TensorFlow's name for it.
    pub name: &'static str,
    /// Each input's name and dtypes. Inputs whose [`Types`] have one attribute name must agree. One
    /// name may end in `*`: that input is a list.
    pub inputs: Inputs,
    pub compute: Compute<A>,
    pub effect: Effect,
    pub gradient: Gradient<A>,
}

/// Shape inference and the kernel. Both see inputs whose dtypes are already checked.
///
/// Inference runs when a node is added to a graph, and fails with a `ValueError`. The kernel runs
/// eagerly or in a session, checks the actual shapes itself, and fails as TensorFlow's does.
pub enum Compute<A> {
    One {
        infer: Infer<A>,
        kernel: Kernel<A>,
    },
    Many {
        infer: fn(&Call<A>) -> Result<Vec<Spec>>,
        kernel: fn(&Call<A>) -> Result<Vec<Array>>,
    },
    /// Runs by applying other ops, which tapes then see in its place.
    Inline {
        infer: fn(&Call<A>) -> Result<Vec<Spec>>,
        run: fn(&Call<A>) -> Result<Vec<Tensor>>,
    },
}

// By hand, because deriving these would ask them of `A`.
impl<A> Copy for Compute<A> {}

impl<A> Clone for Compute<A> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What a graph may assume of an op.
#[derive(Clone, Copy)]
pub enum Effect {
    /// The same inputs give the same outputs, so small constant ones are folded for shape inference.
    Pure,
    /// Pure, and it only copies elements of its `T` inputs, so it also carries a partly known shape.
    Moves,
    /// Pure, and this function tells what is known of its value from its inputs' static shapes.
    Describes(fn(&Operands) -> Option<Vec<i64>>),
    /// Pure, and a trace may join it with its neighbours into one pass over float32 elements.
    Lanewise(Lanewise),
    /// It touches variables, random streams or the outside. It is never folded or pruned.
    Stateful,
}

/// What an op does to float32 inputs whose shapes fit, if the number of elements is a multiple of eight.
#[derive(Clone, Copy)]
pub enum Lanewise {
    Map(Unary),
    /// The inputs broadcast.
    Zip(Binary),
    /// Adds a vector to each row.
    Bias,
}

/// A pure op with one output, which becomes an [`Op`] once it says what its gradient is.
pub struct Forward<A = ()> {
    name: &'static str,
    inputs: Inputs,
    infer: Infer<A>,
    kernel: Kernel<A>,
    effect: Effect,
}

impl<A> Op<A> {
    pub const fn pure(name: &'static str, inputs: Inputs, infer: Infer<A>, kernel: Kernel<A>) -> Forward<A> {
        Forward { name, inputs, infer, kernel, effect: Effect::Pure }
    }
}

impl<A> Forward<A> {
    pub const fn lanewise(self, function: Lanewise) -> Forward<A> {
        Forward { effect: Effect::Lanewise(function), ..self }
    }

    pub const fn gradient(self, gradient: Gradient<A>) -> Op<A> {
        let Forward { name, inputs, infer, kernel, effect } = self;
        Op { name, inputs, compute: Compute::One { infer, kernel }, effect, gradient }
    }

    /// Short for [`Gradient::Each`].
    pub const fn with_gradient(self, formula: fn(&Backward<A>, usize) -> Term) -> Op<A> {
        self.gradient(Gradient::Each(formula))
    }

    /// Short for [`Gradient::NoneFlows`].
    pub const fn without_gradient(self) -> Op<A> {
        self.gradient(Gradient::NoneFlows)
    }
}
