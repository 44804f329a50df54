//! Objects that make a variable's first value. TensorFlow 1 has its own, with other defaults.

use std::rc::Rc;

use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::random::distributions::NORMAL;
use crate::families::random::request::{Request, Source};
use crate::families::tensors::constant::make_constant;
use crate::families::tensors::fill::{Filler, full};

pub static FUNCTIONS: Functions = functions![Initializers:
    zeros_initializer, ones_initializer, constant_initializer, random_uniform_initializer, random_normal_initializer,
    v1_glorot_uniform_initializer, v1_zeros_initializer, v1_ones_initializer, v1_constant_initializer,
    v1_random_uniform_initializer, v1_random_normal_initializer, call, get_config,
];

/// Starts a variable at zero.
///
/// ```python
/// tf.zeros_initializer()([2])  # [0.0, 0.0]
/// ```
#[function("zeros_initializer", constructor)]
fn zeros_initializer() -> Result<Rc<Initializer>> {
    make(Rule::Full(Filler::Zeros), &[], None)
}

/// Starts a variable at one.
///
/// ```python
/// tf.ones_initializer()([2])  # [1.0, 1.0]
/// ```
#[function("ones_initializer", constructor)]
fn ones_initializer() -> Result<Rc<Initializer>> {
    make(Rule::Full(Filler::Ones), &[], None)
}

/// Starts a variable at a number, or at a list of them.
///
/// ```python
/// tf.constant_initializer(0.5)([2])  # [0.5, 0.5]
/// ```
#[function("constant_initializer", constructor)]
fn constant_initializer(
    #[default(0)] value: TensorLike,
    #[default(false)] _support_partition: bool,
) -> Result<Rc<Initializer>> {
    make(Rule::Constant { verifies_shape: false }, &[&value], None)
}

/// Starts a variable at uniform random numbers.
///
/// ```python
/// tf.random_uniform_initializer(0.0, 1.0, seed=1)([2])  # [0.8785, 0.46]
/// ```
#[function("random_uniform_initializer", constructor, nature = Nature::Random)]
fn random_uniform_initializer(
    #[default(-0.05)] minval: TensorLike,
    #[default(0.05)] maxval: TensorLike,
    #[default(None)] seed: Integer,
) -> Result<Rc<Initializer>> {
    make(Rule::Uniform, &[&minval, &maxval, &seed], None)
}

/// Starts a variable at normal random numbers.
///
/// ```python
/// tf.random_normal_initializer(0.0, 1.0, seed=1)([2])  # [0.1267, -0.493]
/// ```
#[function("random_normal_initializer", constructor, nature = Nature::Random)]
fn random_normal_initializer(
    #[default(0.0)] mean: TensorLike,
    #[default(0.05)] stddev: TensorLike,
    #[default(None)] seed: Integer,
) -> Result<Rc<Initializer>> {
    make(Rule::Normal, &[&mean, &stddev, &seed], None)
}

/// Starts a variable at uniform random numbers, in a range that suits its shape.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.compat.v1.glorot_uniform_initializer()([1, 2])  # [[-0.9472, 1.1356]]
/// ```
#[function("compat.v1.glorot_uniform_initializer", constructor, nature = Nature::Random)]
fn v1_glorot_uniform_initializer(
    #[default(None)] seed: Integer,
    #[default(DType::Float32)] _dtype: Unchecked<DType>,
) -> Result<Rc<Initializer>> {
    // TensorFlow ignores this dtype.
    make(Rule::Glorot, &[&seed], Some(DType::Float32))
}

/// Starts a variable at zero.
///
/// ```python
/// tf.compat.v1.zeros_initializer(tf.int32)([2])  # [0, 0]
/// ```
#[function("compat.v1.zeros_initializer", constructor, python)]
fn v1_zeros_initializer(#[default(DType::Float32)] dtype: DType) -> Result<Rc<Initializer>> {
    make(Rule::Full(Filler::Zeros), &[], Some(dtype))
}

