//! A sparse map from indices to arrays whose versions share what they have in common.
//!
//! A tape keeps every version of a loop's list, and a backward pass adds lists that hold one element each. Both
//! cost only the path to an index here, where a vector would be copied whole at every step.

use std::rc::Rc;

use crate::tensor::{Array, Result};

const BRANCHES: usize = 8;

/// A trie on an index's digits, the lowest first, so that it needs no length and has no height to keep.
#[derive(Clone, Default)]
pub struct Slots(Option<Rc<Node>>);

#[derive(Default)]
struct Node {
    item: Option<Rc<Array>>,
    children: [Slots; BRANCHES],
}

/// The child that leads to an index, and the index within that child. None for the node's own item.
fn step(index: usize) -> Option<(usize, usize)> {
    index.checked_sub(1).map(|rest| (rest % BRANCHES, rest / BRANCHES))
}

impl Slots {
    fn of(node: Node) -> Slots {
        Slots(Some(Rc::new(node)))
    }

    pub fn get(&self, index: usize) -> Option<&Array> {
        let node = self.0.as_ref()?;
        step(index).map_or(node.item.as_deref(), |(child, rest)| node.children[child].get(rest))
    }

    /// Changes this version alone. Nodes that no other version shares are changed in place.
    pub fn set(&mut self, index: usize, item: Option<Array>) {
        let node = Rc::make_mut(self.0.get_or_insert_default());
        match step(index) {
            Some((child, rest)) => node.children[child].set(rest, item),
            None => node.item = item.map(Rc::new),
        }
    }

    /// Any one of the items.
    pub fn any(&self) -> Option<&Array> {
        let node = self.0.as_ref()?;
        node.item.as_deref().or_else(|| node.children.iter().find_map(Slots::any))
    }

    /// The items of both, with `join` deciding where both have one. It visits only the nodes that both have.
    pub fn union(&self, other: &Slots, join: &dyn Fn(&Array, &Array) -> Result<Array>) -> Result<Slots> {
        let (Some(left), Some(right)) = (&self.0, &other.0) else {
            return Ok(if self.0.is_some() { self } else { other }.clone());
        };
        let mut node = Node::clone(left);
        node.item = match (&left.item, &right.item) {
            (Some(left), Some(right)) => Some(Rc::new(join(left, right)?)),
            (left, right) => left.clone().or_else(|| right.clone()),
        };
        for (own, other) in node.children.iter_mut().zip(&right.children) {
            *own = own.union(other, join)?;
        }
        Ok(Slots::of(node))
    }
}

impl Clone for Node {
    fn clone(&self) -> Node {
        #[cfg(test)]
        COPIED_NODES.set(COPIED_NODES.get() + 1);
        Node { item: self.item.clone(), children: self.children.clone() }
    }
}

#[cfg(test)]
thread_local! {
    /// The work that the tests of linear cost count.
    pub static COPIED_NODES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}
