//! Image files as tensors. The second module in `codecs/` decodes them.

use tensorpad_codecs::messages::{Bytes, Format, Options, Pixels, Reply, Request};
use tensorpad_kernels::Binary;

use super::colours::converted;
use crate::api::prelude::*;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::elementwise::combine;
use crate::op::modules::{CODECS, mismatch};
use crate::op::{Attributes, Call, Inputs, Setting, Types};
use crate::runtime::check_dtype_attr;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Images: decode_image, decode_png, decode_jpeg, decode_gif];

/// In all the frames of one file. The page opens no more either.
const MOST_PIXELS: u32 = 50_000_000;

/// The pixels of a PNG, JPEG, GIF, BMP or WebP file. A GIF or a WebP has an axis of frames in front.
///
/// ```python
/// png = tf.io.encode_png(tf.constant([[[0], [255]]], tf.uint8))
/// tf.io.decode_image(png, dtype=tf.float32)  # [[[0.0], [1.0]]]
/// ```
#[function("io.decode_image", "image.decode_image", module = CODECS, step = "pixels")]
fn decode_image(
    contents: TensorLike,
    channels: Option<i64>,
    #[default(DType::UInt8)] dtype: DType,
    name: Name,
    #[default(true)] expand_animations: bool,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "decode_image")?;
    let is_direct = matches!(dtype, DType::UInt8 | DType::UInt16 | DType::Float32);
    let mut attrs = Decode::new(None, channels);
    attrs.dtype = if is_direct { dtype } else { DType::UInt16 };
    attrs.options.first_frame_only = !expand_animations;
    let image = call_op(&DECODE_IMAGE, &[&contents], attrs, "")?;
    let image = if is_direct { image } else { converted(&image, dtype, false, "")? };
    if !expand_animations {
        let channels = channels.filter(|&channels| channels > 0).unwrap_or(UNKNOWN);
        state_shape(&image, &vec![UNKNOWN, UNKNOWN, channels].into())?;
    }
    Ok(image)
}

/// The pixels of a PNG file, as `[height, width, channels]`. 0 channels means the file's own.
///
/// ```python
/// png = tf.io.encode_png(tf.constant([[[7], [9]]], tf.uint8))
/// tf.io.decode_png(png, channels=3)  # [[[7, 7, 7], [9, 9, 9]]]
/// ```
#[function("io.decode_png", "image.decode_png", module = CODECS, step = "pixels")]
fn decode_png(
    contents: TensorLike,
    #[default(0)] channels: Option<i64>,
    #[default(DType::UInt8)] dtype: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let dtype = dtype.unwrap_or(DType::UInt8);
    check_dtype_attr(&DECODE_PNG, &Types::of("dtype", "uint8, uint16"), dtype)?;
    call_op(&DECODE_PNG, &[&contents], Decode { dtype, ..Decode::new(Some(Format::Png), channels) }, &name)
}

/// The pixels of a JPEG file, as `[height, width, channels]`. As in TensorFlow, it reads a PNG too.
///
/// ```python
/// tf.io.decode_jpeg(tf.io.encode_png(tf.zeros([4, 6, 3], tf.uint8)), channels=1).shape  # [4, 6, 1]
/// ```
#[function("io.decode_jpeg", "image.decode_jpeg", module = CODECS, step = "pixels")]
#[expect(clippy::too_many_arguments)]
fn decode_jpeg(
    contents: TensorLike,
    #[default(0)] channels: Option<i64>,
    #[default(1)] ratio: Option<i64>,
    #[default(true)] fancy_upscaling: Unchecked<bool>,
    #[default(false)] try_recover_truncated: Unchecked<bool>,
    #[default(1)] _acceptable_fraction: Option<f64>,
    #[default("")] dct_method: Option<&str>,
    name: Name,
) -> Result<Tensor> {
    let mut attrs = Decode::new(Some(Format::Jpeg), channels);
    attrs.ratio = ratio.unwrap_or(1);
    attrs.dct_method = dct_method.unwrap_or_default().into();
    attrs.options.coarse_upsampling =
        !fancy_upscaling.is_none() && !fancy_upscaling.bool_attr("fancy_upscaling")?;
    attrs.options.recovers_truncated = try_recover_truncated.bool_attr("try_recover_truncated")?;
    call_op(&DECODE_JPEG, &[&contents], attrs, &name)
}

