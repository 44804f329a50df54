//! The boundary, as `docs/boundary.md` describes it. It decides nothing.

mod callback;
mod cell;
mod decode;
mod encode;
mod failure;
mod handles;
mod modules;
mod relaxed;
mod shortcut;

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};

use js_sys::Function;
use tensorpad_kernels::Buffer;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::call::Value;
use crate::table;
use crate::tensor::{Error, ErrorKind, Result, error};
use callback::Lent;
use cell::Cell;
use decode::{Request, Staged};
use encode::Reply;
use handles::Handles;

/// It is borrowed only to read a request or to write a reply, so calls may nest in between.
#[derive(Default)]
struct Boundary {
    inbox: Vec<Cell>,
    staged: Staged,
    reply: Reply,
    handles: Handles,
    /// What a face's function threw, until the error that stands for it is delivered.
    thrown: Option<JsValue>,
}

thread_local!(static BOUNDARY: RefCell<Boundary> = RefCell::default());

/// Has a panic say what and where, on the console and in the exception that ends the call.
#[wasm_bindgen]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let report = panic.to_string();
        web_sys::console::error_1(&report.as_str().into());
        wasm_bindgen::throw_str(&report);
    }));
}

#[wasm_bindgen]
pub fn reserve(bytes: usize) -> usize {
    BOUNDARY.with_borrow_mut(|Boundary { inbox, .. }| {
        let missing = bytes.div_ceil(size_of::<Cell>()).saturating_sub(inbox.len());
        if inbox.try_reserve_exact(missing).is_err() {
            return 0;
        }
        inbox.resize(inbox.len() + missing, Cell::default());
        inbox.as_ptr().addr()
    })
}

#[wasm_bindgen]
pub fn stage(bytes: usize) -> usize {
    // The last reply may be all that keeps a large, disposed tensor alive.
    BOUNDARY.with_borrow_mut(|boundary| boundary.reply.release());
    let Some(buffer) = Buffer::new(bytes) else { return 0 };
    let address = buffer.as_ptr().addr();
    BOUNDARY.with_borrow_mut(|boundary| boundary.staged.buffers.push(buffer));
    address
}

#[wasm_bindgen]
pub fn lend(function: Function, original: JsValue) {
    BOUNDARY.with_borrow_mut(|boundary| boundary.staged.functions.push(Lent { function, original }));
}

#[wasm_bindgen]
pub fn discard() {
    BOUNDARY.with_borrow_mut(|boundary| boundary.staged = Staged::default());
}

#[wasm_bindgen]
pub fn invoke(function: usize, bytes: usize) -> usize {
    let found = table::functions().get(function).map(|(_, found)| found);
    let step = BOUNDARY.with_borrow_mut(|boundary| {
        boundary.reply.release();
        if let Some(shortcut) = found.and_then(|found| found.shortcut)
            && let Some(result) = shortcut::take(shortcut, boundary.cells(bytes), &boundary.handles)
        {
            let written = boundary.reply.write_tensor(result, &mut boundary.handles);
            return Break(written.unwrap_or_else(|error| boundary.refuse(&error)));
        }
        Continue(boundary.request(bytes))
    });
    let request = match step {
        Break(address) => return address,
        Continue(request) => request,
    };
    let outcome = request.and_then(|(positional, keywords)| {
        found.ok_or_else(|| error!(Internal, "There is no function {function}"))?.call(positional, keywords)
    });
    BOUNDARY.with_borrow_mut(|boundary| boundary.answer(outcome.as_ref()))
}

#[wasm_bindgen]
pub fn hosted(index: usize) -> JsValue {
    BOUNDARY.with_borrow(|boundary| boundary.reply.hosted.get(index).cloned().unwrap_or_default())
}

#[wasm_bindgen]
pub fn release(index: u32, generation: u32) {
    BOUNDARY.with_borrow_mut(|boundary| boundary.handles.release(index, generation));
}

fn call_back(function: &Function, arguments: &[Value]) -> Result<Value> {
    let arguments = Value::List(arguments.to_vec());
    let address = BOUNDARY.with_borrow_mut(|Boundary { reply, handles, .. }| {
        reply.release();
        reply.write(&arguments, false, handles)
    })?;
    let outcome = function.call1(&JsValue::UNDEFINED, &address.into());
    BOUNDARY.with_borrow_mut(|boundary| match outcome {
        Ok(bytes) => {
            let (mut results, _) = boundary.request(bytes.as_f64().unwrap_or_default() as usize)?;
            Ok(results.pop().flatten().unwrap_or_default())
        }
        Err(thrown) => {
            boundary.thrown = Some(thrown);
            Err(error!(Unknown, "A function that was passed to Tensorpad failed.").of_kind(ErrorKind::Thrown))
        }
    })
}

impl Boundary {
    fn cells(&self, bytes: usize) -> &[Cell] {
        self.inbox.get(..bytes / size_of::<Cell>()).unwrap_or_default()
    }

    fn request(&mut self, bytes: usize) -> Result<Request> {
        let staged = std::mem::take(&mut self.staged);
        decode::request(self.cells(bytes), staged, &self.handles, call_back)
    }

    /// Gives the reply's address.
    fn answer(&mut self, outcome: std::result::Result<&Value, &Error>) -> usize {
        match outcome.map(|value| self.reply.write(value, false, &mut self.handles)) {
            Ok(Ok(address)) => address,
            Ok(Err(error)) => self.refuse(&error),
            Err(error) => self.refuse(error),
        }
    }

    #[cold]
    fn refuse(&mut self, error: &Error) -> usize {
        failure::describe(error, self.thrown.take().unwrap_or(JsValue::NULL))
            .and_then(|failure| self.reply.write(&failure, true, &mut self.handles))
            .expect("an error's fields can be written")
    }
}
