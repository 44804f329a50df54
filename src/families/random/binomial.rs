//! Counts of successes, from a generator.

use tensorpad_kernels as kernels;

use super::{Draw, generator, output_dims};
use crate::op::elementwise::stretched;
use crate::op::{Call, Compute, Effect, Gradient, Op, Types, shape_argument};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{Array, DType, Result, Spec, bail, error, shape};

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
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.attrs.dtype, shape_argument(call, 0)?)),
        kernel: binomial,
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn binomial(call: &Call<Draw>) -> Result<Array> {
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
    let (philox, counts, probs) = (generator::position(call, 1)?, spread(2)?, spread(3)?);
    let is_double = call.dtype(2) == DType::Float64;
    let drawn = Array::build(DType::Float64, dims, |out| {
        let out = bytemuck::cast_slice_mut(out);
        kernels::random::binomial(philox, counts.elements(), probs.elements(), is_double, out);
        Ok(())
    })?;
    let output = drawn.cast(call.attrs.dtype)?;
    // TensorFlow reserves 50 numbers for each sample, and for three more in each batch.
    generator::skip(call, 1, 50 * (output.len() as u64 + 3 * counts.len() as u64))?;
    Ok(output)
}
