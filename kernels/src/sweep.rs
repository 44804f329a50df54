//! Visiting the windows of an op that treats each channel alone, some vectors of channels at a time.

use crate::bundle::{Bundle, Last, One, Pair, VECTOR_BYTES};
use crate::simd::Vector;
use crate::slices::typed_mut;
use crate::{Buffer, Failure, Window};

/// One cell of a window, in bytes: its distance from the first real one in the input, and its place in a filter.
pub type Tap = [usize; 2];

/// Where some channels of one window start, in bytes: in the input, in the output, and within a cell.
#[derive(Clone, Copy)]
pub struct Spot {
    pub input: usize,
    pub output: usize,
    pub channel: usize,
}

/// What an op does with some channels of one window.
pub trait Channelwise<V: Vector> {
    /// How many vectors it may take at once, which is 8, 4, 2 or 1. More are quicker, while they fit in the registers.
    const WIDEST: usize;

    /// The last vector of a cell may reach into the next cell, where `own` is zero. An op may write anything to
    /// the next cell of the output, which is yet to be visited.
    fn visit<B: Bundle<V>>(&mut self, taps: &[Tap], spot: Spot, own: impl Fn(B) -> B);
}

/// How many neighbouring cells count as one where their windows are neighbours too, so that few channels still
/// fill the vectors.
pub fn repeats(window: &Window) -> usize {
    if window.columns.stride == 1 && window.channels < 8 { 32 } else { 1 }
}

/// The bytes of a filter's tap: its channels, [`repeats`] times over, in whole vectors.
pub fn tap_bytes(window: &Window, width: usize) -> usize {
    (window.channels as usize * width * repeats(window)).next_multiple_of(VECTOR_BYTES)
}

/// Neighbouring cells of an output row whose windows have the same taps on the input. Sizes are in bytes.
pub struct Stretch<'a> {
    taps: &'a [Tap],
    cell: usize,
    count: usize,
    input: usize,
    input_step: usize,
    output: usize,
    /// The lengths of the input and the output.
    ends: [usize; 2],
}

impl Stretch<'_> {
    /// How many cells of each window are not padding.
    pub fn taps(&self) -> usize {
        self.taps.len()
    }

    #[inline(always)]
    pub fn apply<V: Vector, C: Channelwise<V>>(&self, mut op: C) {
        let (whole, mut channel) = (self.cell / VECTOR_BYTES * VECTOR_BYTES, 0);
        // These come first, since they may spoil the start of the next cell.
        if whole < self.cell {
            self.ends_of_cells(&mut op, whole);
        }
        if C::WIDEST >= 8 {
            channel = self.bundles::<V, Pair<Pair<Pair<One<V>>>>>(&mut op, channel);
        }
        if C::WIDEST >= 4 {
            channel = self.bundles::<V, Pair<Pair<One<V>>>>(&mut op, channel);
        }
        if C::WIDEST >= 2 {
            channel = self.bundles::<V, Pair<One<V>>>(&mut op, channel);
        }
        self.bundles::<V, One<V>>(&mut op, channel);
    }

    /// Visits as many whole bundles as each cell has from `first` on, and gives the channel after them.
    #[inline(always)]
    fn bundles<V: Vector, B: Bundle<V>>(&self, op: &mut impl Channelwise<V>, first: usize) -> usize {
        let end = self.cell - (self.cell - first) % size_of::<B>();
        for index in 0..if first < end { self.count } else { 0 } {
            let mut channel = first;
            while channel < end {
                op.visit::<B>(self.taps, self.spot(index, channel), |bundle| bundle);
                channel += size_of::<B>();
            }
        }
        end
    }

    #[inline(always)]
    fn ends_of_cells<V: Vector>(&self, op: &mut impl Channelwise<V>, channel: usize) {
        let (reach, mut index) = (self.taps.last().map_or(0, |tap| tap[0]), 0);
        let own = One::<V>::first_bytes(self.cell - channel);
        while index < self.count {
            let spot = self.spot(index, channel);
            if spot.input + reach + VECTOR_BYTES > self.ends[0] || spot.output + VECTOR_BYTES > self.ends[1] {
                break;
            }
            op.visit(self.taps, spot, |One(vector)| One(own.keep(vector)));
            index += 1;
        }
        for index in index..self.count {
            op.visit(self.taps, self.spot(index, channel), |Last(vector)| Last(own.keep(vector)));
        }
    }

    #[inline(always)]
    fn spot(&self, index: usize, channel: usize) -> Spot {
        let (input, output) = (self.input + index * self.input_step, self.output + index * self.cell);
        Spot { input: input + channel, output: output + channel, channel }
    }
}

/// Visits every cell of an output that is not empty, in order.
pub fn sweep(window: &Window, width: usize, visit: &mut dyn FnMut(&Stretch)) -> Result<(), Failure> {
    let Window { rows, columns, .. } = window;
    let (cell, interior) = (window.channels * width as i64, columns.interior());
    let (repeats, tap_bytes) = (repeats(window) as i64, tap_bytes(window, width) as i64);
    let ends = [rows.input * columns.input, rows.output * columns.output]
        .map(|area| (window.batch * area * cell) as usize);
    let most_taps = rows.taps.min(rows.input) * columns.taps.min(columns.input);
    let mut room = Buffer::scratch(most_taps as usize, size_of::<Tap>())?;
    let (list, mut output) = (typed_mut::<Tap>(&mut room), 0);
    for line in 0..window.batch * rows.output {
        let (image, row, mut column) = (line / rows.output, line % rows.output, 0);
        let down = rows.real_taps(row);
        while column < columns.output {
            let (across, mut length) = (columns.real_taps(column), 0);
            for y in down.clone() {
                for x in across.clone() {
                    let distance = (y - down.start) * rows.dilation * columns.input
                        + (x - across.start) * columns.dilation;
                    // A pooling's window may be far larger than any filter.
                    let weight = (y * columns.taps + x).wrapping_mul(tap_bytes);
                    list[length] = [(distance * cell) as usize, weight as usize];
                    length += 1;
                }
            }
            let top = image * rows.input + rows.position(row, down.start);
            let first =
                if length == 0 { 0 } else { top * columns.input + columns.position(column, across.start) };
            let alike = if interior.contains(&column) { interior.end - column } else { 1 };
            let joined = alike.min(repeats);
            let count = alike / joined;
            visit(&Stretch {
                taps: &list[..length],
                cell: (joined * cell) as usize,
                count: count as usize,
                input: (first * cell) as usize,
                input_step: (joined * columns.stride * cell) as usize,
                output,
                ends,
            });
            column += count * joined;
            output += (count * joined * cell) as usize;
        }
    }
    Ok(())
}
