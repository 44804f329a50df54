//! What a tensor of dtype `resource` refers to.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Array, Spec};

/// Where a variable's value lives. It is empty before the first assignment.
pub type Slot = RefCell<Option<Array>>;

/// Names a variable. Two handles with one container and name are one variable.
pub struct ResourceHandle {
    pub container: Rc<str>,
    pub name: Rc<str>,
    /// The dtype and shape that the handle was declared with.
    pub spec: Spec,
    /// An anonymous handle owns its value, which is freed with it. A named one is looked up.
    pub own_slot: Option<Rc<Slot>>,
}
