//! The largest elements of each row, in order.

use tensorpad_kernels::{self as kernels, Order};

use super::arguments::index_dtype;
use super::rows::sum_at_origins;
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::elementwise::REALS;
use crate::op::{Call, Compute, Effect, Gradient, Operands, Types, attributes};
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Sorting: top_k];

named_tuple!(TopKV2 { values: Tensor, indices: Tensor });

/// The `values` and `indices` of the k largest elements along the last axis.
///
/// ```python
/// best = tf.math.top_k([5, 9, 1, 7], 2)
/// best.values  # [9, 7]
/// best.indices  # [1, 3]
/// ```
#[function("math.top_k", "nn.top_k")]
fn top_k(
    input: TensorLike,
    #[default(1)] k: Integer,
    #[default(true)] _sorted: bool,
    #[default(DType::Int32)] index_type: Option<DType>,
    name: Name,
) -> Result<TopKV2> {
    static POSITIONS: Types = Types::of("index_type", "int16, int32, int64");
    let attrs = TopK { ascending: false, index_type: index_dtype(&TOP_K, index_type, &POSITIONS)? };
    let outputs = call_op_all(&TOP_K, &[&input, &k], attrs, &name)?;
    Ok(TopKV2 { values: outputs[0].clone(), indices: outputs[1].clone() })
}

attributes! {
    TopK {
        /// Gives the smallest elements instead, which spares `sort` two negations.
        ascending: bool,
        index_type: DType,
    }
}

static COUNTS: Types = Types::of("Tk", "int16, int32, int64");

pub static TOP_K: Op<TopK> = Op {
    name: "TopKV2",
    inputs: &[("input", &REALS), ("k", &COUNTS)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        sum_at_origins(backward, &|positions| positions.gather(backward.output(1), -1, -1))
    }),
};

fn too_few(call: &Operands, k: i64) -> Fault {
    Fault::Index { shape: call.shape(0), axis: call.shape(0).rank().unwrap_or(1) - 1, index: k - 1 }
}

fn infer(call: &Call<TopK>) -> Result<Vec<Spec>> {
    let mut shape = call.shape(0);
    shape.require_rank(1, None)?;
    let k = call.static_dimension(1)?;
    if let Some([.., length]) = shape.0.as_deref_mut() {
        if *length != UNKNOWN && *length < k {
            return Err(error!(Value, "input must have last dimension >= k = {k} but is {length}")
                .at(too_few(call, k)));
        }
        *length = k;
    }
    Ok(vec![Spec::new(call.dtype(0), shape.clone()), Spec::new(call.attrs.index_type, shape)])
}

fn kernel(call: &Call<TopK>) -> Result<Vec<Array>> {
    let k = call.scalar_int(1, "k must be scalar, got shape {shape}")?;
    if k < 0 {
        bail!(InvalidArgument, "Need k >= 0, got {k}");
    }
    call.check_rank(0, 1, None, "input must be >= 1-D, got shape {shape}")?;
    let input = call.array(0);
    let mut dims = input.shape().to_vec();
    let length = std::mem::replace(&mut dims[input.rank() - 1], k);
    if length < k {
        let error = error!(InvalidArgument, "input must have at least k columns. Had {length}, needed {k}");
        return Err(error.at(too_few(call, k)));
    }
    let order = if call.attrs.ascending { Order::Ascending } else { Order::Descending };
    let mut values = Array::build(input.dtype(), dims.clone(), |_| Ok(()))?;
    let positions = Array::build(DType::Int32, dims, |positions| {
        let values = values.bytes_mut().unwrap_or_default();
        Ok(kernels::sort_rows(order, input.dtype().element(), input.view(), k as usize, values, positions)?)
    })?;
    Ok(vec![values, positions.cast(call.attrs.index_type)?])
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn the_first_of_equals_wins() {
        check(
            "math.top_k",
            &[
                ("[1, 3, 3], 2", "int32 [3, 3]; int32 [1, 2]"),
                ("[1], 2", "InvalidArgumentError: must have at least k columns"),
            ],
        );
    }

    #[test]
    fn the_last_axis_has_k_elements() {
        check_inferred(
            "math.top_k",
            &[
                ("[None, 5]", "2", "(None, 2); (None, 2)"),
                ("[1]", "2", "ValueError: must have last dimension >= k"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("math.top_k", "[1.0, 3.0, 2.0], 2");
    }
}
