//! The greatest or the mean value of each window, channel by channel, and their gradients. Padding is left out.

mod loops;

use loops::{AtMax, Float, Max, Mean, Ordered, Shares};

use crate::Element::{self, *};
use crate::bundle::{Bundle, One, VECTOR_BYTES};
use crate::simd::{F32x4, F64x2, I64x2};
use crate::sweep::{Stretch, sweep};
use crate::widening::{computing_in, converted};
use crate::{Failure, Window, cast, fill};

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
    if source.is_empty() || out.is_empty() {
        // Any windows are all padding.
        let (value, cell) = (
            if matches!(op, Pooling::Max) { least_finite(element) } else { 0.0 },
            &mut [0; 16][..element.width()],
        );
        cast(F64, &value.to_le_bytes(), element, cell);
        fill(out, cell);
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

fn find(op: Pooling, element: Element) -> Option<Visit> {
    match (element, op) {
        (F32, _) => Some(of_floats::<F32x4>(op)),
        (F64, _) => Some(of_floats::<F64x2>(op)),
        (I64, Pooling::Max) => Some(greatest::<I64x2>),
        _ => None,
    }
}

fn greatest<V: Ordered>(stretch: &Stretch, source: &[u8], least: &[u8], out: &mut [u8]) {
    stretch.apply(Max { source, least: V::splat(One::<V>::load(least, 0).0.first()), out });
}

fn of_floats<V: Float>(op: Pooling) -> Visit {
    match op {
        Pooling::Max => greatest::<V>,
        Pooling::Mean => {
            |stretch, source, _, out| stretch.apply(Mean { source, count: V::count(stretch.taps()), out })
        }
        Pooling::MaxGradient(_) => {
            |stretch, source, images, out| stretch.apply::<V, _>(AtMax::<false> { source, images, out })
        }
        Pooling::MaxPick(_) => {
            |stretch, source, images, out| stretch.apply::<V, _>(AtMax::<true> { source, images, out })
        }
        Pooling::MeanGradient => |stretch, source, _, out| {
            stretch.apply(Shares { source, fraction: V::count(1) / V::count(stretch.taps()), out });
        },
    }
}
