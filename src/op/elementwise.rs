//! What element-wise ops share: their shape rules, their way to the kernels, and common dtype lists.

use tensorpad_kernels::{self as kernels, Binary, Unary};

use super::{Forward, Inputs, Kernel, Op, Operands, Types, like_input};
use crate::tensor::shape::{self, bracketed};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, error};

pub static FLOATS: Types = Types::of("T", "bfloat16, half, float, double");
pub static REALS: Types =
    Types::of("T", "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64");
pub static BOOL: Types = Types::exactly(DType::Bool);

pub const QUANTIZED: &str = "qint8, quint8, qint32, qint16, quint16";
pub const NUMBER_DTYPES: &str = "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, \
                                 qint32, bfloat16, qint16, quint16, uint16, complex128, half, uint32, uint64";
pub static NUMBERS: Types = Types::of("T", NUMBER_DTYPES).without_kernel(QUANTIZED);

/// The inputs `x` and `y`, of one dtype.
pub const fn pair(types: &'static Types) -> [(&'static str, &'static Types); 2] {
    [("x", types), ("y", types)]
}

impl<A> Op<A> {
    /// A pure op whose output has the dtype and shape of its first input.
    pub const fn mapping(name: &'static str, inputs: Inputs, kernel: Kernel<A>) -> Forward<A> {
        Op::pure(name, inputs, like_input, kernel)
    }

    /// A pure op on two inputs that broadcast, whose output has their dtype.
    pub const fn zipping(name: &'static str, inputs: Inputs, kernel: Kernel<A>) -> Forward<A> {
        Op::pure(name, inputs, |call| infer_zip(call.dtype(0), call), kernel)
    }
}

/// Applies a function to each element. The results have this dtype.
pub fn map_to(dtype: DType, input: &Array, op: Unary) -> Result<Array> {
    Array::build(dtype, input.shape().to_vec(), |out| {
        Ok(kernels::unary(op, input.dtype().element(), input.bytes(), out)?)
    })
}

/// The kernel of an op on one input, whose output has its dtype.
pub fn map(call: &Operands, op: Unary) -> Result<Array> {
    map_to(call.dtype(0), call.array(0), op)
}

/// Inference for an op on two inputs that broadcast, whose output has this dtype.
pub fn infer_zip(dtype: DType, call: &Operands) -> Result<Spec> {
    let shape = match (call.shape(0).dims(), call.shape(1).dims()) {
        (Some(left), Some(right)) => shape::broadcast(left, right)?.into(),
        _ => PartialShape::UNKNOWN_RANK,
    };
    Ok(Spec::new(dtype, shape))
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

/// Applies a function to two arrays of one dtype, with broadcasting.
pub fn combine(left: &Array, right: &Array, op: Binary) -> Result<Array> {
    let (dims, element) = (broadcast_dims(left.shape(), right.shape())?, left.dtype().element());
    let dtype = if op.output(element) == element { left.dtype() } else { DType::Bool };
    Array::build(dtype, dims.clone(), |out| {
        Ok(kernels::binary(op, element, left.view(), right.view(), &dims, out)?)
    })
}

/// The kernel of an op on two inputs that broadcast.
pub fn zip(call: &Operands, op: Binary) -> Result<Array> {
    combine(call.array(0), call.array(1), op)
}

/// An array repeated to a shape that it broadcasts to.
pub fn stretched(input: &Array, dims: &[i64]) -> Result<Array> {
    input.rearranged(dims.to_vec(), &mut |out| {
        kernels::broadcast(input.dtype().width(), input.view(), dims, out);
        Ok(())
    })
}

/// Both inputs, repeated to their common shape.
pub fn stretched_pair(call: &Operands) -> Result<[Array; 2]> {
    let dims = broadcast_dims(call.array(0).shape(), call.array(1).shape())?;
    Ok([stretched(call.array(0), &dims)?, stretched(call.array(1), &dims)?])
}

/// An array in which every element is the only one of `value`.
pub fn filled(dims: Vec<i64>, value: &Array) -> Result<Array> {
    value.rearranged(dims, &mut |out| {
        kernels::fill(out, value.bytes());
        Ok(())
    })
}