/// Starts a variable at one.
///
/// ```python
/// tf.compat.v1.ones_initializer(tf.int32)([2])  # [1, 1]
/// ```
#[function("compat.v1.ones_initializer", constructor, python)]
fn v1_ones_initializer(#[default(DType::Float32)] dtype: DType) -> Result<Rc<Initializer>> {
    make(Rule::Full(Filler::Ones), &[], Some(dtype))
}

/// Starts a variable at a number, or at a list of them.
///
/// ```python
/// tf.compat.v1.constant_initializer([1, 2])([2])  # [1.0, 2.0]
/// ```
#[function("compat.v1.constant_initializer", constructor, python)]
fn v1_constant_initializer(
    #[default(0)] value: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    #[default(false)] verify_shape: bool,
) -> Result<Rc<Initializer>> {
    make(Rule::Constant { verifies_shape: verify_shape }, &[&value], Some(dtype))
}

/// Starts a variable at uniform random numbers.
///
/// ```python
/// tf.random.set_seed(42)
/// tf.compat.v1.random_uniform_initializer()([2])  # [0.6646, 0.441]
/// ```
#[function("compat.v1.random_uniform_initializer", constructor, python)]
fn v1_random_uniform_initializer(
    #[default(0.0)] minval: TensorLike,
    #[default(None)] maxval: TensorLike,
    #[default(None)] seed: Integer,
    #[default(DType::Float32)] dtype: DType,
) -> Result<Rc<Initializer>> {
    make(Rule::Uniform, &[&minval, &maxval, &seed], Some(dtype))
}

/// Starts a variable at normal random numbers.
///
/// ```python
/// tf.random.set_seed(42)
/// tf.compat.v1.random_normal_initializer()([2])  # [0.3275, -0.8426]
/// ```
#[function("compat.v1.random_normal_initializer", constructor, python)]
fn v1_random_normal_initializer(
    #[default(0.0)] mean: TensorLike,
    #[default(1.0)] stddev: TensorLike,
    #[default(None)] seed: Integer,
    #[default(DType::Float32)] dtype: DType,
) -> Result<Rc<Initializer>> {
    make(Rule::Normal, &[&mean, &stddev, &seed], Some(dtype))
}

/// Makes a value of this shape.
///
/// ```python
/// ones = tf.ones_initializer()
/// ones([1, 2], tf.int32)  # [[1, 1]]
/// ```
#[function("Initializer.call", method)]
fn call(this: Rc<Initializer>, shape: ShapeLike, dtype: Option<DType>) -> Result<Tensor> {
    this.call(&shape, dtype)
}

/// The arguments that it was made with.
///
/// ```python
/// tf.constant_initializer(0.5).get_config()  # {"value": 0.5}
/// ```
#[function("Initializer.get_config", method, returns = Type::Dict)]
fn get_config(this: Rc<Initializer>) -> Value {
    let given = this.rule.parameters().iter().copied().zip(this.arguments.iter().cloned());
    Value::dict(given.chain(this.v1_dtype.map(|dtype| ("dtype", dtype.name().into()))).collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Full(Filler),
    Constant { verifies_shape: bool },
    Uniform,
    Normal,
    Glorot,
}

impl Rule {
    fn parameters(self) -> &'static [&'static str] {
        match self {
            Rule::Full(_) => &[],
            Rule::Constant { .. } => &["value"],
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
        _ => initializer.object::<Initializer>()?.call(&shape, Some(dtype)),
    }
}

fn make(rule: Rule, arguments: &[&Value], v1_dtype: Option<DType>) -> Result<Rc<Initializer>> {
    match (rule, arguments, v1_dtype) {
        (Rule::Constant { .. }, [value, ..], _) if value.is_none() || value.class().is_some() => {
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
    Ok(Rc::new(Initializer { rule, arguments: arguments.iter().copied().cloned().collect(), v1_dtype }))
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
            Rule::Constant { verifies_shape } => {
                let shape = shape.given().map(ShapeLike);
                make_constant(&arguments[0], asked, shape, Name("Const"), is_v1 && !verifies_shape)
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
