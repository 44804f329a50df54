//! The core as a Rust crate, natively and in the browser.

use tensorpad::api::call::Value;
use tensorpad::api::source::parse;
use tensorpad::api::table::call;
use tensorpad::tensor::{Fault, Result};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Runs `work` in a graph of its own.
fn in_a_graph(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let scope = [call("Graph.as_default", &[call("Graph", &[])?])?];
    call("Scope.enter", &scope)?;
    let outcome = work();
    call("Scope.exit", &scope)?;
    outcome
}

fn run(fetch: Value, placeholder: Value, fed: &str) -> Result<String> {
    let feeds = Value::Dict(vec![(placeholder, parse(fed)?)]);
    Ok(call("Session.run", &[call("compat.v1.Session", &[])?, fetch, feeds])?.str())
}

#[test]
fn a_placeholder_refuses_another_shape_and_reshapes_to_it() {
    let outcome = in_a_graph(|| {
        let grid = call("compat.v1.placeholder", &["float32".into(), parse("[1, 4]")?])?;
        let refusal = call("Tensor.set_shape", &[grid.clone(), parse("[2, 2]")?]).err();
        let fault = refusal.and_then(|error| error.fault.clone());
        assert!(matches!(fault, Some(Fault::Dimension { left_axis: 0, right_axis: 0, .. })));

        let square = call("reshape", &[grid.clone(), parse("[2, 2]")?])?;
        let printed = run(call("cast", &[square, "int8".into()])?, grid, "[[1.5, -2.5, 3, 4]]")?;
        assert_eq!(printed, "tf.Tensor(\n[[ 1 -2]\n [ 3  4]], shape=(2, 2), dtype=int8)");
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn seeds_give_the_numbers_that_tensorflow_gives() {
    call("random.set_seed", &[42_i64.into()]).unwrap();
    let drawn = call("random.uniform", &[parse("[2]").unwrap()]).unwrap();
    assert_eq!(drawn.str(), "tf.Tensor([0.6645621  0.44100678], shape=(2,), dtype=float32)");
}
