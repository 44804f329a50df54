//! TensorFlow's generator, for the `rand` crate.

use std::convert::Infallible;

use rand::{SeedableRng, TryRng};
use tensorpad_kernels::random;

/// Philox 4×32-10, which gives the words that TensorFlow draws its numbers from.
///
/// The words are TensorFlow's, but `rand` turns them into floats and ranges by its own rules. For
/// TensorFlow's distributions, [`call`](super::call) them.
///
/// ```
/// use tensorpad::Philox;
/// use tensorpad::rand::{RngExt, SeedableRng, rngs::SysRng};
///
/// let mut generator = Philox::try_from_rng(&mut SysRng).expect("the system gives entropy");
/// assert!((1..=6).contains(&generator.random_range(1..=6)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Philox(random::Philox);

impl Philox {
    /// The stream of a stateless op with `seed=seeds`.
    ///
    /// ```
    /// use tensorpad::{DType, Philox, Value, call, named, rand::Rng};
    ///
    /// let unbounded = named("minval", Value::NONE);
    /// let words = call("random.stateless_uniform", ([1], [1, 2], unbounded, named("dtype", DType::UInt32)))?;
    /// assert_eq!(words.to_vec::<u32>()?, [Philox::stateless([1, 2]).next_u32()]);
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    pub fn stateless(seeds: [i64; 2]) -> Philox {
        Philox(random::Philox::stateless(seeds))
    }

    /// The stream of the next draw of a `tf.random.Generator` in this state.
    ///
    /// ```
    /// use tensorpad::{Philox, rand::Rng};
    ///
    /// assert_eq!(Philox::from_state([0, 0, 0]).next_u32(), 0x6627_e8d5);
    /// ```
    pub fn from_state([low, high, key]: [i64; 3]) -> Philox {
        Philox(random::Philox::new(key as u64, u128::from(high as u64) << 64 | u128::from(low as u64)))
    }
}

impl SeedableRng for Philox {
    /// A generator's state, as a little-endian number.
    type Seed = [u8; 24];

    fn from_seed(seed: [u8; 24]) -> Philox {
        Philox::from_state(bytemuck::cast::<_, [[u8; 8]; 3]>(seed).map(i64::from_le_bytes))
    }

    /// As `tf.random.Generator.from_seed(seed)`.
    fn seed_from_u64(seed: u64) -> Philox {
        Philox::from_state([seed as i64, 0, 0])
    }
}

impl TryRng for Philox {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(out)
    }
}
