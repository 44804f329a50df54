//! What a generator draws: numbers, seeds and other generators.

use std::rc::Rc;

use super::distributions::{NORMAL, TRUNCATED_NORMAL};
use super::generator::Generator;
use super::request::{Request, Source};
use super::state::{first_words, padded};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions =
    functions![Random: uniform, normal, truncated_normal, uniform_full_int, make_seeds, split];

/// Draws numbers from minval up to maxval, all equally likely.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.uniform([3])  # [0.7875, 0.39065, 0.29263]
/// ```
#[function("Generator.uniform", method, nature = Nature::Random, step = "noise")]
fn uniform(
    this: Rc<Generator>,
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0)]
    #[start("0")]
    minval: TensorLike,
    #[start("1")] maxval: Unchecked<Option<TensorLike>>,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Generator(&this.state), shape: &shape, dtype, name: &name }
        .uniform(&minval, &maxval)
}

/// Draws from a normal distribution.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.normal([3])  # [0.43842, -0.5344, -0.077103]
/// ```
#[function("Generator.normal", method, nature = Nature::Random, step = "noise")]
fn normal(
    this: Rc<Generator>,
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0.0)]
    #[start("0")]
    mean: TensorLike,
    #[default(1.0)]
    #[start("1")]
    stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Generator(&this.state), shape: &shape, dtype, name: &name }
        .normal(&NORMAL, &mean, &stddev)
}

/// Draws normal numbers within two standard deviations of the mean.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.truncated_normal([3])  # [0.43842, -0.5344, -0.077103]
/// ```
#[function("Generator.truncated_normal", method, nature = Nature::Random, step = "noise")]
fn truncated_normal(
    this: Rc<Generator>,
    #[start("[3, 4]")] shape: ShapeLike,
    #[default(0.0)]
    #[start("0")]
    mean: TensorLike,
    #[default(1.0)]
    #[start("1")]
    stddev: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Generator(&this.state), shape: &shape, dtype, name: &name }.normal(
        &TRUNCATED_NORMAL,
        &mean,
        &stddev,
    )
}

/// Draws integers from the dtype's whole range.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.uniform_full_int([2], dtype=tf.int32)  # [-119223132, 1555169499]
/// ```
#[function("Generator.uniform_full_int", method, nature = Nature::Random)]
fn uniform_full_int(
    this: Rc<Generator>,
    shape: ShapeLike,
    #[default(DType::UInt64)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    Request { source: Source::Generator(&this.state), shape: &shape, dtype, name: &name }
        .full_integers("stateful_uniform_full_int")
}

/// Draws seeds for the stateless functions, one in each column.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.make_seeds(3).shape  # [2, 3]
/// ```
#[function("Generator.make_seeds", method, nature = Nature::Random)]
fn make_seeds(this: Rc<Generator>, #[default(1)] count: Integer) -> Result<Tensor> {
    let keys = keys(this, &count)?;
    let zeros = term(&keys).zeros_like().tensor()?;
    Value::list([keys, zeros]).tensor("stack")
}

/// Makes independent generators.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// first, second = g.split(2)
/// first.normal([2])  # [-0.11388, -2.1652]
/// second.normal([2])  # [0.65382, -0.70713]
/// ```
#[function("Generator.split", method, nature = Nature::Random)]
fn split(this: Rc<Generator>, #[default(1)] count: Integer) -> Result<Vec<Rc<Generator>>> {
    let (algorithm, wanted) = (this.algorithm, count.int("count")?);
    if wanted > MOST_CHILDREN {
        bail!(Value, "A generator splits into at most {MOST_CHILDREN} at a time, not {wanted}.");
    }
    let keys = first_words(&keys(this, &count)?, wanted.max(0) as usize)?;
    keys.into_iter().map(|key| Generator::make(&padded(vec![key], algorithm)?, algorithm)).collect()
}

const MOST_CHILDREN: i64 = 1 << 16;

fn keys(generator: Rc<Generator>, count: &Value) -> Result<Tensor> {
    uniform_full_int(generator, ShapeLike(&Value::List(vec![count.clone()])), DType::Int64, Name(""))
}
