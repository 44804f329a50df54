//! Where a window lies on images of shape `[batch, rows, columns, channels]`, for each cell of the output.

use std::ops::Range;

/// How a window moves along one axis. No field is negative or above [`Slide::MOST`], except that the lengths and a
/// computed padding may be larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The input's length.
    pub input: i64,
    /// The output's length, which is how many places the window takes.
    pub output: i64,
    /// How many cells the window reads.
    pub taps: i64,
    /// How far it moves from one place to the next.
    pub stride: i64,
    /// How far apart the cells that it reads are.
    pub dilation: i64,
    /// The cells of padding on each side of the input.
    pub before: i64,
    pub after: i64,
}

impl Slide {
    /// With this bound, positions in bytes fit in 64 bits.
    pub const MOST: i64 = 1 << 30;

    /// The input cell that a tap reads for an output cell. One outside `0..input` is padding.
    ///
    /// ```
    /// use tensorpad_kernels::Slide;
    /// let slide = Slide { input: 5, output: 3, taps: 3, stride: 2, dilation: 1, before: 1, after: 1 };
    /// assert_eq!([0, 1, 2].map(|tap| slide.position(0, tap)), [-1, 0, 1]);
    /// assert_eq!([0, 1, 2].map(|tap| slide.position(2, tap)), [3, 4, 5]);
    /// ```
    pub fn position(&self, output: i64, tap: i64) -> i64 {
        output * self.stride + tap * self.dilation - self.before
    }

    /// The taps that read the input, and not its padding, for an output cell.
    pub(crate) fn real_taps(&self, output: i64) -> Range<i64> {
        steps_within(self.position(output, 0), self.dilation, self.input, self.taps)
    }

    /// The output cells that read no padding.
    pub(crate) fn interior(&self) -> Range<i64> {
        steps_within(-self.before, self.stride, self.input - (self.taps - 1) * self.dilation, self.output)
    }
}

/// The `n` below `count` for which `first + n * step` lies in `0..limit`.
#[inline]
fn steps_within(first: i64, step: i64, limit: i64, count: i64) -> Range<i64> {
    let steps_to = |bound: i64| match bound - first {
        ..=0 => 0,
        gap if gap > (count - 1) * step => count,
        gap => (gap - 1) / step + 1,
    };
    let start = steps_to(0);
    start..steps_to(limit).max(start)
}

/// The geometry of a convolution or a pooling. In one dimension there is a single row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub batch: i64,
    pub rows: Slide,
    pub columns: Slide,
    /// The input's channels.
    pub channels: i64,
}

impl Window {
    pub fn input_shape(&self) -> [i64; 4] {
        [self.batch, self.rows.input, self.columns.input, self.channels]
    }

    pub fn output_shape(&self, channels: i64) -> [i64; 4] {
        [self.batch, self.rows.output, self.columns.output, channels]
    }
}
