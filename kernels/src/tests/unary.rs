use num_complex::Complex64;

use super::{test, *};
use crate::Unary::{self, *};
use crate::unary;

fn apply(op: Unary, element: Element, source: &[u8]) -> Buffer {
    let mut out = output(op.output(element), source.len() / element.width());
    unary(op, element, source, &mut out).unwrap();
    out
}

type Rule<T> = (Unary, fn(T) -> T);

#[test]
fn exact_functions_follow_the_scalar_rule() {
    let floats: [Rule<f64>; 13] = [
        (Neg, |x| -x),
        (Abs, f64::abs),
        (Sign, |x| if x == 0.0 { 0.0 } else { x.signum() }),
        (Square, |x| x * x),
        (Sqrt, f64::sqrt),
        (Reciprocal, f64::recip),
        (Floor, f64::floor),
        (Ceil, f64::ceil),
        (Round, f64::round_ties_even),
        (Relu, |x| if x <= 0.0 { 0.0 } else { x }),
        (IsNan, |x| x.is_nan().into()),
        (IsInf, |x| x.is_infinite().into()),
        (IsFinite, |x| x.is_finite().into()),
    ];
    let integers: [Rule<i128>; 6] = [
        (Neg, |x| -x),
        (Abs, i128::abs),
        (Sign, i128::signum),
        (Square, |x| x.wrapping_mul(x)),
        (Round, |x| x),
        (Relu, |x| x.max(0)),
    ];
    for (element, length) in reals().flat_map(|element| LENGTHS.map(|length| (element, length))) {
        let source = awkward(element, length, 3);
        for rule in 0..if element.is_integer() { integers.len() } else { floats.len() } {
            let op = if element.is_integer() { integers[rule].0 } else { floats[rule].0 };
            let wanted = unpack(element, &source).into_iter().map(|number| match number {
                Number::Integer(x) => Number::Integer(integers[rule].1(x)),
                Number::Float(x) => Number::Float(floats[rule].1(x)),
            });
            assert_same(
                op.output(element),
                &apply(op, element, &source),
                &pack(op.output(element), wanted),
                (op, length),
            );
        }
    }
    assert_eq!(*apply(Not, Bool, &[0, 1].repeat(9)), [1, 0].repeat(9));
}

#[test]
fn other_functions_are_close_to_the_standard_librarys() {
    let rules: [Rule<f64>; 14] = [
        (Rsqrt, |x| x.sqrt().recip()),
        (Exp, f64::exp),
        (Expm1, f64::exp_m1),
        (Log, f64::ln),
        (Log1p, f64::ln_1p),
        (Sin, f64::sin),
        (Cos, f64::cos),
        (Tan, f64::tan),
        (Asin, f64::asin),
        (Acos, f64::acos),
        (Atan, f64::atan),
        (Tanh, f64::tanh),
        (Sigmoid, |x| 1.0 / (1.0 + (-x).exp())),
        (Softplus, |x| if x > 50.0 { x } else { x.exp().ln_1p() }),
    ];
    for (op, rule) in rules {
        for (element, tolerance) in [(F16, 1e-3), (BF16, 1e-2), (F32, 4e-7), (F64, 1e-15)] {
            for length in LENGTHS {
                let source = awkward(element, length, 4);
                let wanted: Vec<f64> = decode(element, &source).into_iter().map(rule).collect();
                let (got, wanted) = (
                    decode(element, &apply(op, element, &source)),
                    decode(element, &encode(element, &wanted)),
                );
                assert_close(&got, &wanted, tolerance, (op, element));
                let mut zeros = got.iter().zip(&wanted).filter(|(_, wanted)| **wanted == 0.0);
                assert!(
                    zeros.all(|(got, wanted)| got.to_bits() == wanted.to_bits()),
                    "{op:?} {element:?}: sign of zero"
                );
            }
        }
    }
}

fn of_complex(op: Unary, z: Complex64) -> Vec<f64> {
    decode(F64, &apply(op, C128, bytemuck::bytes_of(&z)))
}

#[test]
fn complex_functions_agree_with_num_complex() {
    let rules: [Rule<Complex64>; 18] = [
        (Neg, |z| -z),
        (Conj, |z| z.conj()),
        (Sign, |z| z / z.norm()),
        (Square, |z| z * z),
        (Sqrt, Complex64::sqrt),
        (Rsqrt, |z| z.sqrt().inv()),
        (Reciprocal, |z| z.inv()),
        (Exp, Complex64::exp),
        (Expm1, |z| z.exp() - 1.0),
        (Log, Complex64::ln),
        (Log1p, |z| (z + 1.0).ln()),
        (Sin, Complex64::sin),
        (Cos, Complex64::cos),
        (Tan, Complex64::tan),
        (Asin, Complex64::asin),
        (Acos, Complex64::acos),
        (Atan, Complex64::atan),
        (Tanh, Complex64::tanh),
    ];
    for (op, rule) in rules {
        for (re, im) in [(3.0, 4.0), (-0.3, 0.2), (0.7, -1.5), (-2.0, -0.1)] {
            let z = Complex64::new(re, im);
            assert_close(&of_complex(op, z), &[rule(z).re, rule(z).im], 1e-12, (op, z));
        }
    }
}

#[test]
fn complex_edges_are_tensorflows() {
    use std::f64::consts::{FRAC_PI_2, PI};
    let cases: [(Unary, [f64; 2], &[f64]); 12] = [
        (Abs, [3e200, 4e200], &[5e200]),
        (Real, [3.0, 4.0], &[3.0]),
        (Imag, [3.0, 4.0], &[4.0]),
        (Sign, [0.0, 0.0], &[0.0, 0.0]),
        (Sqrt, [-4.0, 0.0], &[0.0, 2.0]),
        (Asin, [2.0, 0.0], &[FRAC_PI_2, 1.316_957_896_924_816_6]),
        (Acos, [-2.0, 0.0], &[PI, -1.316_957_896_924_816_6]),
        (Atan, [0.0, 2.0], &[FRAC_PI_2, 0.549_306_144_334_054_9]),
        (Tanh, [1000.0, 1.0], &[1.0, 0.0]),
        (Sigmoid, [3.0, 4.0], &[1.032_072_199_588_268_5, -0.040_195_507_655_084_08]),
        (Log1p, [1e-10, 1e-10], &[1e-10, 9.999_999_999e-11]),
        (Expm1, [1e-10, 1e-10], &[1e-10, 1.000_000_000_1e-10]),
    ];
    for (op, [re, im], wanted) in cases {
        assert_close(&of_complex(op, Complex64::new(re, im)), wanted, 1e-14, op);
    }
}
