//! Matching a call's arguments to a function's parameters.

use super::{Function, Parameter};
use crate::api::call::{Origin, Value};
use crate::runtime::{Frame, Guard, context};
use crate::tensor::{BindingProblem, DType, Error, ErrorKind, Result, error};

impl Function {
    /// Calls the function. None stands for an argument that was left out.
    pub fn call(&self, mut positional: Vec<Option<Value>>, keywords: Vec<(Value, Value)>) -> Result<Value> {
        let most = self.parameters.len();
        if positional.len() > most {
            return Err(self.refusal(BindingProblem::TooMany(positional.len())));
        }
        positional.resize(most, None);
        for (key, value) in keywords {
            let key = key.str();
            let Some(index) = self.parameters.iter().position(|parameter| parameter.is_called(&key)) else {
                return Err(self.refusal(BindingProblem::Unexpected(key)));
            };
            if positional[index].replace(value).is_some() {
                return Err(self.refusal(BindingProblem::Repeated(key)));
            }
        }
        let mut values = Vec::with_capacity(most);
        for (argument, parameter) in positional.into_iter().zip(self.parameters) {
            let Some(value) = argument.or_else(|| parameter.when_left_out()) else {
                return Err(self.refusal(BindingProblem::Missing(parameter.name)));
            };
            values.push(value);
        }
        let _graph = enter_graph_of(&values);
        if values.iter().any(|value| value.composites().next().is_some())
            && let Some(answer) = self.dispatched(&values)
        {
            return answer;
        }
        (self.run)(&mut values)
    }

    #[cold]
    fn refusal(&self, problem: BindingProblem) -> Error {
        let function = self.names.first().copied().unwrap_or_default();
        let parameters: Vec<&str> = self.parameters.iter().map(|parameter| parameter.name).collect();
        let words = match &problem {
            BindingProblem::TooMany(given) => {
                format!("takes at most {} arguments but {given} were given", parameters.len())
            }
            BindingProblem::Unexpected(key) => {
                format!("got an unexpected keyword argument '{key}'. It takes: {}.", parameters.join(", "))
            }
            BindingProblem::Repeated(key) => format!("got multiple values for argument '{key}'"),
            BindingProblem::Missing(name) => format!("missing 1 required positional argument: '{name}'"),
        };
        error!(Type, "{function}() {words}").of_kind(ErrorKind::Binding { function, parameters, problem })
    }
}

impl Parameter {
    fn when_left_out(&self) -> Option<Value> {
        if self.variadic { Some(Value::List(Vec::new())) } else { self.default.value() }
    }

    /// Whether `key` is this parameter's name in snake_case or camelCase.
    fn is_called(&self, key: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
        }
        self.name == key
            || key.contains(|letter: char| letter.is_ascii_uppercase()) && letters(self.name).eq(letters(key))
    }
}

/// As in TensorFlow 1, a function adds its nodes to the graph of its tensors, even if another is the default.
fn enter_graph_of(arguments: &[Value]) -> Option<Guard> {
    context().building().filter(|current| current.traced_in.is_none())?;
    let graph = arguments.iter().filter(|value| value.is_tensor()).find_map(Value::graph)?;
    graph.traced_in.is_none().then(|| context().enter(Frame::Graph(graph)))
}

/// Lends each bound value on its own.
pub fn one_each<const N: usize>(values: &mut [Value]) -> [&mut Value; N] {
    values.as_mut_array().expect("binding gives one value for each parameter").each_mut()
}

impl Value {
    /// Reads JavaScript's whole numbers as integers, where the parameter asks for those.
    pub fn make_numbers_integers(&mut self) {
        match self {
            Value::Number(_) | Value::BigInt(_) => {
                if let Some(whole) = self.as_int() {
                    *self = Value::Int(whole);
                }
            }
            Value::List(items) | Value::Tuple(items) => {
                items.iter_mut().for_each(Value::make_numbers_integers)
            }
            Value::Slice(parts) => parts.iter_mut().for_each(Value::make_numbers_integers),
            Value::Array(array, Origin::Numbers) => {
                let fits = array.elements::<f64>().iter().all(|&number| f64::from(number as i32) == number);
                if fits && let Ok(integers) = array.cast(DType::Int32) {
                    *self = Value::Array(integers, Origin::Typed);
                }
            }
            _ => {}
        }
    }
}
