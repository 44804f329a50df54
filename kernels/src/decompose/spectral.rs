//! Eigenvalues and singular values.

use nalgebra::{DMatrix, Dyn, SVD, SymmetricEigen};

use super::householder::qr;
use super::jacobi::{Factors, direction};
use super::{Field, first_greatest};
use crate::Failure;

/// nalgebra takes about two iterations for each value.
const ITERATIONS_PER_VALUE: usize = 1000;

fn is_finite<T: Field>(matrix: &DMatrix<T>) -> bool {
    matrix.as_slice().iter().all(T::is_finite)
}

/// Beside 1 this is far below rounding, and its fourth power is still a normal number.
const NEGLIGIBLE: f64 = 1e-75;

/// A finite matrix divided by its largest part, and that part. What is negligible then becomes zero, since a square
/// that has lost digits to underflow would spoil a reflection or a rotation.
fn normalized<T: Field>(mut matrix: DMatrix<T>) -> (DMatrix<T>, f64) {
    let parts: &mut [f64] = bytemuck::cast_slice_mut(matrix.as_mut_slice());
    let scale = parts.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    for part in parts {
        *part = Some(*part / scale).filter(|part| part.abs() > NEGLIGIBLE).unwrap_or(0.0);
    }
    (matrix, scale)
}

/// The positions of the values, from the greatest to the least.
fn falling(mut values: Vec<f64>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    for place in 0..values.len() {
        let greatest = place + first_greatest(&values[place..]);
        values.swap(place, greatest);
        order.swap(place, greatest);
    }
    order
}

fn column_of<T: Field>(values: &[f64], scale: f64, order: &[usize]) -> DMatrix<T> {
    DMatrix::from_fn(order.len(), 1, |row, _| T::from_real(values[order[row]] * scale))
}

fn permuted<T: Field>(matrix: &DMatrix<T>, order: &[usize]) -> DMatrix<T> {
    DMatrix::from_fn(matrix.nrows(), order.len(), |row, column| matrix[(row, order[column])])
}

fn product<T: Field>(left: &DMatrix<T>, right: &DMatrix<T>) -> DMatrix<T> {
    left.adjoint().ad_mul(right)
}

/// A vector's sign is free, so each is turned until its largest element is positive.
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
    let (matrix, scale) = Some(matrix).filter(is_finite).map(normalized).ok_or(Failure::NoConvergence)?;
    let found = SymmetricEigen::try_new(matrix, f64::EPSILON, ITERATIONS_PER_VALUE * size)
        .ok_or(Failure::NoConvergence)?;
    let (values, mut vectors) = (found.eigenvalues.as_slice(), found.eigenvectors);
    for vector in vectors.as_mut_slice().chunks_mut(size) {
        // Rounding does not decide a tie.
        let weights: Vec<f64> = vector.iter().map(|element| f64::from(element.modulus() as f32)).collect();
        let turn = direction(vector[first_greatest(&weights)]).conjugate();
        // Adding zero turns −0 into 0.
        vector.iter_mut().for_each(|element| *element = *element * turn + T::zero());
    }
    let order = falling(values.iter().map(|value| -value).collect());
    Ok([column_of(values, scale, &order), permuted(&vectors, &order)])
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
    let (matrix, scale) = normalized(matrix);
    let values = unordered(matrix, false)?.singular_values;
    Ok(column_of(values.as_slice(), scale, &falling(values.as_slice().to_vec())))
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
    let (matrix, scale) = normalized(matrix);
    // QR takes a matrix that is not square down to one that is.
    let mut pivots: Vec<usize> = (0..count).collect();
    let (outer, square) = if rows == columns {
        (None, matrix)
    } else {
        let tall = if rows > columns { matrix } else { matrix.adjoint() };
        let [q, r] = qr(tall, width(rows.max(columns)), Some(&mut pivots));
        let r = DMatrix::from_fn(count, count, |row, column| r[(row, column)]);
        (Some(q), if rows > columns { r } else { r.adjoint() })
    };
    let Factors { u, middle, v } = of_square(square)?;
    let values: Vec<f64> = (0..count).map(|at| middle[(at, at)].real().abs()).collect();
    let order = falling(values.clone());
    let restored = |side: usize, inner: DMatrix<T>| match outer.as_ref().filter(|_| side > count) {
        Some(q) => {
            let mut whole = q.clone();
            let spanning = DMatrix::from_column_slice(side, count, &q.as_slice()[..side * count]);
            whole.as_mut_slice()[..side * count].copy_from_slice(product(&spanning, &inner).as_slice());
            whole
        }
        None => {
            let mut unpivoted = inner.clone();
            pivots.iter().enumerate().for_each(|(row, &origin)| unpivoted.set_row(origin, &inner.row(row)));
            unpivoted
        }
    };
    Ok([
        column_of(&values, scale, &order),
        restored(rows, permuted(&u, &order)),
        restored(columns, permuted(&v, &order)),
    ])
}

/// From this size on, TensorFlow too starts otherwise than by Jacobi's rotations, which are slow.
const LARGE: usize = 16;

/// nalgebra's vectors are unitary, but where a singular value is nearly zero they can be far from making the matrix
/// diagonal. So they are only a start, which a few rotations finish.
fn of_square<T: Field>(matrix: DMatrix<T>) -> Result<Factors<T>, Failure> {
    let size = matrix.nrows();
    let start = (size >= LARGE).then(|| unordered(matrix.clone(), true)).transpose()?;
    let mut factors = match start {
        Some(SVD { u: Some(u), v_t: Some(v_adjoint), .. }) if is_finite(&u) && is_finite(&v_adjoint) => {
            let v = v_adjoint.adjoint();
            Factors { middle: u.ad_mul(&product(&matrix, &v)), u, v }
        }
        _ => Factors { u: DMatrix::identity(size, size), middle: matrix, v: DMatrix::identity(size, size) },
    };
    factors.diagonalize().map(|()| factors)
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
    Ok(product(&v, &weights))
}
