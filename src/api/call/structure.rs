//! Results whose form is derived from a Rust type.

use serde::Serialize;

use super::Value;
use crate::tensor::{Result, error};

impl Value {
    /// A face receives plain objects or dicts, lists, text, numbers, booleans and None.
    pub fn structure(structure: &impl Serialize) -> Result<Value> {
        serialized(structure).map_err(|cause| error!(Internal, "A result could not be written: {cause}"))
    }
}

#[cfg(target_arch = "wasm32")]
fn serialized(structure: &impl Serialize) -> std::result::Result<Value, serde_wasm_bindgen::Error> {
    structure.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map(Value::Host)
}

#[cfg(not(target_arch = "wasm32"))]
fn serialized(structure: &impl Serialize) -> serde_json::Result<Value> {
    use serde_json::Value as Json;

    fn from_json(json: Json) -> Value {
        match json {
            Json::Null => Value::None,
            Json::Bool(flag) => flag.into(),
            Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Value::Int),
            Json::String(text) => text.into(),
            Json::Array(items) => Value::list(items.into_iter().map(from_json)),
            Json::Object(fields) => {
                Value::Dict(fields.into_iter().map(|(key, field)| (key.into(), from_json(field))).collect())
            }
        }
    }
    serde_json::to_value(structure).map(from_json)
}
