//! The one export of the [relaxed module](crate::relaxed).

use crate::approximations::{Exponentials, Log, Log1p, LogOfNormal, Mapping, PowerOfNormal, SinCos};
use crate::cast::Truncation;
use crate::convolution::Tiles;
use crate::matmul::Block;
use crate::relaxed::Job;

/// # Safety
///
/// `job` points at a job of that kind, which nothing else uses meanwhile.
#[unsafe(no_mangle)]
unsafe extern "C" fn run(kind: u32, job: *mut ()) {
    macro_rules! jobs {
        ($($job:ty),*) => {$(
            if <$job>::KIND.is_some_and(|own| own as u32 == kind) {
                // SAFETY: the caller vouches for the pointer, and each kind has one type.
                return unsafe { &mut *job.cast::<$job>() }.run_here();
            }
        )*};
    }
    jobs!(Block, Tiles, Truncation, Exponentials);
    jobs!(Mapping<Log>, Mapping<LogOfNormal>, Mapping<Log1p>, Mapping<SinCos>, Mapping<PowerOfNormal>);
    unreachable!("every kind of job is listed");
}
