//! Objects that make a variable's first value. TensorFlow 1 has its own, with other defaults.

use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::random::NORMAL;
use crate::families::random::old::{Request, Source};
use crate::families::tensors::old::constants::{Filler, full};
use crate::table;

pub static FUNCTIONS: &[Function] = &[
    define("constructor zeros_initializer() -> Initializer", "Starts a variable at zero.", |args| {
        make(Rule::Full(Filler::Zeros), args)
    }),
    define("constructor ones_initializer() -> Initializer", "Starts a variable at one.", |args| {
        make(Rule::Full(Filler::Ones), args)
    }),
    define(
        "constructor constant_initializer(value=0, support_partition: bool = False) -> Initializer",
        "Starts a variable at a number, or at a list of them.",
        |args| make(Rule::Constant, &args[..1]),
    ),
    define(
        "constructor random_uniform_initializer(minval=-0.05, maxval=0.05, seed: int = None) -> Initializer",
        "Starts a variable at uniform random numbers.",
        |args| make(Rule::Uniform, args),
    ),
    define(
        "constructor random_normal_initializer(mean=0.0, stddev=0.05, seed: int = None) -> Initializer",
        "Starts a variable at normal random numbers.",
        |args| make(Rule::Normal, args),
    ),
    define(
        "constructor compat.v1.glorot_uniform_initializer(seed: int = None, dtype: dtype = tf.float32) -> Initializer",
        "Starts a variable at uniform random numbers, in a range that suits its shape.",
        // TensorFlow ignores this dtype.
        |args| make(Rule::Glorot, &[args[0].clone(), DType::Float32.into()]),
    ),
    define(
        "python constructor compat.v1.zeros_initializer(dtype: dtype = tf.float32) -> Initializer",
        "Starts a variable at zero.",
        |args| make(Rule::Full(Filler::Zeros), args),
    ),
    define(
        "python constructor compat.v1.ones_initializer(dtype: dtype = tf.float32) -> Initializer",
        "Starts a variable at one.",
        |args| make(Rule::Full(Filler::Ones), args),
    ),
    define(
        "python constructor compat.v1.constant_initializer(value=0, dtype: dtype = tf.float32, \
         verify_shape: bool = False) -> Initializer",
        "Starts a variable at a number, or at a list of them.",
        |args| make(Rule::Constant, args),
    ),
    define(
        "python constructor compat.v1.random_uniform_initializer(minval=0.0, maxval=None, seed: int = None, \
         dtype: dtype = tf.float32) -> Initializer",
        "Starts a variable at uniform random numbers.",
        |args| make(Rule::Uniform, args),
    ),
    define(
        "python constructor compat.v1.random_normal_initializer(mean=0.0, stddev=1.0, seed: int = None, \
         dtype: dtype = tf.float32) -> Initializer",
        "Starts a variable at normal random numbers.",
        |args| make(Rule::Normal, args),
    ),
    define(
        "method Initializer.call(self: Initializer, shape: shape, dtype: dtype = None)",
        "Makes a value of this shape.",
        |args| Ok(this(&args[0])?.call(&args[1], args[2].optional_dtype()?)?.into()),
    ),
    define(
        "method Initializer.get_config(self: Initializer) -> any",
        "The arguments that it was made with.",
        |args| {
            let initializer = this(&args[0])?;
            let mut config = Vec::new();
            for (&name, value) in initializer.rule.parameters().iter().zip(&initializer.arguments) {
                config.push((name, value.clone()));
            }
            if let Some(dtype) = initializer.v1_dtype {
                config.push(("dtype", dtype.name().into()));
            }
            Ok(Value::dict(config))
        },
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Full(Filler),
    Constant,
    Uniform,
    Normal,
    Glorot,
}

impl Rule {
    /// In TensorFlow 1, `dtype` follows these.
    fn parameters(self) -> &'static [&'static str] {
        match self {
            Rule::Full(_) => &[],
            Rule::Constant => &["value"],
            Rule::Uniform => &["minval", "maxval", "seed"],
            Rule::Normal => &["mean", "stddev", "seed"],
            Rule::Glorot => &["seed"],
        }
    }
}

struct Initializer {
    rule: Rule,
    arguments: Vec<Value>,
    /// Only the initializers of TensorFlow 1 have a dtype of their own.
    v1_dtype: Option<DType>,
}

