//! The greatest or the mean value of each window, channel by channel, and their gradients. Padding is left out.

use crate::Element::{self, *};
use crate::simd::{F32x4, F64x2, I64x2, Vector};
use crate::sweep::{Stretch, VECTOR_BYTES, fold, load, store, sweep};
use crate::widening::{computing_in, converted};
use crate::{Failure, Window, cast};

/// What [`pool`] computes. The gradients of the greatest value are given the images that were pooled.
#[derive(Clone, Copy)]
pub enum Pooling<'a> {
    /// NaN is passed over, and no result is below the least finite number.
    Max,
    Mean,
    /// Adds each of the output's gradients to the first greatest cell of its window.
    MaxGradient(&'a [u8]),
    /// Picks from the source the cell that is the first greatest of the images' window.
    MaxPick(&'a [u8]),
    /// Shares out each of the output's gradients among its window.
    MeanGradient,
}

/// Pools images, or takes a gradient back through their pooling. Integers have only [`Pooling::Max`].
///
/// ```
/// use tensorpad_kernels::{Element, Pooling, Slide, Window, pool};
/// let rows = Slide { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, before: 0, after: 0 };
/// let columns = Slide { input: 4, output: 2, taps: 2, stride: 2, ..rows };
/// let mut out = [0; 2];
/// pool(Pooling::Max, Element::U8, &Window { batch: 1, rows, columns, channels: 1 }, &[1, 5, 4, 2], &mut out).unwrap();
/// assert_eq!(out, [5, 4]);
/// ```
pub fn pool(
    op: Pooling,
    element: Element,
    window: &Window,
    source: &[u8],
    out: &mut [u8],
) -> Result<(), Failure> {
    let spreads = matches!(op, Pooling::MaxGradient(_) | Pooling::MeanGradient);
    if out.is_empty() || (spreads && source.is_empty()) {
        out.fill(0);
        return Ok(());
    }
    let (wide, visit) = element.narrowest_with(|wide| find(op, wide))?;
    let (mut room, mut least) = (None, [0; VECTOR_BYTES]);
    let extra = match op {
        Pooling::MaxGradient(images) | Pooling::MaxPick(images) => {
            converted(element, images, wide, &mut room)?
        }
        _ => {
            cast(F64, &least_finite(element).to_le_bytes(), wide, &mut least[..wide.width()]);
            &least
        }
    };
    computing_in(wide, element, source, out, &mut |source, out| {
        if spreads {
            out.fill(0);
        }
        sweep(window, wide.width(), &mut |stretch| visit(stretch, source, extra, out))
    })
}

/// A cast to an integer saturates.
fn least_finite(element: Element) -> f64 {
    match element {
        F16 => -65504.0,
        BF16 => f32::from_bits(0xFF7F_0000).into(),
        F32 => f32::MIN.into(),
        _ => f64::MIN,
    }
}

/// Takes the source, then the images or the least number, and the output.
type Visit = fn(&Stretch, &[u8], &[u8], &mut [u8]);

macro_rules! float_loops {
    ($op:expr, $vector:ty, $lane:ty) => {{
        /// The greatest value of a window, or NaN if its first cell is that.
        #[inline(always)]
        fn greatest(stretch: &Stretch, images: &[u8], window: usize) -> $vector {
            let values = stretch.taps.iter().map(|[distance, _]| load::<$vector>(images, window + distance));
            values.reduce(|best, values| best.max(values)).unwrap_or(<$vector>::splat(0.0))
        }

        /// Calls `hit` for each tap with its place, its output's, and ones in the lanes where it is the first greatest.
        #[inline(always)]
        fn winners(stretch: &Stretch, images: &[u8], mut hit: impl FnMut(usize, usize, $vector)) {
            for (window, place) in stretch.places() {
                for channel in (0..stretch.cell).step_by(VECTOR_BYTES) {
                    let best = greatest(stretch, images, window + channel);
                    let (mut open, is_nan) = (stretch.own_lanes::<$vector>(channel), best.differs(best));
                    for [distance, _] in stretch.taps {
                        let at = window + channel + distance;
                        let wins = (load::<$vector>(images, at).equals(best) | is_nan) & open;
                        hit(at, place + channel, wins);
                        open = open ^ wins;
                    }
                }
            }
        }

        match $op {
            Pooling::Max => |stretch, source, least, out| {
                let least = <$vector>::splat(load::<$vector>(least, 0).first());
                fold(stretch, [source, &[]], out, least, |best, values, _| best.max(values), |best| best);
            },
            Pooling::Mean => |stretch, source, _, out| {
                let (zero, count) = (<$vector>::from(0.0), <$vector>::splat(stretch.taps.len() as $lane));
                fold(stretch, [source, &[]], out, zero, |total, values, _| total + values, |total| total / count);
            },
            Pooling::MaxGradient(_) => |stretch, source, images, out| {
                winners(stretch, images, |at, place, wins| {
                    store(out, at, load::<$vector>(out, at) + (load::<$vector>(source, place) & wins));
                });
            },
            Pooling::MaxPick(_) => |stretch, source, images, out| {
                winners(stretch, images, |at, place, wins| {
                    store(out, place, wins.select(load::<$vector>(source, at), load::<$vector>(out, place)));
                });
            },
            Pooling::MeanGradient => |stretch, source, _, out| {
                let fraction = <$vector>::splat(1.0 / stretch.taps.len() as $lane);
                for (window, place) in stretch.places() {
                    for channel in (0..stretch.cell).step_by(VECTOR_BYTES) {
                        let own = stretch.own_lanes::<$vector>(channel);
                        let share = (load::<$vector>(source, place + channel) * fraction) & own;
                        for [distance, _] in stretch.taps {
                            let at = window + channel + distance;
                            store(out, at, load::<$vector>(out, at) + share);
                        }
                    }
                }
            },
        }
    }};
}

fn find(op: Pooling, element: Element) -> Option<Visit> {
    Some(match (element, op) {
        (F32, _) => float_loops!(op, F32x4, f32),
        (F64, _) => float_loops!(op, F64x2, f64),
        (I64, Pooling::Max) => |stretch, source, _, out| {
            let larger = |best: I64x2, values: I64x2, _| {
                I64x2::new([0, 1].map(|lane| best.lanes()[lane].max(values.lanes()[lane])))
            };
            fold(stretch, [source, &[]], out, I64x2::splat(i64::MIN), larger, |best| best);
        },
        _ => return None,
    })
}
