//! The product of some rows and a packed block, a tile at a time.

use std::mem::MaybeUninit;

use crate::Element;
use crate::movers::copy_run;
use crate::relaxed::{Job, Kind};
use crate::simd::{F32x4, F64x2, I32x4, Ring, U8x16, four};
use crate::slices::{Unaligned, whole};

pub const TILE_ROWS: usize = 4;
pub const PANEL_BYTES: usize = size_of::<Strip<U8x16>>();
/// The most rows of a panel.
pub const MOST_DEPTH: usize = 256;

/// One row of a panel or of a tile.
pub type Strip<V> = [V; 2];

/// `[rows, depth] · [depth, bytes of columns]`, which is written or added to rows that are `pitch` apart.
#[repr(C)]
pub struct Block<'a> {
    pub element: Element,
    pub left: &'a [u8],
    /// The bytes from one of its rows to the next, and from one of its columns to the next.
    pub steps: [usize; 2],
    pub panels: &'a [u8],
    pub rows: usize,
    pub depth: usize,
    pub bytes: usize,
    pub adds: bool,
    pub out: &'a mut [u8],
    pub pitch: usize,
}

/// An instance of [`tiles`].
type Tiles = fn(&[&[u8]; TILE_ROWS], &[u8], usize, bool, &mut [u8], usize);

/// Room for a tile's part of each column of the left matrix.
type Columns = [MaybeUninit<U8x16>; 2 * MOST_DEPTH];

impl Job for Block<'_> {
    const KIND: Option<Kind> = Some(Kind::Block);

    fn run_here(&mut self) {
        let (width, is_turned) = (self.element.width(), self.steps[1] > self.element.width());
        let [by_rows, by_columns]: [Tiles; 2] = match self.element {
            Element::F32 => [tiles::<F32x4, 1>, tiles::<F32x4, TILE_ROWS>],
            Element::F64 => [tiles::<F64x2, 1>, tiles::<F64x2, TILE_ROWS>],
            _ => [tiles::<I32x4, 1>, tiles::<I32x4, TILE_ROWS>],
        };
        let mut room: Columns = [const { MaybeUninit::uninit() }; _];
        for top in (0..self.rows).step_by(TILE_ROWS) {
            let (height, left) = (TILE_ROWS.min(self.rows - top), &self.left[top * self.steps[0]..]);
            let left = match (is_turned, width) {
                (false, _) => left,
                (true, 4) => gathered::<1>(left, self.steps[1], self.depth, &mut room),
                (true, _) => gathered::<2>(left, self.steps[1], self.depth, &mut room),
            };
            // Past the last row, that one is computed again and not stored.
            let rows = four(|row| &left[row.min(height - 1) * self.steps[0]..]);
            self.across(if is_turned { by_columns } else { by_rows }, &rows, top, height);
        }
    }
}

impl Block<'_> {
    /// Multiplies the rows from `top` on by each panel.
    #[inline(always)]
    fn across(&mut self, tiles: Tiles, rows: &[&[u8]; TILE_ROWS], top: usize, height: usize) {
        let (depth, adds, pitch, out) =
            (self.depth, self.adds, self.pitch, &mut self.out[top * self.pitch..]);
        let inside = if height == TILE_ROWS { self.bytes - self.bytes % PANEL_BYTES } else { 0 };
        if inside > 0 {
            tiles(rows, &self.panels[..inside * depth], depth, adds, out, pitch);
        }
        // A tile that overhangs the edge is computed apart.
        for start in (inside..self.bytes).step_by(PANEL_BYTES) {
            let (mut apart, bytes) = ([[0; PANEL_BYTES]; TILE_ROWS], PANEL_BYTES.min(self.bytes - start));
            for row in 0..if adds { height } else { 0 } {
                copy_run(&out[row * pitch + start..][..bytes], &mut apart[row][..bytes]);
            }
            let panel = &self.panels[start * depth..][..depth * PANEL_BYTES];
            tiles(rows, panel, depth, adds, apart.as_flattened_mut(), PANEL_BYTES);
            for row in 0..height {
                copy_run(&apart[row][..bytes], &mut out[row * pitch + start..][..bytes]);
            }
        }
    }
}

/// The first `N` vectors of `count` columns, one after another. Where they lie, they might all fall in one set of the
/// cache. What is past the matrix's end is zero.
#[inline(never)]
fn gathered<'a, const N: usize>(
    columns: &[u8],
    step: usize,
    count: usize,
    room: &'a mut Columns,
) -> &'a [u8] {
    let room = &mut room[..count * N];
    for (index, slots) in room.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        let column = &columns[index * step..];
        let vectors = whole::<[U8x16; N]>(column).first().map_or_else(|| padded(column), |it| it.0);
        *slots = vectors.map(MaybeUninit::new);
    }
    // SAFETY: the loop wrote every slot.
    bytemuck::cast_slice(unsafe { room.assume_init_ref() })
}

/// These bytes, and zeros after them.
#[inline(always)]
pub fn padded<T: bytemuck::Pod>(start: &[u8]) -> T {
    let mut whole = T::zeroed();
    copy_run(start, &mut bytemuck::bytes_of_mut(&mut whole)[..start.len()]);
    whole
}

/// Multiplies every `STEP`-th lane of `rows` by each panel, and writes or adds the results to rows `pitch` apart.
fn tiles<V: Ring, const STEP: usize>(
    rows: &[&[u8]; TILE_ROWS],
    panels: &[u8],
    depth: usize,
    adds: bool,
    out: &mut [u8],
    pitch: usize,
) {
    assert!((1..=MOST_DEPTH).contains(&depth));
    let (panels, last) = (whole::<Strip<V>>(panels).chunks_exact(depth), (depth - 1) * STEP);
    assert!((TILE_ROWS as u64 - 1) * pitch as u64 + (panels.len() * PANEL_BYTES) as u64 <= out.len() as u64);
    let (tops, mut out) = (four(|row| whole::<V::Lane>(rows[row])[..=last].as_ptr()), out.as_mut_ptr());
    for panel in panels {
        let (mut starts, mut totals) = (tops, four(|_| [V::zeroed(), V::zeroed()]));
        for &Unaligned([left, right]) in panel {
            totals = four(|row| {
                // SAFETY: each row was just sliced to its last factor. Indexing leaves a check in this loop.
                let factor = V::splat(unsafe { starts[row].read() }.0);
                [factor.mul_add(left, totals[row][0]), factor.mul_add(right, totals[row][1])]
            });
            starts = four(|row| starts[row].wrapping_add(STEP));
        }
        // SAFETY: the last row's last strip was checked above.
        unsafe { put(totals, adds, out, pitch) };
        out = out.wrapping_add(PANEL_BYTES);
    }
}

/// Writes or adds a tile to rows that are `pitch` apart.
///
/// # Safety
///
/// A strip may be read and written at the start of each of those rows.
#[inline(always)]
pub unsafe fn put<V: Ring>(totals: [Strip<V>; TILE_ROWS], adds: bool, out: *mut u8, pitch: usize) {
    // A loop over the totals would move them through memory.
    four(|row| {
        let ([left, right], strip) = (totals[row], out.wrapping_add(row * pitch).cast::<Strip<V>>());
        // SAFETY: the caller vouches for it.
        unsafe {
            let sums = |[old_left, old_right]: Strip<V>| [old_left + left, old_right + right];
            strip.write_unaligned(if adds { sums(strip.read_unaligned()) } else { [left, right] });
        }
    });
}
