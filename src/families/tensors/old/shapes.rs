//! Asking for a tensor's shape, checking it and changing it.

use crate::api::prelude::*;
use crate::families::tensors::shape_of::{OutType, RANK, SHAPE, SIZE};
use crate::runtime::builtin::identity::{ENSURE_SHAPE, EnsureShape, Placeholder};

pub static FUNCTIONS: &[Function] = &[
    define("shape(input, out_type: dtype = None, name=None)", "A tensor's shape, as a tensor.", |args| {
        let [input, out_type, name] = args.take();
        let scope = name_scope(name.name()?, "Shape")?;
        Ok(shape_of(&input.tensor("")?, out_type.optional_dtype()?.unwrap_or(DType::Int32), &scope.name)?
            .into())
    }),
    define("size(input, out_type: dtype = None, name=None)", "The number of elements, as a tensor.", size),
    define("rank(input, name=None)", "The number of axes, as a tensor.", |args| {
        Ok(rank_of(&args[0], args[1].name()?)?.into())
    }),
    define(
        "ensure_shape(x, shape: partial_shape, name=None)",
        "States a shape, and checks it when the values are there.",
        ensure_shape,
    ),
];

/// `tf.shape`. In a graph, a shape that is known is a constant.
pub fn shape_of(input: &Tensor, dtype: DType, name: &str) -> Result<Tensor> {
    match input.shape().full() {
        Some(dims) if !context().is_eager() && dtype.is_numeric() => {
            constant(Array::vector(dtype, dims)?, name)
        }
        _ => apply(&SHAPE, &[input], OutType { out_type: dtype }, name),
    }
}

fn size(args: &Args) -> Result<Value> {
    let [input, out_type, name] = args.take();
    let dtype = out_type.optional_dtype()?.unwrap_or(DType::Int32);
    let scope = name_scope(name.name()?, "Size")?;
    let input = input.tensor("")?;
    let size = match input.shape().element_count() {
        Some(count) => Value::Int(count).tensor_as(dtype, &scope.name),
        None => apply(&SIZE, &[&input], OutType { out_type: dtype }, &scope.name),
    };
    Ok(size?.into())
}

/// `tf.rank`.
pub fn rank_of(input: &Value, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "Rank")?;
    let input = input.tensor("")?;
    match input.rank() {
        Some(rank) => Value::from(rank).tensor(&scope.name),
        None => apply(&RANK, &[&input], (), &scope.name),
    }
}

fn ensure_shape(args: &Args) -> Result<Value> {
    let [x, shape, name] = args.take();
    let producer = if let Value::Tensor(tensor) = x { crate::runtime::Graph::producer(tensor) } else { None };
    // TensorFlow's message names the input as its runtime does, which renames a fed placeholder.
    let input_name = match producer {
        Some(node) if node.record.configured.attributes_as::<Placeholder>().is_some() => {
            format!("_arg_{}_0_0", node.name)
        }
        Some(node) => node.name.clone(),
        None => "input".into(),
    };
    let attrs = EnsureShape { shape: shape.partial_shape()?, input_name };
    Ok(call_op(&ENSURE_SHAPE, &[x], attrs, name.name()?)?.into())
}
