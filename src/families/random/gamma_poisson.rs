//! The gamma and Poisson distributions. Each draws a block of the given shape for every element of its parameter.

use tensorpad_kernels::random::{self as kernels, Philox};

use super::binomial::BINOMIAL_OUTPUT;
use super::distributions::{Draw, SEED, output_dims, seeded};
use super::request::shape_tensor;
use crate::api::prelude::*;
use crate::op::elementwise::stretched_pair;
use crate::op::streams::{Kind, Stream};
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, shape_argument};
use crate::runtime::{check_dtype_attr, seeding};
use crate::tensor::{PartialShape, Scalar, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Random: gamma, stateless_gamma, poisson, poisson_v1];

/// Random numbers from a gamma distribution with the shape alpha and the rate beta.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.gamma([3], 2.0)  # [4.3025, 0.94518, 0.74037]
/// ```
#[function("random.gamma", "compat.v1.random_gamma", nature = Nature::Random, step = "noise")]
fn gamma(
    #[start("[3, 4]")] shape: ShapeLike,
    #[start("2.0")] alpha: TensorLike,
    #[start("")] beta: Option<TensorLike>,
    #[default(DType::Float32)] dtype: DType,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "random_gamma")?;
    let shape = term(&shape.tensor_as(DType::Int32, "shape")?);
    at_rate(&alpha, beta, dtype, &|alphas| {
        Ok(shape.clone().apply(&GAMMA, &[alphas], Draw { dtype, seeding: Some(seeding(seed.seed()?)) }))
    })
}

/// Gamma numbers that depend only on a pair of seeds. `shape` ends with the shape of alpha and beta.
///
/// ```python
/// tf.random.stateless_gamma([3], [1, 2], 2.0)  # [2.8173, 1.9241, 3.336]
/// ```
#[function("random.stateless_gamma", nature = Nature::Random, step = "noise")]
fn stateless_gamma(
    #[start("[3, 4]")] shape: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    #[start("2.0")] alpha: TensorLike,
    #[start("")] beta: Option<TensorLike>,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "stateless_random_gamma")?;
    let shape = term(&shape_tensor(&shape)?);
    at_rate(&alpha, beta, dtype, &|alphas| {
        let inputs = [alphas, term(&seed.tensor("seed")?)];
        Ok(shape.clone().apply(&STATELESS_GAMMA, &inputs, Draw { dtype, seeding: None }))
    })
}

/// `draw` is given an alpha for each element of both parameters, and draws at the rate 1.
fn at_rate(
    alpha: &Value,
    beta: Option<TensorLike>,
    dtype: DType,
    draw: &dyn Fn(Term) -> Result<Term>,
) -> Result<Tensor> {
    let alpha = term(&alpha.tensor_as(dtype, "alpha")?);
    let beta = term(&beta.map_or(&Value::Int(1), |beta| beta.0).tensor_as(dtype, "beta")?);
    let drawn = draw(alpha * beta.clone().ones_like())?;
    // A draw is never 0, so that it has a logarithm.
    let least = match dtype {
        DType::Float16 => half::f16::MIN_POSITIVE.to_f64(),
        DType::Float32 => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    };
    beta.scalar(least).maximum(drawn / beta).tensor()
}

/// Random counts from a Poisson distribution with the mean lam.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.random.poisson([3], 4.0)  # [1.0, 4.0, 1.0]
/// ```
#[function("random.poisson", nature = Nature::Random, step = "counts")]
fn poisson(
    #[start("[3, 4]")] shape: ShapeLike,
    #[start("4.0")] lam: TensorLike,
    #[default(DType::Float32)] dtype: DType,
    #[start("")] seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "random_poisson")?;
    check_dtype_attr(&POISSON, &BINOMIAL_OUTPUT, dtype)?;
    let shape = shape.tensor_as(DType::Int32, "shape")?.into();
    call_op(&POISSON, &[&shape, &lam], Draw { dtype, seeding: Some(seeding(seed.seed()?)) }, "")
}

/// random.poisson, with the mean first.
///
/// ```python
/// tf.random.set_seed(1)
/// tf.compat.v1.random_poisson(4.0, [3])  # [1.0, 4.0, 1.0]
/// ```
#[function("compat.v1.random_poisson", "compat.v1.random.poisson", python)]
fn poisson_v1(
    lam: TensorLike,
    shape: ShapeLike,
    #[default(DType::Float32)] dtype: DType,
    seed: Unchecked<Option<Integer>>,
    name: Name,
) -> Result<Tensor> {
    poisson(shape, lam, dtype, seed, name)
}

static SHAPE: Types = Types::index("S");

