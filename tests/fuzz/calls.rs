//! Short programs over the whole API table, with arguments of the declared kinds at their extremes.

use tensorpad::{Argument, Value, call, named};

use crate::draw::EDGES;
use crate::{Draw, attempt};

const DTYPES: &str = "float32|float32|float32|float64|float16|bfloat16|int32|int32|int64|uint8|uint64|int16|\
                      complex64|bool|string|qint8";
const TEXTS: &str =
    "|a|a/|REFLECT|SYMMETRIC|DESCENDING|ij|...,...|IGNORE|LEFT_LEFT|SCALED|MIN_FIRST|zero|threefry|utf-8";
const ODD_VALUES: &str = "None|[]|[[]]|()|True|0.5|nan|-inf|1e30|1j|'a'|b'\\xff'|[1, [2]]|[None, 2]|...|1:|\
                          18446744073709551615|99999999999999999999";

#[derive(Clone)]
pub struct Function {
    name: String,
    /// The name and the kind of each, and whether it has a default.
    parameters: Vec<(String, String, bool)>,
}

/// The public functions, and the internal ones that take what a user wrote. Those with integer parameters,
/// which have the most ways to fail, are listed many times.
pub fn functions() -> Vec<Function> {
    let items = |value: &Value| value.items().unwrap();
    let mut functions = Vec::new();
    for entry in items(&call("core.signatures", ()).unwrap()).iter().map(items) {
        let [name, is_internal, parameters] = &entry[..] else { panic!("{entry:?}") };
        let parameter = |fields: Vec<Value>| {
            (fields[0].to_string(), fields[1].to_string(), fields[2].to_string() == "True")
        };
        if is_internal.to_string() == "False" || name.to_string().ends_with("index") {
            let parameters: Vec<_> = items(parameters).iter().map(items).map(parameter).collect();
            let integral =
                parameters.iter().filter(|(_, kind, _)| kind.starts_with("in") || kind == "shape").count();
            functions.extend(vec![Function { name: name.to_string(), parameters }; 1 + 8 * integral.min(2)]);
        }
    }
    functions
}

struct Program<'a> {
    draw: &'a mut Draw,
    in_graph: bool,
    /// Most of a program's tensors share these, so that they fit one another.
    dtype: &'static str,
    dims: Vec<i64>,
    tape: &'a Value,
    /// The tensors that gradients are taken for.
    sources: Vec<Value>,
    results: Vec<Value>,
}

/// Small, or empty with vast other axes, or of the greatest rank.
fn dims(draw: &mut Draw) -> Vec<i64> {
    let mut dims = draw.several(3, |draw| draw.pick(&[0, 1, 2, 2, 2, 3]));
    match draw.below(12) {
        0..3 => {
            dims.insert(draw.below(dims.len() + 1), draw.pick(&EDGES[..6]));
            dims.insert(draw.below(dims.len() + 1), 0);
        }
        3 => dims.resize(254, 1),
        _ => {}
    }
    dims
}

