//! Matrix products. TensorFlow has four ops for them, which differ in their dtypes and their errors.
//!
//! None conjugates.

use tensorpad_kernels::{self as kernels, Factor};

use super::{Stage, same_length, with_tail};
use crate::op::{Attributes, Backward, Call, Compute, Effect, Gradient, Op, Setting, Term, Types};
use crate::tensor::{Array, DType, Fault, PartialShape, Result, Spec, bail, error, shape};

#[derive(Clone)]
pub struct MatMul {
    /// Whether each factor is used transposed.
    pub flips: [bool; 2],
    /// TensorFlow's ops for batches have other names for the same attributes.
    pub is_batched: bool,
    /// The product's dtype, unless it is that of both factors.
    pub converted: Option<DType>,
}

impl Attributes for MatMul {
    fn list(&self, list: &mut dyn FnMut(&'static str, &dyn Setting)) {
        let names = match self.is_batched {
            true => ["adj_x", "adj_y", "grad_x", "grad_y"],
            false => ["transpose_a", "transpose_b", "grad_a", "grad_b"],
        };
        for (name, flag) in names.into_iter().zip([self.flips[0], self.flips[1], false, false]) {
            list(name, &flag);
        }
        list("Tout", &self.converted);
    }
}

const UNSIGNED: &str = "uint8, uint16, uint32, uint64";

static SINGLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, int32, int64, uint8, uint16, uint32, uint64, complex64, complex128",
)
.without_kernel(UNSIGNED);

