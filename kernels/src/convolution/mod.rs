//! Convolutions and their gradients, as products of the images' patches and the filter.
//!
//! A patch is the cells under the window at one place, in the order of the filter's first three axes. Patches are
//! packed a block at a time, so the scratch memory is two blocks and a packed filter, whatever the batch.

mod depthwise;
mod passes;
mod patches;
mod tiles;

#[cfg(feature = "relaxed")]
pub(crate) use tiles::Tiles;

use crate::Element::{self, *};
use crate::simd::{F32x4, F64x2, I32x4};
use crate::widening::{computing_in, converted};
use crate::{Failure, Window, rows};

/// A filter of shape `[row taps, column taps, channels / groups, filters]` on images. Each group of channels
/// feeds its own share of the filters, so a depthwise convolution has as many groups as channels.
#[derive(Clone, Copy, Debug)]
pub struct Convolution {
    pub window: Window,
    pub filters: i64,
    pub groups: i64,
}

/// Which of a convolution's three tensors is computed from the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// From the input and the filter.
    Output,
    /// From the output's gradient and the filter.
    InputGradient,
    /// From the input and the output's gradient.
    FilterGradient,
}

/// An element that has loops of its own.
struct Loops {
    element: Element,
    width: usize,
    add: rows::Move,
}

impl Loops {
    fn find(element: Element) -> Option<Loops> {
        let add = match element {
            F32 => rows::add::<F32x4>,
            F64 => rows::add::<F64x2>,
            I32 => rows::add::<I32x4>,
            _ => return None,
        };
        Some(Loops { element, width: element.width(), add })
    }
}

/// Computes one pass of a convolution. Integers wrap around, and half-precision products are summed in float32.
///
/// ```
/// use tensorpad_kernels::{Convolution, Element, Pass, Slide, Window, convolve};
/// let rows = Slide { input: 1, output: 1, taps: 1, stride: 1, dilation: 1, before: 0, after: 0 };
/// let columns = Slide { input: 3, output: 3, taps: 2, after: 1, ..rows };
/// let convolution = Convolution { window: Window { batch: 1, rows, columns, channels: 1 }, filters: 1, groups: 1 };
/// let mut out = [0; 3];
/// convolve(Pass::Output, Element::U8, &convolution, [&[1, 2, 3], &[1, 10]], &mut out).unwrap();
/// assert_eq!(out, [21, 32, 3]);
/// ```
pub fn convolve(
    pass: Pass,
    element: Element,
    convolution: &Convolution,
    [first, second]: [&[u8]; 2],
    out: &mut [u8],
) -> Result<(), Failure> {
    if first.is_empty() || second.is_empty() || out.is_empty() {
        out.fill(0);
        return Ok(());
    }
    let (wide, loops) = element.narrowest_with(Loops::find)?;
    let mut room = None;
    let second = converted(element, second, wide, &mut room)?;
    let Convolution { window, filters, groups } = convolution;
    computing_in(wide, element, first, out, &mut |first, out| {
        if pass != Pass::Output {
            out.fill(0);
        }
        if wide == F32 && *groups == window.channels && groups == filters {
            return depthwise::run(pass, window, [first, second], out);
        }
        passes::run(pass, &loops, convolution, [first, second], out)
    })
}
