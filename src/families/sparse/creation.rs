//! Sparse tensors that are made from nothing but a shape.

use std::rc::Rc;

use super::tensor::{SparseTensor, spelled_shape};
use crate::api::prelude::*;
use crate::families::tensors::fill::{Filler, full};
use crate::runtime::builtin::identity::{PLACEHOLDER_WITH_DEFAULT, WithDefault};
use crate::runtime::placeholder_of;
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Sparse: eye, placeholder];

/// A sparse matrix with ones on its diagonal.
///
/// ```python
/// tf.sparse.eye(2, 3).indices  # [[0, 0], [1, 1]]
/// ```
#[function("sparse.eye", step = "sparse")]
fn eye(
    #[start("3")] num_rows: Integer,
    num_columns: Option<Integer>,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Rc<SparseTensor>> {
    let _scope = name_scope(&name, "eye")?;
    let length = |value: &Value, name: &str| {
        if value.as_int().is_none() && !value.is_tensor() {
            bail!(Type, "{name} must be an integer value");
        }
        Ok(term(&value.tensor_like(DType::Int64, name)?).cast(DType::Int64).expand_dims(0))
    };
    let (rows, columns) =
        (length(&num_rows, "num_rows")?, length(&num_columns.unwrap_or(num_rows), "num_columns")?);
    let size = rows.clone().minimum(columns.clone());
    let diagonal = size.clone().at(0).cast(DType::Int32).range().cast(DType::Int64).expand_dims(1);
    let indices = diagonal.clone().concat(&[diagonal], 1).tensor()?;
    let ones = full(Filler::Ones, &size.tensor()?.into(), dtype, "")?;
    SparseTensor::new(indices, ones, rows.concat(&[columns], 0).tensor()?)
}

/// A sparse tensor that a session is fed as its indices, its values and its shape.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.compat.v1.sparse_placeholder(tf.float32, [None, 3]).shape  # [None, 3]
/// ```
#[function("compat.v1.sparse_placeholder", "compat.v1.sparse.placeholder", nature = Nature::Managed)]
fn placeholder(dtype: DType, shape: Option<PartlyKnown>, name: Name) -> Result<Rc<SparseTensor>> {
    if context().is_eager() {
        return Err(error!(Runtime, "`sparse_placeholder` is not compatible with eager execution.")
            .at(Fault::NeedsGraph));
    }
    let named = |part: &str| if name.is_empty() { String::new() } else { format!("{}/{part}", name.0) };
    let fed = |dtype, dims: &[i64], part| placeholder_of(&Spec::new(dtype, dims), &named(part));
    let (dense_shape, known) = match shape {
        None => (fed(DType::Int64, &[UNKNOWN], "shape")?, Default::default()),
        Some(shape) => {
            let listed =
                if let Value::Shape(shape) = shape.0 { Value::dimensions(shape) } else { shape.0.clone() };
            let dims =
                listed.map_leaves(&mut |dim| Ok(dim.given().cloned().unwrap_or(Value::Int(UNKNOWN))))?;
            let default = dims.tensor_as(DType::Int64, &named("shape_default"))?;
            let attrs = WithDefault { shape: default.shape() };
            (apply(&PLACEHOLDER_WITH_DEFAULT, &[&default], attrs, &named("shape"))?, spelled_shape(&default)?)
        }
    };
    let values = fed(dtype, &[UNKNOWN], "values")?;
    let indices = fed(DType::Int64, &[UNKNOWN, dense_shape.shape().dim(0)], "indices")?;
    let sparse = SparseTensor::new(indices, values, dense_shape)?;
    sparse.refine(&known)?;
    Ok(sparse)
}

kind!(PartlyKnown = Type::PartialShape, integral);
