//! Resizing images, whose axes are batch, height, width and channels. The caller says where each new row and
//! column comes from. No output is empty.

use bytemuck::Pod;

use crate::simd::{F32x4, Vector};
use crate::slices::{typed, typed_mut, whole, whole_mut};
use crate::{Buffer, Element, Failure, View, cast, gather_rows};

/// A place between two rows or columns.
#[derive(Clone, Copy)]
pub struct Between {
    pub lower: u32,
    pub upper: u32,
    /// How far it lies from the lower towards the upper.
    pub fraction: f32,
}

/// A pixel is loaded and stored as whole vectors, which reach up to three floats past its end.
const SPARE: usize = 3;

fn scratch(floats: usize) -> Result<Buffer, Failure> {
    let mut buffer = floats.checked_mul(4).and_then(Buffer::new).ok_or(Failure::OutOfMemory)?;
    buffer.fill(0);
    Ok(buffer)
}

/// Interpolates along each row, and then between two such rows, which is TensorFlow's order. `out` is float32.
pub fn resize_bilinear(
    element: Element,
    images: View,
    rows: &[Between],
    columns: &[Between],
    out: &mut [u8],
) -> Result<(), Failure> {
    let [height, width, channels] = [2, 1, 0].map(|depth| images.length_from_end(depth));
    let (length, new_length) = (width * channels, columns.len() * channels);
    let columns = Columns::new(columns, width, channels);
    let mut converted = scratch(length + SPARE)?;
    let mut stretch = |row: usize, out: &mut Buffer| {
        let rest = &images.bytes[row * length * element.width()..];
        let source = if element == Element::F32 && rest.len() >= converted.len() {
            &rest[..converted.len()]
        } else {
            cast(element, &rest[..length * element.width()], Element::F32, &mut converted[..4 * length]);
            &converted
        };
        columns.stretch(typed(source), typed_mut(out));
    };
    // Two stretched rows, with their numbers. Neighbouring results often share them.
    let mut upper = (usize::MAX, scratch(new_length + SPARE)?);
    let mut lower = (usize::MAX, scratch(new_length + SPARE)?);
    for (index, out) in typed_mut::<f32>(out).chunks_exact_mut(new_length).enumerate() {
        let (first_row, between) = (index / rows.len() * height, rows[index % rows.len()]);
        let wanted = [between.lower, between.upper].map(|row| first_row + row as usize);
        if lower.0 != wanted[0] && upper.0 == wanted[0] {
            std::mem::swap(&mut lower, &mut upper);
        }
        for ((held, buffer), row) in [&mut lower, &mut upper].into_iter().zip(wanted) {
            if std::mem::replace(held, row) != row {
                stretch(row, buffer);
            }
        }
        blend(typed(&lower.1), typed(&upper.1), between.fraction, out);
    }
    Ok(())
}

/// The columns of a result, none of which reads past a row of `width` pixels.
struct Columns<'a> {
    places: &'a [Between],
    width: usize,
    channels: usize,
}

impl Columns<'_> {
    fn new(places: &[Between], width: usize, channels: usize) -> Columns<'_> {
        assert!(places.iter().all(|place| (place.lower.max(place.upper) as usize) < width));
        Columns { places, width, channels }
    }

    /// Both rows have [`SPARE`] floats after them.
    #[inline(never)]
    fn stretch(&self, source: &[f32], out: &mut [f32]) {
        let Columns { places, width, channels } = *self;
        let floats = |pixels: usize| pixels as u64 * channels as u64 + SPARE as u64;
        assert!(floats(width) <= source.len() as u64 && floats(places.len()) <= out.len() as u64);
        // The last channels come first, because what they store past a pixel's end the first ones must overwrite.
        for channel in (0..channels.div_ceil(4)).rev().map(|group| 4 * group) {
            let (source, mut out) = (source[channel..].as_ptr(), out[channel..].as_mut_ptr());
            for &Between { lower, upper, fraction } in places {
                // SAFETY: each vector starts within a pixel of its row. Indexing would double the loop's length.
                unsafe {
                    let load =
                        |pixel: u32| source.add(pixel as usize * channels).cast::<F32x4>().read_unaligned();
                    let (left, right) = (load(lower), load(upper));
                    out.cast::<F32x4>().write_unaligned(left + (right - left) * F32x4::splat(fraction));
                }
                out = out.wrapping_add(channels);
            }
        }
    }
}

