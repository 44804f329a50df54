//! Random numbers from seeds.

mod draws;
pub mod generator;
mod state;

use crate::api::prelude::*;
use crate::families::graphs::tracing::{AS_BOOL, not_allowed_in_graph};
use crate::families::random::{Distribution, NORMAL, SHUFFLE, TRUNCATED_NORMAL};
use crate::runtime::{seeding, set_global_seed};
pub use draws::{Request, Source};

pub static FUNCTIONS: &[Function] = &[
    define(
        "random.set_seed|compat.v1.set_random_seed|compat.v1.random.set_random_seed(seed: int) -> none",
        "Makes the random numbers that follow the same on every run.",
        |args| {
            if matches!(&args[0], Value::Tensor(seed) if seed.array().is_none()) {
                return Err(not_allowed_in_graph(AS_BOOL));
            }
            set_global_seed(args[0].seed()?);
            Ok(Value::None)
        },
    ),
    define(
        "random.uniform|compat.v1.random_uniform(shape: shape, minval=0, maxval=None, dtype: dtype = tf.float32, \
         seed: int = None, name=None)",
        "Random numbers from minval up to maxval, all equally likely.",
        |args| streamed(args, None),
    ),
    define(
        "random.normal|compat.v1.random_normal(shape: shape, mean=0.0, stddev=1.0, dtype: dtype = tf.float32, \
         seed: int = None, name=None)",
        "Random numbers from a normal distribution.",
        |args| streamed(args, Some(&NORMAL)),
    ),
    define(
        "random.truncated_normal|compat.v1.truncated_normal(shape: shape, mean=0.0, stddev=1.0, \
         dtype: dtype = tf.float32, seed: int = None, name=None)",
        "Normal random numbers within two standard deviations of the mean.",
        |args| streamed(args, Some(&TRUNCATED_NORMAL)),
    ),
    define(
        "random.shuffle|compat.v1.random_shuffle(value, seed: int = None, name=None)",
        "Puts the entries of the first axis in a random order.",
        |args| Ok(call_op(&SHUFFLE, &[&args[0]], seeding(args[1].seed()?), args[2].name()?)?.into()),
    ),
    define(
        "random.stateless_uniform(shape: shape, seed: indices, minval=0, maxval=None, dtype: dtype = tf.float32, \
         name=None, alg: text = 'auto_select')",
        "Uniform numbers that depend only on a pair of seeds.",
        |args| stateless(args, None),
    ),
    define(
        "random.stateless_normal(shape: shape, seed: indices, mean=0.0, stddev=1.0, dtype: dtype = tf.float32, \
         name=None, alg: text = 'auto_select')",
        "Normal numbers that depend only on a pair of seeds.",
        |args| stateless(args, Some(&NORMAL)),
    ),
    define(
        "random.stateless_truncated_normal(shape: shape, seed: indices, mean=0.0, stddev=1.0, \
         dtype: dtype = tf.float32, name=None, alg: text = 'auto_select')",
        "Truncated normal numbers that depend only on a pair of seeds.",
        |args| stateless(args, Some(&TRUNCATED_NORMAL)),
    ),
];

/// One of the normal distributions, or None for the uniform one.
type Bell = Option<&'static Distribution>;

fn sample(source: Source, bell: Bell, [shape, first, second, dtype, name]: [&Value; 5]) -> Result<Value> {
    let request = Request { source, shape, dtype: dtype.dtype()?, name: name.name()? };
    Ok(match bell {
        Some(distribution) => request.normal(distribution, first, second)?,
        None => request.uniform(first, second)?,
    }
    .into())
}

fn streamed(args: &Args, bell: Bell) -> Result<Value> {
    let [shape, first, second, dtype, seed, name] = args.take();
    sample(Source::Stream(seed), bell, [shape, first, second, dtype, name])
}

fn stateless(args: &Args, bell: Bell) -> Result<Value> {
    let [shape, seed, first, second, dtype, name, algorithm] = args.take();
    if Algorithm::read(algorithm)? == Algorithm::ThreeFry {
        return Err(error!(
            InvalidArgument,
            "counter must be a vector with length at least 2; got shape: [1]. (Note that batched counters are not \
             supported yet.)"
        )
        .hint("ThreeFry runs only under XLA. Use 'philox'."));
    }
    sample(Source::Stateless(seed), bell, [shape, first, second, dtype, name])
}

/// The discriminants are TensorFlow's.
#[derive(Clone, Copy, PartialEq)]
enum Algorithm {
    Philox = 1,
    ThreeFry,
    AutoSelect,
}

impl Algorithm {
    fn read(value: &Value) -> Result<Algorithm> {
        let mut name = Vec::new();
        for letter in value.as_text().unwrap_or_default().bytes().filter(u8::is_ascii_alphanumeric) {
            name.push(letter.to_ascii_lowercase());
        }
        let [philox, threefry, automatic] = match (value.as_int(), &name[..]) {
            _ if value.is_none() => return Ok(Algorithm::Philox),
            (Some(1), _) | (_, b"philox") => return Ok(Algorithm::Philox),
            (Some(2), _) | (_, b"threefry") => return Ok(Algorithm::ThreeFry),
            (Some(3), _) | (_, b"autoselect") => return Ok(Algorithm::AutoSelect),
            (Some(_), _) => ["1", "2", "3"],
            _ if value.as_text().is_some() => ["philox", "threefry", "auto_select"],
            _ => bail!(
                Type,
                "Can't convert argument `alg` (of value {} and type <class '{}'>) to int.",
                value.str(),
                value.type_name()
            ),
        };
        bail!(
            Value,
            "Argument `alg` got unsupported value {}. Supported values are {philox} for the Philox algorithm, \
             {threefry} for the ThreeFry algorithm, and {automatic} for auto-selection.",
            value.str()
        )
    }

    /// The 64-bit words of a generator's counter and key.
    fn state_size(self) -> usize {
        if self == Algorithm::ThreeFry { 2 } else { 3 }
    }
}
