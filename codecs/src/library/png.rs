use super::channels::{in_colour, in_grey};
use super::exif::reorients;
use super::image::{Caveat, Error, Image, caveats, frames_that_fit};
use crate::messages::Pixels;
use png::{BitDepth, ColorType, Decoder, DeflateCompression, Encoder, Limits, Transformations};
use std::io::Cursor;

pub fn decode(file: &[u8], max_pixels: u32, wanted_channels: u8) -> Result<Image, Error> {
    let damaged = |cause| Error::damaged("PNG", cause);
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), Limits { bytes: i32::MAX as usize });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    frames_that_fit("PNG", width, height, max_pixels)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(Error::TooLarge { width, height })?];
    let output = reader.next_frame(&mut bytes).map_err(damaged)?;
    let info = reader.info();
    let is_16_bit = output.bit_depth == BitDepth::Sixteen;
    let mut channels = output.color_type.samples();

    // TensorFlow makes an alpha channel of a tRNS chunk only for a palette, unless it is asked for one.
    let drops_alpha =
        wanted_channels != 4 && info.color_type != ColorType::Indexed && channels > info.color_type.samples();
    if drops_alpha {
        let sample = if is_16_bit { 2 } else { 1 };
        bytes = bytes
            .chunks_exact(channels * sample)
            .flat_map(|pixel| &pixel[..pixel.len() - sample])
            .copied()
            .collect();
        channels -= 1;
    }
    if is_16_bit {
        bytes.chunks_exact_mut(2).for_each(<[u8]>::reverse);
    }
    let caveats = caveats([
        (drops_alpha, Caveat::TransparencyIgnored),
        (info.is_animated(), Caveat::AnimationIgnored),
        (reorients(info.exif_metadata.as_deref()), Caveat::OrientationIgnored),
    ]);
    let image = Image { shape: vec![height as usize, width as usize, channels], is_16_bit, bytes, caveats };
    Ok(match wanted_channels {
        1 => in_grey(image, info.gamma().map(|gamma| f64::from(gamma.into_scaled()) / 1e5)),
        // TensorFlow's opaque is the greatest sample of the file's own depth, even where that is under 8 bits.
        _ => in_colour(image, wanted_channels, u16::MAX >> (16 - info.bit_depth as u8)),
    })
}

pub fn encode(pixels: &Pixels, level: u8) -> Result<Vec<u8>, Error> {
    let failed = |cause| Error::damaged("PNG", cause);
    let [_, height, width, channels] = pixels.shape;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    let colours = [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];
    encoder.set_color(colours[channels as usize - 1]);
    encoder.set_depth(if pixels.is_16_bit { BitDepth::Sixteen } else { BitDepth::Eight });
    encoder.set_deflate_compression(match level {
        0 => DeflateCompression::NoCompression,
        _ => DeflateCompression::Level(level),
    });
    let mut bytes = pixels.bytes.to_vec();
    if pixels.is_16_bit {
        bytes.chunks_exact_mut(2).for_each(<[u8]>::reverse);
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&bytes).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(file)
}
