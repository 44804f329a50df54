//! The shape that two shapes broadcast to, as a tensor.

use crate::op::elementwise::broadcast_dims;
use crate::op::{Call, Compute, Effect, Gradient, Op, Types};
use crate::tensor::{Array, Result, Spec, UNKNOWN};

static DIMENSIONS: Types = Types::index("T");

pub static BROADCAST_ARGS: Op = Op {
    name: "BroadcastArgs",
    inputs: &[("s0", &DIMENSIONS), ("s1", &DIMENSIONS)],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call) -> Result<Spec> {
    let ranks = [call.shape(0).with_rank(1)?[0], call.shape(1).with_rank(1)?[0]];
    Ok(Spec::new(
        call.dtype(0),
        vec![if ranks.contains(&UNKNOWN) { UNKNOWN } else { ranks[0].max(ranks[1]) }],
    ))
}

fn kernel(call: &Call) -> Result<Array> {
    call.check_rank(0, 1, Some(1), "In[0] must be a vector.{shape}")?;
    call.check_rank(1, 1, Some(1), "In[1] must be a vector.{shape}")?;
    Array::vector(call.dtype(0), &broadcast_dims(&call.per_axis(0)?, &call.per_axis(1)?)?)
}
