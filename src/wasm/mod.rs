//! The boundary, as `docs/boundary.md` describes it. It decides nothing.

mod cell;
mod decode;
mod encode;
mod failure;
mod handles;
mod shortcut;

use std::cell::RefCell;

use tensorpad_kernels::Buffer;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::call::Value;
use crate::api::table;
use crate::tensor::{Array, Result, error};
use cell::Cell;
use encode::Encoder;
use handles::Handles;

#[derive(Default)]
struct Boundary {
    inbox: Vec<Cell>,
    staged: Vec<Buffer>,
    reply: Vec<Cell>,
    /// The arrays that the reply points into.
    replied: Vec<Array>,
    handles: Handles,
}

thread_local!(static BOUNDARY: RefCell<Boundary> = RefCell::default());

/// A reply larger than this does not keep its space for the next.
const KEPT_CELLS: usize = 1 << 16;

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
    BOUNDARY.with_borrow_mut(|boundary| boundary.replied.clear());
    let Some(buffer) = Buffer::new(bytes) else { return 0 };
    let address = buffer.as_ptr().addr();
    BOUNDARY.with_borrow_mut(|boundary| boundary.staged.push(buffer));
    address
}

#[wasm_bindgen]
pub fn discard() {
    BOUNDARY.with_borrow_mut(|boundary| boundary.staged.clear());
}

#[wasm_bindgen]
pub fn invoke(function: usize, bytes: usize) -> usize {
    BOUNDARY.with_borrow_mut(|boundary| {
        boundary.replied.clear();
        let outcome = boundary.run(function, bytes);
        boundary.reply.clear();
        boundary.reply.shrink_to(KEPT_CELLS);
        let Boundary { reply, replied, handles, .. } = boundary;
        Encoder { cells: reply, arrays: replied, handles }.reply(outcome);
        boundary.reply.as_ptr().addr()
    })
}

#[wasm_bindgen]
pub fn release(index: u32, generation: u32) {
    BOUNDARY.with_borrow_mut(|boundary| boundary.handles.release(index, generation));
}

impl Boundary {
    fn run(&mut self, function: usize, bytes: usize) -> Result<Value> {
        let cells = self.inbox.get(..bytes / size_of::<Cell>()).unwrap_or_default();
        let found = table::functions().get(function).map(|(_, found)| found);
        if let Some(shortcut) = found.and_then(|found| found.shortcut)
            && let Some(result) = shortcut::take(shortcut, cells, &self.handles)
        {
            return Ok(Value::Tensor(result));
        }
        let (positional, keywords) = decode::request(cells, std::mem::take(&mut self.staged), &self.handles)?;
        found.ok_or_else(|| error!(Internal, "There is no function {function}"))?.call(positional, keywords)
    }
}
