//! Visiting the windows of an op that treats each channel alone, a vector of channels at a time.

use bytemuck::Pod;

use crate::simd::{U8x16, Vector};
use crate::slices::{typed_mut, whole, whole_mut};
use crate::{Buffer, Failure, Window};

pub const VECTOR_BYTES: usize = 16;

/// One cell of a window: its distance from the first real one in the input, and its place in a filter.
pub type Tap = [usize; 2];

/// Neighbouring cells of an output row whose windows have the same taps on the input. All places are in bytes.
pub struct Stretch<'a> {
    pub taps: &'a [Tap],
    /// The bytes of one cell's channels.
    pub cell: usize,
    count: usize,
    input: usize,
    input_step: usize,
    output: usize,
}

impl Stretch<'_> {
    /// Where each window starts in the input, and where its cell is in the output.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let Stretch { cell, count, input, input_step, output, .. } = *self;
        (0..count).map(move |index| (input + index * input_step, output + index * cell))
    }

    /// Ones in the lanes of the vector at `channel` that belong to this cell, and not to the next.
    #[inline(always)]
    pub fn own_lanes<V: Vector>(&self, channel: usize) -> V {
        const FADING: [[u8; VECTOR_BYTES]; 2] = [[0xFF; VECTOR_BYTES], [0; VECTOR_BYTES]];
        load(FADING.as_flattened(), (channel + VECTOR_BYTES).saturating_sub(self.cell))
    }
}

/// Visits every cell of an output that is not empty, in order.
pub fn sweep(window: &Window, width: usize, visit: &mut dyn FnMut(&Stretch)) -> Result<(), Failure> {
    let Window { rows, columns, .. } = window;
    let (cell, interior) = (window.channels * width as i64, columns.interior());
    let most_taps = rows.taps.min(rows.input) * columns.taps.min(columns.input);
    let mut room = Buffer::scratch(most_taps as usize, size_of::<Tap>())?;
    let (list, mut output) = (typed_mut::<Tap>(&mut room), 0);
    for line in 0..window.batch * rows.output {
        let (image, row, mut column) = (line / rows.output, line % rows.output, 0);
        let down = rows.real_taps(row);
        while column < columns.output {
            let count = if interior.contains(&column) { interior.end - column } else { 1 };
            let (across, mut length) = (columns.real_taps(column), 0);
            for y in down.clone() {
                for x in across.clone() {
                    let distance = (y - down.start) * rows.dilation * columns.input
                        + (x - across.start) * columns.dilation;
                    list[length] =
                        [(distance * cell) as usize, ((y * columns.taps + x).wrapping_mul(cell)) as usize];
                    length += 1;
                }
            }
            let top = image * rows.input + rows.position(row, down.start);
            let first =
                if length == 0 { 0 } else { top * columns.input + columns.position(column, across.start) };
            visit(&Stretch {
                taps: &list[..length],
                cell: cell as usize,
                count: count as usize,
                input: (first * cell) as usize,
                input_step: (columns.stride * cell) as usize,
                output,
            });
            column += count;
            output += (count * cell) as usize;
        }
    }
    Ok(())
}

/// The vector at a place. Lanes past the end are zero.
///
/// A cell's last vector may reach into the next cell. Loops either visit that one later and write it again, or add
/// zeros to it.
#[inline(always)]
pub fn load<V: Vector>(bytes: &[u8], at: usize) -> V {
    match bytes.get(at..at + VECTOR_BYTES) {
        Some(vector) => whole::<V>(vector)[0].0,
        None => load_last(&bytes[at..]).bits(),
    }
}

#[cold]
#[inline(never)]
fn load_last(rest: &[u8]) -> U8x16 {
    let mut lanes = [0; VECTOR_BYTES];
    lanes[..rest.len()].copy_from_slice(rest);
    U8x16::new(lanes)
}

/// Writes as much of a vector as fits.
#[inline(always)]
pub fn store<V: Vector>(bytes: &mut [u8], at: usize, vector: V) {
    match bytes.get_mut(at..at + VECTOR_BYTES) {
        Some(out) => whole_mut::<V>(out)[0].0 = vector,
        None => store_last(&mut bytes[at..], vector.bits()),
    }
}

#[cold]
#[inline(never)]
fn store_last(rest: &mut [u8], vector: U8x16) {
    rest.copy_from_slice(&vector.lanes()[..rest.len()]);
}

/// Combines the taps of each window, from `start` on. `step` is given the total, the input and the weights, which
/// are the input again where there is no filter.
#[inline(always)]
pub fn fold<V: Vector>(
    stretch: &Stretch,
    [input, filter]: [&[u8]; 2],
    out: &mut [u8],
    start: V,
    step: impl Fn(V, V, V) -> V,
    finish: impl Fn(V) -> V,
) {
    const BLOCK: usize = 4 * VECTOR_BYTES;
    let Stretch { taps, cell, .. } = *stretch;
    let [reach, filter_reach] = taps.last().copied().unwrap_or_default();
    let has_filter = !filter.is_empty();
    for (window, place) in stretch.places() {
        let fits = |end: usize| {
            window + reach + end <= input.len() && (!has_filter || filter_reach + end <= filter.len())
        };
        let mut channel = 0;
        let operands = |channel: usize, [distance, weight]: Tap| {
            let values = input.as_ptr().wrapping_add(window + channel).wrapping_add(distance);
            (
                values,
                if has_filter { filter.as_ptr().wrapping_add(channel).wrapping_add(weight) } else { values },
            )
        };
        while channel + BLOCK <= cell && fits(cell) {
            let mut totals = [start; 4];
            for &tap in taps {
                let (values, weights) = operands(channel, tap);
                // SAFETY: taps rise, and the last one's whole cell fits. Checking each would cost a third more.
                let [values, weights] = unsafe { [read::<[V; 4]>(values), read(weights)] };
                totals = crate::simd::four(|index| step(totals[index], values[index], weights[index]));
            }
            whole_mut::<[V; 4]>(&mut out[place + channel..])[0].0 =
                crate::simd::four(|index| finish(totals[index]));
            channel += BLOCK;
        }
        while channel < cell {
            let mut total = start;
            if fits(channel + VECTOR_BYTES) {
                for &tap in taps {
                    let (values, weights) = operands(channel, tap);
                    // SAFETY: taps rise, and the last one's vector fits.
                    total = unsafe { step(total, read(values), read(weights)) };
                }
            } else {
                for &[distance, weight] in taps {
                    let values = load(input, window + channel + distance);
                    total =
                        step(total, values, if has_filter { load(filter, channel + weight) } else { values });
                }
            }
            store(out, place + channel, finish(total));
            channel += VECTOR_BYTES;
        }
    }
}

/// # Safety
/// A whole `T` must be readable there.
#[inline(always)]
unsafe fn read<T: Pod>(place: *const u8) -> T {
    // SAFETY: the caller's promise, and any bits are a `T`.
    unsafe { place.cast::<T>().read_unaligned() }
}
