//! A loop over a `TensorArray` costs work linear in its length, gradient included.

use std::rc::Rc;

use super::slots::COPIED_NODES;
use crate::api::call::{Callable, Value};
use crate::runtime::Tape;
use crate::table::call;
use crate::tensor::{DType, Result};
use crate::testing::check;

fn of(name: &str, arguments: &[&Value]) -> Value {
    call(name, &arguments.iter().copied().cloned().collect::<Vec<_>>()).unwrap()
}

/// Traces `body` on these specs. It takes their placeholders, and gives a list.
fn traced(specs: &[Value], body: impl Fn(&[Value]) -> Vec<Value> + 'static) -> Value {
    let run = move |given: &[Value]| -> Result<Value> { Ok(Value::List(body(given[1].items().unwrap()))) };
    let function =
        Callable { type_name: "".into(), printed: "".into(), original: Value::None, run: Box::new(run) };
    of("core.trace", &[&Value::Callable(Rc::new(function)), &Value::List(specs.to_vec()), &Value::None])
}

fn spec(dims: &[i64], dtype: DType) -> Value {
    Value::Tuple(vec![Value::Shape(dims.into()), dtype.into(), Value::None])
}

/// The rows of `x`, and an empty array as long.
fn arrays(x: &Value, length: i64) -> [Value; 2] {
    let new = || of("TensorArray", &[&DType::Float32.into(), &length.into()]);
    [of("TensorArray.unstack", &[&new(), x]), new()]
}

fn write_square(rows: &Value, squares: &Value, index: &Value) -> Value {
    of("TensorArray.write", &[squares, index, &of("square", &[&of("TensorArray.read", &[rows, index])])])
}

fn eager_squares(x: &Value, length: i64) -> Value {
    let [rows, squares] = arrays(x, length);
    (0..length).for_each(|index| drop(write_square(&rows, &squares, &index.into())));
    of("TensorArray.stack", &[&squares])
}

fn loop_squares(x: &Value, length: i64) -> Value {
    let [rows, squares] = arrays(x, length);
    let specs = [spec(&[], DType::Int32), squares.clone()];
    let test = traced(&specs, move |state| vec![of("less", &[&state[0], &length.into()])]);
    let body = traced(&specs, move |state| {
        vec![of("add", &[&state[0], &Value::Int(1)]), write_square(&rows, &state[1], &state[0])]
    });
    let start = Value::List(vec![of("constant", &[&Value::Int(0)]), squares]);
    of("TensorArray.stack", &[&of("core.while_loop", &[&test, &body, &start]).leaves()[1]])
}

fn slope(x: &Value, forward: &dyn Fn(&Value) -> Value) -> Value {
    let tape = of("GradientTape", &[]);
    of("GradientTape.enter", &[&tape]);
    of("GradientTape.watch", &[&tape, x]);
    // Squaring again makes the gradient that enters the array depend on `x`, so the tape in `work` sees all of it.
    of("GradientTape.gradient", &[&tape, &of("square", &[&forward(x)]), x])
}

/// The nodes of lists that are copied, and the elements that ops make.
fn work(length: i64, gradient: &dyn Fn(&Value, i64) -> Value) -> usize {
    let x = of("fill", &[&Value::list([length]), &Value::Float(2.0)]);
    let watcher = Rc::new(Tape::default());
    watcher.watch(&x.tensor("").unwrap());
    watcher.set_recording(true);
    COPIED_NODES.set(0);
    let result = gradient(&x, length).leaves()[0].tensor("").unwrap();
    watcher.set_recording(false);
    assert_eq!(result.array().unwrap().floats().unwrap(), vec![32.0; length as usize]);
    let records = watcher.records.borrow();
    COPIED_NODES.get()
        + records.iter().flat_map(|record| &record.outputs).map(|it| it.array().unwrap().len()).sum::<usize>()
}

fn assert_linear(gradient: &dyn Fn(&Value, i64) -> Value) {
    let (short, long) = (work(200, gradient), work(2000, gradient));
    assert!(short > 200 && long < 14 * short, "{short} grew to {long}");
}

#[test]
fn eagerly() {
    assert_linear(&|x, length| slope(x, &|x| eager_squares(x, length)));
}

#[test]
fn with_the_tape_around_a_trace() {
    assert_linear(&|x, length| {
        let trace = traced(&[spec(&[length], DType::Float32)], move |x| vec![loop_squares(&x[0], length)]);
        slope(x, &|x| of("Trace.call", &[&trace, &Value::List(vec![x.clone()])]).leaves().remove(0))
    });
}

#[test]
fn with_the_tape_inside_a_trace() {
    assert_linear(&|x, length| {
        let trace = traced(&[spec(&[length], DType::Float32)], move |x| {
            vec![slope(&x[0], &|x| loop_squares(x, length))]
        });
        of("Trace.call", &[&trace, &Value::List(vec![x.clone()])])
    });
}

#[test]
fn its_length_has_a_limit() {
    check("TensorArray", &[("'float32', 2000000", "ResourceExhaustedError: at most 1048576 elements")]);
}
