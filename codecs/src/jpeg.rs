use crate::exif::reorients;
use crate::image::{Caveat, Error, Image, caveats, frames_that_fit};
use jpeg_decoder::{Decoder, PixelFormat};

pub fn decode(file: &[u8], max_pixels: u32) -> Result<Image, Error> {
    let failed = |cause| match cause {
        jpeg_decoder::Error::Unsupported(_) => Error::Unsupported,
        jpeg_decoder::Error::Io(_) => Error::damaged("JPEG", "the file ends too soon"),
        _ => Error::damaged("JPEG", cause),
    };
    let mut decoder = Decoder::new(file);
    decoder.read_info().map_err(failed)?;
    let info = decoder.info().ok_or_else(|| Error::damaged("JPEG", "it has no frame"))?;
    frames_that_fit("JPEG", info.width.into(), info.height.into(), max_pixels)?;
    let channels = match info.pixel_format {
        PixelFormat::L8 => 1,
        PixelFormat::RGB24 | PixelFormat::CMYK32 => 3,
        PixelFormat::L16 => return Err(Error::Unsupported),
    };

    let mut bytes = decoder.decode().map_err(failed)?;
    let is_cmyk = info.pixel_format == PixelFormat::CMYK32;
    if is_cmyk {
        bytes = rgb_of(&bytes, has_adobe_marker(file));
    }
    let caveats = caveats([
        (is_cmyk, Caveat::ConvertedFromCmyk),
        (reorients(decoder.exif_data()), Caveat::OrientationIgnored),
    ]);
    Ok(Image {
        shape: vec![info.height.into(), info.width.into(), channels],
        is_16_bit: false,
        bytes,
        caveats,
    })
}

fn has_adobe_marker(file: &[u8]) -> bool {
    file.windows(9).any(|part| part.starts_with(b"\xff\xee") && part.ends_with(b"Adobe"))
}

/// Adobe stores its inks inverted. The decoder assumes that every file does, and TensorFlow does not.
fn rgb_of(cmyk: &[u8], is_adobe: bool) -> Vec<u8> {
    let light = |ink: u8| u16::from(if is_adobe { !ink } else { ink });
    cmyk.chunks_exact(4)
        .flat_map(|inks| [0, 1, 2].map(|at| (light(inks[at]) * light(inks[3]) / 255) as u8))
        .collect()
}
