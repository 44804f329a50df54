//! Aligned memory for elements.

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Failure;
use crate::block::Block;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The bytes held by all live [`Buffer`]s.
pub fn live_bytes() -> usize {
    LIVE_BYTES.load(Relaxed)
}

/// Owned bytes, aligned for every element and for SIMD128 even when there are none.
pub struct Buffer {
    block: ManuallyDrop<Block>,
    length: usize,
}

impl Buffer {
    /// A buffer with unspecified content, or `None` if memory cannot hold it.
    ///
    /// ```
    /// use tensorpad_kernels::Buffer;
    /// assert_eq!(Buffer::new(24).unwrap().len(), 24);
    /// assert!(Buffer::new(usize::MAX).is_none());
    /// ```
    pub fn new(bytes: usize) -> Option<Buffer> {
        // Positions are counted in 32 bits, so wasm32's limit holds on every platform.
        i32::try_from(bytes).ok()?;
        let mut buffer = Buffer { block: ManuallyDrop::new(Block::new(bytes)?), length: bytes };
        LIVE_BYTES.fetch_add(bytes, Relaxed);
        spoil_in_tests(&mut buffer);
        Some(buffer)
    }

    /// Working memory for `count` items of `width` bytes.
    pub(crate) fn scratch(count: usize, width: usize) -> Result<Buffer, Failure> {
        count.checked_mul(width).and_then(Buffer::new).ok_or(Failure::OutOfMemory)
    }
}

/// Lets a debug build notice a kernel that leaves part of its output unwritten.
#[inline(always)]
pub(crate) fn spoil_in_tests(bytes: &mut [u8]) {
    if cfg!(debug_assertions) {
        bytes.fill(0xA5);
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: a block is at least as long as was asked.
        unsafe { self.block.bytes().get_unchecked(..self.length) }
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `deref`.
        unsafe { self.block.bytes_mut().get_unchecked_mut(..self.length) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        LIVE_BYTES.fetch_sub(self.length, Relaxed);
        // SAFETY: nothing uses the block after its buffer is dropped.
        unsafe { ManuallyDrop::take(&mut self.block) }.recycle();
    }
}
