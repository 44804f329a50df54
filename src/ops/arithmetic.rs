//! Element-wise arithmetic on two tensors that broadcast.

use tensorpad_kernels::{self as kernels, Binary};

use super::{Backward, Call, Compute, Effect, Op, Term, Types};
use crate::tensor::shape::{self, bracketed};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, error};

/// Inference for an element-wise op whose result has its operands' dtype.
pub fn infer_binary(call: &Call) -> Result<Spec> {
    let shape = match (call.shape(0).dims(), call.shape(1).dims()) {
        (Some(left), Some(right)) => shape::broadcast(left, right)?.into(),
        _ => PartialShape::UNKNOWN_RANK,
    };
    Ok(Spec::new(call.dtype(0), shape))
}

/// The shape that two values broadcast to, failing in a kernel's words.
pub fn broadcast_dims(left: &[i64], right: &[i64]) -> Result<Vec<i64>> {
    shape::broadcast(left, right).map_err(|clash| {
        clash.reworded(error!(
            InvalidArgument,
            "Incompatible shapes: {} vs. {}",
            bracketed(left),
            bracketed(right)
        ))
    })
}

/// Computes an element-wise op whose result has this dtype.
pub fn binary_of(op: Binary, dtype: DType, left: &Array, right: &Array) -> Result<Array> {
    let dims = broadcast_dims(left.shape(), right.shape())?;
    Array::build(dtype, dims.clone(), |out| {
        Ok(kernels::binary(op, left.dtype().element(), left.view(), right.view(), &dims, out)?)
    })
}

pub fn binary_to(dtype: DType, call: &Call, op: Binary) -> Result<Array> {
    binary_of(op, dtype, call.array(0), call.array(1))
}

pub fn binary(call: &Call, op: Binary) -> Result<Array> {
    binary_to(call.dtype(0), call, op)
}

static ADDABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, uint16, uint32, uint64, int8, int16, int32, int64, complex64, complex128",
);

pub static ADD: Op = Op {
    name: "AddV2",
    inputs: &[("x", &ADDABLE), ("y", &ADDABLE)],
    compute: Compute::One { infer: infer_binary, kernel: |call| binary(call, Binary::Add) },
    effect: Effect::Pure,
    gradient: Some(|backward, input| backward.grad().unbroadcast(&backward.input(input))),
};

static STRING: Types = Types::of("T", "string");

pub static ADD_STRINGS: Op = Op {
    name: "Add",
    inputs: &[("x", &STRING), ("y", &STRING)],
    compute: Compute::One { infer: infer_binary, kernel: add_strings },
    effect: Effect::Pure,
    gradient: None,
};

fn add_strings(call: &Call) -> Result<Array> {
    let dims = broadcast_dims(call.array(0).shape(), call.array(1).shape())?;
    let stretched = |input: &Array| {
        input.rearranged(dims.clone(), &mut |out| {
            kernels::broadcast(DType::String.width(), input.view(), &dims, out);
            Ok(())
        })
    };
    let (left, right) = (stretched(call.array(0))?, stretched(call.array(1))?);
    Array::from_strings(dims.clone(), &mut |index| {
        Ok([left.string(index), right.string(index)].concat().into())
    })
}

static SUBTRACTABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, int64, complex64, complex128, uint32, uint64",
);

pub static SUB: Op = Op {
    name: "Sub",
    inputs: &[("x", &SUBTRACTABLE), ("y", &SUBTRACTABLE)],
    compute: Compute::One { infer: infer_binary, kernel: |call| binary(call, Binary::Sub) },
    effect: Effect::Pure,
    gradient: Some(|backward, input| {
        let grad = backward.grad().unbroadcast(&backward.input(input));
        if input == 0 { grad } else { grad * -1.0 }
    }),
};

const FACTOR_DTYPES: &str = "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, uint32, uint64, \
                             int64, complex64, complex128";
static FACTORS: Types = Types::of("T", FACTOR_DTYPES);

pub static MUL: Op = Op {
    name: "Mul",
    inputs: &[("x", &FACTORS), ("y", &FACTORS)],
    compute: Compute::One { infer: infer_binary, kernel: |call| binary(call, Binary::Mul) },
    effect: Effect::Pure,
    gradient: Some(|backward, input| {
        (backward.grad() * backward.input(1 - input)).unbroadcast(&backward.input(input))
    }),
};

static DIVISIBLE: Types =
    Types::of("T", FACTOR_DTYPES).without_kernel("uint8, int8, uint16, int16, int32, uint32, uint64, int64");

pub static REAL_DIV: Op = Op {
    name: "RealDiv",
    inputs: &[("x", &DIVISIBLE), ("y", &DIVISIBLE)],
    compute: Compute::One { infer: infer_binary, kernel: |call| binary(call, Binary::Div) },
    effect: Effect::Pure,
    gradient: Some(divide_gradient),
};

fn divide_gradient(backward: &Backward, input: usize) -> Term {
    let (grad, x, y) = (backward.grad(), backward.input(0), backward.input(1));
    let full = if input == 0 { grad / y } else { grad * (x * -1.0 / y.clone() / y) };
    full.unbroadcast(&backward.input(input))
}
