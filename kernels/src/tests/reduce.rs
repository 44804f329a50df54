use ndarray::{Axis, Slice};

use super::{test, *};
use crate::Reduction::{self, *};
use crate::{Extreme, Scan, arg_extreme, cumulative, log_softmax, reduce, softmax};

fn reduced(op: Reduction, element: Element, values: &[f64], shape: &[usize], axes: &[usize]) -> Vec<f64> {
    let count = (0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).product();
    let mut out = output(element, count);
    reduce(op, element, view(&encode(element, values), &dimensions(shape)), axes, &mut out).unwrap();
    decode(element, &out)
}

fn position(extreme: Extreme, element: Element, values: &[f64], shape: &[usize], axis: usize) -> Vec<f64> {
    let mut out = output(I64, values.len() / shape[axis]);
    arg_extreme(extreme, element, view(&encode(element, values), &dimensions(shape)), axis, &mut out)
        .unwrap();
    decode(I64, &out)
}

#[test]
fn every_set_of_axes_agrees_with_ndarray() {
    let mut shapes = vec![
        vec![],
        vec![3, 1, 4, 5],
        vec![2, 3, 2, 3, 2],
        vec![300, 3],
        vec![70, 15],
        vec![131, 70],
        vec![2, 9001],
    ];
    shapes.extend(LENGTHS[1..].iter().map(|&length| vec![6, length]));
    type Rule = (Reduction, f64, fn(f64, f64) -> f64);
    let rules: [Rule; 3] = [(Sum, 0.0, |a, b| a + b), (Max, -INFINITY, f64::max), (Min, INFINITY, f64::min)];
    for shape in shapes {
        let array = small_numbers(&shape, 100, 1);
        for subset in 0..1 << shape.len() {
            let axes: Vec<usize> = (0..shape.len()).rev().filter(|axis| subset >> axis & 1 == 1).collect();
            for (op, start, rule) in rules {
                let wanted = axes.iter().fold(array.clone(), |array, &axis| {
                    array.fold_axis(Axis(axis), start, |&a, &b| rule(a, b))
                });
                for element in [U8, I16, I32, U32, I64, F32, F64] {
                    let wanted = pack(element, wanted.iter().map(|&value| Number::Integer(value as i128)));
                    let got = reduced(op, element, array.as_slice().unwrap(), &shape, &axes);
                    assert_eq!(got, decode(element, &wanted), "{op:?} {element:?} {shape:?} {axes:?}");
                }
            }
        }
    }
}

#[test]
fn a_nan_or_an_infinity_is_found_at_every_position() {
    for (element, length) in
        FLOATS.into_iter().flat_map(|element| [1, 3, 8, 9, 41].map(|length| (element, length)))
    {
        for (index, (op, odd_one)) in (0..length).flat_map(|index| {
            [(Max, NAN), (Min, NAN), (Sum, NAN), (Max, INFINITY), (Min, -INFINITY)].map(|case| (index, case))
        }) {
            let mut values = vec![1.0; 5 * length];
            values[index * 5..][..5].fill(odd_one);
            assert_close(
                &reduced(op, element, &values, &[length, 5], &[0]),
                &[odd_one; 5],
                0.0,
                (op, element),
            );
            let line: Vec<f64> = values.into_iter().step_by(5).collect();
            assert_close(&reduced(op, element, &line, &[length], &[0]), &[odd_one], 0.0, (op, element));
        }
    }
}

#[test]
fn extremes_are_found_whatever_the_signs() {
    for shift in [1.0, -50.5, -200.0] {
        for odd_one in [-INFINITY, -1e30, -1e-40, 1e-40, 1e30, INFINITY, NAN, -NAN] {
            let mut values: Vec<f64> = (small_numbers(&[100], 100, 5) + shift).into_iter().collect();
            values[37] = f64::from(odd_one as f32);
            for (op, rule) in [(Max, f64::max as fn(f64, f64) -> f64), (Min, f64::min)] {
                let wanted =
                    if odd_one.is_nan() { NAN } else { values.iter().copied().reduce(rule).unwrap() };
                assert_close(&reduced(op, F32, &values, &[100], &[0]), &[wanted], 0.0, (op, shift, odd_one));
            }
        }
    }
}

#[test]
fn narrow_elements_are_widened_in_pieces() {
    for shape in [[1, 40_001, 1], [3, 9001, 1], [301, 67, 1], [1, 3, 9001], [2, 301, 67]] {
        let mut array = small_numbers(&shape, 100, 6);
        // The largest value comes twice, late in its line.
        array[[0, shape[1] - 1, 0]] = 120.0;
        array[[0, shape[1] * 2 / 3, 0]] = 120.0;
        let values = array.as_slice().unwrap();
        for element in [I8, F16] {
            let (got, wanted) =
                (reduced(Max, element, values, &shape, &[1]), reduced(Max, F32, values, &shape, &[1]));
            assert_eq!(got, wanted, "{element:?} {shape:?}");
            for extreme in [Extreme::Max, Extreme::Min] {
                let of = |element| position(extreme, element, values, &shape, 1);
                assert_eq!(of(element), of(I64), "{element:?} {shape:?}");
            }
        }
        for axes in [&[1][..], &[0, 2]] {
            assert_eq!(reduced(Mean, U8, values, &shape, axes), reduced(Mean, I64, values, &shape, axes));
        }
    }
}

#[test]
fn long_sums_stay_accurate() {
    let tenths = vec![0.1; 1 << 18];
    for (shape, axis) in [([1, 1 << 18], 1), ([1 << 17, 2], 0), ([1 << 11, 128], 0)] {
        let sums = reduced(Sum, F32, &tenths, &shape, &[axis]);
        assert_close(&sums[..1], &[0.1 * shape[axis] as f64], 2e-6, shape);
    }
    assert_eq!(reduced(Sum, F16, &[1.0; 5000], &[5000], &[0]), [5000.0]);
}

