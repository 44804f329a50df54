//! Tensors of one repeated value.

use super::shape_of::shape_of;
use crate::api::convert::to_array;
use crate::api::prelude::*;
use crate::op::elementwise::filled;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Term, Types, like_input, shape_argument};
use crate::tensor::Spec;
use crate::tensor::shape::{self, bracketed};

pub static FUNCTIONS: Functions = functions![Constants: zeros, ones, zeros_like, ones_like, fill];

/// A tensor of zeros.
///
/// ```python
/// tf.zeros([2, 3], tf.int32)  # [[0, 0, 0], [0, 0, 0]]
/// ```
#[function]
fn zeros(
    #[start("[2, 3]")] shape: ShapeLike,
    #[default(DType::Float32)]
    #[start("")]
    dtype: DType,
    name: Name,
    _layout: Refused,
) -> Result<Tensor> {
    full(Filler::Zeros, &shape, dtype, &name)
}

/// A tensor of ones.
///
/// ```python
/// tf.ones([2, 1])  # [[1.0], [1.0]]
/// ```
#[function]
fn ones(
    #[start("[2, 3]")] shape: ShapeLike,
    #[default(DType::Float32)]
    #[start("")]
    dtype: DType,
    name: Name,
    _layout: Refused,
) -> Result<Tensor> {
    full(Filler::Ones, &shape, dtype, &name)
}

/// Zeros in the shape of another tensor.
///
/// ```python
/// tf.zeros_like([[1, 2], [3, 4]])  # [[0, 0], [0, 0]]
/// ```
#[function]
fn zeros_like(input: TensorLike, dtype: Option<DType>, name: Name, _layout: Refused) -> Result<Tensor> {
    like(Filler::Zeros, input, dtype, name)
}

/// Ones in the shape of another tensor.
///
/// ```python
/// tf.ones_like([5, 6], dtype=tf.bool)  # [True, True]
/// ```
#[function]
fn ones_like(input: TensorLike, dtype: Option<DType>, name: Name, _layout: Refused) -> Result<Tensor> {
    like(Filler::Ones, input, dtype, name)
}

/// A tensor of one repeated value.
///
/// ```python
/// tf.fill([2, 2], 7)  # [[7, 7], [7, 7]]
/// ```
#[function(step = "filled")]
fn fill(
    #[start("[2, 3]")] dims: ShapeLike,
    #[start("7")] value: TensorLike,
    name: Name,
    _layout: Refused,
) -> Result<Tensor> {
    call_op(&FILL, &[&dims, &value], (), &name)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Filler {
    Zeros,
    Ones,
}

/// In a graph, a tensor with fewer elements than this is one constant.
const SMALL: i64 = 1000;

/// `tf.zeros` and `tf.ones`.
pub fn full(filler: Filler, shape: &Value, dtype: DType, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, if filler == Filler::Zeros { "zeros" } else { "ones" })?;
    let element = match dtype {
        DType::String if filler == Filler::Zeros => Value::from(""),
        DType::Bool => Value::Bool(filler == Filler::Ones),
        _ => Value::Int((filler == Filler::Ones).into()),
    };
    let element = to_array(&element, Want::Exactly(dtype))?;
    let known = if shape.is_tensor() {
        None
    } else {
        shape.partial_shape().ok().filter(|shape| shape.full().is_some())
    };
    let dims = match known {
        Some(known) if !context().is_eager() && known.element_count().is_some_and(|count| count < SMALL) => {
            return constant(filled(known.0.unwrap_or_default(), &element)?, &scope.name);
        }
        Some(known) => Value::Shape(known).tensor("")?,
        None if shape.is_tensor() => shape.tensor("")?,
        None => shape.tensor_as(DType::Int32, "")?,
    };
    let dims = term(&dims);
    let dims = if dims.get()?.rank() == Some(0) { dims.clone().reshape(dims.ints(&[-1])) } else { dims };
    let element = dims.constant(Ok(element));
    dims.apply_as(&scope.name, &FILL, &[element], ()).tensor()
}

