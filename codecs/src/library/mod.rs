//! The decoders and the encoder.

mod bmp;
mod channels;
mod exif;
mod gif;
mod image;
mod jpeg;
mod png;
mod webp;

pub use image::{Caveat, Error, Image};

use crate::messages::{Bytes, Format, Options, Pixels, Reply, Request};

/// Decodes a file of any format, as `tf.io.decode_image` does by default.
///
/// # Errors
///
/// A picture of more than `max_pixels` is refused from its header. An animation keeps the frames that fit
/// into that number, and has [`Caveat::FramesLeftOut`] if there are more.
pub fn decode(file: &[u8], max_pixels: u32) -> Result<Image, Error> {
    decode_with(file, max_pixels, Options::default(), |_, fitting| Ok(fitting))
}

fn decode_with(file: &[u8], max_pixels: u32, options: Options, keep: image::Keep) -> Result<Image, Error> {
    match Format::of(file).ok_or(Error::Unsupported)? {
        Format::Png => png::decode(file, max_pixels, options.channels),
        Format::Jpeg => jpeg::decode(file, max_pixels, options),
        Format::Gif => gif::decode(file, max_pixels, keep),
        Format::Bmp => {
            bmp::decode(file, max_pixels).map(|image| channels::in_colour(image, options.channels, 0xff))
        }
        Format::WebP => webp::decode(file, max_pixels, keep),
    }
}

/// An op never leaves frames out unasked.
fn all_frames([frames, height, width]: [usize; 3], fitting: usize) -> Result<usize, Error> {
    let [frames, height, width] = [frames, height, width].map(|length| length as u32);
    if fitting < frames as usize { Err(Error::TooManyFrames { frames, width, height }) } else { Ok(fitting) }
}

/// Answers a serialized [`Request`] with a serialized [`Reply`].
#[cfg_attr(feature = "module", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(request: &[u8]) -> Vec<u8> {
    let write = |reply: Reply| postcard::to_allocvec(&reply).expect("a reply can be written");
    let written = match postcard::from_bytes(request).expect("the core sends a request") {
        Request::Decode { file, max_pixels, options } => {
            let keep: image::Keep = if options.first_frame_only { |_, _| Ok(1) } else { all_frames };
            decode_with(file, max_pixels, options, keep).map(
                |Image { shape: dims, is_16_bit, bytes, .. }| {
                    let mut shape = [1; 4];
                    shape
                        .iter_mut()
                        .rev()
                        .zip(dims.iter().rev())
                        .for_each(|(length, &dim)| *length = dim as u32);
                    write(Reply::Pixels(Pixels { shape, is_16_bit, bytes: Bytes::new(&bytes) }))
                },
            )
        }
        Request::EncodePng { pixels, level } => {
            png::encode(&pixels, level).map(|file| write(Reply::File(Bytes::new(&file))))
        }
    };
    written.unwrap_or_else(|error| match error {
        Error::TooLarge { width, height } => write(Reply::TooLarge { frames: 1, width, height }),
        Error::TooManyFrames { frames, width, height } => write(Reply::TooLarge { frames, width, height }),
        _ => write(Reply::Failed(&error.to_string())),
    })
}
