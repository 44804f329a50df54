//! Drawing classes by their logits.

use rand_core::Rng;

use super::Philox;
use super::transforms::uniform_double;

/// Fills each row of `out` with classes drawn by one row of `logits`, which becomes their running weights. A logit
/// that is not finite has no weight, and a row without any gives `classes`.
pub fn categorical(mut generator: Philox, logits: &mut [f64], classes: usize, out: &mut [i64]) {
    let samples = out.len() / (logits.len() / classes);
    for (row, out) in logits.chunks_mut(classes).zip(out.chunks_mut(samples)) {
        let largest = row.iter().copied().filter(|logit| logit.is_finite()).fold(f64::MIN, f64::max);
        let mut total = 0.0;
        for logit in row.iter_mut() {
            total += if logit.is_finite() { libm::exp(*logit - largest) } else { 0.0 };
            *logit = total;
        }
        for out in out {
            let point = uniform_double([generator.next_u32(), generator.next_u32()]) * total;
            *out = row.partition_point(|&weight| weight <= point) as i64;
        }
    }
}
