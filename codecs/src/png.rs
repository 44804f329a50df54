use crate::exif::reorients;
use crate::image::{Caveat, Error, Image, caveats, frames_that_fit};
use png::{BitDepth, ColorType, Decoder, Limits, Transformations};
use std::io::Cursor;

pub fn decode(file: &[u8], max_pixels: u32) -> Result<Image, Error> {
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

    // TensorFlow makes an alpha channel of a tRNS chunk only for a palette.
    let drops_alpha = info.color_type != ColorType::Indexed && channels > info.color_type.samples();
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
    Ok(Image { shape: vec![height as usize, width as usize, channels], is_16_bit, bytes, caveats })
}
