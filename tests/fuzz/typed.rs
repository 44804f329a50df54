//! Values, shapes, subscripts and names, as people type them.

use tensorpad::{ErrorClass, Value, call, named};

use crate::{Draw, attempt, note};

const VALUE_WORDS: &str =
    "[|]|(|)|,|;| |\n|\r|\t|0|9|.|e|-|+|x|×|j|_|'|\"|“|\\|\\x|\\U|b|r|?|:|...|inf|0x|np.";

/// A value as Python prints it.
fn literal(draw: &mut Draw, depth: usize) -> String {
    match draw.below(if depth > 0 { 8 } else { 4 }) {
        0 => draw.integer().to_string(),
        1 => Value::from(f64::from_bits(draw.bits())).to_string(),
        2 => draw.word("None|True|0.5|-0.0|1e-05|inf|(1+2j)|-3j|18446744073709551615").into(),
        3 => draw.word(r#"'a'|''|"it's"|'é\n\\'|'\x00\u200b'|b'\xff\t'|'\U000f0000'"#).into(),
        4 => format!("({},)", literal(draw, depth - 1)),
        _ => format!("[{}]", draw.several(4, |draw| literal(draw, depth - 1)).join(", ")),
    }
}

/// A printed value reads back. A damaged one is refused at a place, or is fit to be used.
pub fn value(draw: &mut Draw) -> bool {
    let printed = literal(draw, 3);
    note(format!("{printed:?}"));
    assert_eq!(format!("{:?}", printed.parse::<Value>().unwrap()), printed);

    let table = draw.word("1\t2.5\r\n3\t4|2 x ? x 3|[[ 1 -2]\n [ 3  4]]|1;2\n3;4|1:, ..., ::-1|1_0 0b1 0o7");
    let typed = draw.pick(&[&*printed, table]);
    let damaged = draw.mutated(typed, VALUE_WORDS);
    note(format!("{damaged:?}"));
    match damaged.parse::<Value>() {
        Ok(value) => {
            let _ = attempt("constant", (&value,)).map(|tensor| tensor.to_string());
            let _ = attempt("TensorShape.num_elements", (value,));
            true
        }
        Err(error) => {
            assert!(error.class() == ErrorClass::Value && error.message().starts_with("At line "), "{error}");
            false
        }
    }
}

/// A slice takes what Python's does, and a damaged subscript takes only elements that are there.
pub fn subscript(draw: &mut Draw) -> bool {
    let length = draw.below(6) as i64;
    let [start, stop, step] = [(); 3].map(|()| (!draw.one_in(3)).then(|| draw.integer()));
    let text =
        [start, stop, step].map(|bound| bound.map_or(String::new(), |bound| bound.to_string())).join(":");
    note(format!("range({length})[{text}]"));
    let taken = call("range", (length,)).unwrap().index(&text).and_then(|taken| taken.to_vec::<i32>());
    assert_eq!(taken.ok(), python_slice(length, start, stop, step.unwrap_or(1)));

    let damaged = draw.mutated(&format!("{text}, ..., None, -1"), ":|,|...|None|null|-|0|1| |4294967296");
    note(format!("{damaged:?}"));
    let Ok(taken) = call("ones", ([2, 3, 2],)).unwrap().index(&damaged) else { return false };
    assert!(taken.to_vec::<f32>().unwrap().iter().all(|&element| element == 1.0));
    true
}

fn python_slice(length: i64, start: Option<i64>, stop: Option<i64>, step: i64) -> Option<Vec<i32>> {
    let place = |bound: i64| if bound < 0 { bound + length } else { bound };
    let (start, stop) = (start.map(place), stop.map(place));
    let run: Vec<i64> = match step {
        0 => return None,
        1.. => (start.unwrap_or(0).max(0)..stop.unwrap_or(length).min(length)).collect(),
        _ => (stop.unwrap_or(-1).clamp(-1, length) + 1..=start.unwrap_or(length).min(length - 1))
            .rev()
            .collect(),
    };
    Some(run.into_iter().step_by(step.unsigned_abs().min(99) as usize).map(|place| place as i32).collect())
}

/// Names of devices, scopes and nodes, and a variable's definition with other names in it.
pub fn names(draw: &mut Draw) -> bool {
    let mut name = |names| {
        let name = draw.word(names);
        if draw.one_in(3) {
            draw.mutated(name, "/|:|0|1|_|^|.|v|cpu|device:|*|4294967296")
        } else {
            name.into()
        }
    };
    let _ = attempt("device", (name("/job:a/task:1/device:CPU:0|gpu:1|/cpu:*"),));
    let graph = call("Graph", ()).unwrap();
    let outcome = graph.call("as_default", ()).unwrap().with(|| {
        let variable = attempt("name_scope", (name("s|s/"),))?
            .with(|| attempt("Variable", (1.0, named("name", "v"))))?;
        let mut fields = variable.call("to_proto", ())?.items().unwrap();
        let other = name("s/v:0|s/v|s/v/Assign|s/v/Read/ReadVariableOp:0|s/v/Initializer/initial_value:0");
        let _ = attempt("Graph.get_tensor_by_name", (&graph, &*other));
        let place = name("0|1|2|3|4|5|6|7").parse().unwrap_or(0) % fields.len();
        fields[place] = other.into();
        let copy = attempt("Variable", (named("variable_def", fields), named("import_scope", name("|||s"))))?;
        let session = call("compat.v1.Session", ())?;
        attempt("Session.run", (&session, copy.call("initializer", ())?))?;
        attempt("Session.run", (&session, [copy.call("assign_add", (1.0,))?, copy]))
    });
    outcome.is_ok()
}
