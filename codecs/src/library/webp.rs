use super::exif::reorients;
use super::image::{Caveat, Error, Image, Keep, caveats, frames_that_fit};
use image_webp::WebPDecoder;
use std::io::Cursor;

pub fn decode(file: &[u8], max_pixels: u32, keep: Keep) -> Result<Image, Error> {
    let damaged = |cause| Error::damaged("WebP", cause);
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    // This bounds the EXIF data, whose length is the file's own claim.
    decoder.set_memory_limit(file.len());
    let (width, height) = decoder.dimensions();
    let is_animated = decoder.is_animated();
    let total = if is_animated { decoder.num_frames() as usize } else { 1 };
    let fitting = frames_that_fit("WebP", width, height, max_pixels)?.min(total);

    let (width, height) = (width as usize, height as usize);
    let kept = keep([total, height, width], fitting)?;
    let mut channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut bytes = vec![0; kept * height * width * channels];
    if is_animated {
        for frame in bytes.chunks_exact_mut(height * width * channels) {
            decoder.read_frame(frame).map_err(damaged)?;
        }
    } else {
        decoder.read_image(&mut bytes).map_err(damaged)?;
    }
    // TensorFlow gives every animation an alpha channel.
    if is_animated && channels == 3 {
        bytes = bytes.chunks_exact(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], u8::MAX]).collect();
        channels = 4;
    }
    let exif = decoder.exif_metadata().unwrap_or_default();
    let caveats = caveats([
        (reorients(exif.as_deref()), Caveat::OrientationIgnored),
        (kept < total, Caveat::FramesLeftOut { kept, total }),
    ]);
    Ok(Image { shape: vec![kept, height, width, channels], is_16_bit: false, bytes, caveats })
}
