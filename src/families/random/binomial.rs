//! Counts of successes, from a generator or from a pair of seeds.

use std::rc::Rc;

use tensorpad_kernels as kernels;

use super::counter;
use super::distributions::{Draw, SEED, output_dims, seeded};
use super::generator::Generator;
use super::request::shape_tensor;
use crate::api::prelude::*;
use crate::op::elementwise::stretched;
use crate::op::{Call, Compute, Effect, Gradient, Types, shape_argument};
use crate::runtime::builtin::variables::RESOURCE;
use crate::runtime::check_dtype_attr;
use crate::tensor::{Spec, shape};

pub static FUNCTIONS: Functions = functions![Random: binomial, stateless_binomial];

/// Draws the number of successes in so many trials.
///
/// ```python
/// g = tf.random.Generator.from_seed(1)
/// g.binomial([3], 10.0, 0.5)  # [5, 5, 7]
/// ```
#[function("Generator.binomial", method, nature = Nature::Random)]
fn binomial(
    this: Rc<Generator>,
    shape: ShapeLike,
    #[start("10.0")] counts: TensorLike,
    #[start("0.5")] probs: TensorLike,
    #[default(DType::Int32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "binomial")?;
    check_dtype_attr(&BINOMIAL, &BINOMIAL_OUTPUT, dtype)?;
    let (counts, probs) = (counts.tensor("counts")?, probs.tensor("probs")?);
    let inputs = [&shape_tensor(&shape)?, &this.state.handle, &counts, &probs];
    apply(&BINOMIAL, &inputs, Draw { dtype, seeding: None }, &scope.name)
}

/// Numbers of successes in so many trials, which depend only on a pair of seeds.
///
/// ```python
/// tf.random.stateless_binomial([3], [1, 2], 10.0, 0.5)  # [6, 6, 7]
/// ```
#[function("random.stateless_binomial", nature = Nature::Random)]
fn stateless_binomial(
    shape: ShapeLike,
    #[start("[1, 2]")] seed: Indices,
    #[start("10.0")] counts: TensorLike,
    #[start("0.5")] probs: TensorLike,
    #[default(DType::Int32)] output_dtype: DType,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "stateless_random_binomial")?;
    check_dtype_attr(&STATELESS_BINOMIAL, &BINOMIAL_OUTPUT, output_dtype)?;
    let (shape, probs) = (shape_tensor(&shape)?, probs.tensor_like(DType::Float32, "probs")?);
    let inputs = [&shape, &seed.tensor("seed")?, &counts.tensor_like(probs.dtype(), "counts")?, &probs];
    apply(&STATELESS_BINOMIAL, &inputs, Draw { dtype: output_dtype, seeding: None }, "")
}

const LISTED: &str = "half, float, double, int32, int64";

static PARAMETER: Types = Types::of("T", LISTED).without_kernel("int32, int64");

pub static BINOMIAL_OUTPUT: Types = Types::of("dtype", LISTED);

pub static BINOMIAL: Op<Draw> = Op {
    name: "StatefulRandomBinomial",
    inputs: &[
        ("shape", &Types::index("S")),
        ("resource", &RESOURCE),
        ("counts", &PARAMETER),
        ("probs", &PARAMETER),
    ],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.attrs.dtype, shape_argument(call, 0)?)), kernel },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

static STATELESS_BINOMIAL: Op<Draw> = Op {
    name: "StatelessRandomBinomial",
    inputs: &[("shape", &Types::index("S")), ("seed", &SEED), ("counts", &PARAMETER), ("probs", &PARAMETER)],
    effect: Effect::Pure,
    ..BINOMIAL
};

fn kernel(call: &Call<Draw>) -> Result<Array> {
    let is_stateless = call.dtype(1) != DType::Resource;
    let philox = if is_stateless { seeded(call, 1)? } else { counter::position(call, 1)? };
    let batch = shape::broadcast(call.array(2).shape(), call.array(3).shape()).map_err(|error| {
        let (counts, probs) = (call.shape(2), call.shape(3));
        error.reworded(error!(
            InvalidArgument,
            "counts and probs must have compatible batch dimensions: {counts} vs. {probs}"
        ))
    })?;
    let dims = output_dims(call.array(0))?;
    if !dims.ends_with(&batch) {
        bail!(InvalidArgument, "Shape passed in must end with broadcasted shape.");
    }
    let spread = |input: usize| stretched(&call.array(input).cast(DType::Float64)?, &batch);
    let (counts, probs) = (spread(2)?, spread(3)?);
    let is_double = call.dtype(2) == DType::Float64;
    let drawn = Array::build(DType::Float64, dims, |out| {
        let out = bytemuck::cast_slice_mut(out);
        kernels::random::binomial(philox, counts.elements(), probs.elements(), is_double, out);
        Ok(())
    })?;
    let output = drawn.cast(call.attrs.dtype)?;
    if !is_stateless {
        // TensorFlow reserves 50 numbers for each sample, and for three more in each batch.
        counter::skip(call, 1, 50 * (output.len() as u64 + 3 * counts.len() as u64))?;
    }
    Ok(output)
}

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;
    use crate::tensor::Result;

    /// Calls a method of a new generator.
    fn method(name: &str, arguments: &str) -> Result<Vec<i64>> {
        let mut given = vec![call("Generator.from_seed", &[1_i64.into()])?];
        given.extend_from_slice(parse(arguments)?.items().unwrap());
        call(name, &given)?.as_array().unwrap().ints()
    }

    #[test]
    fn certain_trials_all_fail_or_all_succeed() {
        assert_eq!(method("Generator.binomial", "[[2], 7.0, [0.0, 1.0]]").unwrap(), [0, 7]);
        let error = method("Generator.binomial", "[[3], 7.0, [0.0, 1.0]]").unwrap_err();
        assert!(error.message.contains("must end with broadcasted shape"));
    }
}
