//! Spreading indices over a new axis.

use tensorpad_kernels as kernels;

use super::UNQUANTIZED;
use crate::op::{Call, Compute, Effect, Gradient, Op, Types, attributes};
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, Result, Spec, bail, error};

attributes! { OneHot { axis: i64 } }

pub static ONE_HOT: Op<OneHot> = Op {
    name: "OneHot",
    inputs: &[
        ("indices", &Types::of("TI", "uint8, int8, int32, int64")),
        ("depth", &Types::exactly(DType::Int32)),
        ("on_value", &UNQUANTIZED),
        ("off_value", &UNQUANTIZED),
    ],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn infer(call: &Call<OneHot>) -> Result<Spec> {
    let (mut shape, axis) = (call.shape(0), call.attrs.axis);
    if axis < -1 {
        bail!(Value, "axis must be >= -1");
    }
    let depth = call.static_dimension(1)?;
    if let Some(dims) = &mut shape.0 {
        // An axis past the end fails only when the op runs.
        dims.insert(axis.rem_euclid(dims.len() as i64 + 1) as usize, depth);
    }
    Ok(Spec::new(call.dtype(2), shape))
}

fn kernel(call: &Call<OneHot>) -> Result<Array> {
    let mut dims = call.array(0).shape().to_vec();
    let (axis, rank) = (call.attrs.axis, dims.len() as i64);
    if !(-1..=rank).contains(&axis) {
        let error = error!(
            InvalidArgument,
            "Expected axis to be -1 or between [0, {}).  But received: {axis}",
            rank + 1
        );
        return Err(call.no_axis(0, axis, error));
    }
    let depth = call.scalar_int(1, "depth must be a scalar, but got: {shape}")?;
    call.check_rank(2, 0, Some(0), "on_value must be a scalar, but got: {shape}")?;
    call.check_rank(3, 0, Some(0), "off_value must be a scalar, but got: {shape}")?;
    if depth < 0 {
        bail!(InvalidArgument, "depth must be non-negative, got: {depth}");
    }
    let axis = axis.try_into().unwrap_or(dims.len());
    let inner = product(&dims[axis..]);
    dims.insert(axis, depth);
    let values = Array::pooled(&[call.array(2), call.array(3)])?;
    let (on, off) = (values[0].bytes(), values[1].bytes());
    values[0].rearranged(dims, &mut |out| {
        kernels::fill(out, off);
        for (position, index) in call.array(0).ints()?.into_iter().enumerate() {
            if (0..depth).contains(&index) {
                let place = (position / inner * depth as usize + index as usize) * inner + position % inner;
                out[place * on.len()..][..on.len()].copy_from_slice(on);
            }
        }
        Ok(())
    })
}
