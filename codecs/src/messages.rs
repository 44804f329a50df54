//! What the core asks, and what it is told.

use serde::{Deserialize, Serialize};
pub use serde_bytes::Bytes;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Jpeg,
    Gif,
    Bmp,
    WebP,
}

impl Format {
    /// Tells the format from the first bytes, as TensorFlow does.
    pub fn of(file: &[u8]) -> Option<Format> {
        match file {
            [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Format::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Format::Gif),
            [b'B', b'M', ..] => Some(Format::Bmp),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Format::WebP),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["PNG", "JPEG", "GIF", "BMP", "WebP"][self as usize]
    }
}

/// How to decode. The default is what `tf.io.decode_image` does.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Options {
    /// 1, 3 or 4, or 0 for the file's own. A GIF or a WebP always has its own.
    pub channels: u8,
    pub first_frame_only: bool,
    /// How many times a JPEG's sides are halved, up to 3.
    pub halvings: u8,
    pub coarse_upsampling: bool,
    pub accurate_dct: bool,
    pub recovers_truncated: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Pixels<'a> {
    /// The frames, the height, the width and the channels.
    pub shape: [u32; 4],
    /// Whether a sample is a little-endian `uint16`, and not a `uint8`.
    pub is_16_bit: bool,
    #[serde(borrow)]
    pub bytes: &'a Bytes,
}

#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    Decode {
        file: &'a Bytes,
        max_pixels: u32,
        options: Options,
    },
    /// The pixels are one frame, of 1 to 4 channels. The level is zlib's, up to 9.
    EncodePng {
        #[serde(borrow)]
        pixels: Pixels<'a>,
        level: u8,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply<'a> {
    Pixels(Pixels<'a>),
    File(&'a Bytes),
    /// The header claims more pixels than were allowed.
    TooLarge {
        frames: u32,
        width: u32,
        height: u32,
    },
    /// The cause, as a sentence.
    Failed(&'a str),
}
