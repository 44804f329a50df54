//! What the page calls when an image is opened.

use crate::library::{self, Error, Image};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Decoded(Image);

#[wasm_bindgen]
impl Decoded {
    pub fn shape(&self) -> Vec<usize> {
        self.0.shape.clone()
    }

    #[wasm_bindgen(js_name = is16Bit)]
    pub fn is_16_bit(&self) -> bool {
        self.0.is_16_bit
    }

    pub fn caveats(&self) -> Vec<String> {
        self.0.caveats.iter().map(ToString::to_string).collect()
    }

    /// Frees the image.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.bytes
    }
}

/// Undefined for an unsupported image. One that is too large throws null, and a damaged one a sentence.
#[wasm_bindgen]
pub fn decode(file: &[u8], max_pixels: u32) -> Result<Option<Decoded>, JsValue> {
    match library::decode(file, max_pixels) {
        Ok(image) => Ok(Some(Decoded(image))),
        Err(Error::Unsupported) => Ok(None),
        Err(Error::TooLarge { .. }) => Err(JsValue::NULL),
        Err(damage) => Err(damage.to_string().into()),
    }
}
