//! Matrix products.

mod blocked;
mod thin;
mod tile;

use std::num::Wrapping;
use std::ops::{Add, Mul};

use bytemuck::Pod;
use num_complex::Complex64;

pub(crate) use blocked::pack;
#[cfg(feature = "relaxed")]
pub(crate) use tile::Block;
pub(crate) use tile::{PANEL_BYTES, TILE_ROWS, put};

use crate::Element::{self, *};
use crate::movers::transposed;
use crate::simd::{F32x4, F64x2};
use crate::slices::{typed, typed_mut};
use crate::walk::Walk;
use crate::widening::{computing_in, converted};
use crate::{Buffer, Failure, View};

/// One side of a product: a stack of matrices in the last two axes.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    pub view: View<'a>,
    /// Each matrix is used transposed. Conjugating it is the caller's business.
    pub transposed: bool,
}

/// Multiplies matrices. The factors' batch axes broadcast to those of `out_shape`. Integers wrap around,
/// and half-precision products are summed in float32.
///
/// ```
/// use tensorpad_kernels::{Element, Factor, View, matmul};
/// let view = View { bytes: &[1, 2, 3, 4], shape: &[2, 2] };
/// let mut out = [0; 4];
/// matmul(Element::U8, Factor { view, transposed: false }, Factor { view, transposed: true }, &[2, 2], &mut out).unwrap();
/// assert_eq!(out, [5, 11, 11, 25]);
/// ```
pub fn matmul(
    element: Element,
    left: Factor,
    right: Factor,
    out_shape: &[i64],
    out: &mut [u8],
) -> Result<(), Failure> {
    if left.view.bytes.is_empty() || right.view.bytes.is_empty() {
        out.fill(0);
        return Ok(());
    }
    let (wide, routines) = element.narrowest_with(routines)?;
    let mut room = None;
    let right = right.holding(converted(element, right.view.bytes, wide, &mut room)?);
    computing_in(wide, element, left.view.bytes, out, &mut |bytes, out| {
        multiply_stacks(&routines, wide, left.holding(bytes), right, &out_shape[..out_shape.len() - 2], out)
    })
}

impl<'a> Factor<'a> {
    fn holding(self, bytes: &'a [u8]) -> Factor<'a> {
        Factor { view: View { bytes, ..self.view }, ..self }
    }

    /// The rows and columns of a matrix as it is used.
    fn size(&self) -> (usize, usize) {
        let (rows, columns) = (self.view.length_from_end(1), self.view.length_from_end(0));
        if self.transposed { (columns, rows) } else { (rows, columns) }
    }

    /// The matrices as they are used, or their transposes: the factor's own bytes, or a copy in `room`.
    fn laid_out(
        &self,
        width: usize,
        transpose: bool,
        room: &'a mut Option<Buffer>,
    ) -> Result<&'a [u8], Failure> {
        let (rows, columns) = (self.view.length_from_end(1), self.view.length_from_end(0));
        if self.transposed == transpose || rows == 1 || columns == 1 {
            return Ok(self.view.bytes);
        }
        Ok(room.insert(transposed(width, self.view.bytes, rows, columns)?))
    }
}

/// A product of row-major matrices: `[rows, depth] · [depth, columns]`.
#[derive(Clone, Copy)]
struct Product<'a> {
    element: Element,
    left: &'a [u8],
    right: &'a [u8],
    /// Whether each holds its transpose, which only a routine that packs can read.
    turned: [bool; 2],
    rows: usize,
    depth: usize,
    columns: usize,
}

/// Computes a product into its first slice of bytes, with the second to work in.
type Routine = fn(Product, &mut [u8], &mut [u8]);

struct Routines {
    general: Routine,
    /// Whether the general routine packs its matrices.
    packs: bool,
    /// For a matrix times one column, and for one row times a matrix.
    by_column: Routine,
    by_row: Routine,
}

fn routines(element: Element) -> Option<Routines> {
    let only = |general: Routine, packs| Routines { general, packs, by_column: general, by_row: general };
    Some(match element {
        F32 => Routines {
            by_column: thin::by_column::<F32x4>,
            by_row: thin::by_row::<F32x4>,
            ..only(blocked::multiply, true)
        },
        F64 => Routines { by_column: thin::by_column::<F64x2>, ..only(blocked::multiply, true) },
        I32 | U32 => only(blocked::multiply, true),
        I64 | U64 => only(plain::<Wrapping<u64>>, false),
        C128 => only(plain::<Complex64>, false),
        _ => return None,
    })
}

fn multiply_stacks(
    routines: &Routines,
    element: Element,
    left: Factor,
    right: Factor,
    batch: &[i64],
    out: &mut [u8],
) -> Result<(), Failure> {
    let (width, (rows, depth), (_, columns)) = (element.width(), left.size(), right.size());
    // With a vector on one side, (A·B)ᵀ = Bᵀ·Aᵀ has the same layout, and spares transposing the matrix.
    let swaps = (columns == 1 && left.transposed) || (rows == 1 && right.transposed);
    let (left, right, mut rows, columns) =
        if swaps { (right, left, columns, rows) } else { (left, right, rows, columns) };
    let [left_room, right_room] = &mut [None, None];
    let turned = [left, right].map(|factor| routines.packs && factor.transposed && rows > 1 && columns > 1);
    let lefts = left.laid_out(width, swaps || turned[0], left_room)?;
    let rights = right.laid_out(width, swaps || turned[1], right_room)?;

    let mut walk = Walk::broadcasting(
        [left, right].map(|factor| &factor.view.shape[..factor.view.shape.len() - 2]),
        batch,
    );
    let left_bytes = rows * depth * width;
    // Left matrices that share the right one are one tall matrix.
    if !turned[0] && walk.axes().first().is_some_and(|axis| axis.strides == [1, 0]) {
        rows *= walk.take(0).length;
    }
    let routine = match (rows, columns) {
        (_, 1) => routines.by_column,
        (1, _) => routines.by_row,
        _ => routines.general,
    };
    let mut work = Buffer::scratch(blocked::work_bytes(depth, columns * width), 1)?;
    let right_bytes = depth * columns * width;
    let mut outs = out.chunks_exact_mut(rows * columns * width);
    walk.for_each([0, 0], &mut |[left, right]| {
        let (left, right) = (
            &lefts[left * left_bytes..][..rows * depth * width],
            &rights[right * right_bytes..][..right_bytes],
        );
        let product = Product { element, left, right, turned, rows, depth, columns };
        routine(product, outs.next().unwrap_or_default(), &mut work);
    });
    Ok(())
}

fn plain<T: Pod + Add<Output = T> + Mul<Output = T>>(product: Product, out: &mut [u8], _work: &mut [u8]) {
    out.fill(0);
    let rows = typed::<T>(product.left).chunks_exact(product.depth);
    for (row, out) in rows.zip(typed_mut::<T>(out).chunks_exact_mut(product.columns)) {
        for (&factor, other) in row.iter().zip(typed::<T>(product.right).chunks_exact(product.columns)) {
            out.iter_mut().zip(other).for_each(|(out, &other)| *out = *out + factor * other);
        }
    }
}
