//! Functions that are still declared by a string. This file goes with the last of them.

use super::Value;
use crate::api::declaration::{self, Fallback, Form, Parameter, Type};
use crate::tensor::{DType, Result};

pub struct Function {
    declaration: &'static str,
    summary: &'static str,
    run: fn(&Args) -> Result<Value>,
}

pub const fn define(
    declaration: &'static str,
    summary: &'static str,
    run: fn(&Args) -> Result<Value>,
) -> Function {
    Function { declaration, summary, run }
}

pub struct Args(Vec<Value>);

impl Args {
    pub fn new(mut values: Vec<Value>, parameters: &[Parameter]) -> Args {
        use Type::*;
        for (value, parameter) in values.iter_mut().zip(parameters) {
            if matches!((parameter.declared)(), Indices | Shape | PartialShape | Int | Ints | Index) {
                value.make_numbers_integers();
            }
        }
        Args(values)
    }

    pub fn take<const N: usize>(&self) -> &[Value; N] {
        self.0.first_chunk().expect("a function takes no more arguments than it declares")
    }
}

impl std::ops::Deref for Args {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl Function {
    pub fn parsed(&self) -> &'static declaration::Function {
        let (head, rest) = cut(self.declaration, '(');
        let (list, returns) = cut(rest.unwrap_or_default(), ')');
        let (mut parameters, mut keyword_only) = (Vec::new(), false);
        for text in list.split(',').map(str::trim_ascii).filter(|text| !text.is_empty()) {
            if text != "*" {
                parameters.push(parameter(text, keyword_only));
            }
            keyword_only |= text.starts_with('*');
        }
        let mut words: Vec<_> = head.split(' ').collect();
        let names: Vec<_> = words.pop().unwrap_or_default().split('|').collect();
        let returns = declared(returns.and_then(|returns| returns.strip_prefix("-> ")).unwrap_or("tensor"));
        let mut function =
            declaration::Function::new(names.leak(), parameters.leak(), returns, |_| Ok(Value::None));
        function.form = match words.last().copied() {
            Some("constructor") => Form::Constructor,
            Some("method") => Form::Method,
            Some("property") => Form::Property,
            Some("static") => Form::Static,
            Some("internal") => Form::Internal,
            _ => Form::Function,
        };
        function.python_only = words.contains(&"python");
        function.summary = self.summary;
        function.legacy = Some(self.run);
        Box::leak(Box::new(function))
    }
}

fn cut(text: &'static str, separator: char) -> (&'static str, Option<&'static str>) {
    text.split_once(separator)
        .map_or((text, None), |(before, after)| (before.trim_ascii(), Some(after.trim_ascii())))
}

fn parameter(text: &'static str, keyword_only: bool) -> Parameter {
    let (head, default) = cut(text, '=');
    let (name, kind) = cut(head, ':');
    Parameter {
        name: name.trim_start_matches('*'),
        declared: declared(kind.unwrap_or(if name == "name" { "text" } else { "tensor" })),
        default: default.map_or(Fallback::Required, literal),
        keyword_only,
        variadic: name.starts_with('*'),
        start: None,
    }
}

fn declared(kind: &str) -> fn() -> Type {
    macro_rules! classes {
        ($($class:literal)*) => {
            match kind {
                $($class => || Type::Object($class), concat!($class, "[]") => || Type::Object($class).list(),)*
                _ => || Type::Any,
            }
        };
    }
    match kind {
        "tensor" => || Type::TensorLike,
        "tensors" => || Type::TensorLike.list(),
        "indices" => || Type::Indices,
        "shape" => || Type::Shape,
        "partial_shape" => || Type::PartialShape,
        "int" => || Type::Int,
        "ints" => || Type::Ints,
        "float" => || Type::Float,
        "bool" => || Type::Bool,
        "text" => || Type::Text,
        "dtype" => || Type::DType,
        "index" => || Type::Index,
        "feeds" => || Type::Feeds,
        "none" => || Type::None,
        _ => {
            classes!("Variable" "Operation" "Graph" "Session" "Scope" "Generator" "Initializer" "GradientTape"
            "IndexedSlices" "VariableScope" "Optimizer" "Trace")
        }
    }
}

fn literal(source: &'static str) -> Fallback {
    match source {
        "'\\n'" => Fallback::Text("\n"),
        "None" => Fallback::None,
        "True" => Fallback::Bool(true),
        "False" => Fallback::Bool(false),
        "[]" => Fallback::EmptyList,
        _ => match (source.strip_prefix('\''), source.strip_prefix("tf.").and_then(DType::from_name)) {
            (Some(quoted), _) => Fallback::Text(quoted.trim_end_matches('\'')),
            (_, Some(dtype)) => Fallback::DType(dtype),
            _ => {
                source.parse().map_or_else(|_| Fallback::Float(source.parse().unwrap_or(0.0)), Fallback::Int)
            }
        },
    }
}