static ALPHA: Types = Types::of("T", "half, float, double");

static GAMMA: Op<Draw> = Op {
    name: "RandomGamma",
    inputs: &[("shape", &SHAPE), ("alpha", &ALPHA)],
    compute: Compute::One { infer, kernel: |call| draw(call, Kind::Gamma, &kernels::gamma) },
    effect: Effect::Stateful,
    gradient: Gradient::Each(|backward, _| {
        backward.summed_to(1, backward.grad() * backward.input(1).binary(&GAMMA_SLOPE, backward.output(0)))
    }),
};

static STATELESS_GAMMA: Op<Draw> = Op {
    name: "StatelessRandomGammaV3",
    inputs: &[("shape", &SHAPE), ("alpha", &ALPHA), ("seed", &SEED)],
    compute: Compute::One {
        infer: |call| match call.shape(2).with_rank(1)?[0] {
            2 | UNKNOWN => Ok(Spec::new(call.attrs.dtype, shape_argument(call, 0)?)),
            length => bail!(Value, "Dimension must be 2 but is {length}"),
        },
        kernel: seeded_gamma,
    },
    effect: Effect::Pure,
    ..GAMMA
};

fn seeded_gamma(call: &Call<Draw>) -> Result<Array> {
    let (philox, dims) = (seeded(call, 2)?, output_dims(call.array(0))?);
    if !dims.ends_with(call.array(1).shape()) {
        bail!(InvalidArgument, "Shape passed in must end with broadcasted shape.");
    }
    sampled(call, philox, dims, &kernels::gamma)
}

static WIDE: Types = Types::of("T", "float, double");

static GAMMA_SLOPE: Op = Op::zipping("RandomGammaGrad", &[("alpha", &WIDE), ("sample", &WIDE)], |call| {
    let [alphas, draws] = stretched_pair(call)?;
    let mut slopes = draws.floats()?;
    slopes
        .iter_mut()
        .zip(alphas.floats()?)
        .for_each(|(draw, alpha)| *draw = kernels::gamma_slope(alpha, *draw));
    Array::from_floats(draws.dtype(), draws.shape().to_vec(), &slopes)
})
.gradient(Gradient::Unregistered);

static POISSON: Op<Draw> = Op {
    name: "RandomPoissonV2",
    inputs: &[("shape", &SHAPE), ("rate", &Types::of("R", "half, float, double, int32, int64"))],
    compute: Compute::One { infer, kernel: counts },
    effect: Effect::Stateful,
    gradient: Gradient::Unregistered,
};

fn infer(call: &Call<Draw>) -> Result<Spec> {
    let dims =
        shape_argument(call, 0)?.0.zip(call.shape(1).0).map(|(block, parameter)| [block, parameter].concat());
    Ok(Spec::new(call.attrs.dtype, PartialShape(dims)))
}

fn counts(call: &Call<Draw>) -> Result<Array> {
    let greatest = match call.attrs.dtype.limits() {
        Some((_, Scalar::Int(greatest))) => greatest as f64,
        Some((_, Scalar::Float(greatest))) => greatest,
        _ => f64::MAX,
    };
    draw(call, Kind::Poisson, &|philox, rates, out| kernels::poisson(philox, rates, greatest, out))
}

type Sampler<'a> = &'a dyn Fn(Philox, &[f64], &mut [f64]);

fn draw(call: &Call<Draw>, kind: Kind, sample: Sampler) -> Result<Array> {
    let stream = Stream { kind, dtype: call.attrs.dtype, seeding: call.attrs.seeding.unwrap_or_default() };
    let (mut philox, parameters) = (stream.position(call)?, call.array(1));
    let dims = [&output_dims(call.array(0))?, parameters.shape()].concat();
    let output = sampled(call, philox, dims, sample)?;
    philox.reserve(output.len());
    stream.advance(call, philox).map(|()| output)
}

fn sampled(call: &Call<Draw>, philox: Philox, dims: Vec<i64>, sample: Sampler) -> Result<Array> {
    let drawn = Array::build(DType::Float64, dims, |out| {
        sample(philox, &call.array(1).floats()?, bytemuck::cast_slice_mut(out));
        Ok(())
    })?;
    drawn.cast(call.attrs.dtype)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn wild_parameters_end() {
        check("random.gamma", &[("[], [-1.0, 1e999]", "float32 [nan, inf]")]);
        check("random.poisson", &[("[], [-1.0, 0.0, 1e999]", "float32 [0.0, 0.0, inf]")]);
        check("random.poisson", &[("[], 1e12, 'int32'", "int32 2147483647")]);
    }
}
