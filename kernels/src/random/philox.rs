//! Philox 4×32 with ten rounds: a block of four random words for each value of a counter.

use std::convert::Infallible;

use crate::simd::{I32x4, I64x2, Vector};
use crate::slices::whole_mut;

const MULTIPLIERS: [u32; 2] = [0xD251_1F53, 0xCD9E_8D57];
const KEY_STEPS: [u32; 2] = [0x9E37_79B9, 0xBB67_AE85];
const ROUNDS: usize = 10;

/// How far the counter moves for each element that an op draws, whatever it really uses.
const BLOCKS_PER_ELEMENT: u128 = 256;

/// The bytes that [`Philox::write_blocks`] makes at a time.
pub(super) const BATCH_BYTES: usize = 128;

/// TensorFlow's generator.
///
/// ```
/// use tensorpad_kernels::random::Philox;
/// assert_eq!(Philox::new(0, 0).next_block(), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Philox {
    pub key: u64,
    /// Names the next block.
    pub counter: u128,
    /// The words of the last block, of which `rand_core`'s methods have taken `used`.
    words: [u32; 4],
    used: usize,
}

impl Philox {
    pub const fn new(key: u64, counter: u128) -> Philox {
        Philox { key, counter, words: [0; 4], used: 4 }
    }

    /// The generator of a stateful op with the attributes `seed` and `seed2`.
    pub const fn from_seeds(seed: i64, seed2: i64) -> Philox {
        Philox::new(seed as u64, (seed2 as u128) << 64)
    }

    /// The generator of a stateless op. Its seeds are scrambled, so that near ones give unrelated streams.
    pub fn stateless(seeds: [i64; 2]) -> Philox {
        let block = Philox::new(0x0246_1e29_3ec8_f720, bytemuck::cast(seeds)).next_block();
        let [key, counter]: [u64; 2] = bytemuck::cast(block);
        Philox::new(key, u128::from(counter) << 64)
    }

    /// The generator for an op that draws `elements` numbers. This one moves past them, as TensorFlow's does.
    pub fn reserve(&mut self, elements: usize) -> Philox {
        let reserved = Philox::new(self.key, self.counter);
        *self = reserved.skipping(BLOCKS_PER_ELEMENT * elements as u128);
        reserved
    }

    pub(super) fn skipping(&self, blocks: u128) -> Philox {
        Philox::new(self.key, self.counter.wrapping_add(blocks))
    }

    /// The next four words.
    #[inline(never)]
    pub fn next_block(&mut self) -> [u32; 4] {
        let mut words: [u32; 4] = bytemuck::cast(self.counter);
        let mut key: [u32; 2] = bytemuck::cast(self.key);
        for _ in 0..ROUNDS {
            let ([first_low, first_high], [second_low, second_high]) =
                (product(words[0], 0), product(words[2], 1));
            words = [second_high ^ words[1] ^ key[0], second_low, first_high ^ words[3] ^ key[1], first_low];
            key = next_key(key);
        }
        self.counter = self.counter.wrapping_add(1);
        words
    }

    /// Fills `out`, a whole number of batches, with every `stride`-th block.
    #[inline(never)]
    pub(super) fn write_blocks(&self, stride: u32, out: &mut [u8]) {
        let [low, upper @ ..]: [u32; 4] = bytemuck::cast(self.counter);
        if low.checked_add(stride * (out.len() / 16) as u32).is_none() {
            // The vector loop cannot carry out of the counter's first word.
            for (index, block) in whole_mut::<[u32; 4]>(out).iter_mut().enumerate() {
                block.0 = self.skipping(u128::from(stride * index as u32)).next_block();
            }
            return;
        }
        let splat = |word: u32| I32x4::splat(word as i32);
        let mut key: [u32; 2] = bytemuck::cast(self.key);
        // Each vector holds the same word of four blocks. A pass over them all runs two rounds, since a longer
        // chain of multiplications would stall the processor.
        let sets = whole_mut::<[I32x4; 4]>(out);

        // Only the counter's first word varies, so half of the first two rounds is the same for every block.
        let [same_low, same_high] = product(upper[1], 1);
        let [last, next_high] = product(same_high ^ upper[0] ^ key[0], 0);
        let mixed = splat(upper[2] ^ key[1]);
        key = next_key(key);
        let (first_mixed, third_mixed) = (splat(same_low ^ key[0]), splat(next_high ^ key[1]));
        let mut lows = I32x4::new([0, 1, 2, 3]) * splat(stride) + splat(low);
        for set in sets.iter_mut() {
            let [first_low, first_high] = products(lows, 0);
            let [second_low, second_high] = products(first_high ^ mixed, 1);
            set.0 = [second_high ^ first_mixed, second_low, first_low ^ third_mixed, splat(last)];
            lows = lows + splat(4 * stride);
        }
        for _ in 1..ROUNDS / 2 {
            let earlier = next_key(key);
            key = next_key(earlier);
            let keys = ([splat(earlier[0]), splat(earlier[1])], [splat(key[0]), splat(key[1])]);
            for set in sets.iter_mut() {
                set.0 = round(round(set.0, keys.0), keys.1);
            }
        }
        for set in sets {
            set.0 = I32x4::transpose(set.0);
        }
    }
}

/// The low and high words of a word times one of the multipliers.
fn product(word: u32, multiplier: usize) -> [u32; 2] {
    bytemuck::cast(u64::from(word) * u64::from(MULTIPLIERS[multiplier]))
}

/// [`product`] of four words.
#[inline(always)]
fn products(words: I32x4, multiplier: usize) -> [I32x4; 2] {
    static SPLATS: [I32x4; 2] = bytemuck::must_cast([[MULTIPLIERS[0]; 4], [MULTIPLIERS[1]; 4]]);
    // Given a constant, the compiler widens it ahead of the loop and multiplies 64-bit lanes, which takes
    // three multiplications in place of one.
    // SAFETY: a reference is valid to read.
    let multiplier = unsafe { std::ptr::read_volatile(&SPLATS[multiplier]) };
    let first: I32x4 = I64x2::low_products(words, multiplier).bits();
    let second: I32x4 = I64x2::high_products(words, multiplier).bits();
    // Shuffles are what bounds the loop, so the low words are multiplied anew.
    [words * multiplier, first.shuffle::<1, 3, 5, 7>(second)]
}

fn next_key([first, second]: [u32; 2]) -> [u32; 2] {
    [first.wrapping_add(KEY_STEPS[0]), second.wrapping_add(KEY_STEPS[1])]
}

#[inline(always)]
fn round(words: [I32x4; 4], key: [I32x4; 2]) -> [I32x4; 4] {
    let ([first_low, first_high], [second_low, second_high]) = (products(words[0], 0), products(words[2], 1));
    [second_high ^ (words[1] ^ key[0]), second_low, first_high ^ (words[3] ^ key[1]), first_low]
}

impl rand_core::TryRng for Philox {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        if self.used == 4 {
            (self.words, self.used) = (self.next_block(), 0);
        }
        self.used += 1;
        Ok(self.words[self.used - 1])
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        rand_core::utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(out, || self.try_next_u32())
    }
}
