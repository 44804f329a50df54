//! QR by Householder's reflections. nalgebra's own makes R's diagonal positive and has no full Q, while programs
//! print and depend on the signs that LAPACK's rule gives in TensorFlow.

use nalgebra::{DMatrix, DVector};

use super::{Field, first_greatest};

/// The first `width` columns of Q, and as many rows of R. With an `order`, each step first brings forward the
/// longest column that remains, and makes the same exchange in the order.
pub fn qr<T: Field>(
    mut matrix: DMatrix<T>,
    width: usize,
    mut order: Option<&mut [usize]>,
) -> [DMatrix<T>; 2] {
    let (rows, columns) = matrix.shape();
    let mut reflections = Vec::new();
    for step in 0..rows.min(columns) {
        if let Some(order) = &mut order {
            let lengths: Vec<f64> =
                (step..columns).map(|column| matrix.view_range(step.., column).norm_squared()).collect();
            let longest = step + first_greatest(&lengths);
            matrix.swap_columns(step, longest);
            order.swap(step, longest);
        }
        let mut axis = DVector::from_column_slice(&matrix.as_slice()[step * rows..][step..rows]);
        let head = std::mem::replace(&mut axis[0], T::zero());
        let off_axis = axis.norm_squared() + head.imaginary() * head.imaginary();
        // A column that needs no reflection keeps its sign. Any other goes to the side away from its head.
        if off_axis <= f64::MIN_POSITIVE {
            continue;
        }
        let length = (head.real() * head.real() + off_axis).sqrt();
        let landing = T::from_real(if head.real() >= 0.0 { -length } else { length });
        axis /= head - landing;
        axis[0] = T::one();
        let scale = (landing - head) / landing;
        reflect(&mut matrix, step + 1, &axis, scale.conjugate());
        matrix[(step, step)] = landing;
        reflections.push((step, axis, scale));
    }
    let mut q = DMatrix::identity(rows, width);
    reflections.iter().rev().for_each(|(step, axis, scale)| reflect(&mut q, *step, axis, *scale));
    [
        q,
        DMatrix::from_fn(
            width,
            columns,
            |row, column| if row <= column { matrix[(row, column)] } else { T::zero() },
        ),
    ]
}

/// Multiplies the last rows by 1 − scale · axis · axisᴴ, from the column `first` on.
fn reflect<T: Field>(matrix: &mut DMatrix<T>, first: usize, axis: &DVector<T>, scale: T) {
    let top = matrix.nrows() - axis.len();
    for column in first..matrix.ncols() {
        let mut part = matrix.view_range_mut(top.., column);
        part.axpy(-scale * axis.dotc(&part), axis, T::one());
    }
}
