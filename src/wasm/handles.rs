//! The objects that the faces hold, behind an index and a generation.

use std::rc::Rc;

use crate::api::call::Value;
use crate::api::count_held;
use crate::runtime::Graph;
use crate::tensor::{Error, Result, Tensor, error};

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
    /// The handles of the reply that is being written.
    pending: Vec<u32>,
}

/// Each handle has an object in JavaScript's heap, and running out of that is fatal.
const MAX_HANDLES: usize = 1 << 22;
const HEADROOM_BYTES: usize = 1 << 20;
/// A memory of fewer 64 KiB pages than this can surely grow.
const ROOMY_PAGES: usize = 1 << 12;

/// Small allocations cannot fail gracefully, and reporting an error takes some, so room is kept for them.
fn check_headroom() -> Result<()> {
    if std::arch::wasm32::memory_size(0) > ROOMY_PAGES {
        std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(HEADROOM_BYTES)?;
    }
    Ok(())
}

impl Handles {
    /// Gives the new handle's index and generation.
    pub fn insert(&mut self, value: &Value) -> Result<(u32, u32)> {
        // An assignment replies with its variable, and must not fail once it has taken effect.
        let is_tensor = matches!(value, Value::Tensor(_));
        if is_tensor {
            check_headroom()?;
        }
        self.pending.try_reserve(1)?;
        let index = match self.free.pop() {
            Some(index) => index,
            None if is_tensor && self.entries.len() >= MAX_HANDLES => {
                return Err(Error::out_of_memory(format_args!("more than {MAX_HANDLES} tensors at once")));
            }
            None => {
                self.entries.try_reserve(1)?;
                self.free.try_reserve(self.entries.len() + 1)?;
                self.entries.push(Entry { generation: 1, ..Entry::default() });
                self.entries.len() as u32 - 1
            }
        };
        self.pending.push(index);
        count_held(value, 1);
        let entry = &mut self.entries[index as usize];
        *entry = Entry { generation: entry.generation, value: value.clone(), _graph: value.graph() };
        Ok((index, entry.generation))
    }

    /// Ends a reply. The handles of one that failed reach no face, so they are released here.
    pub fn settle(&mut self, is_delivered: bool) {
        while !is_delivered && let Some(index) = self.pending.pop() {
            self.release(index, self.entries[index as usize].generation);
        }
        self.pending.clear();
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

    /// The tensor behind a live handle.
    pub fn tensor(&self, index: u32, generation: u32) -> Option<&Tensor> {
        match self.entries.get(index as usize)? {
            Entry { generation: live, value: Value::Tensor(tensor), .. } if *live == generation => {
                Some(tensor)
            }
            _ => None,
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
