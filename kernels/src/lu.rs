//! Determinants, inverses and linear systems, by LU decomposition with partial pivoting. The steps round
//! where TensorFlow's do, so that the same small matrices turn out singular.

use std::ops::{Mul, Neg, Sub};

use bytemuck::Pod;
use ndarray::ArrayViewMut2;
use num_complex::Complex64;

use crate::Element::{self, *};
use crate::approximations::ln;
use crate::slices::typed_mut;
use crate::widening::{computing_in, converted};
use crate::{Buffer, Failure, Unary, View, cast, complex, unary};

/// Writes the determinant of each square matrix in the last two axes.
///
/// ```
/// use tensorpad_kernels::{Element, View, determinant};
/// let matrix = View { bytes: bytemuck::cast_slice(&[1f32, 2.0, 3.0, 4.0]), shape: &[2, 2] };
/// let mut out = [0f32];
/// determinant(Element::F32, matrix, bytemuck::cast_slice_mut(&mut out)).unwrap();
/// assert_eq!(out, [-2.0]);
/// ```
pub fn determinant(element: Element, matrices: View, out: &mut [u8]) -> Result<(), Failure> {
    determinants(element, matrices, 1, out)
}

/// Writes two elements for each square matrix: its determinant's sign, and the logarithm of its magnitude.
pub fn log_determinant(element: Element, matrices: View, out: &mut [u8]) -> Result<(), Failure> {
    determinants(element, matrices, 2, out)
}

fn determinants(element: Element, matrices: View, parts: usize, out: &mut [u8]) -> Result<(), Failure> {
    let ((wide, eliminate), width) = (routine(element)?, element.width());
    if matrices.bytes.is_empty() {
        out.fill(0);
        out.chunks_mut(parts * width).for_each(|out| out[..width].copy_from_slice(&one(element)[..width]));
        return Ok(());
    }
    let size = matrices.length_from_end(0);
    let mut work = Buffer::scratch(size * size, wide.width())?;
    computing_in(wide, element, matrices.bytes, out, &mut |matrices, out| {
        for (matrix, out) in matrices.chunks_exact(work.len()).zip(out.chunks_exact_mut(parts * wide.width()))
        {
            work.copy_from_slice(matrix);
            eliminate(size, &mut work, &mut [], Some(out))?;
        }
        Ok(())
    })
}

/// Inverts each square matrix in the last two axes. Fails if one is singular.
pub fn inverse(element: Element, matrices: View, out: &mut [u8]) -> Result<(), Failure> {
    if out.is_empty() {
        return Ok(());
    }
    let (width, size, one) = (element.width(), matrices.length_from_end(0), one(element));
    let mut identities = Buffer::scratch(out.len(), 1)?;
    identities.fill(0);
    for identity in identities.chunks_exact_mut(size * size * width) {
        identity.chunks_mut((size + 1) * width).for_each(|row| row[..width].copy_from_slice(&one[..width]));
    }
    solve(element, matrices, View { bytes: &identities, ..matrices }, out)
}

/// Solves `matrix · out = right` for each pair of matrices. Both have the same batch axes. Fails if a
/// matrix is singular.
pub fn solve(element: Element, matrices: View, right: View, out: &mut [u8]) -> Result<(), Failure> {
    let (wide, eliminate) = routine(element)?;
    if out.is_empty() {
        return Ok(());
    }
    let (size, columns) = (matrices.length_from_end(0), right.length_from_end(0));
    let (mut work, mut room) = (Buffer::scratch(size * size, wide.width())?, None);
    let matrices = converted(element, matrices.bytes, wide, &mut room)?;
    computing_in(wide, element, right.bytes, out, &mut |right, out| {
        out.copy_from_slice(right);
        for (matrix, out) in
            matrices.chunks_exact(work.len()).zip(out.chunks_exact_mut(size * columns * wide.width()))
        {
            work.copy_from_slice(matrix);
            eliminate(size, &mut work, out, None)?;
        }
        Ok(())
    })
}

fn one(element: Element) -> [u8; 16] {
    let mut one = [0; 16];
    cast(U8, &[1], element, &mut one[..element.width()]);
    one
}

/// Given a size, a matrix and right-hand sides, writes the determinant if there is room for one element, or its
/// sign and logarithm if there is room for two, or else solves.
type Routine = fn(usize, &mut [u8], &mut [u8], Option<&mut [u8]>) -> Result<(), Failure>;

fn routine(element: Element) -> Result<(Element, Routine), Failure> {
    element.narrowest_with(|element| match element {
        F32 => Some(eliminate::<f32> as Routine),
        F64 => Some(eliminate::<f64>),
        C128 => Some(eliminate::<Complex64>),
        _ => None,
    })
}

trait Field: Pod + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self> {
    const ELEMENT: Element;
    fn real(value: f64) -> Self;
    fn magnitude(self) -> f64;
    fn over(self, divisor: Self) -> Self;
}

