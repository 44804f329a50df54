//! TensorFlow copies the rows of a BMP and looks at no palette or mask, so no library gives its pixels.

use super::image::{Caveat, Error, Image, caveats, frames_that_fit};

/// The file's header, and the part of the picture's that all versions from Windows 3 on share.
const HEADER_BYTES: usize = 54;
const PLAIN: u32 = 0;
const MASKED: u32 = 3;

pub fn decode(file: &[u8], max_pixels: u32) -> Result<Image, Error> {
    let cut_short = || Error::damaged("BMP", "the file ends too soon");
    let header: &[u8; HEADER_BYTES] = file.first_chunk().ok_or_else(cut_short)?;
    let field = |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
    let (start, info_bytes, width, signed_height) =
        (field(10) as usize, field(14), field(18), field(22) as i32);
    let (bits, compression) = (field(28) & 0xffff, field(30));
    if info_bytes < 40 {
        return Err(Error::Unsupported);
    }
    frames_that_fit("BMP", width, signed_height.unsigned_abs(), max_pixels)?;
    if !matches!((bits, compression), (8 | 24 | 32, PLAIN) | (32, MASKED)) {
        return Err(Error::Unsupported);
    }

    let (width, height, channels) =
        (width as usize, signed_height.unsigned_abs() as usize, bits as usize / 8);
    let stride = (width * channels).next_multiple_of(4);
    let rows = file.get(start..).and_then(|rest| rest.get(..stride * height)).ok_or_else(cut_short)?;
    let mut bytes = Vec::with_capacity(height * width * channels);
    for row in 0..height {
        // A positive height means that the bottom row comes first.
        let stored = if signed_height > 0 { height - 1 - row } else { row };
        bytes.extend_from_slice(&rows[stored * stride..][..width * channels]);
    }
    if channels > 1 {
        bytes.chunks_exact_mut(channels).for_each(|pixel| pixel.swap(0, 2));
    }

    let palette = file.get((info_bytes as usize).saturating_add(14)..start).unwrap_or_default();
    let is_grey = palette.chunks_exact(4).zip(0..=u8::MAX).all(|(colour, index)| colour[..3] == [index; 3]);
    let caveats = caveats([(channels == 1 && !is_grey, Caveat::PaletteIgnored)]);
    Ok(Image { shape: vec![height, width, channels], is_16_bit: false, bytes, caveats })
}
