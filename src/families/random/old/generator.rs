//! `tf.random.Generator`: a stream of random numbers whose state is a variable.

use std::rc::Rc;

use super::draws::shape_tensor;
use super::state::{first_words, keyed_state, padded, require_shape, seeded_state, words};
use super::{Algorithm, Bell, Request, Source, sample};
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::random::{BINOMIAL, BINOMIAL_OUTPUT, Draw, NORMAL, READ_AND_SKIP, TRUNCATED_NORMAL};
use crate::families::variables::creation::create;
use crate::families::variables::options::options;
use crate::op::streams::entropy;
use crate::runtime::builtin::variables::{ASSIGN_VARIABLE, Assign};
use crate::runtime::{Graph, Variable, check_dtype_attr};

const MOST_CHILDREN: i64 = 1 << 16;

pub static FUNCTIONS: &[Function] = &[
    define(
        "constructor random.Generator(copy_from: Generator = None, state: indices = None, alg: text = None) -> Generator",
        "A stream of random numbers whose state is a variable.",
        construct,
    ),
    define(
        "static Generator.from_seed(seed: ints, alg: text = None) -> Generator",
        "A generator that gives the same numbers for the same seed.",
        |args| {
            let algorithm = Algorithm::read(&args[1])?;
            Generator::make(&seeded_state(&args[0], algorithm)?, algorithm)
        },
    ),
    define(
        "static Generator.from_state(state: indices, alg: text) -> Generator",
        "A generator that goes on from a saved state.",
        |args| Generator::from_state(&args[0], Algorithm::read(&args[1])?),
    ),
    define(
        "static Generator.from_key_counter(key: indices, counter: indices, alg: text) -> Generator",
        "A generator with this key and counter.",
        |args| {
            let algorithm = Algorithm::read(&args[2])?;
            Generator::make(&keyed_state(&args[0], &args[1], algorithm)?, algorithm)
        },
    ),
    define(
        "static Generator.from_non_deterministic_state(alg: text = None) -> Generator",
        "A generator that gives other numbers on every run.",
        |args| Generator::unseeded(Algorithm::read(&args[0])?),
    ),
    define("property Generator.state(self: Generator) -> Variable", "Its counter and key.", |args| {
        Ok(this(args)?.state.clone().into())
    }),
    define("property Generator.algorithm(self: Generator) -> int", "1 for Philox.", |args| {
        Ok((this(args)?.algorithm as i64).into())
    }),
    define("property Generator.key(self: Generator)", "The last word of its state.", |args| {
        Ok(term(&this(args)?.state.read()?).at(-1).tensor()?.into())
    }),
    define(
        "method Generator.reset(self: Generator, state: indices) -> none",
        "Returns to a saved state.",
        |args| reset(args, |args, algorithm| words(&args[1], &[algorithm.state_size() as i64])),
    ),
    define(
        "method Generator.reset_from_seed(self: Generator, seed: ints) -> none",
        "Starts anew from a seed.",
        |args| reset(args, |args, algorithm| seeded_state(&args[1], algorithm)),
    ),
    define(
        "method Generator.reset_from_key_counter(self: Generator, key: indices, counter: indices) -> none",
        "Starts anew from a key and a counter.",
        |args| reset(args, |args, algorithm| keyed_state(&args[1], &args[2], algorithm)),
    ),
    define(
        "method Generator.skip(self: Generator, delta: indices)",
        "Moves on as if it had drawn this many numbers, and gives the state before.",
        |args| {
            let delta = term(&args[1].tensor("")?).cast(DType::UInt64).tensor()?;
            Ok(apply(&READ_AND_SKIP, &[&this(args)?.state.handle, &delta], (), "")?.into())
        },
    ),
    define(
        "method Generator.uniform(self: Generator, shape: shape, minval=0, maxval=None, dtype: dtype = tf.float32, \
         name=None)",
        "Draws numbers from minval up to maxval, all equally likely.",
        |args| draw(args, None),
    ),
    define(
        "method Generator.normal(self: Generator, shape: shape, mean=0.0, stddev=1.0, dtype: dtype = tf.float32, \
         name=None)",
        "Draws from a normal distribution.",
        |args| draw(args, Some(&NORMAL)),
    ),
    define(
        "method Generator.truncated_normal(self: Generator, shape: shape, mean=0.0, stddev=1.0, \
         dtype: dtype = tf.float32, name=None)",
        "Draws normal numbers within two standard deviations of the mean.",
        |args| draw(args, Some(&TRUNCATED_NORMAL)),
    ),
    define(
        "method Generator.uniform_full_int(self: Generator, shape: shape, dtype: dtype = tf.uint64, name=None)",
        "Draws integers from the dtype's whole range.",
        |args| Ok(this(args)?.integers(&args[1], args[2].dtype()?, args[3].name()?)?.into()),
    ),
    define(
        "method Generator.binomial(self: Generator, shape: shape, counts, probs, dtype: dtype = tf.int32, name=None)",
        "Draws the number of successes in so many trials.",
        binomial,
    ),
    define(
        "method Generator.make_seeds(self: Generator, count: int = 1)",
        "Draws seeds for the stateless functions, one in each column.",
        |args| {
            let keys = this(args)?.keys(&args[1])?;
            let zeros = term(&keys).zeros_like().tensor()?;
            Ok(Value::list([keys, zeros]).tensor("stack")?.into())
        },
    ),
    define(
        "method Generator.split(self: Generator, count: int = 1) -> Generator[]",
        "Makes independent generators.",
        split,
    ),
    define(
        "random.get_global_generator() -> Generator",
        "The generator that the whole program shares.",
        |_| {
            let known =
                context().global_generator.borrow().clone().and_then(|any| any.downcast::<Generator>().ok());
            let _outside = context().leave_traces();
            let generator = known
                .map_or_else(|| Generator::unseeded(Algorithm::Philox), |known| Ok(Value::Object(known)))?;
            set_global(&generator)?;
            Ok(generator)
        },
    ),
    define(
        "random.set_global_generator(generator: Generator) -> none",
        "Replaces the global generator.",
        |args| set_global(&args[0]),
    ),
];

