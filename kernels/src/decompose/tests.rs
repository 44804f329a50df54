use nalgebra::DMatrix;
use num_complex::Complex64;
use rand_core::Rng;

use super::*;
use crate::random::Philox;

const EXTREMES: [f64; 11] = [0.0, 0.0, 0.0, 1.0, -1.0, 1e-9, 1e-160, 5e-324, -1e-300, 1e150, -1e300];
const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::MAX];

/// Calls `check` with matrices of each size whose elements come from a few of these numbers.
fn for_drawn<T: Field>(numbers: &[f64], check: impl Fn(DMatrix<T>)) {
    let mut generator = Philox::new(1, 0);
    let mut below = |count: usize| generator.next_u32() as usize % count;
    for (rows, columns, count) in
        [(1, 2, 50), (2, 2, 400), (3, 3, 400), (5, 3, 200), (6, 6, 100), (16, 17, 12)]
    {
        for _ in 0..count {
            let few = [0; 4].map(|_| numbers[below(numbers.len())]);
            let parts: Vec<f64> = (0..rows * columns * size_of::<T>() / 8).map(|_| few[below(4)]).collect();
            check(DMatrix::from_row_slice(rows, columns, bytemuck::cast_slice(&parts)));
        }
    }
}

/// The largest part of any element, or NaN if there is one.
fn size<T: Field>(matrix: &DMatrix<T>) -> f64 {
    let parts: &[f64] = bytemuck::cast_slice(matrix.as_slice());
    parts.iter().map(|part| part.abs()).max_by(f64::total_cmp).unwrap()
}

/// Holds `matrix` to be left · diag(values) · rightᴴ, with orthonormal columns on both sides.
fn assert_rebuilds<T: Field>(
    matrix: &DMatrix<T>,
    values: &DMatrix<T>,
    left: &DMatrix<T>,
    right: &DMatrix<T>,
) {
    let rebuilt = left * DMatrix::from_diagonal(&values.column(0)) * right.adjoint();
    assert!(size(&(rebuilt - matrix)) <= 1e-12 * size(matrix) + 1e-310, "{matrix:?}");
    for basis in [left, right] {
        assert!(
            size(&(basis.ad_mul(basis) - DMatrix::identity(values.len(), values.len()))) < 1e-12,
            "{matrix:?}"
        );
    }
}

fn spectra_rebuild<T: Field>(matrix: DMatrix<T>) {
    let [values, u, v] = spectral::svd(matrix.clone(), false).unwrap();
    assert_rebuilds(&matrix, &values, &u, &v);
    let alone = spectral::singular_values(matrix.clone()).unwrap();
    assert!(size(&(alone - values)) <= 1e-12 * size(&matrix) + 1e-310, "{matrix:?}");
    let side = matrix.nrows().min(matrix.ncols());
    let square = matrix.view((0, 0), (side, side));
    let hermitian = square + square.adjoint();
    let [values, vectors] = spectral::eigen(hermitian.clone()).unwrap();
    assert_rebuilds(&hermitian, &values, &vectors, &vectors);
}

#[test]
fn spectra_are_accurate_at_any_scale() {
    for_drawn::<f64>(&EXTREMES, spectra_rebuild);
    for_drawn::<Complex64>(&EXTREMES, spectra_rebuild);
}

fn ends_as_documented<T: Field>(matrix: DMatrix<T>) {
    let is_finite = size(&matrix).is_finite();
    let [values, ..] = spectral::svd(matrix.clone(), true).unwrap();
    assert_eq!(values[0].real().is_nan(), !is_finite, "{matrix:?}");
    assert_eq!(
        spectral::singular_values(matrix.clone()).unwrap()[0].real().is_nan(),
        !is_finite,
        "{matrix:?}"
    );
    if matrix.is_square() {
        let is_read_finite = size(&matrix.map_with_location(|row, column, value| match row.cmp(&column) {
            std::cmp::Ordering::Less => T::zero(),
            std::cmp::Ordering::Equal => T::from_real(value.real()),
            std::cmp::Ordering::Greater => value,
        }))
        .is_finite();
        assert_eq!(spectral::eigen(matrix.clone()).is_ok(), is_read_finite, "{matrix:?}");
    }
}

#[test]
fn wild_matrices_end() {
    let numbers = [&EXTREMES[..], &NOT_FINITE].concat();
    for_drawn::<f64>(&numbers, ends_as_documented);
    for_drawn::<Complex64>(&numbers, ends_as_documented);
}
