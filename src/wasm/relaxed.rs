//! Reaching the relaxed module, which runs some of the kernels' loops in our memory.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The module's exports.
    pub type Relaxed;

    #[wasm_bindgen(method)]
    fn run(this: &Relaxed, kind: u32, job: *mut ());
}

thread_local!(static RELAXED: RefCell<Option<Relaxed>> = const { RefCell::new(None) });

/// Given `undefined`, the core goes back to its own loops.
#[wasm_bindgen]
pub fn relax(exports: Relaxed) {
    let exports = Some(exports).filter(|exports| !exports.is_undefined());
    tensorpad_kernels::provide_relaxed(exports.is_some().then_some(run));
    RELAXED.set(exports);
}

fn run(kind: u32, job: *mut ()) {
    RELAXED.with_borrow(|relaxed| relaxed.as_ref().expect("`relax` sets both").run(kind, job));
}
