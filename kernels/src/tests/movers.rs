use ndarray::{Axis, Slice, Zip};

use super::{test, *};
use crate::{broadcast, copy_strided, fill, gather_rows, select, transpose, write_strided};

const ONE_OF_EACH_WIDTH: [Element; 5] = [U8, I16, F32, F64, C128];

#[test]
fn fill_repeats_elements_of_any_length() {
    for width in [1, 2, 3, 4, 8, 12, 16, 40] {
        let element: Vec<u8> = (1..=width).collect();
        for length in LENGTHS.into_iter().chain([5000]) {
            let mut out = output(U8, length * element.len());
            fill(&mut out, &element);
            assert_eq!(*out, element.repeat(length));
        }
    }
}

#[test]
fn transposes_agree_with_ndarray() {
    let mut cases: Vec<(Vec<usize>, Vec<usize>)> = vec![
        (vec![], vec![]),
        (vec![2, 0, 3], vec![2, 0, 1]),
        (vec![2, 17, 19, 3], vec![0, 3, 1, 2]),
        (vec![2, 3, 17, 19], vec![0, 2, 3, 1]),
        (vec![140, 512], vec![1, 0]),
        (vec![5, 6, 7], vec![1, 0, 2]),
        (vec![5, 1, 6, 7], vec![3, 2, 1, 0]),
    ];
    let sides = [1, 2, 3, 4, 5, 16, 33, 70];
    cases.extend(sides.into_iter().flat_map(|rows| sides.map(|columns| (vec![rows, columns], vec![1, 0]))));
    for (shape, permutation) in cases {
        let array = small_numbers(&shape, 250, 1);
        for element in ONE_OF_EACH_WIDTH {
            let mut out = output(element, array.len());
            transpose(
                element.width(),
                view(&encode(element, &array), &dimensions(&shape)),
                &permutation,
                &mut out,
            );
            assert_same(element, &out, &encode(element, array.view().permuted_axes(&*permutation)), &shape);
        }
    }
}

#[test]
fn broadcasts_agree_with_ndarray() {
    let mut cases: Vec<(Vec<usize>, Vec<usize>)> = vec![
        (vec![], vec![]),
        (vec![], vec![3, 5]),
        (vec![3], vec![1500, 3]),
        (vec![4, 1, 3], vec![2, 4, 5, 3]),
        (vec![1, 3], vec![0, 3]),
    ];
    cases.extend(LENGTHS.map(|length| (vec![9, 1], vec![9, length])));
    for (shape, target) in cases {
        let array = small_numbers(&shape, 250, 2);
        let wanted = array.broadcast(&*target).unwrap();
        for element in ONE_OF_EACH_WIDTH {
            let mut out = output(element, wanted.len());
            broadcast(
                element.width(),
                view(&encode(element, &array), &dimensions(&shape)),
                &dimensions(&target),
                &mut out,
            );
            assert_same(element, &out, &encode(element, &wanted), &target);
        }
    }
}

#[test]
fn strided_copies_and_writes_agree_with_ndarray() {
    let array = small_numbers(&[6, 7, 45], 250, 3);
    for steps in [[1, 1, 1], [2, -1, 1], [-1, 3, -1], [1, 1, 4], [-2, -2, -50]] {
        let slice = |axis: ndarray::AxisDescription| Slice::new(1, None, steps[axis.axis.index()]);
        let part = array.slice_each_axis(slice);
        let offset = (part.as_ptr() as usize - array.as_ptr() as usize) / size_of::<f64>();
        let shape = dimensions(part.shape());
        let mut only_part = ArrayD::zeros(array.shape());
        only_part.slice_each_axis_mut(slice).assign(&part);
        for element in ONE_OF_EACH_WIDTH {
            let mut out = output(element, part.len());
            copy_strided(element.width(), &encode(element, &array), offset, part.strides(), &shape, &mut out);
            assert_same(element, &out, &encode(element, &part), steps);

            let mut target = vec![0; array.len() * element.width()];
            write_strided(element.width(), &mut target, offset, part.strides(), view(&out, &shape));
            assert_same(element, &target, &encode(element, &only_part), steps);
        }
    }
}

#[test]
fn rows_of_any_length_are_gathered() {
    for row_bytes in LENGTHS.into_iter().chain([600]) {
        let array = small_numbers(&[5, row_bytes], 250, 4);
        let mut out = output(U8, 4 * row_bytes);
        gather_rows(row_bytes, &encode(U8, &array), &[4, 0, 4, 2], &mut out);
        assert_same(U8, &out, &encode(U8, &array.select(Axis(0), &[4, 0, 4, 2])), row_bytes);
    }
}

#[test]
fn select_broadcasts_all_three_operands() {
    for length in LENGTHS {
        let (full, row): (&[usize], &[usize]) = (&[2, length], &[length]);
        for shapes in [[full, full, full], [row, &[], full], [&[2, 1], row, &[]]] {
            let arrays =
                [0, 1, 2].map(|index| small_numbers(shapes[index], [2, 250, 250][index], index as u64));
            let [condition, chosen, otherwise] =
                arrays.each_ref().map(|array| array.broadcast(full).unwrap());
            let wanted = Zip::from(condition)
                .and(chosen)
                .and(otherwise)
                .map_collect(|&c, &a, &b| if c == 1.0 { a } else { b });
            let shapes = shapes.map(dimensions);
            for element in ONE_OF_EACH_WIDTH {
                let bytes = [0, 1, 2].map(|index| encode([Bool, element, element][index], &arrays[index]));
                let [condition, chosen, otherwise] =
                    [0, 1, 2].map(|index| view(&bytes[index], &shapes[index]));
                let mut out = output(element, wanted.len());
                select(element.width(), condition, chosen, otherwise, &dimensions(full), &mut out).unwrap();
                assert_same(element, &out, &encode(element, &wanted), &shapes);
            }
        }
    }
}
