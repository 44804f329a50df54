//! The functions outside `tf.sparse` that TensorFlow lets take a sparse tensor.

use std::rc::Rc;

use super::scaling::{divided, multiplied};
use super::tensor::SparseTensor;
use crate::api::call::Request;
use crate::api::prelude::*;
use crate::families::math::over::Over;
use crate::families::math::reduce::PROD;
use crate::runtime::builtin::identity::IDENTITY;

/// These apply to the values alone.
pub const KEEP_ZERO: &[&str] = &[
    "cast",
    "math.abs",
    "math.asin",
    "math.asinh",
    "math.atan",
    "math.atanh",
    "math.bessel_i0e",
    "math.bessel_i1e",
    "math.erf",
    "math.negative",
    "math.sign",
    "math.sin",
    "math.sqrt",
    "math.square",
    "math.tan",
    "math.tanh",
    "stop_gradient",
];

pub static VERSIONS: Functions = functions![Internal: shape, size, rank, identity];

#[function]
fn shape(input: Rc<SparseTensor>, out_type: Option<DType>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "Shape")?;
    term(&input.dense_shape).cast(out_type.unwrap_or(DType::Int32)).tensor()
}

#[function]
fn size(input: Rc<SparseTensor>, out_type: Option<DType>, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "Size")?;
    let dims = term(&input.dense_shape).cast(out_type.unwrap_or(DType::Int32)).tensor()?;
    Over { axis: &Value::Int(0), keeps: false }.reduce(&PROD, &dims.into(), &scope.name)
}

#[function]
fn rank(input: Rc<SparseTensor>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "Rank")?;
    term(&input.dense_shape).size().tensor()
}

#[function]
fn identity(input: Rc<SparseTensor>) -> Result<Rc<SparseTensor>> {
    let parts = input.parts().into_iter().map(|part| apply(&IDENTITY, &[part], (), ""));
    let copy = SparseTensor::of_outputs(&parts.collect::<Result<Vec<_>>>()?)?;
    copy.refine(&input.known_shape())?;
    Ok(copy)
}

/// Python's `sparse * dense`, `dense * sparse` and `sparse / dense`.
pub fn operator(request: &Request) -> Option<Result<Value>> {
    let (["core.operator"], [(_, name), (_, left), (_, right)]) = (request.names, &request.arguments[..])
    else {
        return None;
    };
    let result = match (name.as_text()?, left.as_object::<SparseTensor>(), right.as_object::<SparseTensor>())
    {
        ("mul", Some(sparse), _) => multiplied(&sparse, right),
        ("mul", None, Some(sparse)) => multiplied(&sparse, left),
        ("truediv", Some(sparse), _) => divided(&sparse, right),
        _ => return None,
    };
    Some(result.map(Value::from))
}