impl Program<'_> {
    fn tensor(&mut self) -> tensorpad::Result<Value> {
        let draw = &mut *self.draw;
        let dtype = if draw.one_in(8) { draw.word(DTYPES) } else { self.dtype };
        let dims = if draw.one_in(3) { dims(draw) } else { self.dims.clone() };
        let count = if dims.contains(&0) { 0 } else { dims.iter().product() };
        let is_tame = !draw.one_in(6);
        let elements: Vec<i64> =
            (0..count).map(|_| if is_tame { draw.pick(&[0, 1, 1, 2, -1]) } else { draw.integer() }).collect();
        let integers = attempt("cast", (elements, "int64"))?;
        let shaped = attempt("reshape", (integers, dims.clone()))?;
        let mut tensor =
            if dtype == "string" { call("as_string", (shaped,)) } else { call("cast", (shaped, dtype)) }?;
        if self.in_graph && draw.one_in(2) {
            let known: Vec<_> = dims.iter().map(|&dim| (!draw.one_in(3)).then_some(dim)).collect();
            tensor =
                attempt("compat.v1.placeholder_with_default", (tensor, (!draw.one_in(4)).then_some(known)))?;
        } else if self.in_graph && draw.one_in(4) {
            let vast = draw.several(3, |draw| draw.integer().checked_abs());
            tensor = attempt("compat.v1.placeholder", (dtype, vast))?;
        } else if draw.one_in(3) {
            tensor = attempt("Variable", (tensor,))?;
            if draw.one_in(10) {
                tensor = tensor.call("handle", ())?;
            }
        }
        self.tape.call("watch", (&tensor,))?;
        self.sources.push(tensor.clone());
        Ok(tensor)
    }

    fn integers(&mut self) -> Value {
        let length = if self.draw.one_in(2) { self.dims.len().min(4) } else { self.draw.below(4) };
        let width = self.draw.pick(&[1, 2, 2]);
        match self.draw.below(4) {
            0 => self.draw.integer().into(),
            1 => (0..length)
                .map(|_| (0..width).map(|_| self.draw.integer()).collect())
                .collect::<Vec<Vec<_>>>()
                .into(),
            _ => (0..length).map(|_| self.draw.integer()).collect::<Vec<_>>().into(),
        }
    }

    fn argument(&mut self, kind: &str) -> tensorpad::Result<Value> {
        match kind {
            _ if self.draw.one_in(25) => self.draw.word(ODD_VALUES).parse(),
            "any" => {
                let kind = self.draw.word("tensor|tensors|int|text");
                self.argument(kind)
            }
            "tensor" if !self.results.is_empty() && self.draw.one_in(3) => Ok(self.draw.pick(&self.results)),
            "tensor" if self.draw.one_in(8) => Ok(self.draw.integer().into()),
            "tensor" => self.tensor(),
            "tensors" => {
                (0..self.draw.below(4)).map(|_| self.tensor()).collect::<Result<Vec<_>, _>>().map(Value::from)
            }
            "int" if self.draw.one_in(6) => Ok(self.draw.pick(EDGES).into()),
            "int" => Ok(self.draw.integer().into()),
            "shape" | "partial_shape" if self.draw.one_in(2) => Ok(dims(self.draw).into()),
            "indices" if self.draw.one_in(6) => call("cast", (self.tensor()?, "int64")),
            "ints" | "indices" | "shape" | "partial_shape" => Ok(self.integers()),
            "index" => {
                let entry = |draw: &mut Draw| {
                    draw.word("_|_:|:_|_:_:_|::_|...|None").replace('_', &draw.integer().to_string())
                };
                format!("({},)", self.draw.several(3, entry).join(",")).parse()
            }
            "bool" => Ok(self.draw.one_in(2).into()),
            "dtype" => Ok(self.draw.word(DTYPES).into()),
            "text" => Ok(self.draw.word(TEXTS).into()),
            "Variable" => attempt("Variable", (self.tensor()?,)),
            "IndexedSlices" => attempt("IndexedSlices", (self.tensor()?, self.integers(), self.integers())),
            "TensorArray" => attempt("TensorArray", (self.draw.word(DTYPES), self.draw.integer())),
            "Generator" => attempt("Generator.from_seed", (self.draw.integer(),)),
            "Graph" => call("compat.v1.get_default_graph", ()),
            "Session" => call("compat.v1.Session", ()),
            "Operation" => self.tensor()?.call("op", ()),
            _ => Ok(self.results.last().into()),
        }
    }

    fn step(&mut self, function: &Function) -> tensorpad::Result<Value> {
        let mut arguments: Vec<Argument> = Vec::new();
        for (name, kind, has_default) in &function.parameters {
            let kind =
                if name == "self" && function.name.starts_with("Variable.") { "Variable" } else { kind };
            if !has_default || self.draw.one_in(if name == "name" { 20 } else { 3 }) {
                arguments.push(named(name, self.argument(kind)?));
            }
        }
        attempt(&function.name, arguments)
    }
}

/// Calls a few functions, some on the results of others, differentiates, and in a graph runs it all.
pub fn program(draw: &mut Draw, functions: &[Function]) -> bool {
    let (in_graph, dtype, dims) = (draw.one_in(2), draw.word(DTYPES), dims(draw));
    if in_graph {
        attempt("compat.v1.disable_eager_execution", ()).unwrap();
    }
    let tape = &call("GradientTape", (true,)).unwrap();
    let mut program = Program { draw, in_graph, dtype, dims, tape, sources: Vec::new(), results: Vec::new() };
    for _ in 0..4 {
        let function = &functions[program.draw.below(functions.len())];
        if let Ok(result) = tape.with(|| program.step(function)) {
            program.results.extend(result.items().unwrap_or_else(|| vec![result]));
        }
    }
    for result in &program.results {
        let gradients = attempt("GradientTape.gradient", (tape, result, program.sources.clone()));
        if in_graph && let Ok(session) = call("compat.v1.Session", ()) {
            let _ = call("compat.v1.global_variables_initializer", ())
                .and_then(|all| session.call("run", (all,)));
            let _ = attempt("Session.run", (&session, result));
            for gradient in gradients.ok().and_then(|all| all.items()).unwrap_or_default() {
                let _ = attempt("Session.run", (&session, gradient));
            }
        }
    }
    !program.results.is_empty()
}
