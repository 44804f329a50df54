//! The binomial distribution: by waiting times for a small mean, and otherwise by Hörmann's
//! transformed rejection ("The generation of binomial random variates", 1993).

use libm::{log, log1p};

use super::Philox;
use super::transforms::uniform_double;

/// Fills each row of `out` with one draw for each count and probability. Unless `is_double`, the
/// parameters were float32, in which TensorFlow chooses the method.
pub fn binomial(generator: Philox, counts: &[f64], probabilities: &[f64], is_double: bool, out: &mut [f64]) {
    let narrowed = |value: f64| if is_double { value } else { (value as f32).into() };
    let rows = out.len() / counts.len();
    for (index, out) in out.iter_mut().enumerate() {
        let (row, column) = (index / counts.len(), index % counts.len());
        let (count, probability) = (counts[column], probabilities[column]);
        let rarer = probability.min(narrowed(1.0 - probability));
        // Each draw has blocks of its own, numbered down the columns.
        let blocks = |each: u64| generator.skipping((each * (column * rows + row) as u64).into());
        let rare_outcomes = match narrowed(count * rarer) {
            _ if count <= 0.0 => {
                *out = 0.0;
                continue;
            }
            _ if rarer <= 0.0 => 0.0,
            mean if mean >= 10.0 => by_rejection(blocks(256), count, rarer),
            mean if mean < 10.0 => by_waiting(blocks(42), count, rarer),
            _ => f64::NAN,
        };
        *out = if probability > 0.5 { count - rare_outcomes } else { rare_outcomes };
    }
}

/// The two uniform numbers of a block, in the order in which TensorFlow uses them.
fn uniforms(generator: &mut Philox) -> [f64; 2] {
    let [a, b, c, d] = generator.next_block();
    [uniform_double([c, d]), uniform_double([a, b])]
}

/// Counts how many geometric waits fit into the trials.
fn by_waiting(mut generator: Philox, count: f64, probability: f64) -> f64 {
    let (mut trials, mut successes) = (0.0, 0.0);
    loop {
        for uniform in uniforms(&mut generator) {
            trials -= f64::floor(-log(uniform) / log1p(-probability));
            if trials > count {
                return successes;
            }
            successes += 1.0;
        }
    }
}

/// The names are the paper's.
fn by_rejection(mut generator: Philox, n: f64, p: f64) -> f64 {
    let deviation = f64::sqrt(n * p * (1.0 - p));
    let b = 1.15 + 2.53 * deviation;
    let a = -0.0873 + 0.0248 * b + 0.01 * p;
    let (mode, odds) = (f64::floor((n + 1.0) * p), p / (1.0 - p));
    loop {
        let [u, v] = uniforms(&mut generator);
        let us = 0.5 - (u - 0.5).abs();
        let k = f64::floor((2.0 * a / us + b) * (u - 0.5) + (n * p + 0.5));
        if us >= 0.07 && v <= 0.92 - 4.2 / b {
            return k;
        }
        if !(0.0..=n).contains(&k) {
            continue;
        }
        let log_ratio_to_mode = (mode + 0.5) * log((mode + 1.0) / (odds * (n - mode + 1.0)))
            + (n + 1.0) * log((n - mode + 1.0) / (n - k + 1.0))
            + (k + 0.5) * log(odds * (n - k + 1.0) / (k + 1.0))
            + (stirling_error(mode) + stirling_error(n - mode) - stirling_error(k) - stirling_error(n - k));
        if log(v * (2.83 + 5.1 / b) * deviation / (a / (us * us) + b)) <= log_ratio_to_mode {
            return k;
        }
    }
}

/// What Stirling's formula leaves out of `ln k!`.
fn stirling_error(k: f64) -> f64 {
    if k > 9.0 {
        let square = (k + 1.0) * (k + 1.0);
        return (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / 1260.0 / square) / square) / (k + 1.0);
    }
    let (factorial, k) = ((1..=k as u32).product::<u32>(), f64::floor(k));
    log(f64::from(factorial) / f64::sqrt(std::f64::consts::TAU)) - (k + 0.5) * log(k + 1.0) + k + 1.0
}
