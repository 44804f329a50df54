//! The allocator of our own WebAssembly module. An op on a small tensor makes several small allocations,
//! which would cost more than its arithmetic, so freed small blocks wait in lists by size for the next request.

mod heap;

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

/// Sizes are rounded up to a multiple of this, which is also the alignment of every small block.
const GRAIN: usize = 16;
const CLASSES: usize = 32;
/// Further blocks go back to the heap, so that they can merge into large ones again.
const LONGEST_LIST: usize = 256;

#[global_allocator]
static ALLOCATOR: Recycler =
    Recycler([const { Cell::new(List { head: ptr::null_mut(), length: 0 }) }; CLASSES]);

/// Free blocks of one size. Each begins with the list of those after it.
#[derive(Clone, Copy)]
struct List {
    head: *mut List,
    length: usize,
}

struct Recycler([Cell<List>; CLASSES]);

// SAFETY: this module is only built for WebAssembly without atomics, which has one thread.
unsafe impl Sync for Recycler {}

impl Recycler {
    /// The list for a small layout, and the layout of its blocks.
    #[inline(always)]
    fn class(&self, layout: Layout) -> Option<(&Cell<List>, Layout)> {
        let index = layout.size().wrapping_sub(1) / GRAIN;
        let list = self.0.get(index).filter(|_| layout.align() <= GRAIN)?;
        Some((list, Layout::from_size_align((index + 1) * GRAIN, GRAIN).ok()?))
    }
}

// SAFETY: every block comes from the heap, with a layout that depends only on the requested one and
// covers it, and a block is in a list only between its `dealloc` and its next `alloc`.
unsafe impl GlobalAlloc for Recycler {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.class(layout) {
            Some((list, _)) if list.get().length > 0 => {
                // SAFETY: `dealloc` wrote the rest of the list into this block.
                list.replace(unsafe { list.get().head.read() }).head.cast()
            }
            class => heap::alloc(class.map_or(layout, |(_, rounded)| rounded)),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.class(layout) {
            Some((list, _)) if list.get().length < LONGEST_LIST => {
                let rest = list.replace(List { head: block.cast(), length: list.get().length + 1 });
                // SAFETY: the block is ours again, and its `GRAIN` aligned bytes hold a `List`.
                unsafe { block.cast::<List>().write(rest) };
            }
            // SAFETY: `alloc` took the block from the heap with this layout.
            class => unsafe { heap::dealloc(block, class.map_or(layout, |(_, rounded)| rounded)) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.size().min(size) > CLASSES * GRAIN {
            // SAFETY: a large block is the heap's own, before and after.
            return unsafe { heap::realloc(block, layout, size) };
        }
        // SAFETY: the caller vouches for the block and the new size, and a fresh block overlaps no other.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
