//! How far each stream of random numbers has been read.

use std::cell::{Cell, RefCell};

use rand::TryRng;
use tensorpad_kernels::random::Philox;

use super::{Operands, attributes};
use crate::tensor::{DType, Result, error};

type Key = (u64, u32);

#[derive(Default)]
pub struct Streams {
    /// The low word of each seeded stream's counter, in the order of the keys.
    seeded: RefCell<Vec<(Key, u64)>>,
    /// All unseeded ops share one stream, which starts from entropy.
    unseeded: Cell<Option<Philox>>,
}

impl Streams {
    /// Sends every seeded stream back to its start.
    pub fn rewind(&self) {
        self.seeded.take();
    }

    /// Swaps the seeded streams with the other's.
    pub fn exchange(&self, other: &Streams) {
        self.seeded.swap(&other.seeded);
    }

    fn find(&self, key: Key) -> std::result::Result<usize, usize> {
        self.seeded.borrow().binary_search_by_key(&key, |entry| entry.0)
    }
}

/// Words from the system's source of randomness.
pub fn entropy() -> Result<[i64; 3]> {
    let mut words = [0; 3];
    rand::rngs::SysRng
        .try_fill_bytes(bytemuck::cast_slice_mut(&mut words))
        .map_err(|_| error!(Unknown, "This system gives no entropy. Set a seed."))?;
    Ok(words)
}

attributes! {
    /// Two zeros ask for entropy.
    #[derive(Copy, Default)]
    Seeding {
        seed: i64,
        seed2: i64,
        /// No later call can have these seeds.
        single_use: bool,
    }
}

/// Ops of different kinds keep different streams, even under the same seeds.
#[derive(Clone, Copy)]
pub enum Kind {
    Uniform,
    Integers,
    Normal,
    TruncatedNormal,
    Shuffle,
    Categorical,
    Gamma,
    Poisson,
}

/// The stream that an op continues.
pub struct Stream {
    pub kind: Kind,
    pub dtype: DType,
    pub seeding: Seeding,
}

impl Stream {
    fn seeds(&self) -> Option<(i64, i64)> {
        Some((self.seeding.seed, self.seeding.seed2)).filter(|&seeds| seeds != (0, 0))
    }

    /// In TensorFlow a stream belongs to a kernel. Each node has its own, and eager calls share one when
    /// their op and attributes agree.
    fn key(&self, call: &Operands, (seed, seed2): (i64, i64)) -> Key {
        let attributes = [1, self.kind as u8, call.dtype(0) as u8, self.dtype as u8];
        call.node.map_or(((seed << 32 | seed2) as u64, u32::from_le_bytes(attributes)), |node| (node, 0))
    }

    pub fn position(&self, call: &Operands) -> Result<Philox> {
        let streams = &call.state.streams;
        let Some(seeds) = self.seeds() else {
            let fresh = || entropy().map(|[seed, seed2, _]| Philox::from_seeds(seed, seed2));
            return streams.unseeded.get().map_or_else(fresh, Ok);
        };
        let mut philox = Philox::from_seeds(seeds.0, seeds.1);
        if let Ok(index) = streams.find(self.key(call, seeds)) {
            philox.counter |= u128::from(streams.seeded.borrow()[index].1);
        }
        Ok(philox)
    }

    pub fn advance(&self, call: &Operands, philox: Philox) -> Result<()> {
        let streams = &call.state.streams;
        match self.seeds() {
            None => streams.unseeded.set(Some(philox)),
            // Nothing will ask for this stream again, and keeping it would make every seeded loop grow.
            Some(_) if self.seeding.single_use => {}
            Some(seeds) => {
                let entry = (self.key(call, seeds), philox.counter as u64);
                let found = streams.find(entry.0);
                let mut seeded = streams.seeded.borrow_mut();
                seeded.try_reserve(1)?;
                match found {
                    Ok(index) => seeded[index] = entry,
                    Err(index) => seeded.insert(index, entry),
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::api::call::Value;
    use crate::runtime::context;
    use crate::table::call;

    fn draw() -> String {
        call("random.uniform", &[Value::list([4_i64])]).unwrap().str()
    }

    #[test]
    fn a_seeded_loop_keeps_no_streams() {
        call("random.set_seed", &[1_i64.into()]).unwrap();
        assert_ne!(draw(), draw());
        assert!(context().state.borrow().streams.seeded.borrow().is_empty());
    }
}
