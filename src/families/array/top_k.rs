//! The largest elements of each row, in order.

use tensorpad_kernels::{self as kernels, Order};

use super::rows::sum_at_origins;
use crate::op::elementwise::REALS;
use crate::op::{Call, Compute, Effect, Gradient, Op, Operands, Types, attributes};
use crate::tensor::{Array, DType, Fault, Result, Spec, UNKNOWN, bail, error};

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
