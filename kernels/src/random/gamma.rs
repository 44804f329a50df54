//! The gamma distribution, by the method of Marsaglia and Tsang ("A simple method for generating gamma
//! variables", 2000).

use libm::{log, pow};

use super::Philox;
use super::rejection::{Supply, fill};
use crate::special::digamma;

/// Fills each row of `out` with one draw for each shape parameter.
pub fn gamma(generator: Philox, alphas: &[f64], out: &mut [f64]) {
    fill(generator, alphas, out, &draw);
}

/// The names are the paper's.
fn draw(supply: &mut Supply, alpha: f64) -> f64 {
    if alpha == 1.0 {
        return -log(1.0 - supply.uniform());
    }
    // The method needs an alpha above 1, so a smaller one is drawn with 1 more and then scaled down.
    let d = alpha + if alpha < 1.0 { 2.0 / 3.0 } else { -1.0 / 3.0 };
    let c = 1.0 / 3.0 / d.sqrt();
    loop {
        let x = supply.normal();
        let root = 1.0 + c * x;
        if root <= 0.0 {
            continue;
        }
        let (v, u, square) = (root * root * root, supply.uniform(), x * x);
        if u < 1.0 - 0.0331 * square * square || log(u) < 0.5 * square + d * (1.0 - v + log(v)) {
            return d * v * if alpha < 1.0 { pow(supply.uniform(), 1.0 / alpha) } else { 1.0 };
        }
    }
}

/// How fast a draw `x` moves with `alpha` while its quantile stays: the derivative in alpha of the share that
/// lies above x, over the density.
pub fn gamma_slope(alpha: f64, x: f64) -> f64 {
    match x {
        0.0 => 0.0,
        _ if !(x > 0.0 && alpha > 0.0) => f64::NAN,
        // The distribution is then so nearly normal that the error is about 1 / alpha.
        _ if alpha > 1e7 => 1.0 + (x - alpha) / (2.0 * alpha),
        _ => {
            let terms = 100 + 10 * alpha.sqrt() as u32;
            if x <= alpha.max(1.0) { by_series(alpha, x, terms) } else { by_fraction(alpha, x, terms) }
        }
    }
}

/// The share below x is xᵃ e⁻ˣ / Γ(a + 1) times a sum, whose n-th term is xⁿ / ((a + 1) ⋯ (a + n)).
fn by_series(alpha: f64, x: f64, terms: u32) -> f64 {
    let (mut term, mut log_slope) = (1.0, log(x) - digamma(alpha + 1.0));
    let mut total = log_slope;
    for n in (1..terms).map(f64::from) {
        term *= x / (alpha + n);
        log_slope -= 1.0 / (alpha + n);
        total += term * log_slope;
    }
    -x / alpha * total
}

/// The share above x is xᵃ e⁻ˣ / Γ(a) over Legendre's continued fraction, which is evaluated from its far end.
fn by_fraction(alpha: f64, x: f64, terms: u32) -> f64 {
    let (mut fraction, mut slope) = (x + 2.0 * f64::from(terms) + 1.0 - alpha, -1.0);
    for n in (1..=terms).rev().map(f64::from) {
        let quotient = n * (alpha - n) / fraction;
        slope = (n - quotient * slope) / fraction - 1.0;
        fraction = x + 2.0 * n - 1.0 - alpha + quotient;
    }
    x / fraction * (log(x) - digamma(alpha) - slope / fraction)
}