impl OfClass for Initializer {
    const CLASS: Class = Class::Initializer;
}

impl Object for Initializer {}

/// The first value for `get_variable`. Without an initializer, floats get Glorot's and the rest zeros.
pub fn initial_value(initializer: &Value, shape: &[i64], dtype: DType) -> Result<Tensor> {
    let shape = Value::list(shape.to_vec());
    match initializer {
        Value::None if dtype.is_floating() => glorot(&shape, dtype, &Value::None),
        Value::None => full(Filler::Zeros, &shape, dtype, ""),
        _ => this(initializer)?.call(&shape, Some(dtype)),
    }
}

fn this(value: &Value) -> Result<std::rc::Rc<Initializer>> {
    value.object()
}

fn make(rule: Rule, arguments: &[Value]) -> Result<Value> {
    let v1_dtype = arguments.get(rule.parameters().len()).map(Value::dtype).transpose()?;
    match (rule, arguments, v1_dtype) {
        (Rule::Constant, [value, ..], _) if value.is_none() || value.class().is_some() => {
            let printed =
                if v1_dtype.is_some() { format!("={} of type", value.str()) } else { String::new() };
            bail!(
                Type,
                "Invalid type for initial value{printed}: {}. Expected Python scalar, list or tuple of values, or \
                 numpy.ndarray.",
                value.type_name()
            )
        }
        (Rule::Normal, _, Some(dtype)) => require_floating(dtype)?,
        _ => {}
    }
    Ok(Value::of_object(Initializer { rule, arguments: arguments.to_vec(), v1_dtype }))
}

fn require_floating(dtype: DType) -> Result<()> {
    if !dtype.is_floating() {
        bail!(Value, "Argument `dtype` is expected to be floating point. Received: <dtype: '{dtype}'>.");
    }
    Ok(())
}

impl Initializer {
    fn call(&self, shape: &Value, asked: Option<DType>) -> Result<Tensor> {
        let (asked, is_v1) = (asked.or(self.v1_dtype), self.v1_dtype.is_some());
        let (dtype, arguments) = (asked.unwrap_or(DType::Float32), &self.arguments);
        let is_refused = match self.rule {
            Rule::Full(_) => matches!(dtype, DType::String | DType::Resource),
            Rule::Uniform => !dtype.is_floating() && !dtype.is_integer(),
            _ => false,
        };
        if is_refused && !is_v1 {
            bail!(Value, "Argument `dtype` expected to be numeric or boolean. Received <dtype: '{dtype}'>.");
        }
        match self.rule {
            Rule::Full(filler) => full(filler, shape, dtype, ""),
            Rule::Glorot => glorot(shape, dtype, &arguments[0]),
            Rule::Constant => {
                let mut given = vec![arguments[0].clone(), asked.into(), shape.clone(), "Const".into()];
                given.extend(arguments.get(2).cloned());
                table::call(if is_v1 { "compat.v1.constant" } else { "constant" }, &given)?.tensor("")
            }
            Rule::Uniform | Rule::Normal => {
                // With a seed, TensorFlow 2's give the same numbers at every call.
                let (seed, pair) = (&arguments[2], Value::List(vec![arguments[2].clone(), Value::Int(0)]));
                let source =
                    if is_v1 || seed.is_none() { Source::Stream(seed) } else { Source::Stateless(&pair) };
                let request = Request { source, shape, dtype, name: "" };
                if self.rule == Rule::Uniform {
                    return request.uniform(&arguments[0], &arguments[1]);
                }
                if !is_v1 {
                    require_floating(dtype)?;
                }
                request.normal(&NORMAL, &arguments[0], &arguments[1])
            }
        }
    }
}

/// Uniform numbers whose variance is one over the mean of a layer's inputs and outputs.
fn glorot(shape: &Value, dtype: DType, seed: &Value) -> Result<Tensor> {
    let fans = match *shape.partial_shape()?.dims().unwrap_or_default() {
        [] => 2.0,
        [length] => 2.0 * length as f64,
        [ref field @ .., inputs, outputs] => {
            field.iter().fold(inputs as f64 + outputs as f64, |fans, &dim| fans * dim as f64)
        }
    };
    let limit = (3.0 * (1.0 / (fans / 2.0).max(1.0))).sqrt();
    Request { source: Source::Stream(seed), shape, dtype, name: "" }.uniform(&(-limit).into(), &limit.into())
}
