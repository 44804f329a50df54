//! Seeded fuzzing of all that reads text, and of every function. `docs/rust.md` says how to run it longer.

mod calls;
mod draw;
mod equations;
mod numbers;
mod typed;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use draw::Draw;
use tensorpad::{Arguments, ErrorClass, Result, Value};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::{console_log as eprintln, wasm_bindgen_test as test};

thread_local!(static INPUTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// Keeps an input of this round, to be shown if the round panics.
fn note(input: String) {
    INPUTS.with_borrow_mut(|inputs| inputs.push(input));
}

/// Calls a function. It may refuse, but not with an error that blames the core.
fn attempt(name: &str, arguments: impl Arguments) -> Result<Value> {
    let arguments = arguments.into_list();
    note(format!("{name}{arguments:?}"));
    tensorpad::call(name, arguments)
        .inspect_err(|error| assert_ne!(error.class(), ErrorClass::Internal, "{error}"))
}

/// Runs a target, which says whether its input was accepted. At least one in twenty must be, or the
/// target has stopped reaching what lies behind the first check.
fn fuzz(rounds: u64, target: &dyn Fn(&mut Draw) -> bool) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            report(panic);
            eprintln!("{}", INPUTS.take().join("\n"));
        }));
    });
    // These are read while compiling, since wasm has no environment.
    let setting = |text: Option<&str>| text.map_or(1, |text| text.parse::<u64>().unwrap());
    let (seed, rounds) = (setting(option_env!("FUZZ_SEED")), rounds * setting(option_env!("FUZZ_TIMES")));
    let (mut accepted, mut faults) = (0, 0);
    for round in 0..rounds {
        tensorpad::reset();
        INPUTS.set(vec![format!("in round {round} of seed {seed}:")]);
        match panic::catch_unwind(AssertUnwindSafe(|| target(&mut Draw::new(seed << 32 | round)))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => faults += 1,
        }
    }
    eprintln!("{rounds} rounds, {accepted} accepted, {faults} faults");
    assert!(faults == 0 && accepted > rounds / 20);
}

#[test]
fn typed_values() {
    fuzz(2000, &typed::value);
}

#[test]
fn subscripts() {
    fuzz(1000, &typed::subscript);
}

#[test]
fn names_and_variable_definitions() {
    fuzz(300, &typed::names);
}

#[test]
fn decimal_numbers() {
    fuzz(200, &numbers::decimal);
}

#[test]
fn hexadecimal_numbers() {
    fuzz(200, &numbers::hexadecimal);
}

#[test]
fn printed_numbers() {
    fuzz(200, &numbers::printed);
}

#[test]
fn einsum_equations() {
    fuzz(500, &equations::einsum);
}

#[test]
fn every_function() {
    let functions = calls::functions();
    fuzz(500, &|draw| calls::program(draw, &functions));
}
