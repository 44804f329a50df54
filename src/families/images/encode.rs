//! Tensors as image files. The second module in `codecs/` encodes them.

use tensorpad_codecs::messages::{Bytes, Pixels, Reply, Request};

use super::checks::AXES_HINT;
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::modules::{CODECS, mismatch};
use crate::op::{Call, Types, attributes};
use crate::tensor::shape::product;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Images: encode_png];

/// The bytes of a PNG file for each uint8 or uint16 image. `compression` runs from 0 to 9.
///
/// ```python
/// tf.io.decode_png(tf.io.encode_png(tf.constant([[[7], [9]]], tf.uint8)))  # [[[7], [9]]]
/// ```
#[function("io.encode_png", "image.encode_png", module = CODECS, step = "png")]
fn encode_png(image: TensorLike, #[default(-1)] compression: Option<i64>, name: Name) -> Result<Tensor> {
    let image = image
        .convert(if image.has_plain_numbers() { Want::Preferably(DType::UInt8) } else { Want::Any }, "")?;
    apply(&ENCODE_PNG, &[&image], Encode { compression: compression.unwrap_or(-1) }, &name)
}

attributes! { Encode { compression: i64 } }

static ENCODE_PNG: Op<Encode> =
    Op::pure("EncodePng", &[("image", &Types::of("T", "uint8, uint16"))], infer, kernel).without_gradient();

fn infer(call: &Call<Encode>) -> Result<Spec> {
    let shape = call.shape(0);
    shape.require_rank(3, None)?;
    Ok(Spec::new(DType::String, PartialShape(shape.dims().map(|dims| dims[..dims.len() - 3].to_vec()))))
}

fn kernel(call: &Call<Encode>) -> Result<Array> {
    let level = match call.attrs.compression {
        -1 => 6,
        level @ 0..=9 => level as u8,
        level => bail!(InvalidArgument, "compression should be in [-1,9], got {level}"),
    };
    call.check_rank(0, 3, None, "images must be at least rank 3{shape}")
        .map_err(|error| error.hint(AXES_HINT))?;
    let images = call.array(0);
    let (leading, sides) = images.shape().split_at(images.rank() - 3);
    if !(1..=4).contains(&sides[2]) {
        bail!(InvalidArgument, "image must have 1, 2, 3, or 4 channels, got {}", sides[2]);
    }
    if images.is_empty() && !leading.contains(&0) {
        bail!(Internal, "PNG encoding failed at the following flattened batch indices: 0");
    }
    let (shape, is_16_bit) =
        ([1, sides[0], sides[1], sides[2]].map(|dim| dim as u32), images.dtype() == DType::UInt16);
    let length = product(sides).wrapping_mul(images.dtype().width());
    // A file has some dozens of bytes around its pixels.
    check_room(product(leading), &|_| length + 128)?;
    Array::from_strings(leading.to_vec(), &mut |index| {
        let pixels =
            Pixels { shape, is_16_bit, bytes: Bytes::new(&images.bytes()[index * length..][..length]) };
        match CODECS.ask(&Request::EncodePng { pixels, level })?.read()? {
            Reply::File(file) => Ok(file[..].into()),
            Reply::Failed(cause) => bail!(InvalidArgument, "{cause}"),
            _ => Err(mismatch()),
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::api::call::Value;
    use crate::table::call;
    use crate::tensor::DType;

    #[test]
    fn the_crate_links_the_library() {
        let levels = Value::list([Value::list([Value::list([1_i64, 258, 65535])])]);
        let image = call("constant", &[levels, DType::UInt16.into()]).unwrap();
        let png = call("io.encode_png", std::slice::from_ref(&image)).unwrap();
        let decoded = call("io.decode_png", &[png, Value::None, DType::UInt16.into()]).unwrap();
        assert_eq!(decoded.repr(), image.repr());
    }
}
