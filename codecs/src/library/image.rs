//! What every decoder gives, and how it fails.

use std::fmt::{self, Display, Formatter};

/// The makings of a tensor.
#[derive(Debug)]
pub struct Image {
    /// `[height, width, channels]`. A GIF or a WebP has its frames in front, even if there is only one.
    pub shape: Vec<usize>,
    /// Whether a sample is a little-endian `uint16`, as with `dtype=tf.uint16`, and not a `uint8`.
    pub is_16_bit: bool,
    /// The samples in row-major order.
    pub bytes: Vec<u8>,
    pub caveats: Vec<Caveat>,
}

/// A way in which the pixels are not what an image viewer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// The EXIF data asks for a turn or a mirror image.
    OrientationIgnored,
    TransparencyIgnored,
    /// A GIF asks for a frame to be cleared before the next is drawn.
    DisposalIgnored,
    /// An animated PNG gives its still picture.
    AnimationIgnored,
    /// A BMP of 8 bits gives its indices.
    PaletteIgnored,
    ConvertedFromCmyk,
    FramesLeftOut {
        kept: usize,
        total: usize,
    },
}

impl Display for Caveat {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let difference = match self {
            Self::OrientationIgnored => "the turn or flip that its EXIF data asks for is not applied",
            Self::TransparencyIgnored => "its transparent colour gets no alpha channel",
            Self::DisposalIgnored => "each frame is drawn over the last, though the file asks to clear it",
            Self::AnimationIgnored => "an animated PNG gives only its first picture",
            Self::PaletteIgnored => "the values are places in its palette, not colours",
            Self::ConvertedFromCmyk => "its CMYK colours became RGB",
            Self::FramesLeftOut { kept, total } => {
                return write!(
                    f,
                    "Kept {kept} of its {total} frames, since more would pass the limit on pixels."
                );
            }
        };
        write!(f, "As in tf.io.decode_image, {difference}.")
    }
}

/// The caveats that hold.
pub(crate) fn caveats<const N: usize>(candidates: [(bool, Caveat); N]) -> Vec<Caveat> {
    candidates.into_iter().filter_map(|(holds, caveat)| holds.then_some(caveat)).collect()
}

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// Another format, or a rare variety of one of the five, such as a compressed BMP.
    Unsupported,
    TooLarge {
        width: u32,
        height: u32,
    },
    TooManyFrames {
        frames: u32,
        width: u32,
        height: u32,
    },
    Damaged {
        format: &'static str,
        cause: String,
    },
}

impl Error {
    pub(crate) fn damaged(format: &'static str, cause: impl Display) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unsupported => write!(f, "It is not a kind of image that can be decoded."),
            Self::TooLarge { width, height } => write!(f, "It is {width} pixels wide and {height} high."),
            Self::TooManyFrames { frames, width, height } => {
                write!(f, "It has {frames} frames, {width} pixels wide and {height} high.")
            }
            Self::Damaged { format, cause } => {
                write!(f, "This {format} image is damaged or cut short ({}).", cause.trim_end_matches('.'))
            }
        }
    }
}

impl std::error::Error for Error {}

/// Chooses how many frames to decode, from an animation's frames, height and width, and how many of them fit.
pub(crate) type Keep = fn([usize; 3], usize) -> Result<usize, Error>;

/// How many pictures of this size fit into `max_pixels`: one at least, or else it is an error.
pub(crate) fn frames_that_fit(
    format: &'static str,
    width: u32,
    height: u32,
    max_pixels: u32,
) -> Result<usize, Error> {
    // Eight bytes for each pixel must fit into one allocation on a 32-bit machine.
    let most = u64::from(max_pixels).min(i32::MAX as u64 / 8);
    match most.checked_div(u64::from(width) * u64::from(height)) {
        None => Err(Error::damaged(format, "it has no pixels")),
        Some(0) => Err(Error::TooLarge { width, height }),
        Some(frames) => Ok(frames as usize),
    }
}
