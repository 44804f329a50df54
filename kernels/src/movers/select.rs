//! Choosing between two operands, element by element.

use super::fill::repeated;
use super::runs::copy_run;
use super::strided::broadcast;
use crate::simd::U8x16;
use crate::slices::{whole, whole_mut};
use crate::{Buffer, Failure, View};

/// Takes `chosen` where `condition` is true and `otherwise` elsewhere. All three broadcast to `out_shape`.
///
/// ```
/// use tensorpad_kernels::{View, select};
/// let row = |bytes| View { bytes, shape: &[3] };
/// let mut out = [0; 3];
/// select(1, row(&[1, 0, 1]), row(&[4, 5, 6]), View { bytes: &[9], shape: &[] }, &[3], &mut out).unwrap();
/// assert_eq!(out, [4, 9, 6]);
/// ```
pub fn select(
    width: usize,
    condition: View,
    chosen: View,
    otherwise: View,
    out_shape: &[i64],
    out: &mut [u8],
) -> Result<(), Failure> {
    if out.is_empty() {
        return Ok(());
    }
    let count = out.len() / width;
    let [condition_room, chosen_room, otherwise_room] = &mut [None, None, None];
    let condition = in_full(1, condition, out_shape, count, condition_room)?;
    let source = |view: View<'_>| if view.bytes.len() == width { 1 } else { count };
    let chosen = in_full(width, chosen, out_shape, source(chosen), chosen_room)?;
    let otherwise = in_full(width, otherwise, out_shape, source(otherwise), otherwise_room)?;

    // Each byte of a vector looks up the condition of the element that it belongs to.
    let owners = U8x16::new(std::array::from_fn(|byte| (byte >> width.trailing_zeros()) as u8));
    let [chosen_scalar, otherwise_scalar] = [chosen, otherwise].map(|bytes| repeated(&bytes[..width]));
    let (chosen_vectors, otherwise_vectors) = (whole::<U8x16>(chosen), whole::<U8x16>(otherwise));
    let (mut done, lanes) = (0, 16 / width);
    for (index, out) in whole_mut::<U8x16>(out).iter_mut().enumerate() {
        let Some(conditions) = condition[done..].first_chunk() else { break };
        out.0 = U8x16::pick(U8x16::new(*conditions), owners).equals(0).select(
            otherwise_vectors.get(index).map_or(otherwise_scalar, |vector| vector.0),
            chosen_vectors.get(index).map_or(chosen_scalar, |vector| vector.0),
        );
        done += lanes;
    }
    for (index, out) in out.chunks_exact_mut(width).enumerate().skip(done) {
        let source = if condition[index] == 0 { otherwise } else { chosen };
        copy_run(&source[index * width % source.len()..][..width], out);
    }
    Ok(())
}

/// The view's bytes if it has `count` elements, and otherwise its broadcast, which `room` keeps.
fn in_full<'a>(
    width: usize,
    view: View<'a>,
    shape: &[i64],
    count: usize,
    room: &'a mut Option<Buffer>,
) -> Result<&'a [u8], Failure> {
    if view.bytes.len() == count * width {
        return Ok(view.bytes);
    }
    let copy = room.insert(Buffer::scratch(count, width)?);
    broadcast(width, view, shape, copy);
    Ok(copy)
}
