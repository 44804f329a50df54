//! A `with` block.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Class, Function, Object, OfClass, Value, define};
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
    pub fn of(enter: impl Fn() -> Result<(Guard, Value)> + 'static) -> Result<Value> {
        Ok(Scope::new(enter).into())
    }

    pub fn new(enter: impl Fn() -> Result<(Guard, Value)> + 'static) -> Rc<Scope> {
        Rc::new(Scope { enter: Box::new(enter), guards: RefCell::default() })
    }
}

impl OfClass for Scope {
    const CLASS: Class = Class::Scope;
}

impl Object for Scope {}

pub static SCOPE_FUNCTIONS: &[Function] = &[
    define("internal Scope.enter(self: Scope) -> any", "", |args| {
        let scope = args[0].object::<Scope>()?;
        let (guard, value) = (scope.enter)()?;
        scope.guards.borrow_mut().push(guard);
        Ok(value)
    }),
    define("internal Scope.exit(self: Scope) -> none", "", |args| {
        let guard = args[0].object::<Scope>()?.guards.borrow_mut().pop();
        drop(guard);
        Ok(Value::None)
    }),
];
