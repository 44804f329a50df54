//! Spreading indices over a new axis.

use tensorpad_kernels as kernels;

use super::accepted::UNQUANTIZED;
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::tensor::Spec;
use crate::tensor::shape::product;

pub static FUNCTIONS: Functions = functions![Indexing: one_hot];

/// Spreads each index over a new axis, as a one among zeros.
///
/// ```python
/// tf.one_hot([0, 2], 3)  # [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
/// ```
#[function]
fn one_hot(
    indices: Indices,
    #[start("3")] depth: Integer,
    on_value: Option<TensorLike>,
    off_value: Option<TensorLike>,
    axis: Option<i64>,
    dtype: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "one_hot")?;
    let convert = |value: Option<TensorLike>, parameter: &str| {
        let Some(value) = value else { return Ok(None) };
        let tensor = value.convert(dtype.map_or(Want::Any, Want::Preferably), "")?;
        match (dtype, tensor.dtype()) {
            (Some(expected), actual) if expected != actual => Err(error!(
                Type,
                "dtype <dtype: '{actual}'> of {parameter} does not match dtype parameter <dtype: '{expected}'>"
            )
            .at(Fault::DTypeMismatch { expected, actual })),
            _ => Ok(Some(tensor)),
        }
    };
    let (on, off) = (convert(on_value, "on_value")?, convert(off_value, "off_value")?);
    let expected = on.as_ref().or(off.as_ref()).map(Tensor::dtype).or(dtype).unwrap_or(DType::Float32);
    let on = on.map_or_else(|| Value::Int(1).tensor_as(expected, "on_value"), Ok)?;
    let off = off.map_or_else(|| Value::Int(0).tensor_as(expected, "off_value"), Ok)?;
    let actual = off.dtype();
    if actual != expected {
        return Err(error!(
            Type,
            "dtype <dtype: '{expected}'> of on_value does not match dtype <dtype: '{actual}'> of off_value"
        )
        .at(Fault::DTypeMismatch { expected, actual }));
    }
    let attrs = OneHot { axis: axis.unwrap_or(-1) };
    call_op(&ONE_HOT, &[&indices, &depth, &on.into(), &off.into()], attrs, &scope.name)
}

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

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn an_index_outside_the_depth_is_all_off() {
        check(
            "one_hot",
            &[
                ("[1, 5], 2, 7, 0", "int32 [[0, 7], [0, 0]]"),
                ("[1], 2, 1, 0, 0", "int32 [[0], [1]]"),
                ("[1], -1", "InvalidArgumentError: depth must be non-negative"),
            ],
        );
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check(
            "one_hot",
            &[("[0, 1], 3, None, None, 0", "<tf.Tensor 'one_hot:0' shape=(3, 2) dtype=float32>")],
        );
    }
}
