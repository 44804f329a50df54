//! The error bounds that `crate::approximations` states.

use super::{test, *};
use crate::Unary::{self, *};
use crate::{Binary, binary, unary};

type Bound = (Unary, fn(f64) -> f64, f64);

const BOUNDS: [Bound; 13] = [
    (Exp, f64::exp, 1.1),
    (Tanh, f64::tanh, 3.0),
    (Sigmoid, |x| 1.0 / (1.0 + (-x).exp()), 3.0),
    (Log, f64::ln, 0.501),
    (Sin, f64::sin, 0.501),
    (Cos, f64::cos, 0.501),
    (Asin, f64::asin, 0.501),
    (Acos, f64::acos, 0.501),
    (Atan, f64::atan, 0.501),
    (Erfc, libm::erfc, 0.501),
    (Log1p, f64::ln_1p, 0.501),
    (Expm1, f64::exp_m1, 0.501),
    (Softplus, |x| if x > 50.0 { x } else { x.exp().ln_1p() }, 0.501),
];

fn error_in_ulp(got: f32, exact: f64) -> f64 {
    if got == exact as f32 || (got.is_nan() && exact.is_nan()) {
        return 0.0;
    }
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits()).max(f32::MIN_POSITIVE.into());
    (f64::from(got) - exact).abs() / (binade * f64::from(f32::EPSILON))
}

fn check_every(step: usize) {
    let mut exceeded = Vec::new();
    for (op, exact, bound) in BOUNDS {
        let mut all = (0..=u32::MAX).step_by(step).map(f32::from_bits).peekable();
        let (mut largest, mut at) = (0.0, 0.0);
        while all.peek().is_some() {
            let inputs: Vec<f32> = all.by_ref().take(1 << 12).collect();
            let mut results = vec![0f32; inputs.len()];
            unary(op, F32, bytemuck::cast_slice(&inputs), bytemuck::cast_slice_mut(&mut results)).unwrap();
            for (x, got) in inputs.into_iter().zip(results) {
                let error = error_in_ulp(got, exact(x.into()));
                if error > largest || error.is_nan() {
                    (largest, at) = (error, x);
                }
            }
        }
        println!("{op:?}: {largest} ULP at {at:e}");
        exceeded.extend((largest > bound || largest.is_nan()).then_some(op));
    }
    assert_eq!(exceeded, []);
}

#[test]
fn bounds_hold_across_the_float32_range() {
    check_every(20_011);
}

#[test]
#[ignore = "takes minutes: cargo test --release -p tensorpad-kernels -- --ignored --nocapture"]
fn bounds_hold_for_every_float32() {
    check_every(1);
}

#[test]
fn a_result_does_not_depend_on_its_neighbours() {
    let tame: Vec<f32> = (-4300..=4300).map(|step| step as f32 / 100.0).collect();
    let among_wild: Vec<f32> = tame.iter().flat_map(|&x| [x, 1e3]).collect();
    for op in [Exp, Sigmoid, Tanh] {
        let [alone, mixed] = [&tame, &among_wild].map(|inputs| {
            let mut results = vec![0u32; inputs.len()];
            unary(op, F32, bytemuck::cast_slice(inputs), bytemuck::cast_slice_mut(&mut results)).unwrap();
            results
        });
        assert!(alone.iter().eq(mixed.iter().step_by(2)), "{op:?}");
    }
}

#[test]
fn float32_powers_round_as_exact_ones_do() {
    let edges = EDGES.map(|edge| edge as f32);
    let bases =
        (0..=u32::MAX).step_by(14_000_029).map(f32::from_bits).chain(edges).chain([1.000_001, 4097.0]);
    let exponents: Vec<f32> = (-150..150).map(|step| step as f32 / 6.0).chain(edges).collect();
    let (mut results, shape) = (vec![0f32; exponents.len()], [exponents.len() as i64]);
    for base in bases {
        let (left, right) =
            (view(bytemuck::bytes_of(&base), &[]), view(bytemuck::cast_slice(&exponents), &shape));
        binary(Binary::Pow, F32, left, right, &shape, bytemuck::cast_slice_mut(&mut results)).unwrap();
        for (&exponent, got) in exponents.iter().zip(&results) {
            let exact = f64::from(base).powf(exponent.into());
            let is_sign_right = exact.is_nan() || got.is_sign_negative() == exact.is_sign_negative();
            assert!(error_in_ulp(*got, exact) <= 0.501 && is_sign_right, "{base:e} ^ {exponent} is {got:e}");
        }
    }
}

#[test]
fn float32_powers_keep_their_digits_where_the_exponent_magnifies_the_logarithm() {
    let bases: Vec<f32> = (0..50_001).map(|step| 0.6 + step as f32 * 1.7e-5).collect();
    let reaching = |(index, base): (usize, &f32)| ((index % 283) as f32 - 152.3) / base.log2();
    let exponents: Vec<f32> = bases.iter().enumerate().map(reaching).collect();
    let (mut results, shape) = (vec![0f32; bases.len()], [bases.len() as i64]);
    let [left, right] = [&bases, &exponents].map(|values| view(bytemuck::cast_slice(values), &shape));
    binary(Binary::Pow, F32, left, right, &shape, bytemuck::cast_slice_mut(&mut results)).unwrap();
    for ((&base, &exponent), got) in bases.iter().zip(&exponents).zip(results) {
        let exact = f64::from(base).powf(exponent.into());
        assert!(error_in_ulp(got, exact) <= 0.501, "{base:e} ^ {exponent} is {got:e}");
    }
}

#[test]
fn float64_functions_are_within_one_ulp_of_the_standard_librarys() {
    let moderate = (-50_000..50_000).map(|step| f64::from(step) * 0.015_013);
    let inputs: Vec<f64> =
        moderate.chain((0..50_000).map(|step| f64::from_bits(u64::MAX / 50_000 * step))).collect();
    for (op, exact) in [(Exp, f64::exp as fn(f64) -> f64), (Log, f64::ln)] {
        let mut results = vec![0f64; inputs.len()];
        unary(op, F64, bytemuck::cast_slice(&inputs), bytemuck::cast_slice_mut(&mut results)).unwrap();
        for (&x, got) in inputs.iter().zip(results) {
            let are_nan = got.is_nan() && exact(x).is_nan();
            assert!(are_nan || got.to_bits().abs_diff(exact(x).to_bits()) <= 1, "{op:?}({x:e}) is {got:e}");
        }
    }
}

#[test]
fn the_values_that_tutorials_print_have_tensorflows_digits() {
    let of = |op, element, inputs: &[f64]| {
        let mut out = output(element, inputs.len());
        unary(op, element, &encode(element, inputs), &mut out).unwrap();
        out
    };
    assert_same(F64, &of(Exp, F64, &[1.0]), &encode(F64, &[std::f64::consts::E]), Exp);
    assert_same(
        F32,
        &of(Exp, F32, &[1.0, 2.0, 3.0]),
        &encode(F32, &[2.718_281_7, 7.389_056, 20.085_537]),
        Exp,
    );
    assert_same(F32, &of(Tanh, F32, &[1.0, 2.0]), &encode(F32, &[0.761_594_2, 0.964_027_6]), Tanh);
    assert_same(
        F32,
        &of(Sigmoid, F32, &[0.0, 1.0, -1.0]),
        &encode(F32, &[0.5, 0.731_058_6, 0.268_941_43]),
        Sigmoid,
    );
}
