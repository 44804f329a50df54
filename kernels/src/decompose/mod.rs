//! Matrix decompositions and the systems that they solve, on nalgebra. To keep the binary small they are compiled
//! only for float64 and complex128.

mod householder;
mod jacobi;
mod spectral;
#[cfg(test)]
mod tests;

use bytemuck::Pod;
use nalgebra::{Cholesky, ComplexField, DMatrix};
use num_complex::Complex64;

use crate::slices::{typed, typed_mut};
use crate::{Buffer, Element, Failure, View, count};

/// What is computed for each matrix. A `full` basis is square, and otherwise has as few columns as it can.
#[derive(Clone, Copy)]
pub enum MatrixTask {
    /// The lower factor, from the lower triangle. It holds NaN unless the matrix is positive definite.
    Cholesky,
    /// Q and R, with TensorFlow's signs.
    Qr { full: bool },
    /// The eigenvalues in rising order and the eigenvectors, from the lower triangle of a Hermitian matrix.
    Eigen,
    /// The singular values in falling order. They are NaN unless the matrix is finite, as are `Svd`'s results.
    SingularValues,
    /// The singular values, U and V.
    Svd { full: bool },
    /// Solves a system, reading one triangle. A zero on the diagonal gives infinities or NaN.
    Triangular { lower: bool, adjoint: bool },
    /// The shortest of the best fits. Singular values count as zero below this part of the largest.
    LeastSquares { cutoff: f64 },
}

trait Field: ComplexField<RealField = f64> + Pod {}

impl Field for f64 {}
impl Field for Complex64 {}

/// More copies of its largest matrix than any task holds at once.
const COPIES: usize = 8;

/// Runs a task on the matrices in the last two axes of `inputs`, which have the same batch axes. Each of `outs`
/// takes one result of every matrix, and they are not all empty.
///
/// ```
/// use tensorpad_kernels::{Element, MatrixTask, View, for_each_matrix};
/// let matrix = View { bytes: bytemuck::cast_slice(&[4f64, 2.0, 2.0, 10.0]), shape: &[2, 2] };
/// let mut out = [0f64; 4];
/// for_each_matrix(MatrixTask::Cholesky, Element::F64, &[matrix], &mut [bytemuck::cast_slice_mut(&mut out)]).unwrap();
/// assert_eq!(out, [2.0, 0.0, 1.0, 3.0]);
/// ```
pub fn for_each_matrix(
    task: MatrixTask,
    element: Element,
    inputs: &[View],
    outs: &mut [&mut [u8]],
) -> Result<(), Failure> {
    let batch = count(&inputs[0].shape[..inputs[0].shape.len() - 2]);
    let sizes = inputs.iter().map(|input| input.bytes.len()).chain(outs.iter().map(|out| out.len()));
    // nalgebra's allocations cannot fail gently, so the room for them is tried first.
    drop(Buffer::scratch(sizes.max().unwrap_or(0) / batch, COPIES)?);
    (0..batch).try_for_each(|index| match element {
        Element::F64 => run_at::<f64>(task, index, inputs, outs),
        Element::C128 => run_at::<Complex64>(task, index, inputs, outs),
        _ => Err(Failure::Unsupported),
    })
}

fn run_at<T: Field>(
    task: MatrixTask,
    index: usize,
    inputs: &[View],
    outs: &mut [&mut [u8]],
) -> Result<(), Failure> {
    let read = |input: usize| {
        let (rows, columns) = (inputs[input].length_from_end(1), inputs[input].length_from_end(0));
        DMatrix::from_row_slice(
            rows,
            columns,
            &typed::<T>(inputs[input].bytes)[index * rows * columns..][..rows * columns],
        )
    };
    let matrix = read(0);
    let width = |full: bool| if full { matrix.nrows() } else { matrix.nrows().min(matrix.ncols()) };
    let results = match task {
        MatrixTask::Cholesky => vec![cholesky(matrix)],
        MatrixTask::Qr { full } => {
            let width = width(full);
            householder::qr(matrix, width, None).into()
        }
        MatrixTask::Eigen => spectral::eigen(matrix)?.into(),
        MatrixTask::SingularValues => vec![spectral::singular_values(matrix)?],
        MatrixTask::Svd { full } => spectral::svd(matrix, full)?.into(),
        MatrixTask::Triangular { lower, adjoint } => {
            vec![substitute(if adjoint { matrix.adjoint() } else { matrix }, lower != adjoint, read(1))]
        }
        MatrixTask::LeastSquares { cutoff } => vec![spectral::least_squares(matrix, &read(1), cutoff)?],
    };
    for (result, out) in results.iter().zip(outs) {
        typed_mut::<T>(out)[index * result.len()..][..result.len()]
            .copy_from_slice(result.transpose().as_slice());
    }
    Ok(())
}

fn cholesky<T: Field>(mut matrix: DMatrix<T>) -> DMatrix<T> {
    let size = matrix.nrows();
    (0..size).for_each(|at| matrix[(at, at)] = T::from_real(matrix[(at, at)].real()));
    // A negative complex number has a root, so nalgebra does not refuse it.
    let is_positive = |factor: &DMatrix<T>| (0..size).all(|at| factor[(at, at)].real() > 0.0);
    Cholesky::new(matrix).map(Cholesky::unpack).filter(is_positive).unwrap_or_else(|| {
        DMatrix::from_fn(size, size, |row, column| T::from_real(if row < column { 0.0 } else { f64::NAN }))
    })
}

fn substitute<T: Field>(matrix: DMatrix<T>, is_lower: bool, mut right: DMatrix<T>) -> DMatrix<T> {
    if is_lower {
        matrix.solve_lower_triangular_unchecked_mut(&mut right);
    } else {
        matrix.solve_upper_triangular_unchecked_mut(&mut right);
    }
    right
}

/// The values are not empty.
fn first_greatest(values: &[f64]) -> usize {
    (1..values.len()).fold(0, |best, next| if values[next] > values[best] { next } else { best })
}
