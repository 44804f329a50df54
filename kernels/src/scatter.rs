//! Loops over many indices, each of which stands for little data.

use bytemuck::Pod;

use crate::Element::{self, *};
use crate::slices::{typed, typed_mut};

/// A row that is past the end of every tensor.
pub const OUTSIDE: u32 = u32::MAX;

/// Longer rows are quicker with a vector loop each.
const LONGEST_ROW: usize = 32;

/// Turns each list of coordinates, one for each of `dims`, into a row-major position or [`OUTSIDE`].
///
/// ```
/// let mut out = [0; 2];
/// tensorpad_kernels::flatten_coordinates(&[1, 2, 0, 3], &[2, 3], &mut out);
/// assert_eq!(out, [5, tensorpad_kernels::OUTSIDE]);
/// ```
pub fn flatten_coordinates(coordinates: &[i64], dims: &[i64], out: &mut [u32]) {
    for (position, out) in out.iter_mut().enumerate() {
        let (mut row, mut is_inside) = (0_i64, true);
        for (&index, &dim) in coordinates[position * dims.len()..].iter().zip(dims) {
            is_inside &= (0..dim).contains(&index);
            row = row.wrapping_mul(dim).wrapping_add(index);
        }
        *out = if is_inside { row as u32 } else { OUTSIDE };
    }
}

/// Adds each row of `updates`, in order, to the row of `out` that `rows` names, unless that is [`OUTSIDE`]. It does
/// nothing and gives false if the rows are long, or the element has no loop.
///
/// ```
/// use tensorpad_kernels::{Element, OUTSIDE, add_short_rows};
/// let (updates, mut out) = ([1, 2, 4], [0, 10]);
/// add_short_rows(Element::I32, &[1, OUTSIDE, 1], bytemuck::cast_slice(&updates), bytemuck::cast_slice_mut(&mut out));
/// assert_eq!(out, [0, 15]);
/// ```
pub fn add_short_rows(element: Element, rows: &[u32], updates: &[u8], out: &mut [u8]) -> bool {
    let length = updates.len() / element.width() / rows.len();
    match element {
        _ if !(1..=LONGEST_ROW).contains(&length) => return false,
        F32 => add_rows(rows, length, updates, out, |a: f32, b| a + b),
        F64 => add_rows(rows, length, updates, out, |a: f64, b| a + b),
        I32 | U32 => add_rows(rows, length, updates, out, u32::wrapping_add),
        I64 | U64 => add_rows(rows, length, updates, out, u64::wrapping_add),
        _ => return false,
    }
    true
}

fn add_rows<T: Pod>(rows: &[u32], length: usize, updates: &[u8], out: &mut [u8], add: impl Fn(T, T) -> T) {
    let out = typed_mut::<T>(out);
    for (&row, update) in rows.iter().zip(typed::<T>(updates).chunks_exact(length)) {
        if row != OUTSIDE {
            for (total, &term) in out[row as usize * length..][..length].iter_mut().zip(update) {
                *total = add(*total, term);
            }
        }
    }
}
