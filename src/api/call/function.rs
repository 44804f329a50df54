//! An entry of the API table, and how arguments are bound to its parameters.

use super::{Origin, Value};
use crate::FOR_PAGE;
use crate::api::shortcut::Shortcut;
use crate::format::{Precision, parse_float};
use crate::tensor::{DType, Result, bail};

/// One public function.
pub struct Function {
    declaration: &'static str,
    pub summary: &'static str,
    run: fn(&Args) -> Result<Value>,
}

/// Defines a function by a declaration such as
/// `"subtract|math.subtract(x, y, name=None)"` or `"method Variable.assign(self, value) -> Variable"`.
///
/// - It may start with `python` (not for JavaScript) or `page` (for the page alone), which the npm
///   package leaves out. A form other than `function` may follow.
/// - Aliases follow the name after `|`.
/// - A parameter is `name: kind = default`, with Python's `*` markers. Without a kind it is a
///   `tensor`, except that `name` is `text`. A default is a Python literal, or `tf.` and a dtype.
/// - Without `->` the result is a `tensor`.
///
/// `docs/boundary.md` lists the forms and kinds.
pub const fn define(
    declaration: &'static str,
    summary: &'static str,
    run: fn(&Args) -> Result<Value>,
) -> Function {
    match declaration.as_bytes() {
        _ if FOR_PAGE => Function { declaration, summary, run },
        [b'p', b'y', b't', b'h', b'o', b'n', b' ', ..] | [b'p', b'a', b'g', b'e', b' ', ..] => LEFT_OUT,
        _ => Function { declaration, summary: "", run },
    }
}

/// Keeps a function's place in the table, and lets the linker drop its code.
const LEFT_OUT: Function = Function { declaration: "()", summary: "", run: |_| Ok(Value::None) };

/// A call's arguments: one for each parameter, in order, with defaults filled in.
pub struct Args(Vec<Value>);

impl Args {
    /// The first `N` arguments: `let [x, y, name] = args.take();`.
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

pub struct Parameter {
    pub name: &'static str,
    pub kind: &'static str,
    /// As Python source. None when the argument is required.
    pub default_source: Option<&'static str>,
    pub keyword_only: bool,
    pub variadic: bool,
    default: Option<Value>,
    wants_integers: bool,
}

/// A function's declaration, taken apart.
pub struct Declaration {
    /// The name, and then its aliases.
    pub names: Vec<&'static str>,
    pub form: &'static str,
    pub python_only: bool,
    pub parameters: Vec<Parameter>,
    pub returns: &'static str,
    pub shortcut: Option<Shortcut>,
    run: fn(&Args) -> Result<Value>,
}

impl Function {
    fn head(&self) -> &'static str {
        cut(self.declaration, '(').0
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.head().rsplit(' ').next().unwrap_or_default().split('|')
    }

    pub fn declaration(&self) -> Declaration {
        let (list, returns) = cut(cut(self.declaration, '(').1.unwrap_or_default(), ')');
        let mut parameters = Vec::new();
        let mut keyword_only = false;
        for text in list.split(',').map(str::trim_ascii).filter(|text| !text.is_empty()) {
            if text != "*" {
                parameters.push(Parameter::parse(text, keyword_only));
            }
            keyword_only |= text.starts_with('*');
        }
        let (python_only, head) =
            self.head().strip_prefix("python ").map_or((false, self.head()), |rest| (true, rest));
        Declaration {
            names: self.names().collect::<Vec<_>>(),
            form: head
                .strip_prefix("page ")
                .unwrap_or(head)
                .split_once(' ')
                .map_or("function", |(form, _)| form),
            python_only,
            parameters,
            returns: returns.and_then(|returns| returns.strip_prefix("-> ")).unwrap_or("tensor"),
            shortcut: self.names().next().and_then(Shortcut::of),
            run: self.run,
        }
    }
}

/// The trimmed text before a separator, and that after it if there is one.
fn cut(text: &'static str, separator: char) -> (&'static str, Option<&'static str>) {
    text.split_once(separator)
        .map_or((text, None), |(before, after)| (before.trim_ascii(), Some(after.trim_ascii())))
}

impl Parameter {
    fn parse(text: &'static str, keyword_only: bool) -> Parameter {
        let (declared, default_source) = cut(text, '=');
        let (name, kind) = cut(declared, ':');
        let variadic = name.starts_with('*');
        let kind = kind.unwrap_or(if name == "name" { "text" } else { "tensor" });
        Parameter {
            name: name.strip_prefix('*').unwrap_or(name),
            kind,
            default_source,
            keyword_only,
            variadic,
            default: if variadic { Some(Value::List(Vec::new())) } else { default_source.map(literal) },
            wants_integers: matches!(kind, "indices" | "shape" | "partial_shape" | "int" | "ints" | "index"),
        }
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

fn literal(source: &'static str) -> Value {
    match source {
        "'\\n'" => "\n".into(),
        "None" => Value::None,
        "True" => Value::Bool(true),
        "False" => Value::Bool(false),
        "[]" => Value::List(Vec::new()),
        _ => match (source.strip_prefix('\''), source.strip_prefix("tf.")) {
            (Some(quoted), _) => cut(quoted, '\'').0.into(),
            (_, Some(dtype)) => DType::from_name(dtype).into(),
            _ => source.parse().map_or_else(|_| parse_float(source, Precision::FLOAT64).into(), Value::Int),
        },
    }
}

impl Declaration {
    /// Calls the function. None stands for an argument that was left out.
    pub fn call(&self, mut positional: Vec<Option<Value>>, keywords: Vec<(Value, Value)>) -> Result<Value> {
        let (function, most) = (self.names[0], self.parameters.len());
        if positional.len() > most {
            bail!(Type, "{function}() takes at most {most} arguments but {} were given", positional.len());
        }
        positional.resize(most, None);
        for (key, value) in keywords {
            let key = key.str();
            let Some(index) = self.parameters.iter().position(|parameter| parameter.is_called(&key)) else {
                let known: Vec<&str> = self.parameters.iter().map(|parameter| parameter.name).collect();
                bail!(
                    Type,
                    "{function}() got an unexpected keyword argument '{key}'. It takes: {}.",
                    known.join(", ")
                );
            };
            if positional[index].replace(value).is_some() {
                bail!(Type, "{function}() got multiple values for argument '{key}'");
            }
        }
        let mut values = Vec::with_capacity(most);
        for (argument, parameter) in positional.into_iter().zip(&self.parameters) {
            let Some(mut value) = argument.or_else(|| parameter.default.clone()) else {
                bail!(Type, "{function}() missing 1 required positional argument: '{}'", parameter.name);
            };
            if parameter.wants_integers {
                value.make_numbers_integers();
            }
            values.push(value);
        }
        let args = Args(values);
        let _graph = crate::api::graphs::enter_graph_of(&args);
        (self.run)(&args)
    }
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
