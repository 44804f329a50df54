//! The decoder is a port of TensorFlow's own, libjpeg-turbo, whose rounding no other shares.

use super::exif::reorients;
use super::image::{Caveat, Error, Image, caveats, frames_that_fit};
use crate::messages::Options;
use libjpeg_turbo_rs::{DctMethod, Decoder, JpegError, PixelFormat, ScalingFactor};

const END: [u8; 2] = [0xff, 0xd9];

pub fn decode(file: &[u8], max_pixels: u32, options: Options) -> Result<Image, Error> {
    let cut_short = || Error::damaged("JPEG", "the file ends too soon");
    let failed = |cause| match cause {
        JpegError::Unsupported(_) => Error::Unsupported,
        JpegError::UnexpectedEof => cut_short(),
        _ => Error::damaged("JPEG", cause),
    };
    let is_whole = from_first_scan(file).windows(2).any(|pair| pair == END);
    let completed = (!is_whole).then(|| [file, &END].concat());
    let mut decoder = Decoder::new(completed.as_deref().unwrap_or(file)).map_err(failed)?;
    let header = decoder.header();
    frames_that_fit("JPEG", header.width.into(), header.height.into(), max_pixels)?;
    if header.precision != 8 {
        return Err(Error::Unsupported);
    }
    if !is_whole && !options.recovers_truncated {
        return Err(cut_short());
    }
    let own = header.components.len();
    let (is_cmyk, channels) =
        (own == 4, if options.channels == 0 { own.min(3) } else { options.channels.into() });
    decoder.set_output_format(match (channels, is_cmyk) {
        (1, false) => PixelFormat::Grayscale,
        (3, false) => PixelFormat::Rgb,
        (3, true) => PixelFormat::Cmyk,
        _ => return Err(Error::Unsupported),
    });
    decoder.set_scale(ScalingFactor::try_new(1, 1 << options.halvings).map_err(failed)?);
    decoder.set_fast_upsample(options.coarse_upsampling);
    // libjpeg only warns of damage within a scan, and data sets of photos have some.
    decoder.set_lenient(true);
    decoder.set_dct_method(if options.accurate_dct { DctMethod::IsLow } else { DctMethod::IsFast });

    let image = decoder.decode_image().map_err(failed)?;
    let caveats = caveats([
        (is_cmyk, Caveat::ConvertedFromCmyk),
        (reorients(image.exif_data()), Caveat::OrientationIgnored),
    ]);
    let bytes = if is_cmyk { rgb_of(&image.data, has_adobe_marker(file)) } else { image.data };
    Ok(Image { shape: vec![image.height, image.width, channels], is_16_bit: false, bytes, caveats })
}

/// Skips the segments before the pixels, since a thumbnail in one of them has an end of its own.
fn from_first_scan(file: &[u8]) -> &[u8] {
    let mut rest = &file[2..];
    while let &[0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest
}

fn has_adobe_marker(file: &[u8]) -> bool {
    file.windows(9).any(|part| part.starts_with(b"\xff\xee") && part.ends_with(b"Adobe"))
}

/// Adobe stores its inks inverted.
fn rgb_of(cmyk: &[u8], is_adobe: bool) -> Vec<u8> {
    let light = |ink: u8| u16::from(if is_adobe { ink } else { !ink });
    cmyk.chunks_exact(4)
        .flat_map(|inks| [0, 1, 2].map(|at| (light(inks[at]) * light(inks[3]) / 255) as u8))
        .collect()
}
