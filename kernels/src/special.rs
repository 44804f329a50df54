//! The derivatives of the gamma function's logarithm, which `libm` lacks.

use std::f64::consts::PI;

use libm::{log, pow, round, tan, tgamma};

/// B₂, B₄ and so on.
const BERNOULLI: [f64; 7] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0, 7.0 / 6.0];

/// After this many steps of a recurrence, the asymptotic series are as accurate as a float64.
const STEPS: u8 = 12;

/// NaN at the poles.
pub fn digamma(x: f64) -> f64 {
    if x <= 0.0 {
        return if x == x.floor() { f64::NAN } else { digamma(1.0 - x) - PI / tan(PI * (x - round(x))) };
    }
    let passed: f64 = (0..STEPS).map(|step| 1.0 / (x + f64::from(step))).sum();
    let far = x + f64::from(STEPS);
    let (mut total, mut power) = (log(far) - 0.5 / far - passed, 1.0);
    for (index, bernoulli) in BERNOULLI.iter().enumerate() {
        power /= far * far;
        total -= bernoulli * power / (2 * index + 2) as f64;
    }
    total
}

/// NaN unless the order is a natural number.
pub fn polygamma(order: f64, x: f64) -> f64 {
    if order == 0.0 {
        return digamma(x);
    }
    if order < 0.0 || order != order.floor() {
        return f64::NAN;
    }
    let (exponent, fraction) = (order + 1.0, x - x.floor());
    let sign = pow(-1.0, exponent);
    let sum = if x > 0.0 {
        zeta(exponent, x)
    } else if fraction == 0.0 {
        // The two sides of a pole agree only for an even exponent.
        if sign > 0.0 { f64::INFINITY } else { f64::NAN }
    } else {
        zeta(exponent, fraction) + sign * (zeta(exponent, 1.0 - fraction) - zeta(exponent, 1.0 - x))
    };
    sign * tgamma(exponent) * sum
}

/// The sum of (x + k)⁻ˢ over all natural k, for a positive x, by the Euler-Maclaurin formula.
fn zeta(s: f64, x: f64) -> f64 {
    let passed: f64 = (0..STEPS).map(|step| pow(x + f64::from(step), -s)).sum();
    let far = x + f64::from(STEPS);
    let mut total = passed + pow(far, 1.0 - s) / (s - 1.0) + pow(far, -s) / 2.0;
    let mut term = pow(far, -s - 1.0) * s / 2.0;
    for (index, bernoulli) in BERNOULLI.iter().enumerate() {
        let k = (2 * index + 2) as f64;
        total += bernoulli * term;
        term *= (s + k - 1.0) * (s + k) / ((k + 1.0) * (k + 2.0) * far * far);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    const EULER: f64 = 0.577_215_664_901_532_9;
    const APERY: f64 = 1.202_056_903_159_594_2;

    #[test]
    fn known_values() {
        for (order, x, expected) in [
            (0.0, 1.0, -EULER),
            (0.0, -0.5, 2.0 - EULER - 4f64.ln()),
            (1.0, 1.0, PI * PI / 6.0),
            (1.0, -0.5, PI * PI / 2.0 + 4.0),
            (2.0, 1.0, -2.0 * APERY),
            (2.0, -0.5, 16.0 - 14.0 * APERY),
        ] {
            assert!((polygamma(order, x) - expected).abs() < 1e-13, "order {order} at {x}");
        }
    }
}
