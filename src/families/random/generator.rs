//! `tf.random.Generator`: a stream of random numbers whose state is a variable.

use std::rc::Rc;

use super::algorithm::{Algorithm, AlgorithmLike};
use super::counter;
use super::state::{keyed_state, require_shape, seeded_state, words};
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::variables::creation::create;
use crate::families::variables::options::options;
use crate::op::slots::current;
use crate::op::streams::entropy;
use crate::op::{Compute, Effect, Gradient, Types};
use crate::runtime::builtin::variables::{ASSIGN_VARIABLE, Assign, RESOURCE};
use crate::runtime::{Graph, Variable};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Random: construct, from_seed, from_state, from_key_counter, from_non_deterministic_state, state, algorithm, key, reset, reset_from_seed, reset_from_key_counter, skip, get_global_generator, set_global_generator];

/// A stream of random numbers whose state is a variable.
///
/// ```python
/// g = tf.random.Generator(state=[1, 0, 0], alg="philox")
/// g.normal([2])  # [0.43842, -0.5344]
/// ```
#[function("random.Generator", constructor, nature = Nature::Random)]
fn construct(
    copy_from: Unchecked<Option<Rc<Generator>>>,
    #[start("[1, 0, 0]")] state: Option<Indices>,
    #[start("philox")] alg: Option<AlgorithmLike>,
) -> Result<Rc<Generator>> {
    match (copy_from.given(), state, alg) {
        (None, Some(state), Some(alg)) => from_state(state, alg),
        (Some(original), None, None) => {
            let original = original.object::<Generator>()?;
            Generator::make(&original.state.read()?, original.algorithm)
        }
        _ => {
            bail!(Assertion, "Give either copy_from, or state and alg. For a seed, use Generator.from_seed.")
        }
    }
}

/// A generator that gives the same numbers for the same seed.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.normal([2])  # [0.43842, -0.5344]
/// ```
#[function("Generator.from_seed", class_function, nature = Nature::Random)]
fn from_seed(seed: Integers, #[default(None)] alg: AlgorithmLike) -> Result<Rc<Generator>> {
    let algorithm = Algorithm::read(&alg)?;
    Generator::make(&seeded_state(&seed, algorithm)?, algorithm)
}

/// A generator that goes on from a saved state.
///
/// ```python
/// g = tf.random.Generator.from_state([1, 0, 0], "philox")
/// g.normal([2])  # [0.43842, -0.5344]
/// ```
#[function("Generator.from_state", class_function, nature = Nature::Random)]
fn from_state(
    #[start("[1, 0, 0]")] state: Indices,
    #[start("philox")] alg: AlgorithmLike,
) -> Result<Rc<Generator>> {
    let algorithm = Algorithm::read(&alg)?;
    let dims = [algorithm.state_size() as i64];
    let Value::Variable(variable) = state.0 else {
        return Generator::make(&words(&state, &dims)?, algorithm);
    };
    // A variable becomes the state itself.
    require_shape(variable.spec().shape, &dims)?;
    Ok(Rc::new(Generator { state: variable.clone(), algorithm }))
}

/// A generator with this key and counter.
///
/// ```python
/// g = tf.random.Generator.from_key_counter(7, [1, 2], "philox")
/// g.state  # [1, 2, 7]
/// ```
#[function("Generator.from_key_counter", class_function, nature = Nature::Random)]
fn from_key_counter(
    #[start("1")] key: Indices,
    #[start("[0, 0]")] counter: Indices,
    #[start("philox")] alg: AlgorithmLike,
) -> Result<Rc<Generator>> {
    let algorithm = Algorithm::read(&alg)?;
    Generator::make(&keyed_state(&key, &counter, algorithm)?, algorithm)
}

/// A generator that gives other numbers on every run.
///
/// ```python
/// g = tf.random.Generator.from_non_deterministic_state()
/// g.normal([2, 3]).shape  # [2, 3]
/// ```
#[function("Generator.from_non_deterministic_state", class_function, nature = Nature::Random)]
fn from_non_deterministic_state(#[default(None)] alg: AlgorithmLike) -> Result<Rc<Generator>> {
    Generator::unseeded(Algorithm::read(&alg)?)
}

/// Its counter and key.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.state  # [1, 0, 0]
/// ```
#[function("Generator.state", property, nature = Nature::Random)]
fn state(this: Rc<Generator>) -> Rc<Variable> {
    this.state.clone()
}

/// 1 for Philox.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.algorithm  # 1
/// ```
#[function("Generator.algorithm", property, nature = Nature::Random)]
fn algorithm(this: Rc<Generator>) -> i64 {
    this.algorithm as i64
}

/// The last word of its state.
///
/// ```python
/// g = tf.random.Generator.from_state([1, 2, 3], "philox")
/// g.key  # 3
/// ```
#[function("Generator.key", property, nature = Nature::Random)]
fn key(this: Rc<Generator>) -> Result<Tensor> {
    term(&this.state.read()?).at(-1).tensor()
}

/// Returns to a saved state.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.reset([4, 5, 6])
/// g.state  # [4, 5, 6]
/// ```
#[function("Generator.reset", method, nature = Nature::Random)]
fn reset(this: Rc<Generator>, #[start("[1, 0, 0]")] state: Indices) -> Result<()> {
    this.assign(&words(&state, &[this.algorithm.state_size() as i64])?)
}

