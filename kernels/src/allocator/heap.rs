//! The standard library's allocator, dlmalloc, over a memory that grows geometrically. Each growth makes the
//! engine replace the memory's buffer and often collect garbage, which would outweigh the work of a program
//! that makes many small tensors.

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};
use std::cell::RefCell;
use std::ptr;

use dlmalloc::{Allocator, Dlmalloc};

use crate::block::free_spares;

const PAGE_BYTES: usize = 1 << 16;
/// The last page stays unused, so that the address after a block never wraps around to 0.
const MOST_PAGES: usize = (1 << 16) - 1;
/// Memory grows by at least its size divided by this.
const GROWTH_DIVISOR: usize = 8;

static HEAP: Heap = Heap(RefCell::new(Dlmalloc::new_with_allocator(Pages)));

struct Heap(RefCell<Dlmalloc<Pages>>);

// SAFETY: this module is only built for WebAssembly without atomics, which has one thread.
unsafe impl Sync for Heap {}

/// Gives null if memory cannot hold the block.
pub fn alloc(layout: Layout) -> *mut u8 {
    // SAFETY: a layout's alignment is a power of two.
    persist(|heap| unsafe { heap.malloc(layout.size(), layout.align()) })
}

/// # Safety
///
/// The block must come from this heap, with this layout.
pub unsafe fn dealloc(block: *mut u8, layout: Layout) {
    // SAFETY: the caller vouches for the block.
    unsafe { HEAP.0.borrow_mut().free(block, layout.size(), layout.align()) }
}

/// # Safety
///
/// As for [`dealloc`].
pub unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    // SAFETY: the caller vouches for the block, and a failed attempt leaves it as it was.
    persist(|heap| unsafe { heap.realloc(block, layout.size(), layout.align(), size) })
}

/// Spare blocks must never be the reason that memory runs out.
fn persist(attempt: impl Fn(&mut Dlmalloc<Pages>) -> *mut u8) -> *mut u8 {
    let block = attempt(&mut HEAP.0.borrow_mut());
    if !block.is_null() {
        return block;
    }
    free_spares();
    attempt(&mut HEAP.0.borrow_mut())
}

struct Pages;

// SAFETY: `alloc` gives pages that were just added to the memory, which nothing else uses and which are zero.
unsafe impl Allocator for Pages {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        let (present, needed) = (memory_size::<0>(), size.div_ceil(PAGE_BYTES));
        let generous = (present / GROWTH_DIVISOR).min(MOST_PAGES.saturating_sub(present));
        // A browser may refuse the generous amount and still grant what is needed.
        for pages in [generous].into_iter().filter(|&pages| pages > needed).chain([needed]) {
            if present + pages <= MOST_PAGES && memory_grow::<0>(pages) != usize::MAX {
                return (ptr::with_exposed_provenance_mut(present * PAGE_BYTES), pages * PAGE_BYTES, 0);
            }
        }
        (ptr::null_mut(), 0, 0)
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        ptr::null_mut()
    }

    fn free_part(&self, _: *mut u8, _: usize, _: usize) -> bool {
        false
    }

    fn free(&self, _: *mut u8, _: usize) -> bool {
        false
    }

    fn can_release_part(&self, _: u32) -> bool {
        false
    }

    fn allocates_zeros(&self) -> bool {
        true
    }

    fn page_size(&self) -> usize {
        PAGE_BYTES
    }
}