/// The pixels of a GIF file, as `[frames, height, width, 3]`. As in TensorFlow, it reads a PNG too.
///
/// ```python
/// tf.io.decode_gif(tf.io.encode_png(tf.zeros([4, 6, 3], tf.uint8))).shape  # [1, 4, 6, 3]
/// ```
#[function("io.decode_gif", "image.decode_gif", module = CODECS, step = "frames")]
fn decode_gif(contents: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&DECODE_GIF, &[&contents], Decode::new(Some(Format::Gif), Some(3)), &name)
}

#[derive(Clone)]
struct Decode {
    /// The format that the op is named after, which is not the only one that it reads.
    named: Option<Format>,
    channels: i64,
    dtype: DType,
    ratio: i64,
    dct_method: String,
    options: Options,
}

impl Decode {
    fn new(named: Option<Format>, channels: Option<i64>) -> Decode {
        let (channels, options) = (channels.unwrap_or(0), Options::default());
        Decode { named, channels, dtype: DType::UInt8, ratio: 1, dct_method: String::new(), options }
    }

    fn checked_options(&self) -> Result<Options> {
        let Decode { channels, ratio, .. } = *self;
        if !matches!(ratio, 1 | 2 | 4 | 8) {
            bail!(InvalidArgument, "ratio must be 1, 2, 4, or 8, got {ratio}");
        }
        if !matches!(&*self.dct_method, "" | "INTEGER_FAST" | "INTEGER_ACCURATE") {
            bail!(InvalidArgument, "dct_method must be one of {{'', 'INTEGER_FAST', 'INTEGER_ACCURATE'}}");
        }
        if !matches!(channels, 0 | 1 | 3 | 4) {
            bail!(InvalidArgument, "`channels` must be 0, 1, 3 or 4 but got {channels}");
        }
        let accurate_dct = self.dct_method == "INTEGER_ACCURATE";
        Ok(Options { channels: channels as u8, halvings: ratio.ilog2() as u8, accurate_dct, ..self.options })
    }

    fn check_format(&self, format: Format) -> Result<()> {
        match (format, self.channels, self.named) {
            (Format::Jpeg, 4, _) => bail!(InvalidArgument, "JPEG does not support 4 channels"),
            (Format::Gif, channels @ (1 | 4), _) => {
                bail!(InvalidArgument, "channels must be 0 or 3 for GIF, got {channels}")
            }
            (Format::Bmp, 1, _) => bail!(InvalidArgument, "`channels` must be 0, 3 or 4 for BMP, but got 1"),
            (Format::Bmp, _, Some(named)) => {
                let name = named.name();
                bail!(
                    InvalidArgument,
                    "Trying to decode BMP format using a wrong op. Use `decode_bmp` or `decode_image` instead. \
                     Op used: Decode{}{}",
                    &name[..1],
                    name[1..].to_ascii_lowercase()
                )
            }
            (Format::WebP, 1, _) => bail!(InvalidArgument, "WebP only supports 3 or 4 channels"),
            (Format::WebP, ..) if self.dtype != DType::UInt8 => {
                bail!(InvalidArgument, "WebP only supports uint8 for dtype")
            }
            _ => Ok(()),
        }
    }
}

