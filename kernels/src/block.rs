//! Heap memory in which every byte has been written.
//!
//! The allocator's memory is uninitialized, so a new block is cleared. That would cost as much as many a
//! kernel, so large blocks are kept when their buffers go, and used again with the bytes that they hold.

use std::alloc::{self, Layout};
use std::collections::VecDeque;
use std::ptr::NonNull;
use std::slice;
use std::sync::Mutex;

const ALIGNMENT: usize = 16;
/// Clearing this many bytes takes a few stores and no call.
const SMALLEST: usize = 64;
const SMALLEST_SPARE: usize = 4096;
const MOST_SPARES: usize = 64;
const MOST_SPARE_BYTES: usize = 256 << 20;
/// What stays spare when a new block is needed, which bounds what spares add to the peak of memory.
const SPARE_BYTES_AT_A_MISS: usize = 16 << 20;

/// The oldest is first. Nobody waits for the lock, since doing without spares is only slower.
static SPARES: Mutex<Spares> = Mutex::new(Spares { blocks: VecDeque::new(), bytes: 0 });

struct Spares {
    blocks: VecDeque<Block>,
    bytes: usize,
}

impl Spares {
    fn take(&mut self, size: usize) -> Option<Block> {
        let Some(index) = self.blocks.iter().rposition(|block| block.layout.size() == size) else {
            self.trim(MOST_SPARES, SPARE_BYTES_AT_A_MISS);
            return None;
        };
        self.bytes -= size;
        self.blocks.remove(index)
    }

    fn keep(&mut self, block: Block) {
        let Some(others) = MOST_SPARE_BYTES.checked_sub(block.layout.size()) else { return };
        self.trim(MOST_SPARES - 1, others);
        if self.blocks.try_reserve(1).is_ok() {
            self.bytes += block.layout.size();
            self.blocks.push_back(block);
        }
    }

    fn trim(&mut self, count: usize, bytes: usize) {
        while (self.blocks.len() > count || self.bytes > bytes)
            && let Some(oldest) = self.blocks.pop_front()
        {
            self.bytes -= oldest.layout.size();
        }
    }
}

/// Gives every spare block back to the allocator.
pub fn free_spares() {
    if let Ok(mut spares) = SPARES.try_lock() {
        spares.trim(0, 0);
    }
}

/// Owned, initialized bytes, aligned for SIMD128.
pub struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: a block is the only owner of its bytes, like a `Box<[u8]>`.
unsafe impl Send for Block {}
// SAFETY: as above; a shared block only gives out shared bytes.
unsafe impl Sync for Block {}

impl Block {
    /// At least `size` bytes, or `None` if memory cannot hold them.
    #[inline]
    pub fn new(size: usize) -> Option<Block> {
        if size <= SMALLEST {
            return Block::cleared(SMALLEST);
        }
        let spare = if size < SMALLEST_SPARE { None } else { SPARES.try_lock().ok() };
        spare.and_then(|mut spares| spares.take(size)).or_else(|| Block::cleared(size)).or_else(|| {
            free_spares();
            Block::cleared(size)
        })
    }

    #[inline(always)]
    fn cleared(size: usize) -> Option<Block> {
        let layout = Layout::from_size_align(size, ALIGNMENT).ok()?;
        // SAFETY: `new` asks for at least `SMALLEST` bytes.
        Some(Block { start: NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?, layout })
    }

    /// Frees the block, or keeps it for the next request of its size.
    #[inline]
    pub fn recycle(self) {
        if self.layout.size() >= SMALLEST_SPARE
            && let Ok(mut spares) = SPARES.try_lock()
        {
            spares.keep(self);
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the block owns these bytes. They were cleared, and since then only written as bytes.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.layout.size()) }
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `bytes`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.layout.size()) }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: `cleared` allocated `start` with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spare_comes_back_as_it_was_and_spares_are_bounded() {
        let mut spares = Spares { blocks: VecDeque::new(), bytes: 0 };
        for index in 0..=MOST_SPARES {
            let mut block = Block::cleared(SMALLEST_SPARE + index).unwrap();
            block.bytes_mut().fill(index as u8);
            spares.keep(block);
        }
        assert!(spares.take(SMALLEST_SPARE).is_none());
        assert_eq!(spares.take(SMALLEST_SPARE + 7).unwrap().bytes(), [7; SMALLEST_SPARE + 7]);

        spares.keep(Block::cleared(SPARE_BYTES_AT_A_MISS + 1).unwrap());
        assert!(spares.take(SMALLEST_SPARE).is_none());
        assert_eq!((spares.blocks.len(), spares.bytes), (0, 0));
    }
}
