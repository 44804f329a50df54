use super::{test, *};
use crate::Binary::{self, *};
use crate::{Failure, binary, binary_assign};

const ARITHMETIC: [Binary; 9] = [Add, Sub, Mul, Div, FloorDiv, FloorMod, Maximum, Minimum, SquaredDifference];
const COMPARISONS: [Binary; 6] = [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual];

fn compare<T: PartialOrd>(op: Binary, a: T, b: T) -> Number {
    let outcomes = [a == b, a != b, a < b, a <= b, a > b, a >= b];
    Number::Integer(outcomes[COMPARISONS.iter().position(|&other| other == op).unwrap()].into())
}

fn scalar(op: Binary, element: Element, left: Number, right: Number) -> Number {
    let rounded = |value| Number::read(element, &Number::Float(value).write(element)).float();
    match (left, right) {
        (Number::Integer(a), Number::Integer(b)) => Number::Integer(match op {
            Add => a + b,
            Sub => a - b,
            Mul => a.wrapping_mul(b),
            Div => a / b,
            FloorDiv => (a * b.signum()).div_euclid(b.abs()),
            FloorMod => (a * b.signum()).rem_euclid(b.abs()) * b.signum(),
            Maximum => a.max(b),
            Minimum => a.min(b),
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            SquaredDifference => (a - b).wrapping_pow(2),
            _ => return compare(op, a, b),
        }),
        _ => {
            let (a, b) = (left.float(), right.float());
            Number::Float(match op {
                Add => a + b,
                Sub => a - b,
                DivNoNan | Mask if b == 0.0 => 0.0,
                Mask => a,
                Mul => a * b,
                MulStep => a * f64::from(b > 0.0),
                Div | DivNoNan => a / b,
                FloorDiv => rounded(a / b).floor(),
                FloorMod if a % b != 0.0 && (a % b < 0.0) != (b < 0.0) => a % b + b,
                FloorMod => a % b,
                Maximum | Minimum if a.is_nan() || b.is_nan() => NAN,
                Maximum => {
                    if a > b {
                        a
                    } else {
                        b
                    }
                }
                Minimum => {
                    if a < b {
                        a
                    } else {
                        b
                    }
                }
                SquaredDifference => rounded(a - b) * rounded(a - b),
                _ => return compare(op, a, b),
            })
        }
    }
}

fn apply(op: Binary, element: Element, left: &[u8], right: &[u8]) -> Result<Buffer, Failure> {
    let [left_shape, right_shape] = [left, right].map(|bytes| [(bytes.len() / element.width()) as i64]);
    let shape = if left_shape == [1] { right_shape } else { left_shape };
    let mut out = output(op.output(element), shape[0] as usize);
    binary(op, element, view(left, &left_shape), view(right, &right_shape), &shape, &mut out)?;
    Ok(out)
}

fn check(op: Binary, element: Element) {
    for length in LENGTHS {
        for (left_length, right_length) in [(length, length), (1, length), (length, 1)] {
            let (mut left, mut right) =
                (awkward(element, left_length, 1), awkward(element, right_length, length as u64));
            if element.is_integer() && matches!(op, Div | FloorDiv | FloorMod) {
                right.chunks_mut(element.width()).for_each(|divisor| divisor[0] |= 1);
            }
            let pairs =
                unpack(element, &left).into_iter().cycle().zip(unpack(element, &right).into_iter().cycle());
            let wanted = pack(op.output(element), pairs.take(length).map(|(a, b)| scalar(op, element, a, b)));
            let case = (op, element, left_length, right_length);
            assert_same(op.output(element), &apply(op, element, &left, &right).unwrap(), &wanted, case);
            if left_length == length && op.output(element) == element {
                binary_assign(op, element, &mut left, &right).unwrap();
                assert_same(element, &left, &wanted, ("in place", case));
            }
        }
    }
}

#[test]
fn each_function_follows_the_scalar_rule() {
    for op in ARITHMETIC.into_iter().chain(COMPARISONS) {
        reals().for_each(|element| check(op, element));
    }
    for op in [DivNoNan, MulStep, Mask] {
        FLOATS.into_iter().for_each(|element| check(op, element));
    }
    for op in [And, Or, Xor] {
        reals().filter(|element| element.is_integer()).for_each(|element| check(op, element));
    }
    [And, Or, Xor, Equal, NotEqual].into_iter().for_each(|op| check(op, Bool));
}

#[test]
fn float_remainders_are_exact_at_any_distance() {
    let spread = |step: u64| (0..150).map(move |index| f64::from_bits(step.wrapping_mul(index)));
    let dividends = encode(F64, &spread(0x01B4_E81B_4E81_B4E7).chain([5e-324, f64::MAX]).collect::<Vec<_>>());
    for divisor in spread(0x0369_D036_9D03_69D1).chain([1.5e-323, 3.0, INFINITY]) {
        let wanted =
            unpack(F64, &dividends).into_iter().map(|a| scalar(FloorMod, F64, a, Number::Float(divisor)));
        let got = apply(FloorMod, F64, &dividends, &encode(F64, &[divisor])).unwrap();
        assert_same(F64, &got, &pack(F64, wanted), divisor);
    }
}