macro_rules! fields {
    ($($type:ty: $element:expr, $real:expr, $magnitude:expr, $over:expr;)*) => {$(
        impl Field for $type {
            const ELEMENT: Element = $element;

            fn real(value: f64) -> Self {
                $real(value)
            }

            fn magnitude(self) -> f64 {
                $magnitude(self)
            }

            fn over(self, divisor: Self) -> Self {
                $over(self, divisor)
            }
        }
    )*};
}

fields! {
    f32: F32, |value| value as f32, |x: f32| f64::from(x.abs()), std::ops::Div::div;
    f64: F64, std::convert::identity, f64::abs, std::ops::Div::div;
    Complex64: C128, Complex64::from, |z: Complex64| libm::hypot(z.re, z.im), complex::divide;
}

fn eliminate<T: Field>(
    size: usize,
    matrix: &mut [u8],
    right: &mut [u8],
    determinant: Option<&mut [u8]>,
) -> Result<(), Failure> {
    let (matrix, right) = (typed_mut::<T>(matrix), typed_mut::<T>(right));
    let columns = right.len() / size;
    // As in TensorFlow, the determinant is a sign and a sum of logarithms, which cannot overflow midway.
    let (mut sign, mut logarithm) = (T::real(1.0), T::real(0.0));
    let gives_sign = determinant.as_ref().is_some_and(|out| out.len() > size_of::<T>());
    for step in 0..size {
        if choose_pivot(with_rows(size, matrix), with_rows(size, right), step) {
            sign = -sign;
        }
        let pivot = matrix[step * size + step];
        let magnitude = pivot.magnitude();
        if determinant.is_some() {
            logarithm = logarithm - T::real(-ln(magnitude));
        } else if magnitude == 0.0 || magnitude.is_nan() {
            return Err(Failure::Singular);
        }
        let mut direction = if magnitude == 0.0 { T::real(1.0) } else { pivot.over(T::real(magnitude)) };
        if gives_sign {
            unary(
                Unary::Sign,
                T::ELEMENT,
                bytemuck::bytes_of(&pivot),
                bytemuck::bytes_of_mut(&mut direction),
            )?;
        }
        sign = sign * direction;
        if magnitude == 0.0 {
            continue;
        }
        for row in step + 1..size {
            let factor = matrix[row * size + step].over(pivot);
            subtract_row(matrix, size, step + 1, row, factor, step);
            subtract_row(right, columns, 0, row, factor, step);
        }
    }
    if let Some(out) = determinant {
        if gives_sign {
            out.copy_from_slice(bytemuck::cast_slice(&[sign, logarithm]));
            return Ok(());
        }
        unary(Unary::Exp, T::ELEMENT, bytemuck::bytes_of(&logarithm), out)?;
        let out = &mut typed_mut::<T>(out)[0];
        *out = sign * *out;
        return Ok(());
    }
    for step in (0..size).rev() {
        let reciprocal = T::real(1.0).over(matrix[step * size + step]);
        right[step * columns..][..columns].iter_mut().for_each(|value| *value = *value * reciprocal);
        (0..step).for_each(|row| subtract_row(right, columns, 0, row, matrix[row * size + step], step));
    }
    Ok(())
}

fn with_rows<T>(rows: usize, elements: &mut [T]) -> ArrayViewMut2<'_, T> {
    ArrayViewMut2::from_shape((rows, elements.len() / rows), elements).expect("the rows are whole")
}

/// Brings up the row whose entry in the column `step` is largest, and tells whether that took a swap.
fn choose_pivot<T: Field>(mut matrix: ArrayViewMut2<T>, mut right: ArrayViewMut2<T>, step: usize) -> bool {
    let magnitude_in = |row: usize| matrix[[row, step]].magnitude();
    let best = (step..matrix.nrows())
        .fold(step, |best, row| if magnitude_in(row) > magnitude_in(best) { row } else { best });
    if best != step {
        (0..matrix.ncols()).for_each(|column| matrix.swap([step, column], [best, column]));
        (0..right.ncols()).for_each(|column| right.swap([step, column], [best, column]));
    }
    best != step
}

/// Subtracts `factor` times the row `source` from the row `target`, from the column `first` on. This is the
/// hot loop, so it works on slices: ndarray's views of the rows make an inverse half again as slow.
fn subtract_row<T: Field>(
    matrix: &mut [T],
    columns: usize,
    first: usize,
    target: usize,
    factor: T,
    source: usize,
) {
    let span = |row: usize| row * columns + first..(row + 1) * columns;
    if let Ok([target, source]) = matrix.get_disjoint_mut([span(target), span(source)]) {
        target.iter_mut().zip(source).for_each(|(target, source)| *target = *target - factor * *source);
    }
}
