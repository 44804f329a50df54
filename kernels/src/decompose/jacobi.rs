//! Jacobi's two-sided rotations, which make a square matrix diagonal. They are taken in the order in which
//! TensorFlow takes them for a small matrix, and so give its singular vectors' signs.

use nalgebra::DMatrix;

use super::Field;
use crate::Failure;

/// A matrix as `u` · `middle` · `v`ᴴ. The rotations keep that product, and keep `u` and `v` unitary.
pub struct Factors<T> {
    pub u: DMatrix<T>,
    pub middle: DMatrix<T>,
    pub v: DMatrix<T>,
}

/// Convergence is quadratic, and takes about ten.
const MOST_SWEEPS: usize = 100;

/// The cosine and the sine.
type Rotation<T> = [T; 2];

impl<T: Field> Factors<T> {
    /// Leaves a diagonal that is real and not negative. The largest element must be about 1 in size, or all 0.
    pub fn diagonalize(&mut self) -> Result<(), Failure> {
        let size = self.middle.nrows();
        let precision = (2 + size / 8) as f64 * f64::EPSILON;
        let mut largest = (0..size).fold(1.0, |largest, at| self.magnitude(at, at).max(largest));
        for _ in 0..MOST_SWEEPS {
            let mut is_diagonal = true;
            for (p, q) in (1..size).flat_map(|p| (0..p).map(move |q| (p, q))) {
                if self.magnitude(p, q).max(self.magnitude(q, p)) > precision * largest {
                    is_diagonal = false;
                    self.make_real(p, q);
                    self.clear(p, q);
                    largest = largest.max(self.magnitude(p, p)).max(self.magnitude(q, q));
                }
            }
            if is_diagonal {
                (0..size).for_each(|at| self.turn_row(at, self.middle[(at, at)]));
                return Ok(());
            }
        }
        Err(Failure::NoConvergence)
    }

    fn magnitude(&self, row: usize, column: usize) -> f64 {
        self.middle[(row, column)].modulus()
    }

    /// Makes the four elements real in which the rows and columns `p` and `q` cross.
    fn make_real(&mut self, p: usize, q: usize) {
        if size_of::<T>() == size_of::<f64>() {
            return;
        }
        let length = libm::hypot(self.magnitude(p, p), self.magnitude(q, p));
        if length >= f64::MIN_POSITIVE {
            self.rotate_rows(p, q, [p, q].map(|row| self.middle[(row, p)].conjugate().unscale(length)));
        }
        if self.middle[(p, q)].imaginary() != 0.0 {
            let turn = direction(self.middle[(p, q)]).conjugate();
            [&mut self.middle, &mut self.v].into_iter().for_each(|matrix| scale_column(matrix, q, turn));
        }
        self.turn_row(q, self.middle[(q, q)]);
    }

    /// One rotation makes those four elements symmetric, and then a small one from both sides makes them diagonal.
    fn clear(&mut self, p: usize, q: usize) {
        let [a, b, c, d] = [(p, p), (p, q), (q, p), (q, q)].map(|at| self.middle[at].real());
        let length = libm::hypot(a + d, c - b).copysign(c - b);
        let [cos, sin] = if c == b { [1.0, 0.0] } else { [(a + d) / length, (c - b) / length] };
        let (first, between, last) = (cos * a + sin * c, cos * b + sin * d, cos * d - sin * b);
        let cotangent = (first - last) / (2.0 * between.abs());
        let steepness = cotangent.abs() + libm::hypot(cotangent, 1.0);
        let tangent = match between {
            0.0 => 0.0,
            _ => between.signum() / if cotangent > 0.0 { steepness } else { -steepness },
        };
        let small_cos = 1.0 / libm::hypot(tangent, 1.0);
        let small_sin = tangent * small_cos;
        let both = [cos * small_cos - sin * small_sin, cos * small_sin + sin * small_cos];
        self.rotate_rows(p, q, both.map(T::from_real));
        for matrix in [&mut self.middle, &mut self.v] {
            rotate_columns(matrix, p, q, [small_cos, small_sin].map(T::from_real));
        }
        (self.middle[(p, q)], self.middle[(q, p)]) = (T::zero(), T::zero());
    }

    fn rotate_rows(&mut self, p: usize, q: usize, rotation: Rotation<T>) {
        let size = self.middle.nrows();
        rotate(
            self.middle.as_mut_slice(),
            (0..size).map(|column| [p, q].map(|row| column * size + row)),
            rotation,
        );
        rotate_columns(&mut self.u, p, q, rotation.map(T::conjugate));
    }

    /// Turns a row by the angle that makes `element` positive.
    fn turn_row(&mut self, row: usize, element: T) {
        let turn = direction(element);
        self.middle.row_mut(row).iter_mut().for_each(|value| *value *= turn.conjugate());
        scale_column(&mut self.u, row, turn);
    }
}

/// The number of magnitude 1 that points the same way, or 1 for zero.
pub fn direction<T: Field>(value: T) -> T {
    if value.modulus() < f64::MIN_POSITIVE { T::one() } else { value.unscale(value.modulus()) }
}

fn scale_column<T: Field>(matrix: &mut DMatrix<T>, column: usize, factor: T) {
    matrix.column_mut(column).iter_mut().for_each(|value| *value *= factor);
}

fn rotate_columns<T: Field>(matrix: &mut DMatrix<T>, p: usize, q: usize, rotation: Rotation<T>) {
    let size = matrix.nrows();
    rotate(matrix.as_mut_slice(), (0..size).map(|row| [p, q].map(|column| column * size + row)), rotation);
}

fn rotate<T: Field>(elements: &mut [T], pairs: impl Iterator<Item = [usize; 2]>, [cos, sin]: Rotation<T>) {
    for [first, second] in pairs {
        let (x, y) = (elements[first], elements[second]);
        (elements[first], elements[second]) = (cos * x + sin * y, cos.conjugate() * y - sin.conjugate() * x);
    }
}
