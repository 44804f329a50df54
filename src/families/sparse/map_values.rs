//! Applying a function to the values of sparse tensors.

use std::rc::Rc;

use super::entries::INT64;
use super::tensor::{SPARSE, SparseTensor};
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient};
use crate::runtime::apply_all;

pub static FUNCTIONS: Functions = functions![Sparse: map_values];

kind!(Mapping = Type::callable(vec![Type::TENSOR; 3], Type::TensorLike));
kind!(Operands = SPARSE.or(Type::TensorLike));

/// Calls `op` with the values of each sparse tensor among `args` in its place. All of those have the same indices,
/// and so has the result.
///
/// ```python
/// tf.sparse.map_values(lambda values: tf.square(values), tf.sparse.from_dense([0, 7, 5])).values  # [49, 25]
/// ```
#[function("sparse.map_values", nature = Nature::Managed)]
fn map_values(op: Mapping, #[variadic] args: Operands) -> Result<Rc<SparseTensor>> {
    let mut found: Vec<Rc<SparseTensor>> = Vec::new();
    let arguments = args.map_leaves(&mut |leaf| {
        let Some(sparse) = leaf.as_object::<SparseTensor>() else { return Ok(leaf.clone()) };
        found.push(sparse.clone());
        Ok(sparse.values.clone().into())
    })?;
    let Some((first, others)) = found.split_first() else {
        bail!(Value, "No SparseTensor in argument list of map_values");
    };
    others.iter().try_for_each(|other| check_same_places(first, other))?;
    let values = op.callable("op")?.call(arguments.items().unwrap_or(std::slice::from_ref(&arguments)))?;
    first.with_values(values.tensor("values")?)
}

/// Fails unless both have one shape and the same indices. In a graph, it does so when that runs.
pub fn check_same_places(a: &SparseTensor, b: &SparseTensor) -> Result<()> {
    let checked = apply_all(&SAME_PLACES, &[&a.dense_shape, &b.dense_shape, &a.indices, &b.indices], (), "");
    // TensorFlow's assertion is no op when it runs eagerly.
    checked.map(drop).map_err(|mut error| {
        error.frame = None;
        error
    })
}

static SAME_PLACES: Op = Op {
    name: "Assert",
    inputs: &[("data*", &INT64)],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn kernel(call: &Call) -> Result<Vec<Array>> {
    for (what, first) in [("shapes", 0), ("indices", 2)] {
        let (left, right) = (call.array(first), call.array(first + 1));
        if left.shape() != right.shape() || left.bytes() != right.bytes() {
            bail!(InvalidArgument, "Mismatched {what}!\nCondition x == y did not hold.");
        }
    }
    Ok(Vec::new())
}