#[test]
fn tensorflows_own_answers() {
    let all = |op, element, values: &[f64]| reduced(op, element, values, &[values.len()], &[0])[0];
    let of_nothing = |element| [Max, Min, Mean, Prod, Sum].map(|op| all(op, element, &[]));
    assert_close(&of_nothing(F16), &[-INFINITY, INFINITY, NAN, 1.0, 0.0], 0.0, "empty");
    assert_eq!(of_nothing(I8), [-128.0, 127.0, 0.0, 1.0, 0.0]);
    assert_eq!([all(All, Bool, &[]), all(Any, Bool, &[])], [1.0, 0.0]);
    assert_eq!([all(All, Bool, &[1.0, 0.0]), all(Any, Bool, &[1.0, 0.0])], [0.0, 1.0]);
    assert_eq!([all(Mean, U8, &[255.0; 300]), all(Mean, I32, &[-3.0, -4.0])], [255.0, -3.0]);
    assert_eq!([all(Mean, C64, &[1.0, 2.0]), all(Prod, I8, &[100.0, 3.0])], [1.5, 44.0]);

    for element in FLOATS {
        let both = |values: &[f64]| {
            [Extreme::Max, Extreme::Min]
                .map(|extreme| position(extreme, element, values, &[values.len()], 0)[0])
        };
        assert_eq!(both(&[NAN, 1.0, 3.0]), [2.0, 1.0]);
        assert_eq!(both(&[NAN, -INFINITY]), [0.0, 1.0]);
        assert_eq!(both(&[NAN; 40]), [0.0, 0.0]);
        assert_eq!(both(&[NAN, 5.0, 1.0, 5.0].repeat(9)), [1.0, 2.0]);
    }
}

#[test]
fn the_first_extreme_is_found() {
    for shape in LENGTHS[1..].iter().flat_map(|&length| [[9, length, 1], [2, length, 3]]) {
        let array = small_numbers(&shape, 128, 2);
        for (extreme, sign) in [(Extreme::Max, -1), (Extreme::Min, 1)] {
            let first = |line: ndarray::ArrayView1<f64>| {
                (0..line.len()).min_by_key(|&index| sign * line[index] as i32).unwrap() as f64
            };
            let wanted: Vec<f64> = array.map_axis(Axis(1), first).into_iter().collect();
            for element in reals() {
                assert_eq!(
                    position(extreme, element, array.as_slice().unwrap(), &shape, 1),
                    wanted,
                    "{element:?} {shape:?}"
                );
            }
        }
    }
}

#[test]
fn scans_agree_with_folds_of_each_prefix() {
    let array = small_numbers(&[2, 4, 5], 2, 3) + 1.0;
    for (axis, flags) in (0..3).flat_map(|axis| (0..4).map(move |flags| (axis, flags))) {
        let scan = Scan { axis, exclusive: flags & 1 == 1, reverse: flags & 2 == 2 };
        for op in [Sum, Prod] {
            let mut wanted = array.clone();
            for (index, mut totals) in wanted.axis_iter_mut(Axis(axis)).enumerate() {
                let own = usize::from(!scan.exclusive);
                let prefix = array.slice_axis(
                    Axis(axis),
                    if scan.reverse { Slice::from(index + 1 - own..) } else { Slice::from(..index + own) },
                );
                totals.assign(&if op == Sum {
                    prefix.sum_axis(Axis(axis))
                } else {
                    prefix.product_axis(Axis(axis))
                });
            }
            for element in reals().chain([C64]) {
                let mut out = output(element, array.len());
                cumulative(op, element, view(&encode(element, &array), &[2, 4, 5]), scan, &mut out).unwrap();
                assert_same(element, &out, &encode(element, &wanted), (op, scan));
            }
        }
    }
}

#[test]
fn softmax_follows_its_definition() {
    for shape in [[1, 1], [3, 5], [700, 10], [2, 3001]] {
        let logits = small_numbers(&shape, 12, 4);
        let logs = &logits - logits.exp().sum_axis(Axis(1)).ln().insert_axis(Axis(1));
        for (element, tolerance) in [(F32, 1e-5), (F64, 1e-12)] {
            let (shifted, mut out) = (encode(element, &(&logits + 1000.0)), output(element, logits.len()));
            softmax(element, view(&shifted, &dimensions(&shape)), &mut out).unwrap();
            assert_close(&decode(element, &out), logs.exp().as_slice().unwrap(), tolerance, shape);
            log_softmax(element, view(&shifted, &dimensions(&shape)), &mut out).unwrap();
            let powers: Vec<f64> = decode(element, &out).into_iter().map(f64::exp).collect();
            assert_close(&powers, logs.exp().as_slice().unwrap(), tolerance, shape);
        }
    }
    for length in [2, 131] {
        for (odd_one, wanted) in
            [(INFINITY, [NAN, NAN]), (NAN, [NAN, NAN]), (-INFINITY, [0.0, 1.0]), (-200.0, [0.0, 1.0])]
        {
            let (mut logits, mut out) = (vec![-INFINITY; length], output(F32, length));
            (logits[0], logits[length - 1]) = (odd_one, 1.0);
            softmax(F32, view(&encode(F32, &logits), &[length as i64]), &mut out).unwrap();
            let got = decode(F32, &out);
            assert_close(&[got[0], got[length - 1]], &wanted, 0.0, (length, odd_one));
        }
    }
}
