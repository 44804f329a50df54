//! A little working memory for one kernel, which costs neither an allocation nor clearing.

use std::sync::{Mutex, MutexGuard};

use crate::buffer::spoil_in_tests;

const MOST_BYTES: usize = 72 << 10;

#[repr(align(16))]
struct Bytes([u8; MOST_BYTES]);

/// More than the kernels of one thread ever hold at once.
static SHARED: [Mutex<Bytes>; 8] = [const { Mutex::new(Bytes([0; MOST_BYTES])) }; 8];

/// Up to `BYTES` bytes, aligned for SIMD128.
pub struct Room<const BYTES: usize>(Place);

enum Place {
    Shared(MutexGuard<'static, Bytes>),
    Own(Box<Bytes>),
}

impl Place {
    fn vacant() -> Place {
        SHARED.iter().find_map(|bytes| bytes.try_lock().ok()).map_or_else(Place::own, Place::Shared)
    }

    /// For when other threads hold every shared place.
    #[cold]
    fn own() -> Place {
        Place::Own(Box::new(Bytes([0; MOST_BYTES])))
    }
}

impl<const BYTES: usize> Room<BYTES> {
    #[inline]
    pub fn new() -> Self {
        const { assert!(BYTES <= MOST_BYTES) };
        Room(Place::vacant())
    }

    /// The first `length` bytes, with unspecified content.
    #[inline(always)]
    pub fn bytes(&mut self, length: usize) -> &mut [u8] {
        let all = match &mut self.0 {
            Place::Shared(bytes) => &mut bytes.0,
            Place::Own(bytes) => &mut bytes.0,
        };
        let bytes = &mut all[..BYTES][..length];
        spoil_in_tests(bytes);
        bytes
    }
}

/// How many elements a chunk holds while it passes through another type.
pub const CHUNK: usize = 256;

/// Lends three rooms, each for `count` elements of any type, or [`CHUNK`] if that is fewer.
pub fn with_chunks<R>(count: usize, work: impl FnOnce([&mut [u8]; 3]) -> R) -> R {
    let mut room = Room::<{ 3 * CHUNK * 16 }>::new();
    let bytes = count.min(CHUNK) * 16;
    let (first, rest) = room.bytes(3 * bytes).split_at_mut(bytes);
    let (second, third) = rest.split_at_mut(bytes);
    work([first, second, third])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rooms_are_aligned_and_apart_even_past_the_shared_ones() {
        let mut rooms: Vec<_> = (0..SHARED.len() + 2).map(|_| Room::<32>::new()).collect();
        let mut starts: Vec<_> = rooms.iter_mut().map(|room| room.bytes(32).as_ptr() as usize).collect();
        starts.sort_unstable();
        assert!(starts.iter().all(|start| start % 16 == 0));
        assert!(starts.windows(2).all(|pair| pair[1] - pair[0] >= 32));
    }
}
