//! Eigenvalues and singular values. A vector's sign is free, so each eigenvector and each column of V is turned
//! until its largest element is positive.

use nalgebra::{DMatrix, Dyn, SVD, SymmetricEigen};

use super::Field;
use super::householder::qr;
use crate::Failure;

/// nalgebra takes about two iterations for each value.
const ITERATIONS_PER_VALUE: usize = 1000;

fn is_finite<T: Field>(matrix: &DMatrix<T>) -> bool {
    matrix.as_slice().iter().all(T::is_finite)
}

/// The positions of the values, from the least to the greatest.
fn rising(values: &[f64]) -> Vec<usize> {
    let mut order = Vec::new();
    for (position, &value) in values.iter().enumerate() {
        order.insert(order.partition_point(|&earlier: &usize| values[earlier] <= value), position);
    }
    order
}

fn falling(values: &[f64]) -> Vec<usize> {
    rising(&values.iter().map(|value| -value).collect::<Vec<_>>())
}

fn column_of<T: Field>(values: &[f64], order: &[usize]) -> DMatrix<T> {
    DMatrix::from_fn(order.len(), 1, |row, _| T::from_real(values[order[row]]))
}

/// For each column, the factor that makes its largest element positive. Rounding does not decide a tie.
fn turns<T: Field>(vectors: &DMatrix<T>) -> Vec<T> {
    let turn = |column: &[T]| {
        let outweighs = |next: T, best: T| next.modulus_squared() > best.modulus_squared() + 1e-9;
        let largest =
            column.iter().fold(column[0], |best, &next| if outweighs(next, best) { next } else { best });
        largest.conjugate().unscale(largest.modulus())
    };
    vectors.as_slice().chunks(vectors.nrows()).map(turn).collect()
}

fn arranged<T: Field>(vectors: &DMatrix<T>, turns: &[T], order: &[usize]) -> DMatrix<T> {
    // Adding zero turns −0 into 0.
    DMatrix::from_fn(vectors.nrows(), order.len(), |row, at| {
        vectors[(row, order[at])] * turns[order[at]] + T::zero()
    })
}

pub fn eigen<T: Field>(lower: DMatrix<T>) -> Result<[DMatrix<T>; 2], Failure> {
    let size = lower.nrows();
    let matrix = DMatrix::from_fn(size, size, |row, column| match lower[(row, column)] {
        value if row == column => T::from_real(value.real()),
        value if row > column => value,
        _ => lower[(column, row)].conjugate(),
    });
    if size == 1 {
        return Ok([matrix, DMatrix::identity(1, 1)]);
    }
    let found = Some(matrix)
        .filter(is_finite)
        .and_then(|matrix| SymmetricEigen::try_new(matrix, f64::EPSILON, ITERATIONS_PER_VALUE * size))
        .ok_or(Failure::NoConvergence)?;
    let (values, vectors) = (found.eigenvalues.as_slice(), &found.eigenvectors);
    let order = rising(values);
    Ok([column_of(values, &order), arranged(vectors, &turns(vectors), &order)])
}

/// The matrix is finite, and not empty.
fn unordered<T: Field>(matrix: DMatrix<T>, with_vectors: bool) -> Result<SVD<T, Dyn, Dyn>, Failure> {
    let most = ITERATIONS_PER_VALUE * matrix.nrows().min(matrix.ncols());
    // The tolerance is nalgebra's default.
    SVD::try_new_unordered(matrix, with_vectors, with_vectors, 5.0 * f64::EPSILON, most)
        .ok_or(Failure::NoConvergence)
}

fn all_nan<T: Field>(rows: usize, columns: usize) -> DMatrix<T> {
    DMatrix::from_element(rows, columns, T::from_real(f64::NAN))
}

/// The matrix is not empty.
pub fn singular_values<T: Field>(matrix: DMatrix<T>) -> Result<DMatrix<T>, Failure> {
    if !is_finite(&matrix) {
        return Ok(all_nan(matrix.nrows().min(matrix.ncols()), 1));
    }
    let values = unordered(matrix, false)?.singular_values;
    Ok(column_of(values.as_slice(), &falling(values.as_slice())))
}

pub fn svd<T: Field>(matrix: DMatrix<T>, full: bool) -> Result<[DMatrix<T>; 3], Failure> {
    let (rows, columns) = matrix.shape();
    let count = rows.min(columns);
    let width = |side: usize| if full { side } else { count };
    if count == 0 {
        let basis = |side| DMatrix::identity(side, width(side));
        return Ok([all_nan(0, 1), basis(rows), basis(columns)]);
    }
    if !is_finite(&matrix) {
        return Ok([all_nan(count, 1), all_nan(rows, width(rows)), all_nan(columns, width(columns))]);
    }
    let SVD { u: Some(u), v_t: Some(v_adjoint), singular_values } = unordered(matrix, true)? else {
        unreachable!("the vectors were asked for")
    };
    let (values, v) = (singular_values.as_slice(), v_adjoint.adjoint());
    let (order, turns) = (falling(values), turns(&v));
    let basis = |vectors: &DMatrix<T>| widened(arranged(vectors, &turns, &order), width(vectors.nrows()));
    Ok([column_of(values, &order), basis(&u), basis(&v)])
}

/// Adds columns to an orthonormal set.
fn widened<T: Field>(vectors: DMatrix<T>, width: usize) -> DMatrix<T> {
    if vectors.ncols() == width {
        return vectors;
    }
    let [mut basis, _] = qr(vectors.clone(), width);
    basis.as_mut_slice()[..vectors.len()].copy_from_slice(vectors.as_slice());
    basis
}

pub fn least_squares<T: Field>(
    matrix: DMatrix<T>,
    right: &DMatrix<T>,
    cutoff: f64,
) -> Result<DMatrix<T>, Failure> {
    let [values, u, v] = svd(matrix, false)?;
    let mut weights = u.ad_mul(right);
    for (mut row, value) in weights.row_iter_mut().zip(values.as_slice()) {
        if value.real() <= cutoff * values[0].real() {
            row.fill(T::zero());
        } else {
            row.unscale_mut(value.real());
        }
    }
    Ok(v.adjoint().ad_mul(&weights))
}