impl Attributes for Decode {
    fn list(&self, list: &mut dyn FnMut(&'static str, &dyn Setting)) {
        list("channels", &self.channels);
        list("dtype", &self.dtype);
    }
}

const fn decoding(name: &'static str) -> Op<Decode> {
    static CONTENTS: Inputs = &[("contents", &Types::exactly(DType::String))];
    Op::pure(name, CONTENTS, infer, kernel).without_gradient()
}

static DECODE_IMAGE: Op<Decode> = decoding("DecodeImage");
static DECODE_PNG: Op<Decode> = decoding("DecodePng");
static DECODE_JPEG: Op<Decode> = decoding("DecodeJpeg");
static DECODE_GIF: Op<Decode> = decoding("DecodeGif");

fn infer(call: &Call<Decode>) -> Result<Spec> {
    call.shape(0).with_rank(0)?;
    let channels = match call.attrs.channels {
        0 => UNKNOWN,
        channels @ 1.. => channels,
        channels => bail!(Value, "channels must be non-negative, got {channels}"),
    };
    let shape = match call.attrs.named {
        None if !call.attrs.options.first_frame_only => PartialShape::UNKNOWN_RANK,
        Some(Format::Gif) => vec![UNKNOWN, UNKNOWN, UNKNOWN, channels].into(),
        _ => vec![UNKNOWN, UNKNOWN, channels].into(),
    };
    Ok(Spec::new(call.attrs.dtype, shape))
}

fn kernel(call: &Call<Decode>) -> Result<Array> {
    let (attrs, options) = (call.attrs, call.attrs.checked_options()?);
    call.check_rank(0, 0, Some(0), "`contents` must be scalar but got shape{shape}")?;
    let file = call.array(0).string(0);
    if file.is_empty() {
        bail!(InvalidArgument, "Input is empty.");
    }
    let Some(format) = Format::of(&file) else {
        return Err(error!(
            InvalidArgument,
            "Unknown image file format. One of JPEG, JPEG XL, PNG, GIF, BMP, WebP required."
        )
        .hint(
            "Give the file's bytes, as tf.io.read_file does, and not its name. Tensorpad reads no JPEG XL.",
        ));
    };
    attrs.check_format(format)?;
    let answer =
        CODECS.ask(&Request::Decode { file: Bytes::new(&file), max_pixels: MOST_PIXELS, options })?;
    let size = file.len();
    match (answer.read()?, format) {
        (Reply::Pixels(pixels), _) => tensor_of(&pixels, format, attrs),
        (Reply::TooLarge { frames, width, height }, _) => bail!(
            InvalidArgument,
            "{} size too large: {frames} by {height} by {width} pixels, and the most is {MOST_PIXELS}",
            format.name()
        ),
        (Reply::Failed(cause), Format::Jpeg) => {
            bail!(InvalidArgument, "jpeg::Uncompress failed. Invalid JPEG data or crop window. {cause}")
        }
        (Reply::Failed(cause), _) => {
            bail!(InvalidArgument, "Invalid {} data, size {size}. {cause}", format.name())
        }
        _ => Err(mismatch()),
    }
}

fn tensor_of(pixels: &Pixels, format: Format, attrs: &Decode) -> Result<Array> {
    let dims = pixels.shape.map(i64::from);
    let has_frames = match (format, attrs.named) {
        (Format::WebP, _) if ![0, dims[3]].contains(&attrs.channels) => {
            bail!(InvalidArgument, "Number of channels requested does not match input")
        }
        (Format::WebP, _) | (Format::Gif, None) => !attrs.options.first_frame_only,
        (_, Some(Format::Gif)) => true,
        _ if dims[0] > 1 => bail!(
            InvalidArgument,
            "Got {} frames, but animated gifs can only be decoded by tf.io.decode_gif or tf.io.decode_image",
            dims[0]
        ),
        _ => false,
    };
    let stored = if pixels.is_16_bit { DType::UInt16 } else { DType::UInt8 };
    let samples = Array::from_elements(
        stored,
        dims[usize::from(!has_frames)..].to_vec(),
        stored.element(),
        pixels.bytes,
    )?;
    let scaled = |samples: &Array, dtype, op, factor| {
        combine(&samples.cast(dtype)?, &Array::number(dtype, factor)?, op)
    };
    // A PNG's 8 bits widen to the whole range of 16, and those of other formats are only shifted.
    let widened = || match (pixels.is_16_bit, format) {
        (true, _) => Ok(samples.clone()),
        (false, Format::Png) => scaled(&samples, DType::UInt16, Binary::Mul, 257.0),
        (false, _) => scaled(&samples, DType::UInt16, Binary::Mul, 256.0),
    };
    match attrs.dtype {
        DType::UInt8 if pixels.is_16_bit => {
            scaled(&samples, stored, Binary::FloorDiv, 256.0)?.cast(DType::UInt8)
        }
        DType::UInt8 => Ok(samples),
        DType::UInt16 => widened(),
        _ if format == Format::Png => scaled(&widened()?, DType::Float32, Binary::Mul, 1.0 / 65535.0),
        _ => scaled(&samples, DType::Float32, Binary::Mul, 1.0 / 255.0),
    }
}
