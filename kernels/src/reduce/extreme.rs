//! The position of the largest or smallest element.

use bytemuck::Pod;

use crate::Element::{self, *};
use crate::movers::{gather_rows, transposed};
use crate::simd::{F32x4, F64x2, I32x4, Vector, four};
use crate::slices::{typed, whole, whole_mut};
use crate::widening::{CONVERTED_BYTES, converted};
use crate::{Failure, View};

/// Which element [`arg_extreme`] finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Max,
    Min,
}

/// Writes, as `I64`, the position along `axis` of each line's first largest or smallest element. As in
/// TensorFlow, NaN is passed over, and the answer is 0 when nothing beats the worst finite value.
///
/// ```
/// use tensorpad_kernels::{Element, Extreme, View, arg_extreme};
/// let mut out = [0; 8];
/// arg_extreme(Extreme::Max, Element::U8, View { bytes: &[3, 9, 9], shape: &[3] }, 0, &mut out).unwrap();
/// assert_eq!(i64::from_le_bytes(out), 1);
/// ```
pub fn arg_extreme(
    extreme: Extreme,
    element: Element,
    source: View,
    axis: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    if source.bytes.is_empty() {
        out.fill(0);
        return Ok(());
    }
    let [_, length, inner] = source.around(axis);
    let lines =
        if inner > 1 { Some(transposed(element.width(), source.bytes, length, inner)?) } else { None };
    search_lines(extreme, element, lines.as_deref().unwrap_or(source.bytes), length, out)
}

/// Lines that must first be widened are halved, in number and then in length, until a copy is small.
fn search_lines(
    extreme: Extreme,
    element: Element,
    lines: &[u8],
    length: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    let wide = match element {
        Bool | I8 | U8 | I16 | U16 | F16 | BF16 | F32 => F32,
        I32 | U32 | F64 => F64,
        I64 | U64 => element,
        C64 | C128 => return Err(Failure::Unsupported),
    };
    let (width, count) = (element.width(), out.len() / I64.width());
    let search = |lines: &[u8], length, out: &mut [u8]| search_lines(extreme, element, lines, length, out);
    if wide == element || lines.len() <= CONVERTED_BYTES {
        search_wide_lines(extreme, wide, converted(element, lines, wide, &mut None)?, length, out);
    } else if count > 1 {
        let (first, second) = lines.split_at(count / 2 * length * width);
        let (first_out, second_out) = out.split_at_mut(count / 2 * I64.width());
        search(first, length, first_out)?;
        search(second, length, second_out)?;
    } else {
        let mut position_in =
            |line: &[u8]| search(line, line.len() / width, out).map(|()| whole::<u32>(out)[0].0);
        let (first, second) = lines.split_at(length / 2 * width);
        let positions = [position_in(first)?, position_in(second)? + length as u32 / 2];
        let winners = &mut [0; 8][..2 * width];
        gather_rows(width, lines, &positions, winners);
        let position = positions[position_in(winners)? as usize];
        whole_mut::<i64>(out)[0].0 = position.into();
    }
    Ok(())
}

fn search_wide_lines(extreme: Extreme, wide: Element, lines: &[u8], length: usize, out: &mut [u8]) {
    // The smallest element is the largest after a flip that reverses the order.
    let is_min = extreme == Extreme::Min;
    let sign = if is_min { -1.0 } else { 1.0 };
    let flip = (if is_min { u64::MAX } else { 0 }) ^ (u64::from(wide == I64) << 63);
    for (out, line) in whole_mut::<i64>(out).iter_mut().zip(lines.chunks_exact(length * wide.width())) {
        out.0 = match wide {
            F32 if length >= STEP && is_min => position_of_best_float(typed(line), f32::MAX, F32x4::min),
            F32 if length >= STEP => position_of_best_float(typed(line), f32::MIN, F32x4::max),
            F32 => position_of_largest_double(line, f32::MIN.into(), |value: f32| f64::from(value * sign)),
            F64 => position_of_largest_double(line, f64::MIN, |value: f64| value * f64::from(sign)),
            _ => position_of_largest_integer(typed(line), flip),
        } as i64;
    }
}

fn position_of_largest_integer(line: &[u64], flip: u64) -> usize {
    (0..line.len()).rev().max_by_key(|&index| line[index] ^ flip).unwrap_or(0)
}

/// One element at a time, but in vectors, whose selection has no branch to mispredict.
#[inline(always)]
fn position_of_largest_double<T: Pod>(line: &[u8], worst: f64, flip: impl Fn(T) -> f64) -> usize {
    let (mut largest, mut position) = (F64x2::splat(worst), I32x4::splat(0));
    for (index, item) in whole::<T>(line).iter().enumerate() {
        let value = F64x2::splat(flip(item.0));
        position = position.max(I32x4::splat(index as i32) & largest.less(value).bits::<I32x4>());
        largest = largest.max(value);
    }
    position.first() as usize
}

/// How many floats [`position_of_best_float`] takes at a time.
const STEP: usize = 16;

/// Finds the first block that holds the best value, without tracking positions, and then searches it. `better` keeps
/// its first argument unless the second beats it.
#[inline(always)]
fn position_of_best_float(line: &[f32], worst: f32, better: impl Fn(F32x4, F32x4) -> F32x4 + Copy) -> usize {
    const BLOCK: usize = 256;
    let (mut best, mut start) = (worst, 0);
    for (index, block) in line.chunks(BLOCK).enumerate() {
        let mut lanes = [F32x4::splat(worst); 4];
        let mut visit = |step: [F32x4; 4]| lanes = four(|index| better(lanes[index], step[index]));
        whole(block).iter().for_each(|step| visit(step.0));
        if !block.len().is_multiple_of(STEP) {
            // This step overlaps elements already seen, which cannot beat the best so far.
            visit(whole(&line[line.len() - STEP..])[0].0);
        }
        let in_block = better(better(lanes[0], lanes[1]), better(lanes[2], lanes[3])).fold_lanes(better);
        let so_far = better(F32x4::splat(best), in_block).first();
        (start, best) = (std::hint::select_unpredictable(so_far == best, start, index * BLOCK), so_far);
    }
    if best == worst {
        return 0;
    }
    let wanted = F32x4::splat(best);
    let holds_best = |[a, b, c, d]: [F32x4; 4]| {
        (a.equals(wanted) | b.equals(wanted) | c.equals(wanted) | d.equals(wanted)).any()
    };
    start += STEP * whole(&line[start..]).iter().take_while(|step| !holds_best(step.0)).count();
    start + line[start..].iter().take_while(|&&value| value != best).count()
}
