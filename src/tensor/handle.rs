//! The tensor itself: a cheap, shared handle on a value or on an output of a graph's node.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::{Array, DType, PartialShape};

/// A dtype and what is known of a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    pub dtype: DType,
    pub shape: PartialShape,
}

impl Spec {
    pub fn new(dtype: DType, shape: impl Into<PartialShape>) -> Spec {
        Spec { dtype, shape: shape.into() }
    }
}

/// What is known of a symbolic tensor's value while its graph is built.
#[derive(Clone, Default)]
pub enum Known {
    #[default]
    Nothing,
    Value(Array),
    /// Integers, some of which are [`Known::GAP`]: a partial shape on its way to an op.
    Partly(Array),
    /// The tensor is a handle on a variable of this dtype and shape.
    Variable(Spec),
}

impl Known {
    /// Marks an unknown element. It is not -1, which means something else in a shape argument.
    pub const GAP: i64 = i32::MIN as i64;
}

/// An output of a node.
pub struct Symbol {
    /// Weak, because the graph owns its tensors.
    pub graph: Weak<dyn Any>,
    pub node: usize,
    pub output: usize,
    /// As in `add:0`.
    pub name: String,
    pub dtype: DType,
    /// `set_shape` can refine it.
    pub shape: RefCell<PartialShape>,
    pub known: Known,
}

enum Body {
    Eager(Array),
    Symbolic(Box<Symbol>),
}

/// An immutable value, or a promise of one in a graph. Clones are the same tensor.
#[derive(Clone)]
pub struct Tensor(Rc<Body>);

impl Tensor {
    /// Tells tensors apart for as long as they live.
    pub fn id(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }

    /// Keeps the id from reuse, without keeping the values.
    pub fn downgrade(&self) -> Weak<dyn Any> {
        Rc::<Body>::downgrade(&self.0)
    }

    /// Undoes [`downgrade`](Self::downgrade), if something still holds the tensor.
    pub fn upgrade(weak: &Weak<dyn Any>) -> Option<Tensor> {
        weak.upgrade()?.downcast().ok().map(Tensor)
    }

    /// The value of an eager tensor.
    pub fn array(&self) -> Option<&Array> {
        match &*self.0 {
            Body::Eager(array) => Some(array),
            Body::Symbolic(_) => None,
        }
    }

    pub fn symbol(&self) -> Option<&Symbol> {
        match &*self.0 {
            Body::Eager(_) => None,
            Body::Symbolic(symbol) => Some(symbol),
        }
    }

    pub fn dtype(&self) -> DType {
        match &*self.0 {
            Body::Eager(array) => array.dtype(),
            Body::Symbolic(symbol) => symbol.dtype,
        }
    }

    pub fn shape(&self) -> PartialShape {
        match &*self.0 {
            Body::Eager(array) => array.shape().into(),
            Body::Symbolic(symbol) => symbol.shape.borrow().clone(),
        }
    }

    pub fn rank(&self) -> Option<usize> {
        self.shape().rank()
    }

    pub fn spec(&self) -> Spec {
        Spec { dtype: self.dtype(), shape: self.shape() }
    }

    /// The value, if it is known without running a graph.
    pub fn static_value(&self) -> Option<&Array> {
        match &*self.0 {
            Body::Eager(array) => Some(array),
            Body::Symbolic(symbol) => match &symbol.known {
                Known::Value(array) => Some(array),
                _ => None,
            },
        }
    }

    /// The value as far as it is known, with [`Known::GAP`] for each element that is not.
    pub fn partial_value(&self) -> Option<&Array> {
        match self.symbol().map(|symbol| &symbol.known) {
            Some(Known::Partly(array)) => Some(array),
            _ => self.static_value(),
        }
    }

    /// For a variable's handle, the dtype and shape that it was declared with.
    pub fn variable_spec(&self) -> Option<&Spec> {
        match &*self.0 {
            Body::Eager(array) => array.referent::<super::ResourceHandle>().map(|handle| &handle.spec),
            Body::Symbolic(symbol) => match &symbol.known {
                Known::Variable(spec) => Some(spec),
                _ => None,
            },
        }
    }
}

impl From<Array> for Tensor {
    fn from(array: Array) -> Tensor {
        Tensor(Rc::new(Body::Eager(array)))
    }
}

impl From<Symbol> for Tensor {
    fn from(symbol: Symbol) -> Tensor {
        Tensor(Rc::new(Body::Symbolic(Box::new(symbol))))
    }
}