struct Generator {
    state: Rc<Variable>,
    algorithm: Algorithm,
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
    fn make(state: &Tensor, algorithm: Algorithm) -> Result<Value> {
        let _scope = name_scope("", "random_generator")?;
        let options = options([&false.into(), &true.into(), &Value::None, &Value::None, &Value::None])?;
        let state = create("StateVar", &mut || Ok(state.clone()), &Value::None, options, None)?;
        Ok(Value::of_object(Generator { state, algorithm }))
    }

    /// A variable becomes the state itself.
    fn from_state(state: &Value, algorithm: Algorithm) -> Result<Value> {
        let dims = [algorithm.state_size() as i64];
        let Value::Variable(variable) = state else {
            return Generator::make(&words(state, &dims)?, algorithm);
        };
        require_shape(variable.spec().shape, &dims)?;
        Ok(Value::of_object(Generator { state: variable.clone(), algorithm }))
    }

    fn unseeded(algorithm: Algorithm) -> Result<Value> {
        let state = Array::vector(DType::Int64, &entropy()?[..algorithm.state_size()])?;
        Generator::make(&constant(state, "")?, algorithm)
    }

    fn integers(&self, shape: &Value, dtype: DType, name: &str) -> Result<Tensor> {
        Request { source: Source::Generator(&self.state), shape, dtype, name }
            .full_integers("stateful_uniform_full_int")
    }

    fn keys(&self, count: &Value) -> Result<Tensor> {
        self.integers(&Value::List(vec![count.clone()]), DType::Int64, "")
    }
}

fn this(args: &Args) -> Result<Rc<Generator>> {
    args[0].object()
}

fn set_global(generator: &Value) -> Result<Value> {
    let generator = generator.given().map(|given| given.object::<Generator>()).transpose()?;
    context().global_generator.replace(generator.map(|generator| generator as _));
    Ok(Value::None)
}

fn construct(args: &Args) -> Result<Value> {
    match args.take() {
        [Value::None, state, algorithm] if !state.is_none() && !algorithm.is_none() => {
            Generator::from_state(state, Algorithm::read(algorithm)?)
        }
        [original, Value::None, Value::None] if !original.is_none() => {
            let original = this(args)?;
            Generator::make(&original.state.read()?, original.algorithm)
        }
        _ => {
            bail!(Assertion, "Give either copy_from, or state and alg. For a seed, use Generator.from_seed.")
        }
    }
}

fn reset(args: &Args, state: fn(&Args, Algorithm) -> Result<Tensor>) -> Result<Value> {
    let generator = this(args)?;
    generator.state.change(
        &ASSIGN_VARIABLE.with(Assign::default()),
        &[&state(args, generator.algorithm)?],
        "",
    )?;
    Ok(Value::None)
}

fn draw(args: &Args, bell: Bell) -> Result<Value> {
    let [_, shape, first, second, dtype, name] = args.take();
    sample(Source::Generator(&this(args)?.state), bell, [shape, first, second, dtype, name])
}

fn binomial(args: &Args) -> Result<Value> {
    let [_, shape, counts, probs, dtype, name] = args.take();
    let (state, dtype) = (&this(args)?.state, dtype.dtype()?);
    let scope = name_scope(name.name()?, "binomial")?;
    check_dtype_attr(&BINOMIAL, &BINOMIAL_OUTPUT, dtype)?;
    let (counts, probs) = (counts.tensor("counts")?, probs.tensor("probs")?);
    let inputs = [&shape_tensor(shape)?, &state.handle, &counts, &probs];
    Ok(apply(&BINOMIAL, &inputs, Draw { dtype, seeding: None }, &scope.name)?.into())
}

fn split(args: &Args) -> Result<Value> {
    let (parent, count) = (this(args)?, args[1].int("count")?);
    if count > MOST_CHILDREN {
        bail!(Value, "A generator splits into at most {MOST_CHILDREN} at a time, not {count}.");
    }
    let mut children = Vec::new();
    for key in first_words(&parent.keys(&args[1])?, count.max(0) as usize)? {
        children.push(Generator::make(&padded(vec![key], parent.algorithm)?, parent.algorithm)?);
    }
    Ok(Value::List(children))
}
