//! Reaching a second module, which has a memory of its own.

use js_sys::{Function, JsString, Uint8Array};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, JsValue};

use crate::op::modules::{message_buffer, provided};
use crate::tensor::error;

/// `answer` takes a request and gives a reply, each as a `Uint8Array`.
#[wasm_bindgen]
pub fn provide(name: JsString, answer: Function) {
    let exchange = move |request: &[u8]| {
        // A trap in the other module leaves the core as it was.
        let reply = answer.call1(&JsValue::UNDEFINED, &Uint8Array::from(request)).map_err(|_| {
            error!(ResourceExhausted, "The input is damaged, or needs more memory than there is.")
        })?;
        let reply: Uint8Array = reply.unchecked_into();
        let mut bytes = message_buffer(reply.length() as usize)?;
        reply.copy_to(&mut bytes);
        Ok(bytes)
    };
    provided::provide(name.into(), Box::new(exchange));
}
