//! An error as `docs/boundary.md` describes it.

use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::api::call::Value;
use crate::tensor::{DType, Error, ErrorKind, Fault, PartialShape, Result};

#[derive(Serialize)]
struct Failure<'a> {
    class: String,
    message: &'a str,
    python_message: Option<&'a str>,
    frame: &'a Option<(String, String)>,
    hint: Option<&'a str>,
    op: Option<&'a str>,
    operands: Vec<Operand<'a>>,
    fault: &'a Option<Fault>,
    kind: &'a Option<ErrorKind>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    thrown: JsValue,
}

#[derive(Serialize)]
struct Operand<'a> {
    dtype: DType,
    shape: &'a PartialShape,
}

/// `thrown` is what a face's function last threw.
pub fn describe(error: &Error, thrown: JsValue) -> Result<Value> {
    Value::structure(&Failure {
        class: format!("{}Error", error.class.stem()),
        message: &error.message,
        python_message: error.python_message.as_deref(),
        frame: &error.frame,
        hint: error.hint,
        op: error.op,
        operands: error
            .operands
            .iter()
            .map(|spec| Operand { dtype: spec.dtype, shape: &spec.shape })
            .collect(),
        fault: &error.fault,
        kind: &error.kind,
        thrown,
    })
}
