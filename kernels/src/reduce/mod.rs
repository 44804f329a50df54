//! Kernels that combine the elements along an axis.

mod extreme;
mod fold;
mod loops;
mod scan;

pub use extreme::{Extreme, arg_extreme};
pub(crate) use fold::Fold;
pub use scan::{Scan, cumulative};

use crate::Element::{self, *};
use crate::{Binary, Buffer, Failure, View, binary_assign, cast, count, fill};

/// How [`reduce`] combines elements. Integers wrap around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Sum,
    /// A sum as part of a larger function, where TensorFlow rounds bfloat16 as it does float16.
    InnerSum,
    /// Integers are summed in 64 bits, and the quotient is rounded towards zero.
    Mean,
    Prod,
    /// NaN if any element is.
    Max,
    /// NaN if any element is.
    Min,
    All,
    Any,
}

/// TensorFlow rounds a half-precision total at each step. Up to this many steps so do we, to give its
/// answer; beyond, its total stalls, and ours is kept in float32.
const STEPWISE_HALVES: usize = 32;

/// Combines the elements of `source` along `axes`, which may come in any order and repeat. `out` has the
/// other axes, and the same element. Long sums are added pairwise, so their error grows with the
/// logarithm of their length.
///
/// ```
/// use tensorpad_kernels::{Element, Reduction, View, reduce};
/// let mut out = [0; 2];
/// reduce(Reduction::Sum, Element::U8, View { bytes: &[1, 2, 3, 4], shape: &[2, 2] }, &[0], &mut out).unwrap();
/// assert_eq!(out, [4, 6]);
/// ```
pub fn reduce(
    op: Reduction,
    element: Element,
    source: View,
    axes: &[usize],
    out: &mut [u8],
) -> Result<(), Failure> {
    if source.bytes.is_empty() {
        fill_with_identity(op, element, out);
        return Ok(());
    }
    let terms = source.bytes.len() / out.len();
    let (step, wide) = match (op, element) {
        (Reduction::Max | Reduction::Any, _) => (Binary::Maximum, for_comparing(element)),
        (Reduction::Min | Reduction::All, _) => (Binary::Minimum, for_comparing(element)),
        (Reduction::InnerSum, _) => (Binary::Add, accumulator(element, terms)),
        (Reduction::Prod, _) => (Binary::Mul, accumulator(element, terms)),
        (_, BF16) => (Binary::Add, F32),
        (Reduction::Mean, I8 | U8 | I16 | U16 | I32 | U32) => (Binary::Add, I64),
        (Reduction::Sum | Reduction::Mean, _) => (Binary::Add, accumulator(element, terms)),
    };
    let mut room = if wide == element {
        None
    } else {
        Some(Buffer::scratch(out.len() / element.width(), wide.width())?)
    };
    let totals = room.as_deref_mut().unwrap_or(out);
    fold_axes(&Fold::new(step, wide)?, element, source, axes, totals)?;
    if op == Reduction::Mean {
        let divisor = &mut [0; 16][..wide.width()];
        cast(I64, &(terms as i64).to_le_bytes(), wide, divisor);
        binary_assign(Binary::Div, wide, totals, divisor)?;
    }
    if let Some(totals) = room {
        cast(wide, &totals, element, out);
    }
    Ok(())
}

/// The element in which the largest or smallest of some `element`s is found.
fn for_comparing(element: Element) -> Element {
    match element {
        Bool => U8,
        I8 | I16 | U16 => I32,
        F16 | BF16 => F32,
        _ => element,
    }
}

/// The element in which a total of so many terms is kept.
fn accumulator(element: Element, terms: usize) -> Element {
    match element {
        F16 | BF16 if terms > STEPWISE_HALVES => F32,
        I16 | U16 => I32,
        _ => element,
    }
}

/// Folds each run of neighbouring axes in turn, from the outermost.
fn fold_axes(
    fold: &Fold,
    mut element: Element,
    source: View,
    axes: &[usize],
    out: &mut [u8],
) -> Result<(), Failure> {
    let wide = fold.element();
    let mut partial: Option<Buffer> = None;
    let (mut length, mut inner) = (1, 1);
    for (axis, &size) in source.shape.iter().enumerate() {
        if axes.contains(&axis) {
            length *= size as usize;
        } else if size > 1 && length > 1 {
            let bytes = partial.as_deref().unwrap_or(source.bytes);
            let remaining = bytes.len() / element.width() / length;
            inner = count(&source.shape[axis..]);
            if remaining == out.len() / wide.width() {
                break;
            }
            let mut next = Buffer::scratch(remaining, wide.width())?;
            fold.run_from(element, bytes, length, inner, &mut next)?;
            (partial, element, length, inner) = (Some(next), wide, 1, 1);
        }
    }
    fold.run_from(element, partial.as_deref().unwrap_or(source.bytes), length, inner, out)
}

/// Fills `out` with the result for no elements.
fn fill_with_identity(op: Reduction, element: Element, out: &mut [u8]) {
    // Casts saturate, so infinities become an integer's extremes, and NaN its zero.
    let identity = match op {
        Reduction::Sum | Reduction::InnerSum | Reduction::Any => 0.0,
        Reduction::Prod | Reduction::All => 1.0,
        Reduction::Mean => f64::NAN,
        Reduction::Max => f64::NEG_INFINITY,
        Reduction::Min => f64::INFINITY,
    };
    let value = &mut [0; 16][..element.width()];
    cast(F64, &identity.to_le_bytes(), element, value);
    fill(out, value);
}
