//! Running a vector loop over a length that is no multiple of its step.

use crate::movers::copy_run;

/// Reads the first bytes and writes the second.
pub type Loop = fn(&[u8], &mut [u8]);

/// Runs a loop that takes whole steps, of up to 64 bytes, and gives it the remainder padded with zeros.
pub fn padded(run: Loop, source: &[u8], source_step: usize, out: &mut [u8], out_step: usize) {
    run(source, out);
    let steps = source.len() / source_step;
    let rest = &source[steps * source_step..];
    if !rest.is_empty() {
        let (mut last_source, mut last_out) = ([0; 64], [0; 64]);
        copy_run(rest, &mut last_source[..rest.len()]);
        run(&last_source[..source_step], &mut last_out);
        let length = rest.len() * out_step / source_step;
        copy_run(&last_out[..length], &mut out[steps * out_step..][..length]);
    }
}
