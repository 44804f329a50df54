//! Zeroing elements at random.

use crate::api::prelude::*;
use crate::families::math::comparisons::GREATER_EQUAL;
use crate::families::random::algorithm::AlgorithmLike;
use crate::families::random::request::{Request, Source};
use crate::families::random::stateless::require_philox;
use crate::families::tensors::shape_checks::state_shape;
use crate::op::Term;
use crate::op::elementwise::FLOATS;
use crate::runtime::seeding;

pub static FUNCTIONS: Functions = functions![Networks: dropout, stateless_dropout];

/// Zeroes each element with the chance `rate`, and scales the rest to keep the expected sum.
///
/// ```python
/// tf.random.set_seed(0)
/// tf.nn.dropout([1.0, 1.0, 1.0, 1.0], 0.5, seed=1)  # [2.0, 0.0, 0.0, 2.0]
/// ```
#[function("nn.dropout", nature = Nature::Random)]
fn dropout(
    x: TensorLike,
    #[start("0.5")] rate: TensorLike,
    noise_shape: Option<ShapeLike>,
    seed: Unchecked<Option<i64>>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "dropout")?;
    thinned(&x, &rate, noise_shape, Source::Stream(&seed))
}

/// Dropout whose choice depends only on a pair of seeds.
///
/// ```python
/// tf.nn.experimental.stateless_dropout([1.0, 1.0, 1.0], 0.5, [1, 2])  # [2.0, 0.0, 2.0]
/// ```
#[function("nn.experimental.stateless_dropout", nature = Nature::Random)]
fn stateless_dropout(
    x: TensorLike,
    #[start("0.5")] rate: TensorLike,
    #[start("[1, 2]")] seed: Indices,
    rng_alg: Option<AlgorithmLike>,
    noise_shape: Option<ShapeLike>,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "stateless_dropout")?;
    rng_alg.map(|algorithm| require_philox(&algorithm)).transpose()?;
    thinned(&x, &rate, noise_shape, Source::Stateless(&seed))
}

fn thinned(x: &Value, rate: &Value, noise_shape: Option<ShapeLike>, source: Source) -> Result<Tensor> {
    let number = rate.as_float().filter(|_| !rate.is_tensor());
    if number.is_some_and(|rate| !(0.0..1.0).contains(&rate) && !rate.is_nan()) {
        bail!(
            Value,
            "`rate` must be a scalar tensor or a float in the range [0, 1). Received: rate={}",
            rate.str()
        );
    }
    let x = x.tensor("x")?;
    let dtype = x.dtype();
    if !dtype.is_floating() {
        return Err(error!(
            Value,
            "`x.dtype` must be a floating point tensor as `x` will be scaled. Received: x_dtype={}",
            Value::from(dtype).str()
        )
        .at(Fault::DTypeRefused { actual: dtype, allowed: FLOATS.usable() }));
    }
    let scaled = match number {
        Some(0.0) => {
            // The later draws are the same whatever the rate.
            if let Source::Stream(seed) = source {
                seeding(seed.seed()?);
            }
            return Ok(x);
        }
        Some(rate) => term(&x) * (1.0 / (1.0 - rate)),
        None => term(&x) / (1.0 - rate_tensor(rate, dtype)?),
    };
    let shape = match noise_shape {
        Some(shape) => filled_in(&shape, &x),
        None => term(&x).shape().tensor()?.into(),
    };
    let noise = Request { source, shape: &shape, dtype, name: "" }.uniform(&Value::Int(0), &Value::None)?;
    let is_kept = call_op(&GREATER_EQUAL, &[&noise.into(), rate], (), "")?;
    let zero = scaled.scalar(0.0);
    let result = term(&is_kept).select(scaled, zero).tensor()?;
    if result.symbol().is_some() {
        state_shape(&result, &x.shape())?;
    }
    Ok(result)
}

fn rate_tensor(rate: &Value, expected: DType) -> Result<Term> {
    if !rate.is_tensor() {
        bail!(Value, "`rate` must be a scalar or scalar tensor. Received: rate={}", rate.str());
    }
    let rate = rate.tensor("rate")?;
    let (shape, actual) = (rate.shape(), rate.dtype());
    if shape.rank().is_some_and(|rank| rank > 0) {
        let error = error!(Value, "Shape {} must have rank 0", shape.python());
        return Err(error.at(Fault::RequiredRank { shape, least: 0, most: Some(0) }));
    }
    if actual != expected {
        return Err(error!(
            Value,
            "`x.dtype` must be compatible with `rate.dtype`. Received: x.dtype={} and rate.dtype={}",
            Value::from(expected).str(),
            Value::from(actual).str()
        )
        .at(Fault::DTypeMismatch { expected, actual }));
    }
    Ok(term(&rate))
}

/// A None in the shape of the noise stands for the length that `x` has there.
fn filled_in(noise_shape: &Value, x: &Tensor) -> Value {
    match (noise_shape.items(), x.shape().dims()) {
        (Some(given), Some(dims)) if given.len() == dims.len() => Value::list(
            given
                .iter()
                .zip(dims)
                .map(|(it, &dim)| if it.is_none() && dim >= 0 { dim.into() } else { it.clone() }),
        ),
        _ => noise_shape.clone(),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.dropout",
            &[("[1.0], 0", "float32 [1.0]"), ("[1.0], 1", "ValueError: in the range [0, 1)")],
        );
        check(
            "nn.experimental.stateless_dropout",
            &[("[[1.0], [2.0]], 0.5, [1, 2], None, [1, None]", "float32 [[2.0], [4.0]]")],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.dropout", &[("[None, 3]", "0.5", "(None, 3)")]);
    }
}