#[inline(never)]
fn blend(top: &[f32], bottom: &[f32], fraction: f32, out: &mut [f32]) {
    let (fractions, done) = (F32x4::splat(fraction), out.len() / 4 * 4);
    for ((out, top), bottom) in
        whole_mut::<F32x4>(out).iter_mut().zip(whole::<F32x4>(top)).zip(whole::<F32x4>(bottom))
    {
        let (top, bottom) = (top.0, bottom.0);
        out.0 = top + (bottom - top) * fractions;
    }
    for at in done..out.len() {
        out[at] = top[at] + (bottom[at] - top[at]) * fraction;
    }
}

/// Copies the pixels at these rows and columns. An element has `width` bytes.
pub fn resize_nearest(width: usize, images: View, rows: &[u32], columns: &[u32], out: &mut [u8]) {
    fn gather<Pixel: Pod>(source: &[u8], columns: &[u32], out: &mut [u8]) {
        let source = whole::<Pixel>(source);
        for (out, &column) in whole_mut::<Pixel>(out).iter_mut().zip(columns) {
            *out = source[column as usize];
        }
    }
    let pixel_bytes = images.length_from_end(0) * width;
    let (length, new_length) = (images.length_from_end(1) * pixel_bytes, columns.len() * pixel_bytes);
    let sources = images.bytes.chunks_exact(images.length_from_end(2) * length);
    for (image, out) in sources.zip(out.chunks_exact_mut(rows.len() * new_length)) {
        for (index, &row) in rows.iter().enumerate() {
            let start = index * new_length;
            if index > 0 && rows[index - 1] == row {
                out.copy_within(start - new_length..start, start);
                continue;
            }
            let (source, out) = (&image[row as usize * length..][..length], &mut out[start..][..new_length]);
            match pixel_bytes {
                3 => gather::<[u8; 3]>(source, columns, out),
                12 => gather::<[u32; 3]>(source, columns, out),
                _ => gather_rows(pixel_bytes, source, columns, out),
            }
        }
    }
}

/// What one position along an axis gives to one position of the result.
#[derive(Clone, Copy)]
pub struct Tap {
    pub from: u32,
    pub to: u32,
    pub weight: f32,
}

/// Replaces one axis of float32 `source` by `count` weighted sums, to which the taps add in their order.
pub fn resample(source: View, axis: usize, taps: &[Tap], count: usize, out: &mut [u8]) {
    let [_, length, inner] = source.around(axis);
    out.fill(0);
    let blocks = typed::<f32>(source.bytes).chunks_exact(length * inner);
    for (block, out) in blocks.zip(typed_mut::<f32>(out).chunks_exact_mut(count * inner)) {
        for &Tap { from, to, weight } in taps {
            let (run, sums) =
                (&block[from as usize * inner..][..inner], &mut out[to as usize * inner..][..inner]);
            for (sum, part) in whole_mut::<F32x4>(sums).iter_mut().zip(whole::<F32x4>(run)) {
                let (earlier, part) = (sum.0, part.0);
                sum.0 = earlier + part * F32x4::splat(weight);
            }
            for at in inner / 4 * 4..inner {
                sums[at] += run[at] * weight;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn bilinear_has_the_bits_of_the_plain_formula_for_any_count_of_channels() {
        let places = [(0, 0, 0.75), (0, 1, 0.3), (0, 1, 0.9), (1, 2, 0.1), (2, 2, 0.5)]
            .map(|(lower, upper, fraction)| Between { lower, upper, fraction });
        for channels in 1..10 {
            let floats: Vec<f32> = (0..2 * 9 * channels).map(|at| (at as f32).sin()).collect();
            let images = View { bytes: bytemuck::cast_slice(&floats), shape: &[2, 3, 3, channels as i64] };
            let mut out = vec![0.0_f32; 2 * 25 * channels];
            resize_bilinear(Element::F32, images, &places, &places, bytemuck::cast_slice_mut(&mut out))
                .unwrap();
            for (at, &actual) in out.iter().enumerate() {
                let (pixel, channel) = (at / channels, at % channels);
                let mix = |place: Between, value: &dyn Fn(usize) -> f32| {
                    let (lower, upper) = (value(place.lower as usize), value(place.upper as usize));
                    lower + (upper - lower) * place.fraction
                };
                let cell = |row, column| floats[((pixel / 25 * 3 + row) * 3 + column) * channels + channel];
                let expected =
                    mix(places[pixel / 5 % 5], &|row| mix(places[pixel % 5], &|column| cell(row, column)));
                assert_eq!(actual, expected, "element {at} of {channels} channels");
            }
        }
    }
}
