//! Running sums and products.

use bytemuck::Pod;

use super::{Reduction, accumulator, fill_with_identity};
use crate::Element::{self, *};
use crate::binary::{Kernel, Operand};
use crate::slices::{whole, whole_mut};
use crate::widening::computing_in;
use crate::{Binary, Failure, View};

/// Where and how [`cumulative`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    pub axis: usize,
    /// Each total leaves out the element at its own position.
    pub exclusive: bool,
    /// Totals run from the end of the axis.
    pub reverse: bool,
}

/// Writes the running `Sum` or `Prod` along an axis. Other reductions are unsupported.
///
/// ```
/// use tensorpad_kernels::{Element, Reduction, Scan, View, cumulative};
/// let scan = Scan { axis: 0, exclusive: true, reverse: false };
/// let mut out = [0; 3];
/// cumulative(Reduction::Sum, Element::U8, View { bytes: &[1, 2, 3], shape: &[3] }, scan, &mut out).unwrap();
/// assert_eq!(out, [0, 1, 3]);
/// ```
pub fn cumulative(
    op: Reduction,
    element: Element,
    source: View,
    scan: Scan,
    out: &mut [u8],
) -> Result<(), Failure> {
    let step = match op {
        Reduction::Sum => Binary::Add,
        Reduction::Prod => Binary::Mul,
        _ => return Err(Failure::Unsupported),
    };
    if out.is_empty() {
        return Ok(());
    }
    let [_, length, inner] = source.around(scan.axis);
    let wide = accumulator(element, length);
    let kernel = Kernel::new(step, wide)?;
    let row_bytes = inner * wide.width();
    computing_in(wide, element, source.bytes, out, &mut |source, out| {
        for (rows, out) in
            source.chunks_exact(length * row_bytes).zip(out.chunks_exact_mut(length * row_bytes))
        {
            match (op, wide, inner) {
                (Reduction::Sum, F32, 1) => scan_line(rows, scan, out, 0.0, |a: f32, b| a + b),
                (Reduction::Sum, F64, 1) => scan_line(rows, scan, out, 0.0, |a: f64, b| a + b),
                (Reduction::Sum, I32 | U32, 1) => scan_line(rows, scan, out, 0, u32::wrapping_add),
                (Reduction::Sum, I64 | U64, 1) => scan_line(rows, scan, out, 0, u64::wrapping_add),
                (Reduction::Prod, F32, 1) => scan_line(rows, scan, out, 1.0, |a: f32, b| a * b),
                (Reduction::Prod, F64, 1) => scan_line(rows, scan, out, 1.0, |a: f64, b| a * b),
                _ => {
                    let start = if scan.reverse { out.len() - row_bytes } else { 0 };
                    fill_with_identity(op, wide, &mut out[start..][..row_bytes]);
                    scan_rows(&kernel, rows, row_bytes, scan, out);
                }
            }
        }
        Ok(())
    })
}

/// Scans single elements, starting from `total`.
#[inline(always)]
fn scan_line<T: Pod>(line: &[u8], scan: Scan, out: &mut [u8], mut total: T, combine: impl Fn(T, T) -> T) {
    let (line, out) = (whole::<T>(line), whole_mut::<T>(out));
    let (mut index, step) = if scan.reverse { (line.len() - 1, -1) } else { (0, 1) };
    while let (Some(item), Some(out)) = (line.get(index), out.get_mut(index)) {
        let next = combine(total, item.0);
        out.0 = if scan.exclusive { total } else { next };
        (total, index) = (next, index.wrapping_add_signed(step));
    }
}

/// Scans whole rows, starting from the identity that is in the output's first.
fn scan_rows(kernel: &Kernel, rows: &[u8], row_bytes: usize, scan: Scan, out: &mut [u8]) {
    let (mut rows, mut outs) = (rows.chunks_exact(row_bytes), out.chunks_exact_mut(row_bytes));
    let mut next_row = || if scan.reverse { rows.next_back() } else { rows.next() }.unwrap_or_default();
    let mut next_out = || if scan.reverse { outs.next_back() } else { outs.next() };
    let Some(mut total) = next_out() else { return };
    if !scan.exclusive {
        kernel.run([Operand::Output, Operand::Each(next_row())], total);
    }
    while let Some(out) = next_out() {
        kernel.run([Operand::Each(total), Operand::Each(next_row())], out);
        total = out;
    }
}
