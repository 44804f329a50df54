//! The objects that the faces hold, behind an index and a generation.

use std::arch::wasm32::memory_size;
use std::rc::Rc;

use crate::api::call::Value;
use crate::runtime::Graph;
use crate::support::values::count_held;
use crate::tensor::{Error, Result, Tensor, error};

#[derive(Default)]
struct Entry {
    generation: u32,
    value: Option<Value>,
    /// A graph's tensors refer to it weakly, so their handles keep it alive.
    _graph: Option<Rc<Graph>>,
}

#[derive(Default)]
pub struct Handles {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// The handles of the reply that is being written.
    pending: Vec<u32>,
    /// The size of the memory when it was last looked at.
    pages: usize,
}

/// Each handle has an object in JavaScript's heap, and running out of that is fatal.
const MAX_HANDLES: usize = 1 << 22;
const HEADROOM_BYTES: usize = 1 << 20;
const PAGE_BYTES: usize = 1 << 16;
/// A memory of fewer pages than this can surely grow.
const ROOMY_PAGES: usize = 1 << 12;
const MOST_SPARE_PAGES: usize = 1 << 9;

/// Has the allocator find this much room, and leaves it free.
fn make_room(bytes: usize) -> Result<()> {
    Ok(std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes)?)
}

impl Handles {
    /// Small allocations cannot fail gracefully, and reporting an error takes some, so room is kept for them.
    fn keep_headroom(&mut self) -> Result<()> {
        if memory_size(0) != self.pages {
            // The allocator grows the memory a page at a time, and each step may cost a garbage collection.
            let _ = make_room((memory_size(0) / 2).min(MOST_SPARE_PAGES) * PAGE_BYTES);
            self.pages = memory_size(0);
        }
        if self.pages > ROOMY_PAGES { make_room(HEADROOM_BYTES) } else { Ok(()) }
    }

    /// Gives the new handle's index and generation.
    pub fn insert(&mut self, value: Value) -> Result<(u32, u32)> {
        self.pending.try_reserve(1)?;
        let graph = value.graph();
        let (index, generation) = self.insert_settled(value, graph)?;
        self.pending.push(index);
        Ok((index, generation))
    }

    /// [`insert`](Self::insert) for a reply that cannot fail after this.
    #[inline(always)]
    pub fn insert_settled(&mut self, value: Value, graph: Option<Rc<Graph>>) -> Result<(u32, u32)> {
        // An assignment replies with its variable, and must not fail once it has taken effect.
        let is_tensor = matches!(value, Value::Tensor(_));
        if is_tensor {
            self.keep_headroom()?;
        }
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
        count_held(&value, 1);
        let entry = &mut self.entries[index as usize];
        (entry._graph, entry.value) = (graph, Some(value));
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
            Some(Entry { generation: live, value: Some(value), .. }) if *live == generation => {
                Ok(value.clone())
            }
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
            Entry { generation: live, value: Some(Value::Tensor(tensor)), .. } if *live == generation => {
                Some(tensor)
            }
            _ => None,
        }
    }

    pub fn release(&mut self, index: u32, generation: u32) {
        if let Some(entry) =
            self.entries.get_mut(index as usize).filter(|entry| entry.generation == generation)
            && let Some(value) = &entry.value
        {
            count_held(value, -1);
            // Generations stay within JavaScript's small integers, and are never 0.
            *entry = Entry { generation: generation % (1 << 29) + 1, ..Entry::default() };
            self.free.push(index);
        }
    }
}
