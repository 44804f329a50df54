//! What the unit tests beside each op are written with. Arguments are Python's literals, in TensorFlow's order.

use crate::api::call::Value;
use crate::api::typed_text::parse;
use crate::format::cell_text;
use crate::runtime::context;
use crate::table::call;
use crate::tensor::{Array, DType, Result};

const STEP: f64 = 1e-6;
const TOLERANCE: f64 = 1e-5;

fn arguments(source: &str) -> Vec<Value> {
    parse(&format!("[{source}]")).unwrap().items().unwrap().to_vec()
}

/// A tensor as its dtype and nested lists, such as `int32 [1, 2]`.
fn shown(value: &Value) -> String {
    fn nested(array: &Array, dims: &[i64], first: usize) -> String {
        let [length, inner @ ..] = dims else { return cell_text(array, first) };
        let stride = inner.iter().product::<i64>() as usize;
        let rows: Vec<_> =
            (0..*length as usize).map(|row| nested(array, inner, first + row * stride)).collect();
        format!("[{}]", rows.join(", "))
    }
    match (value, value.as_array()) {
        (_, Some(array)) => format!("{} {}", array.dtype(), nested(array, array.shape(), 0)),
        (Value::List(_) | Value::Tuple(_), _) => {
            value.leaves().iter().map(shown).collect::<Vec<_>>().join("; ")
        }
        (Value::Record(_, fields), _) => shown(&Value::List(fields.leaves())),
        _ => value.repr(),
    }
}

/// An error is expected as its class, a colon and some of its words.
#[track_caller]
fn expect(outcome: Result<String>, expected: &str, case: &str) {
    match (outcome, expected.split_once("Error: ")) {
        (Err(error), Some((class, words)))
            if class == error.class.stem() && error.message.contains(words) => {}
        (outcome, _) => assert_eq!(outcome.unwrap_or_else(|error| error.to_string()), expected, "{case}"),
    }
}

/// Each case is the arguments of an eager call, and its result or its error. Several results are joined by `; `.
#[track_caller]
pub fn check(function: &str, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        expect(call(function, &arguments(source)).map(|result| shown(&result)), expected, source);
    }
}

/// Each case is the shape of a float32 placeholder, the arguments after it, and the inferred shape or the error.
#[track_caller]
pub fn check_inferred(function: &str, cases: &[(&str, &str, &str)]) {
    for (shape, rest, expected) in cases {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        let input = call("compat.v1.placeholder", &arguments(&format!("'float32', {shape}"))).unwrap();
        let shapes = call(function, &[vec![input], arguments(rest)].concat()).map(|result| {
            let outputs =
                if let Value::Record(_, fields) = result { fields.leaves() } else { result.leaves() };
            outputs
                .iter()
                .map(|output| output.tensor("").unwrap().shape().python())
                .collect::<Vec<_>>()
                .join("; ")
        });
        context().reset();
        expect(shapes, expected, &format!("{shape}, {rest}"));
    }
}

/// Holds the gradient of each argument that is written with floats to a central difference, in float64.
#[track_caller]
pub fn check_gradient(function: &str, source: &str) {
    let of = |name: &str, arguments: &[Value]| call(name, arguments).unwrap();
    let elements = |value: Value| value.tensor("").unwrap().array().unwrap().elements::<f64>().to_vec();
    let mut given = arguments(source);
    let is_float = |value: &Value| matches!(value.leaves().first(), Some(Value::Float(_)));
    let floats: Vec<usize> = (0..given.len()).filter(|&at| is_float(&given[at])).collect();
    assert!(!floats.is_empty(), "no argument has floats");
    for &at in &floats {
        given[at] = of("constant", &[given[at].clone(), DType::Float64.into()]);
    }
    // A sine gives each element of the results a weight of its own.
    let total = |given: &[Value]| {
        let result = of(function, given);
        let outputs = if let Value::Record(_, fields) = result { fields.leaves() } else { result.leaves() };
        let outputs = outputs.into_iter().filter(|output| output.tensor_dtype() == Some(DType::Float64));
        of("add_n", &[Value::list(outputs.map(|output| of("reduce_sum", &[of("sin", &[output])])))])
    };
    for at in floats {
        let tape = [of("GradientTape", &[])];
        of("GradientTape.enter", &tape);
        of("GradientTape.watch", &[tape[0].clone(), given[at].clone()]);
        let gradient = of("GradientTape.gradient", &[tape[0].clone(), total(&given), given[at].clone()]);
        let shape = of("shape", &given[at..=at]);
        for (index, slope) in elements(gradient).into_iter().enumerate() {
            let [above, below] = [STEP, -STEP].map(|step| {
                let (mut moved, mut cells) = (given.clone(), elements(given[at].clone()));
                cells[index] += step;
                moved[at] = of("constant", &[Value::list(cells), DType::Float64.into(), shape.clone()]);
                elements(total(&moved))[0]
            });
            let difference = (above - below) / (2.0 * STEP);
            let is_close = (slope - difference).abs() <= TOLERANCE * difference.abs().max(1.0);
            assert!(
                is_close,
                "{function}({source}): argument {at}, element {index}: {slope} for {difference}"
            );
        }
    }
}
