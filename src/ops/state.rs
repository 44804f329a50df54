//! What stateful ops keep between calls.

use std::cell::RefCell;
use std::rc::Rc;

use super::random::Streams;
use crate::tensor::Slot;

/// A container, a name and the variable that they stand for.
type NamedSlot = (Rc<str>, Rc<str>, Rc<Slot>);

/// Eager execution has one of these, and so has each session.
#[derive(Default)]
pub struct State {
    /// Named variables, by container and name.
    pub resources: RefCell<Vec<NamedSlot>>,
    pub streams: Streams,
}
