//! Decodes PNG, JPEG, GIF, BMP and WebP to the pixels that `tf.io.decode_image` gives, and encodes PNG.
//!
//! This is one of the core's second modules, which `docs/boundary.md` describes. The page also calls it by itself,
//! to open an image.
//!
//! ```
//! use tensorpad_codecs::{Error, decode};
//!
//! assert_eq!(decode(b"no image", 1_000_000).unwrap_err(), Error::Unsupported);
//! ```

#[cfg(feature = "library")]
mod library;
pub mod messages;
#[cfg(feature = "module")]
mod page;

#[cfg(feature = "library")]
pub use library::{Caveat, Error, Image, answer, decode};
