//! How a global seed and an op's own become the two seeds of a random op.

use std::cell::{Cell, RefCell};

use rand_mt::Mt;

use super::context;
use crate::op::streams::Seeding;

const MODULUS: i64 = i32::MAX as i64;
/// Stands in for the global seed when only the op has one.
const DEFAULT_GLOBAL: i64 = 87_654_321;

#[derive(Clone, Copy)]
pub struct Seed {
    /// The number modulo 2³¹ − 1.
    residue: i64,
    /// What CPython's `random.Random` would start from.
    magnitude: u64,
}

impl Seed {
    pub fn new(is_negative: bool, magnitude: u64) -> Seed {
        let residue = (magnitude % MODULUS as u64) as i64;
        Seed { residue: if is_negative { (MODULUS - residue) % MODULUS } else { residue }, magnitude }
    }

    /// An op takes the whole part, and CPython the hash, which is modulo 2⁶¹ − 1.
    pub fn of_float(value: f64) -> Seed {
        let mut seed = Seed::new(value < 0.0, value.floor().abs() as u64);
        let hash = (value.abs() as u64).wrapping_add((value.abs().fract() * (1_u64 << 61) as f64) as u64);
        seed.magnitude = if value < 0.0 { hash.wrapping_neg() } else { hash };
        seed
    }
}

/// Eager execution has one of these, and so has each graph.
#[derive(Default)]
pub struct Seeds {
    global: Cell<Option<Seed>>,
    /// A graph numbers its ops that have no seed.
    numbered: Cell<i64>,
    /// Eager execution draws their seeds as CPython's `random` does.
    twister: RefCell<Option<Box<Mt>>>,
}

impl Seeds {
    /// A function's graph starts with the global seed of the place where it is traced.
    pub(super) fn inherited() -> Seeds {
        let global =
            context().building().map_or(context().seeds.global.get(), |graph| graph.seeds.global.get());
        Seeds { global: global.into(), ..Seeds::default() }
    }

    pub(super) fn set(&self, seed: Option<Seed>) {
        self.global.set(seed);
        self.twister.take();
    }

    /// `random.randint(0, 2**31 - 1)`, which draws 32 bits until the highest is clear.
    fn draw(&self, global: Seed) -> i64 {
        let mut twister = self.twister.borrow_mut();
        let twister = twister.get_or_insert_with(|| {
            let words = [global.magnitude as u32, (global.magnitude >> 32) as u32];
            Box::new(Mt::new_with_key(words[..if words[1] == 0 { 1 } else { 2 }].iter().copied()))
        });
        loop {
            if let Ok(drawn) = i32::try_from(twister.next_u32()) {
                return i64::from(drawn) % MODULUS;
            }
        }
    }
}

/// `tf.random.set_seed`. Eagerly it also restarts the streams, those of traced functions included.
pub fn set_global_seed(seed: Option<Seed>) {
    if let Some(graph) = context().building() {
        return graph.seeds.set(seed);
    }
    context().seeds.set(seed);
    context().state.borrow().streams.rewind();
}

/// The attributes that seed the next random op. Two zeros ask for entropy.
pub fn seeding(own: Option<Seed>) -> Seeding {
    let graph = context().building();
    let seeds = graph.as_ref().map_or(&context().seeds, |graph| &graph.seeds);
    let pair = match (seeds.global.get(), own) {
        (None, None) => None,
        (global, Some(own)) => Some((global.map_or(DEFAULT_GLOBAL, |global| global.residue), own.residue)),
        (Some(global), None) if graph.is_none() => Some((global.residue, seeds.draw(global))),
        (Some(global), None) => Some((global.residue, seeds.numbered.replace(seeds.numbered.get() + 1))),
    };
    let (seed, seed2) = if pair == Some((0, 0)) { (0, MODULUS) } else { pair.unwrap_or_default() };
    let single_use = graph.is_none() && own.is_none();
    Seeding { seed, seed2, single_use }
}
