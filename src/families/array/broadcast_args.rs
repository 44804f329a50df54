//! The shape that two shapes broadcast to.

use crate::api::prelude::*;
use crate::op::elementwise::broadcast_dims;
use crate::op::{Call, Compute, Effect, Gradient, Types};
use crate::tensor::shape::broadcast;
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Rearranging: broadcast_static_shape, broadcast_dynamic_shape];

/// What is known of the shape that two broadcast to.
///
/// ```python
/// tf.broadcast_static_shape(tf.TensorShape([2, 1]), tf.TensorShape([3]))  # [2, 3]
/// ```
#[function]
fn broadcast_static_shape(shape_x: PartialShape, shape_y: PartialShape) -> Result<PartialShape> {
    let Some((left, right)) = shape_x.dims().zip(shape_y.dims()) else {
        return Ok(PartialShape::UNKNOWN_RANK);
    };
    let dims = broadcast(left, right).map_err(|clash| {
        clash.reworded(error!(
            Value,
            "Incompatible shapes for broadcasting. Two shapes are compatible if for each dimension pair they are \
             either equal or one of them is 1. Received: {} and {}.",
            shape_x.python(),
            shape_y.python()
        ))
    })?;
    Ok(PartialShape::from(dims))
}

/// The shape that two broadcast to, as a tensor.
///
/// ```python
/// tf.broadcast_dynamic_shape([2, 1], [3])  # [2, 3]
/// ```
#[function]
fn broadcast_dynamic_shape(shape_x: ShapeLike, shape_y: ShapeLike) -> Result<Tensor> {
    call_op(&BROADCAST_ARGS, &[&shape_x, &shape_y], (), "")
}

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

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn only_a_one_stretches() {
        check(
            "broadcast_dynamic_shape",
            &[
                ("[4, 1, 3], [2, 1]", "int32 [4, 2, 3]"),
                ("[2], [3]", "InvalidArgumentError: Incompatible shapes"),
            ],
        );
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check(
            "broadcast_dynamic_shape",
            &[("[4, 1, 3], [1]", "<tf.Tensor 'BroadcastArgs:0' shape=(3,) dtype=int32>")],
        );
    }
}
