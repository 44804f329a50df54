//! A `with` block.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Class, Object, OfClass, Value};
use crate::runtime::Guard;
use crate::tensor::Result;

type Enter = dyn Fn() -> Result<(Guard, Value)>;

pub struct Scope {
    enter: Box<Enter>,
    /// One for each time that the block is open.
    guards: RefCell<Vec<Guard>>,
}

impl Scope {
    /// `enter` makes the change, and gives its undoing and the block's value.
    pub fn new(enter: impl Fn() -> Result<(Guard, Value)> + 'static) -> Rc<Scope> {
        Rc::new(Scope { enter: Box::new(enter), guards: RefCell::default() })
    }

    pub fn enter(&self) -> Result<Value> {
        let (guard, value) = (self.enter)()?;
        self.guards.borrow_mut().push(guard);
        Ok(value)
    }

    pub fn exit(&self) {
        let guard = self.guards.borrow_mut().pop();
        drop(guard);
    }
}

impl OfClass for Scope {
    const CLASS: Class = Class::Scope;
}

impl Object for Scope {}