fn like(filler: Filler, input: TensorLike, dtype: Option<DType>, name: Name) -> Result<Tensor> {
    let (op, default_name) =
        if filler == Filler::Zeros { (&ZEROS_LIKE, "zeros_like") } else { (&ONES_LIKE, "ones_like") };
    let scope = name_scope(&name, default_name)?;
    let input = input.tensor("tensor")?;
    let dtype = dtype.unwrap_or(input.dtype());
    if !context().is_eager() && input.shape().full().is_some() {
        full(filler, &input.shape().into(), dtype, &scope.name)
    } else if dtype == input.dtype() {
        apply(op, &[&input], (), &scope.name)
    } else {
        full(filler, &shape_of(&input, DType::Int32, "")?.into(), dtype, &scope.name)
    }
}

pub static FILL: Op = Op {
    name: "Fill",
    inputs: &[("dims", &Types::index("index_type")), ("value", &ANY)],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| backward.grad().unbroadcast(&backward.input(1))),
};

fn infer(call: &Call) -> Result<Spec> {
    let shape = shape_argument(call, 0)?;
    call.shape(1).with_rank(0)?;
    if call.static_ints(0).is_some_and(|dims| dims.contains(&-1)) {
        bail!(Value, "Fill dimensions must be >= 0");
    }
    Ok(Spec::new(call.dtype(1), shape))
}

fn kernel(call: &Call) -> Result<Array> {
    call.check_rank(0, 0, Some(1), "dims must represent a vector, got shape {shape}")?;
    let value = call.array(1);
    if value.rank() > 1 || value.len() != 1 {
        bail!(InvalidArgument, "value must represent a scalar, got shape {}", bracketed(value.shape()));
    }
    let dims = call.per_axis(0)?;
    if dims.iter().all(|&dim| dim >= 0) && shape::element_count(&dims).is_err() {
        bail!(InvalidArgument, "Shape {} would have more than 2**63 - 1 elements", bracketed(&dims));
    }
    filled(dims, value)
}

pub static ZEROS_LIKE: Op = Op {
    name: "ZerosLike",
    inputs: &[("x", &Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource"))],
    compute: Compute::One {
        infer: like_input,
        kernel: |call| Array::zeros(call.dtype(0), call.array(0).shape().to_vec()),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

static WITH_A_ONE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, int8, uint8, int16, uint16, int32, uint32, int64, uint64, complex64, \
     complex128, bool",
);

pub static ONES_LIKE: Op = Op {
    name: "OnesLike",
    inputs: &[("x", &WITH_A_ONE)],
    compute: Compute::One {
        infer: like_input,
        kernel: |call| filled(call.array(0).shape().to_vec(), &Array::number(call.dtype(0), 1.0)?),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

impl Term {
    pub fn zeros_like(self) -> Term {
        self.unary(&ZEROS_LIKE)
    }

    pub fn ones_like(self) -> Term {
        self.unary(&ONES_LIKE)
    }
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn the_value_is_a_scalar() {
        check(
            "fill",
            &[
                ("[2, 1], 7", "int32 [[7], [7]]"),
                ("[2], [1, 2]", "InvalidArgumentError: value must represent a scalar"),
            ],
        );
    }

    #[test]
    fn zeros_take_the_dtype_of_the_input() {
        check("zeros_like", &[("[5, 6]", "int32 [0, 0]"), ("[5], 'int64'", "int64 [0]")]);
    }

    #[test]
    fn ones_take_the_dtype_of_the_input() {
        check("ones_like", &[("[[5], [6]]", "int32 [[1], [1]]")]);
    }

    #[test]
    fn a_partly_known_shape_is_kept() {
        check_inferred("ones_like", &[("[None, 3]", "None", "(None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("fill", "[2, 2], 0.5");
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check("fill", &[("[2, 3], 7", "<tf.Tensor 'Fill:0' shape=(2, 3) dtype=int32>")]);
    }
}
