//! Calling a face's function. The roles are reversed: its arguments are a reply, and its result a request.

use js_sys::Function;
use wasm_bindgen::JsValue;

use crate::api::call::{Callable, Value};
use crate::tensor::Result;

/// Takes the address of its arguments, and gives the length of its result in the inbox.
pub struct Lent {
    pub function: Function,
    pub original: JsValue,
}

/// Runs a lent function on some arguments.
pub type Exchange = fn(&Function, &[Value]) -> Result<Value>;

impl Lent {
    pub fn callable(self, type_name: &str, printed: &str, exchange: Exchange) -> Callable {
        Callable {
            type_name: type_name.into(),
            printed: printed.into(),
            original: Value::Host(self.original.clone()),
            run: Box::new(move |arguments| self.run(arguments, exchange)),
        }
    }

    fn run(&self, arguments: &[Value], exchange: Exchange) -> Result<Value> {
        exchange(&self.function, arguments)
    }
}

/// The address 0 tells the face that the core has let go of the function.
impl Drop for Lent {
    fn drop(&mut self) {
        let _ = self.function.call1(&JsValue::UNDEFINED, &0.into());
    }
}