/// Starts anew from a seed.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.reset_from_seed(7)
/// g.state  # [7, 0, 0]
/// ```
#[function("Generator.reset_from_seed", method, nature = Nature::Random)]
fn reset_from_seed(this: Rc<Generator>, seed: Integers) -> Result<()> {
    this.assign(&seeded_state(&seed, this.algorithm)?)
}

/// Starts anew from a key and a counter.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.reset_from_key_counter(7, [1, 2])
/// g.state  # [1, 2, 7]
/// ```
#[function("Generator.reset_from_key_counter", method, nature = Nature::Random)]
fn reset_from_key_counter(
    this: Rc<Generator>,
    #[start("1")] key: Indices,
    #[start("[0, 0]")] counter: Indices,
) -> Result<()> {
    this.assign(&keyed_state(&key, &counter, this.algorithm)?)
}

/// Moves on as if it had drawn this many numbers, and gives the state before.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.skip(1)
/// g.state  # [257, 0, 0]
/// ```
#[function("Generator.skip", method, nature = Nature::Random)]
fn skip(this: Rc<Generator>, #[start("1")] delta: Indices) -> Result<Tensor> {
    let delta = term(&delta.tensor("")?).cast(DType::UInt64).tensor()?;
    apply(&READ_AND_SKIP, &[&this.state.handle, &delta], (), "")
}

/// The generator that the whole program shares.
///
/// ```python
/// tf.random.get_global_generator().normal([2, 3]).shape  # [2, 3]
/// ```
#[function("random.get_global_generator", nature = Nature::Random)]
fn get_global_generator() -> Result<Rc<Generator>> {
    let known = context().global_generator.borrow().clone().and_then(|any| any.downcast::<Generator>().ok());
    let _outside = context().leave_traces();
    let generator = known.map_or_else(|| Generator::unseeded(Algorithm::Philox), Ok)?;
    set_global_generator(Some(generator.clone()));
    Ok(generator)
}

/// Replaces the global generator.
///
/// ```python
/// tf.random.set_global_generator(tf.random.Generator.from_seed(7))
/// tf.random.get_global_generator().state  # [7, 0, 0]
/// ```
#[function("random.set_global_generator", nature = Nature::Random)]
fn set_global_generator(#[required] generator: Option<Rc<Generator>>) {
    context().global_generator.replace(generator.map(|generator| generator as _));
}

pub struct Generator {
    pub state: Rc<Variable>,
    pub algorithm: Algorithm,
}

impl OfClass for Generator {
    const CLASS: Class = Class::Generator;
}

impl Object for Generator {
    fn graph(&self) -> Option<Rc<Graph>> {
        self.state.graph()
    }
}

impl Generator {
    pub fn make(state: &Tensor, algorithm: Algorithm) -> Result<Rc<Generator>> {
        let _scope = name_scope("", "random_generator")?;
        let options = options([&false.into(), &true.into(), &Value::None, &Value::None, &Value::None])?;
        let state = create("StateVar", &mut || Ok(state.clone()), &Value::None, options, None)?;
        Ok(Rc::new(Generator { state, algorithm }))
    }

    fn unseeded(algorithm: Algorithm) -> Result<Rc<Generator>> {
        let state = Array::vector(DType::Int64, &entropy()?[..algorithm.state_size()])?;
        Generator::make(&constant(state, "")?, algorithm)
    }

    fn assign(&self, state: &Tensor) -> Result<()> {
        self.state.change(&ASSIGN_VARIABLE.with(Assign::default()), &[state], "")?;
        Ok(())
    }
}

pub static READ_AND_SKIP: Op = Op {
    name: "RngReadAndSkip",
    inputs: &[("resource", &RESOURCE), ("delta", &Types::exactly(DType::UInt64))],
    compute: Compute::One {
        infer: |call| call.shape(1).with_rank(0).map(|_| Spec::new(DType::Int64, vec![3])),
        kernel: |call| {
            call.check_rank(1, 0, Some(0), "input 2 (0-based) must have shape [], not {shape}")?;
            let before = current(call)?;
            counter::skip(call, 0, call.array(1).elements()[0])?;
            Ok(before)
        },
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;
    use crate::tensor::Result;

    /// Calls a method of a new generator.
    fn method(name: &str, arguments: &str) -> Result<Vec<i64>> {
        let mut given = vec![call("Generator.from_seed", &[1_i64.into()])?];
        given.extend_from_slice(parse(arguments)?.items().unwrap());
        call(name, &given)?;
        call("Generator.state", &given[..1])?.tensor("")?.array().unwrap().ints()
    }

    #[test]
    fn the_state_moves_as_it_is_told() {
        assert_eq!(method("Generator.skip", "[2]").unwrap(), [513, 0, 0]);
        assert_eq!(method("Generator.reset_from_seed", "[[8, 9]]").unwrap(), [0, 8, 9]);
        assert!(method("Generator.skip", "[[1, 2]]").unwrap_err().message.contains("must have shape []"));
    }
}
