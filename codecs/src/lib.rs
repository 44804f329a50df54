//! Decodes PNG, JPEG, GIF, BMP and WebP to the pixels that `tf.io.decode_image` gives.
//!
//! ```
//! use tensorpad_codecs::{Error, decode};
//!
//! assert_eq!(decode(b"no image", 1_000_000).unwrap_err(), Error::Unsupported);
//! ```

mod bmp;
mod exif;
mod gif;
mod image;
mod jpeg;
#[cfg(feature = "page")]
mod page;
mod png;
mod webp;

pub use image::{Caveat, Error, Image};

/// Tells the format from the first bytes, as TensorFlow does.
///
/// # Errors
///
/// A picture of more than `max_pixels` is refused from its header. An animation keeps the frames that fit
/// into that number, and has [`Caveat::FramesLeftOut`] if there are more.
pub fn decode(file: &[u8], max_pixels: u32) -> Result<Image, Error> {
    match file {
        [0x89, b'P', b'N', b'G', ..] => png::decode(file, max_pixels),
        [0xff, 0xd8, 0xff, ..] => jpeg::decode(file, max_pixels),
        [b'G', b'I', b'F', b'8', ..] => gif::decode(file, max_pixels),
        [b'B', b'M', ..] => bmp::decode(file, max_pixels),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp::decode(file, max_pixels),
        _ => Err(Error::Unsupported),
    }
}
