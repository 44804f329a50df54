//! What stateful ops keep between calls.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::streams::Streams;
use crate::tensor::Slot;

/// Variables by name.
type Container = FxHashMap<Rc<str>, Rc<Slot>>;

/// Eager execution has one of these, and so has each session.
#[derive(Default)]
pub struct State {
    /// Named variables, by container and name.
    pub resources: RefCell<FxHashMap<Rc<str>, Container>>,
    pub streams: Streams,
}
