//! A function that a face passes as a value, and that the core may call at once or keep.

use std::rc::Rc;

use super::Value;
use crate::runtime::{context, swap};
use crate::tensor::{Result, bail};

/// Each level takes the stacks of the core and of the face, and running out of either is fatal.
const MOST_NESTED: usize = 64;

type Run = dyn Fn(&[Value]) -> Result<Value>;

pub struct Callable {
    /// The name of its type and its printed form, for errors.
    pub type_name: Rc<str>,
    pub printed: Rc<str>,
    /// What the face that passed it knows it by.
    pub original: Value,
    pub run: Box<Run>,
}

impl Callable {
    /// The function may call the core, so the caller must hold no borrow of a `RefCell`.
    pub fn call(&self, arguments: &[Value]) -> Result<Value> {
        let depth = *context().open_callbacks.borrow();
        if depth >= MOST_NESTED {
            bail!(
                Recursion,
                "maximum recursion depth exceeded: the functions that Tensorpad calls may nest {MOST_NESTED} deep"
            );
        }
        let _open = swap(context(), |context| &context.open_callbacks, depth + 1);
        (self.run)(arguments)
    }
}

impl Value {
    pub fn as_callable(&self) -> Option<&Rc<Callable>> {
        if let Value::Callable(callable) = self { Some(callable) } else { None }
    }

    /// The function, or a `TypeError` that names the parameter.
    pub fn callable(&self, parameter: &str) -> Result<&Rc<Callable>> {
        match self.as_callable() {
            Some(callable) => Ok(callable),
            None => bail!(Type, "'{parameter}' must be callable."),
        }
    }
}
