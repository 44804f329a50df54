//! The objects that the faces hold, behind an index and a generation.

use std::rc::Rc;

use crate::api::call::Value;
use crate::api::count_held;
use crate::runtime::Graph;
use crate::tensor::{Result, error};

#[derive(Default)]
struct Entry {
    generation: u32,
    value: Value,
    /// A graph's tensors refer to it weakly, so their handles keep it alive.
    _graph: Option<Rc<Graph>>,
}

#[derive(Default)]
pub struct Handles {
    entries: Vec<Entry>,
    free: Vec<u32>,
}

impl Handles {
    /// Gives the new handle's index and generation.
    pub fn insert(&mut self, value: &Value) -> Result<(u32, u32)> {
        let index = match self.free.pop() {
            Some(index) => index,
            None => {
                self.entries.try_reserve(1)?;
                self.free.try_reserve(self.entries.len() + 1)?;
                self.entries.push(Entry { generation: 1, ..Entry::default() });
                self.entries.len() as u32 - 1
            }
        };
        count_held(value, 1);
        let entry = &mut self.entries[index as usize];
        *entry = Entry { generation: entry.generation, value: value.clone(), _graph: value.graph() };
        Ok((index, entry.generation))
    }

    pub fn get(&self, index: u32, generation: u32) -> Result<Value> {
        match self.entries.get(index as usize) {
            Some(entry) if entry.generation == generation => Ok(entry.value.clone()),
            _ => Err(error!(
                FailedPrecondition,
                "This tensor or object was disposed, and cannot be used again."
            )
            .hint("tf.tidy disposes of all that its function makes and does not return.")),
        }
    }

    pub fn release(&mut self, index: u32, generation: u32) {
        if let Some(entry) =
            self.entries.get_mut(index as usize).filter(|entry| entry.generation == generation)
        {
            count_held(&entry.value, -1);
            // Generations stay within JavaScript's small integers, and are never 0.
            *entry = Entry { generation: generation % (1 << 29) + 1, ..Entry::default() };
            self.free.push(index);
        }
    }
}
