use ndarray::Axis;

use super::{test, *};
use crate::{Factor, Failure, determinant, inverse, matmul, solve};

/// Checks a product under each combination of transposes. The shapes are those of the factors as used.
fn check_product(left: &[usize], right: &[usize], elements: &[Element]) {
    let factors = [small_numbers(left, 5, 1), small_numbers(right, 5, 2)];
    let terms = &factors[0].view().insert_axis(Axis(left.len()))
        * &factors[1].view().insert_axis(Axis(right.len() - 2));
    let wanted = terms.sum_axis(Axis(terms.ndim() - 2));
    for transposed in [[false, false], [false, true], [true, false], [true, true]] {
        let mut stored = factors.each_ref().map(|factor| factor.view());
        for (factor, _) in stored.iter_mut().zip(transposed).filter(|(_, transposed)| *transposed) {
            factor.swap_axes(factor.ndim() - 2, factor.ndim() - 1);
        }
        let shapes = stored.each_ref().map(|factor| dimensions(factor.shape()));
        for &element in elements {
            let bytes = stored.each_ref().map(|factor| encode(element, factor));
            let [left, right] = [0, 1]
                .map(|side| Factor { view: view(&bytes[side], &shapes[side]), transposed: transposed[side] });
            let mut out = output(element, wanted.len());
            matmul(element, left, right, &dimensions(wanted.shape()), &mut out).unwrap();
            let wanted = pack(element, wanted.iter().map(|&value| Number::Integer(value as i128)));
            assert_same(element, &out, &wanted, (&shapes, transposed));
        }
    }
}

#[test]
fn products_agree_with_ndarray_around_every_tile_and_block() {
    for rows in [1, 2, 4, 5, 7] {
        for depth in [0, 1, 3, 4, 9] {
            for columns in [1, 3, 8, 9, 13, 25] {
                check_product(&[rows, depth], &[depth, columns], &[F32, F64, I32]);
            }
        }
    }
    check_product(&[5, 530], &[530, 11], &[F32, F64]);
    check_product(&[5, 3], &[3, 530], &[F32, F64]);
    check_product(&[133, 3], &[3, 9], &[F32, F64, I32]);
}

#[test]
fn batches_broadcast_in_every_element() {
    let elements: Vec<Element> = reals().chain([C64, C128]).collect();
    check_product(&[2, 3, 4], &[2, 4, 5], &elements);
    check_product(&[2, 3, 3, 4], &[4, 5], &elements);
    check_product(&[2, 1, 3, 4], &[3, 4, 1], &elements);
    check_product(&[3, 1, 4], &[1, 4, 2], &elements);
}

#[test]
fn solutions_solve_their_systems() {
    for size in [1, 2, 7] {
        let matrices = small_numbers(&[2, size, size], 50, 3) + 1.0;
        let wanted = small_numbers(&[2, size, 3], 9, 4) + 1.0;
        let right =
            (&matrices.view().insert_axis(Axis(3)) * &wanted.view().insert_axis(Axis(1))).sum_axis(Axis(2));
        for (element, tolerance) in [(F32, 1e-3), (F64, 1e-11), (C64, 1e-6)] {
            let mut out = output(element, wanted.len());
            let shapes = [&matrices, &right].map(|array| dimensions(array.shape()));
            solve(
                element,
                view(&encode(element, &matrices), &shapes[0]),
                view(&encode(element, &right), &shapes[1]),
                &mut out,
            )
            .unwrap();
            assert_close(&decode(element, &out), wanted.as_slice().unwrap(), tolerance, (element, size));
        }
    }
}

#[test]
fn small_matrices_have_tensorflows_digits() {
    let of = |element: Element, values: &[f64]| {
        let (bytes, shape) = (encode(element, values), [values.len().isqrt() as i64; 2]);
        let (mut scalar, mut matrix) = (output(element, 1), output(element, values.len()));
        determinant(element, view(&bytes, &shape), &mut scalar).unwrap();
        (
            decode(element, &scalar)[0],
            inverse(element, view(&bytes, &shape), &mut matrix).map(|()| decode(element, &matrix)),
        )
    };
    let singles = |values: [f32; 4]| Ok(values.map(f64::from).to_vec());
    assert_eq!(
        of(F32, &[1.0, 2.0, 3.0, 4.0]),
        (-2.0, singles([-2.000_000_2, 1.000_000_1, 1.500_000_1, -0.500_000_06]))
    );
    assert_eq!(of(F32, &[4.0, 7.0, 2.0, 6.0]), (10.0, singles([0.6, -0.7, -0.2, 0.4])));
    assert_eq!(of(F64, &[1.0, 2.0, 3.0, 4.0]).0, -2.000_000_000_000_000_4);
    assert_eq!(of(F32, &[1.0, 2.0, 2.0, 4.0]), (0.0, Err(Failure::Singular)));
    assert_eq!(of(F32, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]), (0.0, Err(Failure::Singular)));
    assert_eq!(of(F32, &[NAN, 1.0, 1.0, 1.0]).1, Err(Failure::Singular));
    assert_eq!(of(F32, &[]), (1.0, Ok(vec![])));
}

#[test]
fn a_complex_determinant_keeps_its_phase() {
    let (matrix, mut out) = (encode(F64, &[0.0, 1.0, 2.0, 0.0, 3.0, 0.0, 4.0, 4.0]), output(C128, 1));
    determinant(C128, view(&matrix, &[2, 2]), &mut out).unwrap();
    assert_close(&decode(F64, &out), &[-10.0, 4.0], 1e-14, "determinant");
}
