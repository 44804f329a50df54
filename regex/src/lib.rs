//! Regular expressions as TensorFlow has them: RE2's syntax and meaning, on the engines of `regex-automata`.
//!
//! This is one of the core's second modules, which `docs/boundary.md` describes.

#[cfg(feature = "library")]
mod classes;
#[cfg(feature = "library")]
mod cursor;
pub mod messages;
#[cfg(feature = "library")]
mod parse;
#[cfg(feature = "library")]
mod search;

/// Answers a serialized [`Request`](messages::Request) with a serialized [`Reply`](messages::Reply).
#[cfg(feature = "library")]
#[cfg_attr(feature = "module", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(request: &[u8]) -> Vec<u8> {
    let request = postcard::from_bytes(request).expect("the core sends a request");
    search::run(&request, |reply| postcard::to_allocvec(&reply).expect("a reply can be written"))
}
