//! Sorting rows. Elements become integer keys in the same order, so one sort serves every type.

use crate::Element::{self, *};
use crate::slices::{typed, typed_mut};
use crate::widening::converted;
use crate::{Buffer, Failure, View, gather_rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

/// Up to this length TensorFlow sorts by insertion, where nothing moves past a NaN except to the front.
const LONGEST_WITH_STUCK_NAN: usize = 16;
/// Up to this many kept elements, insertion is faster than counting.
const INSERTED: usize = 48;

/// Sorts each row of the last axis and keeps its first `keep` elements: their `values`, and their
/// `positions` in the row as `I32`. Equal elements stay in order, and −0 equals 0.
///
/// TensorFlow's order with NaN is an accident of its algorithm. That is reproduced when a row of up to 16
/// elements is kept whole; otherwise NaN comes last.
///
/// ```
/// use tensorpad_kernels::{Element, Order, View, sort_rows};
/// let (mut values, mut positions) = ([0; 2], [0i32; 2]);
/// let row = View { bytes: &[4, 9, 1, 9], shape: &[4] };
/// sort_rows(Order::Descending, Element::U8, row, 2, &mut values, bytemuck::cast_slice_mut(&mut positions)).unwrap();
/// assert_eq!((values, positions), ([9, 9], [1, 3]));
/// ```
pub fn sort_rows(
    order: Order,
    element: Element,
    source: View,
    keep: usize,
    values: &mut [u8],
    positions: &mut [u8],
) -> Result<(), Failure> {
    if values.is_empty() {
        return Ok(());
    }
    let wide = match element {
        Bool | I8 | U8 | I16 | U16 => I32,
        F16 | BF16 => F32,
        C64 | C128 => return Err(Failure::Unsupported),
        _ => element,
    };
    let (width, length) = (element.width(), source.length_from_end(0));
    let (mut items, mut spare) = (Buffer::scratch(length, 8)?, Buffer::scratch(length, 8)?);
    let (mut items, mut spare) = (typed_mut::<Item>(&mut items), typed_mut::<Item>(&mut spare));
    let outs = values.chunks_exact_mut(keep * width).zip(typed_mut::<u32>(positions).chunks_exact_mut(keep));

    for (row, (values, positions)) in source.bytes.chunks_exact(length * width).zip(outs) {
        let mut room = None;
        let keys = Keys { row: converted(element, row, wide, &mut room)?, element: wide, order };
        if keep <= INSERTED {
            let is_nan_stuck =
                matches!(wide, F32 | F64) && keep == length && length <= LONGEST_WITH_STUCK_NAN;
            insert_each(&keys, length, is_nan_stuck, positions);
        } else {
            items.iter_mut().zip(0..).for_each(|(item, position)| item[POSITION] = position);
            // A stable sort by the low half of a 64-bit key and then by the high half sorts by all of it.
            for shift in [0, 32].into_iter().skip(usize::from(wide.width() == 4)) {
                items.iter_mut().for_each(|item| item[KEY] = (keys.at(item[POSITION]) >> shift) as u32);
                radix_sort(&mut items, &mut spare);
            }
            positions.iter_mut().zip(&*items).for_each(|(position, item)| *position = item[POSITION]);
        }
        gather_rows(width, row, positions, values);
    }
    Ok(())
}

type Item = [u32; 2];
const KEY: usize = 0;
const POSITION: usize = 1;

struct Keys<'a> {
    row: &'a [u8],
    element: Element,
    order: Order,
}

impl Keys<'_> {
    /// A key that is smaller for an element that comes earlier. NaN has the largest in either order. The key of
    /// a 32-bit element is in the high half.
    #[inline(always)]
    fn at(&self, position: u32) -> u64 {
        const SIGN: u64 = 1 << 63;
        let (bits, infinity) = match self.element.width() {
            4 => (
                u64::from(typed::<u32>(self.row)[position as usize]) << 32,
                u64::from(f32::INFINITY.to_bits()) << 32,
            ),
            _ => (typed::<u64>(self.row)[position as usize], f64::INFINITY.to_bits()),
        };
        let ascending = match self.element {
            F32 | F64 if bits & !SIGN > infinity => return u64::MAX,
            F32 | F64 => {
                if bits & SIGN == 0 {
                    bits | SIGN
                } else {
                    SIGN - (bits & !SIGN)
                }
            }
            I32 | I64 => bits ^ SIGN,
            _ => bits,
        };
        if self.order == Order::Ascending { ascending } else { !ascending }
    }
}

/// Keeps the first few elements in order while it passes over the row once.
fn insert_each(keys: &Keys, length: usize, is_nan_stuck: bool, positions: &mut [u32]) {
    let mut kept = [0; INSERTED];
    let kept = &mut kept[..positions.len()];
    let last = kept.len() - 1;
    for position in 0..length {
        let key = keys.at(position as u32);
        if position > last && key >= kept[last] {
            continue;
        }
        let precedes = |other: u64| key < other && !(is_nan_stuck && other == u64::MAX);
        let is_first = precedes(kept[0]);
        let mut place = position.min(last);
        while place > 0 && (is_first || precedes(kept[place - 1])) {
            (kept[place], positions[place]) = (kept[place - 1], positions[place - 1]);
            place -= 1;
        }
        (kept[place], positions[place]) = (key, position as u32);
    }
}

/// A stable sort by key, a digit at a time from the lowest. The slices swap, so that `items` has the result.
fn radix_sort<'a>(items: &mut &'a mut [Item], spare: &mut &'a mut [Item]) {
    const WIDEST_DIGIT: u32 = 11;
    let bits = if items.len() < 4096 { 8 } else { WIDEST_DIGIT };
    let mut starts = [0u32; 1 << WIDEST_DIGIT];
    for shift in (0..32).step_by(bits as usize) {
        let digit =
            |item: &Item| (item[KEY] >> shift) as usize & ((1 << bits) - 1) & ((1 << WIDEST_DIGIT) - 1);
        starts[..1 << bits].fill(0);
        items.iter().for_each(|item| starts[digit(item)] += 1);
        if starts[digit(&items[0])] as usize == items.len() {
            continue;
        }
        let mut total = 0;
        for start in &mut starts[..1 << bits] {
            total += std::mem::replace(start, total);
        }
        for item in items.iter() {
            let start = &mut starts[digit(item)];
            spare[*start as usize] = *item;
            *start += 1;
        }
        std::mem::swap(items, spare);
    }
}
