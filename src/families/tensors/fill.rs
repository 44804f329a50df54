//! Tensors of one repeated value.

use crate::op::elementwise::filled;
use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Term, Types, like_input, shape_argument};
use crate::tensor::shape::{self, bracketed};
use crate::tensor::{Array, Result, Spec, bail};

pub static FILL: Op = Op {
    name: "Fill",
    inputs: &[("dims", &Types::index("index_type")), ("value", &ANY)],
    compute: Compute::One { infer: infer_fill, kernel: fill },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| backward.grad().unbroadcast(&backward.input(1))),
};

fn infer_fill(call: &Call) -> Result<Spec> {
    let shape = shape_argument(call, 0)?;
    call.shape(1).with_rank(0)?;
    if call.static_ints(0).is_some_and(|dims| dims.contains(&-1)) {
        bail!(Value, "Fill dimensions must be >= 0");
    }
    Ok(Spec::new(call.dtype(1), shape))
}

fn fill(call: &Call) -> Result<Array> {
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
