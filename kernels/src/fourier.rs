//! Fourier transforms of rows, on RustFFT. Two of its algorithms serve every length in n log n time, in a fifth of
//! the bytes that its planner brings. Real numbers are float64 here, and complex ones complex128.

use std::sync::Arc;

use num_complex::Complex64;
use rustfft::algorithm::{BluesteinsAlgorithm, Radix4};
use rustfft::{Fft, FftDirection};

use crate::slices::{typed, typed_mut};
use crate::{Buffer, Failure};

/// More rows than a transform holds in tables and working memory, at the length to which it pads them.
const COPIES: usize = 5;

/// Transforms each row of `length` complex numbers in place. There is at least one. The inverse divides by the length.
///
/// ```
/// let mut row = [1f64, 0.0, 2.0, 0.0];
/// tensorpad_kernels::fourier(false, 2, bytemuck::cast_slice_mut(&mut row)).unwrap();
/// assert_eq!(row, [3.0, 0.0, -1.0, 0.0]);
/// ```
pub fn fourier(is_inverse: bool, length: usize, rows: &mut [u8]) -> Result<(), Failure> {
    let direction = if is_inverse { FftDirection::Inverse } else { FftDirection::Forward };
    let padded = if length.is_power_of_two() { length } else { (2 * length - 1).next_power_of_two() };
    // RustFFT's allocations cannot fail gently, so the room for them is tried first.
    drop(Buffer::scratch(padded, COPIES * size_of::<Complex64>())?);
    let radix = Radix4::new(padded, direction);
    if padded == length {
        radix.process(typed_mut::<Complex64>(rows));
    } else {
        BluesteinsAlgorithm::new(length, Arc::new(radix)).process(typed_mut(rows));
        typed_mut::<f64>(rows).chunks_mut(2 * length).for_each(clear_noise);
    }
    if is_inverse {
        typed_mut::<f64>(rows).iter_mut().for_each(|part| *part /= length as f64);
    }
    Ok(())
}

/// Bluestein's method leaves rounding errors where others give an exact zero, which would print as 1e-16.
fn clear_noise(parts: &mut [f64]) {
    let noise = 4.0 * f64::EPSILON * parts.iter().fold(0.0, |largest: f64, part| largest.max(part.abs()));
    parts.iter_mut().filter(|part| part.abs() < noise).for_each(|part| *part = 0.0);
}

/// Writes the first `length / 2 + 1` frequencies of each real row, which is cut or padded with zeros to `length`.
/// `out` is not empty.
pub fn half_spectrum(length: usize, signals: &[u8], out: &mut [u8]) -> Result<(), Failure> {
    let (signals, out, kept) = (typed::<f64>(signals), typed_mut::<Complex64>(out), length / 2 + 1);
    let given = signals.len() / (out.len() / kept);
    let whole = transformed(false, out.len() / kept, length, &|row, at| {
        if at < given { signals[row * given + at].into() } else { Complex64::ZERO }
    })?;
    for (out, spectrum) in out.chunks_mut(kept).zip(typed::<Complex64>(&whole).chunks(length)) {
        out.copy_from_slice(&spectrum[..kept]);
    }
    Ok(())
}

/// The inverse of [`half_spectrum`]. Frequencies that are not given are zero.
pub fn from_half_spectrum(length: usize, spectra: &[u8], out: &mut [u8]) -> Result<(), Failure> {
    let (spectra, out) = (typed::<Complex64>(spectra), typed_mut::<f64>(out));
    let given = spectra.len() / (out.len() / length);
    let whole = transformed(true, out.len() / length, length, &|row, at| match at.min(length - at) {
        frequency if frequency >= given => Complex64::ZERO,
        frequency if frequency == at => spectra[row * given + at],
        frequency => spectra[row * given + frequency].conj(),
    })?;
    out.iter_mut().zip(typed::<Complex64>(&whole)).for_each(|(out, value)| *out = value.re);
    Ok(())
}

fn transformed(
    is_inverse: bool,
    count: usize,
    length: usize,
    element: &dyn Fn(usize, usize) -> Complex64,
) -> Result<Buffer, Failure> {
    let mut rows = Buffer::scratch(count * length, size_of::<Complex64>())?;
    for (row, values) in typed_mut::<Complex64>(&mut rows).chunks_mut(length).enumerate() {
        values.iter_mut().enumerate().for_each(|(at, value)| *value = element(row, at));
    }
    fourier(is_inverse, length, &mut rows)?;
    Ok(rows)
}
