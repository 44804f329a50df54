//! Reaching the relaxed module, which runs some of the kernels' loops in our memory.

use std::cell::OnceCell;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The module's exports.
    pub type Relaxed;

    #[wasm_bindgen(method)]
    fn run(this: &Relaxed, kind: u32, job: *mut ());
}

thread_local!(static RELAXED: OnceCell<Relaxed> = const { OnceCell::new() });

#[wasm_bindgen]
pub fn relax(exports: Relaxed) {
    RELAXED.with(|relaxed| drop(relaxed.set(exports)));
    tensorpad_kernels::provide_relaxed(|kind, job| {
        RELAXED.with(|relaxed| relaxed.get().expect("it was set first").run(kind, job));
    });
}
