//! An op together with its attributes, whatever their type. This is all that the runtime sees of an op,
//! so the runtime is compiled once, and only the few lines here once for each type of attributes.

use std::any::Any;

use super::{Applied, Attributes, Backward, Call, Compute, Effect, Gradient, Inputs, Op, Operands, Term};
use crate::tensor::{Array, Result, Spec, Tensor};

/// What an op is, apart from its rules.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub inputs: Inputs,
    pub effect: Effect,
    /// Whether it is [`Compute::Inline`].
    pub is_inline: bool,
    /// Whether a backward pass goes on through it, or at least tries to.
    pub is_differentiable: bool,
    /// Whether its gradient is [`Gradient::Unchanged`].
    pub hands_gradient_on: bool,
}

impl Signature {
    /// Which entry of [`inputs`](Self::inputs) describes the actual input at `index` of `count`.
    pub fn declared_input(&self, index: usize, count: usize) -> usize {
        match self.inputs.iter().position(|(name, _)| name.ends_with('*')) {
            Some(list) if index > list => (index + self.inputs.len()).saturating_sub(count).max(list),
            _ => index,
        }
    }
}

/// What running an op gives. The commonest case needs no list.
pub enum Outputs {
    One(Array),
    Many(Vec<Array>),
    Inline(Vec<Tensor>),
}

impl Outputs {
    pub fn into_tensors(self) -> Vec<Tensor> {
        match self {
            Outputs::One(array) => vec![array.into()],
            Outputs::Many(arrays) => arrays.into_iter().map(Tensor::from).collect(),
            Outputs::Inline(tensors) => tensors,
        }
    }
}

pub trait Configured {
    fn signature(&self) -> Signature;
    fn attributes(&self) -> &dyn Attributes;
    fn infer(&self, operands: &Operands) -> Result<Vec<Spec>>;
    fn run(&self, operands: &Operands) -> Result<Outputs>;
    /// The gradients of all the wanted inputs, in their order.
    fn gradients(&self, applied: &Applied) -> Result<Vec<Term>>;
    /// A copy for a tape or a graph to keep.
    fn boxed(&self) -> Box<dyn Configured>;
}

impl dyn Configured + '_ {
    /// The attributes, if they have this type. An op with a type of its own is recognised by it.
    pub fn attributes_as<A: Attributes>(&self) -> Option<&A> {
        (self.attributes() as &dyn Any).downcast_ref()
    }
}

impl<A: Attributes + Clone> Op<A> {
    pub fn with(&'static self, attrs: A) -> impl Configured {
        WithAttributes { op: self, attrs }
    }
}

struct WithAttributes<A: 'static> {
    op: &'static Op<A>,
    attrs: A,
}

impl<A: Attributes + Clone> Configured for WithAttributes<A> {
    fn signature(&self) -> Signature {
        let Op { name, inputs, effect, compute, gradient } = *self.op;
        Signature {
            name,
            inputs,
            effect,
            is_inline: matches!(compute, Compute::Inline { .. }),
            is_differentiable: !matches!(gradient, Gradient::NoneFlows),
            hands_gradient_on: matches!(gradient, Gradient::Unchanged),
        }
    }

    fn attributes(&self) -> &dyn Attributes {
        &self.attrs
    }

    fn infer(&self, operands: &Operands) -> Result<Vec<Spec>> {
        let call = Call::new(operands, &self.attrs);
        match self.op.compute {
            Compute::One { infer, .. } => infer(&call).map(|spec| vec![spec]),
            Compute::Many { infer, .. } | Compute::Inline { infer, .. } => infer(&call),
        }
    }

    fn run(&self, operands: &Operands) -> Result<Outputs> {
        let call = Call::new(operands, &self.attrs);
        match self.op.compute {
            Compute::One { kernel, .. } => kernel(&call).map(Outputs::One),
            Compute::Many { kernel, .. } => kernel(&call).map(Outputs::Many),
            Compute::Inline { run, .. } => run(&call).map(Outputs::Inline),
        }
    }

    fn gradients(&self, applied: &Applied) -> Result<Vec<Term>> {
        let backward = Backward { applied, attrs: &self.attrs };
        match self.op.gradient {
            Gradient::Together(formula) => formula(&backward),
            Gradient::Each(formula) => applied.each(&|input| formula(&backward, input)),
            Gradient::Unchanged => applied.each(&|_| applied.grad()),
            Gradient::NoneFlows => applied.each(&|_| applied.nothing()),
            Gradient::Unregistered => Err(applied.unregistered(self.op.name)),
        }
    }

    fn boxed(&self) -> Box<dyn Configured> {
        Box::new(WithAttributes { op: self.op, attrs: self.attrs.clone() })
    }
}
