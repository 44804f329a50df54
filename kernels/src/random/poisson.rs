//! The Poisson distribution: by Knuth's product of uniforms for a small rate, and otherwise by Hörmann's
//! transformed rejection ("The transformed rejection method for generating Poisson random variables", 1993).

use libm::{exp, lgamma, log};

use super::Philox;
use super::rejection::{Supply, fill};

/// Fills each row of `out` with one draw for each rate. A count above `greatest` is drawn again, unless the rate
/// itself lies above it or is NaN, which is then the result.
pub fn poisson(generator: Philox, rates: &[f64], greatest: f64, out: &mut [f64]) {
    fill(generator, rates, out, &|supply, rate| match rate {
        ..10.0 => by_product(supply, rate),
        _ if rate <= greatest => by_rejection(supply, rate, greatest),
        _ => rate,
    });
}

fn by_product(supply: &mut Supply, rate: f64) -> f64 {
    let (limit, mut product, mut count) = (exp(-rate), supply.uniform(), 0.0);
    while product > limit {
        product *= supply.uniform();
        count += 1.0;
    }
    count
}

/// The names are the paper's.
fn by_rejection(supply: &mut Supply, rate: f64, greatest: f64) -> f64 {
    let b = 0.931 + 2.53 * rate.sqrt();
    let a = -0.059 + 0.02483 * b;
    loop {
        let (u, v) = (supply.uniform() - 0.5, supply.uniform());
        let us = 0.5 - u.abs();
        let k = f64::floor((2.0 * a / us + b) * u + rate + 0.43);
        if k > greatest {
            continue;
        }
        if us >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2.0) {
            return k;
        }
        if k < 0.0 || (us < 0.013 && v > us) {
            continue;
        }
        let height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (us * us) + b);
        if log(height) <= -rate + k * log(rate) - lgamma(k + 1.0) {
            return k;
        }
    }
}