#[test]
fn broadcasting_agrees_with_ndarray() {
    let cases: [(&[usize], &[usize]); 14] = [
        (&[50, 3], &[3]),
        (&[50, 1], &[50, 3]),
        (&[1, 3], &[700, 3]),
        (&[700, 10], &[700, 1]),
        (&[3, 70], &[70]),
        (&[3, 1], &[3, 70]),
        (&[9, 1], &[1, 5]),
        (&[2, 1, 3, 1, 30], &[4, 3, 2, 30]),
        (&[2, 1, 2], &[2, 1]),
        (&[0, 3], &[1, 3]),
        // These take several tiles, of which the last is short.
        (&[70, 1, 16], &[8, 16]),
        (&[3, 1, 1, 2, 3], &[500, 3, 1, 3]),
        (&[2, 3, 900, 1], &[3, 1, 5]),
        (&[2, 600, 2, 4], &[2, 1, 2, 1]),
    ];
    for (left, right) in cases {
        let (left, right) = (small_numbers(left, 9, 1) + 9.0, small_numbers(right, 12, 2));
        let differences = &left - &right;
        for element in [I8, F16, F32, F64, C128] {
            let results =
                [(Sub, differences.clone()), (Equal, differences.mapv(|value| f64::from(value == 0.0)))];
            for (op, wanted) in results {
                let mut out = output(op.output(element), wanted.len());
                let shapes = [&left, &right, &wanted].map(|array| dimensions(array.shape()));
                let (left, right) = (encode(element, &left), encode(element, &right));
                binary(op, element, view(&left, &shapes[0]), view(&right, &shapes[1]), &shapes[2], &mut out)
                    .unwrap();
                assert_same(op.output(element), &out, &encode(op.output(element), &wanted), (op, shapes));
            }
        }
    }
}

#[test]
fn a_failure_leaves_the_target_alone() {
    let cases = [
        (Div, 0.0, Failure::DivisionByZero),
        (FloorMod, 0.0, Failure::DivisionByZero),
        (Pow, -1.0, Failure::NegativePower),
        (Atan2, 1.0, Failure::Unsupported),
    ];
    for (op, last, failure) in cases {
        let mut target = encode(I32, &[8.0, 9.0]);
        assert_eq!(binary_assign(op, I32, &mut target, &encode(I32, &[2.0, last])), Err(failure));
        assert_eq!(decode(I32, &target), [8.0, 9.0]);
    }
}

#[test]
fn tensorflows_own_answers() {
    let real = |op, element, a: &[f64], b: &[f64]| {
        decode(element, &apply(op, element, &encode(element, a), &encode(element, b)).unwrap())
    };
    assert_eq!(real(Pow, I32, &[3.0, 0.0, -2.0], &[40.0, 0.0, 3.0]), [689_956_897.0, 1.0, -8.0]);
    assert_close(
        &real(Pow, F32, &[1.0, -1.0, 6.0, -3.0], &[NAN, 0.1, -3.0, 2.0]),
        &[1.0, NAN, 0.004_629_629, 9.0],
        1e-6,
        Pow,
    );
    assert_eq!(real(Pow, F32, &[3.0, -0.5, INFINITY], &[2.0]), [9.0, 0.25, INFINITY]);
    assert_close(&real(Atan2, F32, &[1.0, -6.0], &[0.1, 3.0]), &[1.471_127_7, -1.107_148_8], 1e-7, Atan2);

    let complex = |op, a: [f64; 2], b: [f64; 2]| {
        decode(F32, &apply(op, C64, &encode(F32, &a), &encode(F32, &b)).unwrap())
    };
    assert_eq!(complex(Mul, [1.0, 2.0], [3.0, -1.0]), [5.0, 5.0]);
    assert_eq!(complex(Div, [1e30, 1e30], [1e30, 1e30]), [1.0, 0.0]);
    assert_eq!(complex(Div, [1.0, 2.0], [0.0, 0.0]), [INFINITY, INFINITY]);
    assert_eq!(complex(DivNoNan, [1.0, 2.0], [0.0, 0.0]), [0.0, 0.0]);
    assert_eq!(complex(SquaredDifference, [1.0, 2.0], [3.0, -1.0]), [13.0, 0.0]);
    assert_eq!(complex(Pow, [0.0, 0.0], [2.0, 0.0]), [0.0, 0.0]);
    assert_close(&complex(Pow, [-8.0, 0.0], [1.0 / 3.0, 0.0]), &[1.0, 1.732_050_8], 1e-6, Pow);
}
