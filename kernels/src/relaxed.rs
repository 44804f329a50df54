//! Handing a loop to the relaxed module, which is this crate compiled once more with relaxed SIMD. It shares our
//! memory, and its [`mul_add`](crate::simd::Ring::mul_add) rounds once where the processor can do that. An engine
//! that lacks relaxed SIMD refuses any module that holds it, which is why there are two.

use std::sync::{PoisonError, RwLock};

/// Tells the jobs apart on their way to the other module.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Block,
    Tiles,
    Exponentials,
    Log,
    LogOfNormal,
    Log1p,
    SinCos,
    Power,
    Truncation,
}

/// Passes its arguments to the export `run` of a relaxed module that was built from the same source.
type Runner = fn(u32, *mut ());

static RUNNER: RwLock<Option<Runner>> = RwLock::new(None);

/// Sets what is given the loops that gain from relaxed SIMD from now on.
pub fn provide_relaxed(runner: Option<Runner>) {
    *RUNNER.write().unwrap_or_else(PoisonError::into_inner) = runner;
}

#[inline(never)]
fn runner() -> Option<Runner> {
    *RUNNER.read().unwrap_or_else(PoisonError::into_inner)
}

/// A loop and its arguments. It is `repr(C)`, and holds no function, since each module numbers its own.
pub trait Job: Sized {
    /// None for a loop whose bits must be the same everywhere.
    const KIND: Option<Kind>;

    fn run_here(&mut self);

    /// Runs in the relaxed module if there is one.
    #[inline(always)]
    fn run(mut self) {
        match (Self::KIND, runner()) {
            (Some(kind), Some(run)) => run(kind as u32, (&raw mut self).cast()),
            _ => self.run_here(),
        }
    }
}