pub static MAT_MUL: Op<MatMul> = Op {
    name: "MatMul",
    inputs: &[("a", &SINGLE), ("b", &SINGLE)],
    compute: Compute::One { infer: infer_single, kernel: single },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

/// What TensorFlow runs for a hint of sparsity, or to mix bfloat16 with float32.
pub static SPARSE_MAT_MUL: Op<MatMul> = Op {
    name: "SparseMatMul",
    inputs: &[("a", &Types::of("Ta", "float, bfloat16")), ("b", &Types::of("Tb", "float, bfloat16"))],
    compute: Compute::One { infer: infer_single, kernel: sparse },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

static BATCHED: Types = Types::of(
    "T",
    "bfloat16, half, float, double, int16, int32, int64, uint8, uint16, uint32, uint64, complex64, complex128",
)
.without_kernel(UNSIGNED);

pub static BATCH_MAT_MUL: Op<MatMul> = Op {
    name: "BatchMatMulV2",
    inputs: &[("x", &BATCHED), ("y", &BATCHED)],
    compute: Compute::One { infer, kernel: multiply },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

const MIXABLE: &str =
    "bfloat16, half, float, double, uint8, int8, int16, int32, int64, complex64, complex128";

pub static OUTPUT_TYPES: Types =
    Types::of("Tout", "bfloat16, half, float, double, int16, int32, int64, complex64, complex128");

/// Multiplies bytes into int32, or bytes and bfloat16 into bfloat16: the attribute `Tout`.
pub static MIXED_MAT_MUL: Op<MatMul> = Op {
    name: "BatchMatMulV3",
    inputs: &[("x", &Types::of("Ta", MIXABLE)), ("y", &Types::of("Tb", MIXABLE))],
    compute: Compute::One { infer, kernel: mixed },
    effect: Effect::Pure,
    gradient: Gradient::Each(gradient),
};

fn product(left: Term, right: Term, flips: [bool; 2]) -> Term {
    left.apply_as("MatMul", &BATCH_MAT_MUL, &[right], MatMul { flips, is_batched: true, converted: None })
}

impl Term {
    /// The product of two stacks of matrices, either of which may be conjugated and transposed first.
    pub fn matmul(self, right: Term, [adjoint_a, adjoint_b]: [bool; 2]) -> Term {
        let factor = |term: Term, adjoint: bool| if adjoint { term.conj() } else { term };
        product(factor(self, adjoint_a), factor(right, adjoint_b), [adjoint_a, adjoint_b])
    }
}

fn output_dtype(call: &Call<MatMul>) -> DType {
    call.attrs.converted.unwrap_or(call.dtype(0))
}

fn product_shape(call: &Call<MatMul>, stage: Stage) -> Result<PartialShape> {
    let (a, b) = (call.shape(0), call.shape(1));
    for (index, shape) in [&a, &b].into_iter().enumerate() {
        let rank = shape.rank().unwrap_or(0);
        stage.check(shape.require_rank(2, None), format_args!("In[{index}] ndims must be >= 2: {rank}"))?;
    }
    let [flip_a, flip_b] = call.attrs.flips.map(i64::from);
    let inner = same_length(&a, -1 - flip_a, &b, flip_b - 2).map_err(|error| {
        stage
            .words(error, format_args!("Matrix size-incompatible: In[0]: {a}, In[1]: {b}"))
            .hint("The left matrix needs as many columns as the right one has rows.")
    });
    // Inference looks at the matrices first, and the kernel at the batches.
    if stage == Stage::Inference {
        inner.clone()?;
    }
    let (Some(left), Some(right)) = (with_tail(&a, 2, &[]).0, with_tail(&b, 2, &[]).0) else {
        return Ok(PartialShape::UNKNOWN_RANK);
    };
    let mut dims = shape::broadcast(&left, &right).map_err(|error| {
        stage.words(error, format_args!("In[0] and In[1] must have compatible batch dimensions: {a} vs. {b}"))
    })?;
    inner?;
    dims.extend_from_slice(&[a.dim(flip_a - 2), b.dim(-1 - flip_b)]);
    Ok(dims.into())
}

fn infer(call: &Call<MatMul>) -> Result<Spec> {
    Ok(Spec::new(output_dtype(call), product_shape(call, Stage::Inference)?))
}

fn require_matrix(call: &Call<MatMul>, input: usize) -> Result<()> {
    call.shape(input).require_rank(2, Some(2))
}

fn infer_single(call: &Call<MatMul>) -> Result<Spec> {
    require_matrix(call, 0)?;
    require_matrix(call, 1)?;
    infer(call)
}

fn multiply(call: &Call<MatMul>) -> Result<Array> {
    let (dtype, dims) = (output_dtype(call), product_shape(call, Stage::Kernel)?.0.unwrap_or_default());
    let wide = if dtype == DType::BFloat16 { DType::Float32 } else { dtype };
    let (a, b) = (call.array(0).cast(wide)?, call.array(1).cast(wide)?);
    let [flip_a, flip_b] = call.attrs.flips;
    let (a, b) =
        (Factor { view: a.view(), transposed: flip_a }, Factor { view: b.view(), transposed: flip_b });
    let product =
        Array::build(wide, dims.clone(), |out| Ok(kernels::matmul(wide.element(), a, b, &dims, out)?))?;
    if wide == dtype {
        return Ok(product);
    }
    // TensorFlow does not round a bfloat16 product: it keeps the upper half of each float32.
    Array::build(dtype, dims, |out| {
        kernels::copy_strided(dtype.width(), product.bytes(), 1, &[2], &[product.len() as i64], out);
        Ok(())
    })
}

fn single(call: &Call<MatMul>) -> Result<Array> {
    let rank = call.array(0).rank();
    require_matrix(call, 0).and_then(|()| require_matrix(call, 1)).map_err(|error| {
        let (a, b) = (call.shape(0), call.shape(1));
        let error = error.hint("matmul takes matrices. For vectors, use linalg.matvec or tensordot.");
        if rank == call.array(1).rank() {
            Stage::Kernel.words(error, format_args!("In[0] and In[1] ndims must be == 2: {rank}"))
        } else {
            Stage::Kernel.words(error, format_args!("In[0] and In[1] has different ndims: {a} vs. {b}"))
        }
    })?;
    multiply(call)
}

fn sparse(call: &Call<MatMul>) -> Result<Array> {
    Stage::Kernel.check(require_matrix(call, 0), format_args!("a is not a matrix"))?;
    Stage::Kernel.check(require_matrix(call, 1), format_args!("b is not a matrix"))?;
    let (a, b) = (call.shape(0), call.shape(1));
    Stage::Kernel.check(infer(call).map(drop), format_args!("Matrix size incompatible: a: {a}, b: {b}"))?;
    multiply(call)
}

fn mixed(call: &Call<MatMul>) -> Result<Array> {
    use DType::{BFloat16, Int8, Int32, UInt8};
    match (call.dtype(0), call.dtype(1), output_dtype(call)) {
        (Int8 | UInt8, Int8 | UInt8, Int32)
        | (Int8 | UInt8, BFloat16, BFloat16)
        | (BFloat16, Int8 | UInt8, BFloat16) => multiply(call),
        (a, b, out) => {
            let cause = format!("Ta={}, Tb={}, Tout={}", a.enum_name(), b.enum_name(), out.enum_name());
            if call.node.is_some() {
                bail!(
                    InvalidArgument,
                    "No OpKernel was registered to support Op 'BatchMatMulV3' with: [{cause}]"
                );
            }
            let [x, y] = call.attrs.flips;
            Err(error!(
                NotFound,
                "Could not find device for node: {{{{node BatchMatMulV3}}}} = BatchMatMulV3[{cause}, adj_x={x}, \
                 adj_y={y}, grad_x=false, grad_y=false]"
            )
            .at(Fault::DTypeMismatch { expected: out, actual: if a == out { b } else { a } })
            .hint("output_type only widens int8 and uint8. Cast the operands instead."))
        }
    }
}

fn gradient(backward: &Backward<MatMul>, input: usize) -> Term {
    let flips = backward.attrs.flips;
    let (grad, operand) = (backward.grad(), backward.input(input));
    let other = backward.input(1 - input).cast_like(&grad).conj();
    // G·Bᵀ for the left operand and Aᵀ·G for the right, or their transposes for a transposed one.
    let (own_flip, other_flip) = (flips[input], flips[input] == flips[1 - input]);
    let full = if (input == 0) != own_flip {
        product(grad, other, [own_flip, other_flip])
    } else {
        product(other, grad, [other_flip, own_flip])
    };
    let is_batched = backward.outputs[0].rank() != Some(2);
    if is_batched { full.unbroadcast(&operand) } else { full }.cast_like(&operand)
}
