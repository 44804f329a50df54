//! Aligned memory for elements, which is not cleared before a kernel writes it.

use std::alloc::{self, Layout};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Failure;

const ALIGNMENT: usize = 16;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The bytes held by all live [`Buffer`]s.
pub fn live_bytes() -> usize {
    LIVE_BYTES.load(Relaxed)
}

/// Owned bytes, aligned for every element and for SIMD128 even when there are none.
pub struct Buffer {
    start: NonNull<u8>,
    length: usize,
}

// SAFETY: a buffer is the only owner of its bytes, like a `Box<[u8]>`.
unsafe impl Send for Buffer {}
// SAFETY: as above; a shared buffer only gives out shared bytes.
unsafe impl Sync for Buffer {}

impl Buffer {
    /// A buffer with unspecified content, or `None` if memory cannot hold it.
    ///
    /// ```
    /// use tensorpad_kernels::Buffer;
    /// assert_eq!(Buffer::new(24).unwrap().len(), 24);
    /// assert!(Buffer::new(usize::MAX).is_none());
    /// ```
    pub fn new(bytes: usize) -> Option<Buffer> {
        let layout = layout(bytes)?;
        // SAFETY: the layout is never empty.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?;
        // SAFETY: the allocation holds `bytes` bytes, and nothing else refers to it.
        settle(unsafe { slice::from_raw_parts_mut(start.as_ptr().cast(), bytes) });
        LIVE_BYTES.fetch_add(bytes, Relaxed);
        Some(Buffer { start, length: bytes })
    }

    /// Working memory for `count` items of `width` bytes.
    pub(crate) fn scratch(count: usize, width: usize) -> Result<Buffer, Failure> {
        count.checked_mul(width).and_then(Buffer::new).ok_or(Failure::OutOfMemory)
    }
}

/// Positions are counted in 32 bits, so wasm32's limit holds on every platform.
fn layout(bytes: usize) -> Option<Layout> {
    i32::try_from(bytes).ok()?;
    Layout::from_size_align(bytes.max(1), ALIGNMENT).ok()
}

/// Gives every byte a definite value.
fn settle(bytes: &mut [MaybeUninit<u8>]) {
    if cfg!(target_arch = "wasm32") {
        // Linear memory has no undefined bytes, so only the compiler needs telling: it must assume that
        // this wrote them.
        std::hint::black_box(bytes.as_mut_ptr());
    } else {
        // Not zero, so that native tests notice a kernel that leaves part of its output unwritten.
        bytes.fill(MaybeUninit::new(0xA5));
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        // SAFETY: the buffer owns `length` settled bytes at `start`.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        LIVE_BYTES.fetch_sub(self.length, Relaxed);
        if let Some(layout) = layout(self.length) {
            // SAFETY: `new` allocated `start` with this layout.
            unsafe { alloc::dealloc(self.start.as_ptr(), layout) }
        }
    }
}

/// Aligned working memory on the stack, which is not cleared either.
#[repr(align(16))]
pub(crate) struct Stack<const BYTES: usize>([MaybeUninit<u8>; BYTES]);

impl<const BYTES: usize> Stack<BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Stack([MaybeUninit::uninit(); BYTES])
    }

    /// The first `length` bytes, with unspecified content.
    #[inline(always)]
    pub fn bytes(&mut self, length: usize) -> &mut [u8] {
        let bytes = &mut self.0[..length];
        settle(bytes);
        // SAFETY: the bytes were just settled, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), length) }
    }
}
