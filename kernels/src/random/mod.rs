//! TensorFlow's random numbers. Uniform ones and shuffles have its bits, and normal ones are within
//! 4 ULP of its own, which depend on the C library. All are the same on every platform.
//!
//! A distribution reads a copy of the generator; [`Philox::reserve`] gives that copy and moves on.

mod binomial;
mod categorical;
mod gamma;
mod philox;
mod poisson;
mod rejection;
mod transforms;

use rand_core::Rng;

use crate::Element::{self, *};
use crate::remainder::Loop;
use crate::room::Room;
use crate::slices::{map, typed, typed_mut};
use crate::{Failure, cast};
pub use binomial::binomial;
pub use categorical::categorical;
pub use gamma::{gamma, gamma_slope};
use philox::BATCH_BYTES;
pub use philox::Philox;
pub use poisson::poisson;

/// Random words are made and transformed in pieces that stay in the first-level cache.
const PIECE_BYTES: usize = 4096;

/// Floats from 0 up to 1, or integers of 32 or 64 bits over their whole range.
///
/// ```
/// use tensorpad_kernels::{Element, random};
/// let mut out = [0f32; 2];
/// random::uniform(random::Philox::new(7, 3 << 64 | 5), Element::F32, bytemuck::cast_slice_mut(&mut out)).unwrap();
/// assert_eq!(out, [0.3931024, 0.70548403]);
/// ```
pub fn uniform(generator: Philox, element: Element, out: &mut [u8]) -> Result<(), Failure> {
    let (drawn, transform): (_, Loop) = match element {
        F16 => (F32, |words, out| transforms::uniform_floats(10, words, out)),
        BF16 => (F32, |words, out| transforms::uniform_floats(7, words, out)),
        F32 => (F32, |words, out| transforms::uniform_floats(23, words, out)),
        F64 => (F64, |words, out| map(words, out, transforms::uniform_double)),
        I32 | U32 | I64 | U64 => (element, |words, out| out.copy_from_slice(words)),
        _ => return Err(Failure::Unsupported),
    };
    draw(generator, drawn, element, out, &transform);
    Ok(())
}

/// Integers of 32 or 64 bits from `min` up to `max`, which must be larger.
pub fn uniform_integers(
    generator: Philox,
    element: Element,
    min: i64,
    max: i64,
    out: &mut [u8],
) -> Result<(), Failure> {
    let range = max.wrapping_sub(min) as u64;
    let narrow = |words: &[u8], out: &mut [u8]| {
        map(words, out, |bits: u32| (min as u32).wrapping_add(bits % range as u32))
    };
    let wide =
        |words: &[u8], out: &mut [u8]| map(words, out, |bits: u64| (min as u64).wrapping_add(bits % range));
    match element {
        I32 | U32 if range as u32 != 0 => draw(generator, element, element, out, &narrow),
        I64 | U64 if range != 0 => draw(generator, element, element, out, &wide),
        _ => return Err(Failure::Unsupported),
    }
    Ok(())
}

/// Floats with mean 0 and standard deviation 1.
pub fn normal(generator: Philox, element: Element, out: &mut [u8]) -> Result<(), Failure> {
    let (drawn, transform) = transforms::normal(element)?;
    draw(generator, drawn, element, out, &transform);
    Ok(())
}

/// Turns each element's words into a number of type `drawn`, and that into an `element`.
#[inline(never)]
fn draw(
    generator: Philox,
    drawn: Element,
    element: Element,
    out: &mut [u8],
    transform: &dyn Fn(&[u8], &mut [u8]),
) {
    let mut room = Room::<{ 2 * PIECE_BYTES }>::new();
    let (words, numbers) = room.bytes(2 * PIECE_BYTES).split_at_mut(PIECE_BYTES);
    for (index, out) in out.chunks_mut(PIECE_BYTES / drawn.width() * element.width()).enumerate() {
        let needed = out.len() / element.width() * drawn.width();
        let words = &mut words[..needed.next_multiple_of(BATCH_BYTES)];
        generator.skipping((index * (PIECE_BYTES / 16)) as u128).write_blocks(1, words);
        if words.len() == out.len() && drawn == element {
            transform(words, out);
        } else {
            transform(words, &mut numbers[..words.len()]);
            cast(drawn, &numbers[..needed], element, out);
        }
    }
}

/// Normal floats, of which those 2 or more from the mean are drawn again.
pub fn truncated_normal(generator: Philox, element: Element, out: &mut [u8]) -> Result<(), Failure> {
    /// A group is the numbers of one block. Each has blocks of its own to redraw from, and this many
    /// groups draw together until all are full.
    const GROUPS: usize = BATCH_BYTES / 16;
    let (drawn, transform) = transforms::normal(element)?;
    let (width, group_size) = (drawn.width(), 16 / drawn.width());
    let stride = 64 * group_size;
    let mut room = Room::<{ 3 * BATCH_BYTES }>::new();
    let (words, room) = room.bytes(3 * BATCH_BYTES).split_at_mut(BATCH_BYTES);
    let (candidates, kept) = room.split_at_mut(BATCH_BYTES);
    for (batch, out) in out.chunks_mut(GROUPS * group_size * element.width()).enumerate() {
        let mut blocks = generator.skipping(u128::from(batch as u64 * (GROUPS * stride) as u64));
        let mut filled = [0; GROUPS];
        while filled.iter().any(|&count| count < group_size) {
            blocks.write_blocks(stride as u32, words);
            blocks = blocks.skipping(1);
            transform(words, candidates);
            if drawn == F32 {
                keep_central::<f32>(candidates, kept, &mut filled);
            } else {
                keep_central::<f64>(candidates, kept, &mut filled);
            }
        }
        cast(drawn, &kept[..out.len() / element.width() * width], element, out);
    }
    Ok(())
}

/// Adds each group's candidates that are near enough to the mean to those it has kept, until it is full.
fn keep_central<T: bytemuck::Pod + Into<f64>>(candidates: &[u8], kept: &mut [u8], filled: &mut [usize]) {
    let size = 16 / size_of::<T>();
    let groups = typed::<T>(candidates).chunks_exact(size).zip(typed_mut::<T>(kept).chunks_exact_mut(size));
    for ((candidates, kept), filled) in groups.zip(filled) {
        for &candidate in candidates {
            let Some(slot) = kept.get_mut(*filled) else { break };
            *slot = candidate;
            *filled += usize::from(candidate.into().abs() < 2.0);
        }
    }
}

/// Permutes `items`, and moves the generator past the blocks that this took.
///
/// ```
/// use tensorpad_kernels::random::{Philox, shuffle};
/// let mut order = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/// shuffle(&mut Philox::from_seeds(7, 3), &mut order);
/// assert_eq!(order, [3, 4, 2, 9, 8, 5, 1, 6, 7, 0]);
/// ```
pub fn shuffle(generator: &mut Philox, items: &mut [u32]) {
    for index in 0..items.len().saturating_sub(1) {
        items.swap(index, index + generator.next_u32() as usize % (items.len() - index));
    }
    *generator = generator.skipping(0);
}
