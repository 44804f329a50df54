//! Matrix products. TensorFlow has four ops for them, which differ in their dtypes and their errors.
//!
//! None conjugates.

use tensorpad_kernels::{self as kernels, Factor};

use super::stage::{Stage, same_length, with_tail};
use crate::api::prelude::*;
use crate::api::shortcut::Shortcut;
use crate::families::math::complex::conjugate;
use crate::op::{Attributes, Backward, Call, Compute, Effect, Gradient, Setting, Term, Types};
use crate::runtime::check_dtype_attr;
use crate::tensor::{PartialShape, Spec, shape};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: matmul];

/// The matrix product. Axes before the last two are a batch, and broadcast.
///
/// ```python
/// tf.matmul([[1, 2], [3, 4]], [[5], [6]])  # [[17], [39]]
/// ```
#[function("matmul", "linalg.matmul", step = "product", nature = Nature::Combines, shortcut = Shortcut::Pair(of_matrices))]
fn matmul(
    a: TensorLike,
    b: TensorLike,
    #[default(false)] transpose_a: bool,
    #[start("True")]
    #[default(false)]
    transpose_b: bool,
    #[default(false)] adjoint_a: bool,
    #[default(false)] adjoint_b: bool,
    #[default(false)] a_is_sparse: bool,
    #[default(false)] b_is_sparse: bool,
    output_type: Option<DType>,
    #[default(false)] _grad_a: bool,
    #[default(false)] _grad_b: bool,
    name: Name,
) -> Result<Tensor> {
    let options = Options {
        transpose: [transpose_a, transpose_b],
        adjoint: [adjoint_a, adjoint_b],
        sparse: a_is_sparse || b_is_sparse,
        output_type,
    };
    matrix_product(&a, &b, options, &name)
}

fn of_matrices(a: &Tensor, b: &Tensor) -> Option<Tensor> {
    let is_plain = a.dtype() == DType::Float32 && a.array()?.rank() == 2 && b.array()?.rank() == 2;
    let attrs = MatMul { flips: [false; 2], is_batched: false, converted: None };
    is_plain.then(|| apply(&MAT_MUL, &[a, b], attrs, "").ok())?
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub transpose: [bool; 2],
    pub adjoint: [bool; 2],
    pub sparse: bool,
    pub output_type: Option<DType>,
}

pub fn matrix_product(a: &Value, b: &Value, options: Options, name: &str) -> Result<Tensor> {
    let Options { transpose, adjoint, sparse, output_type } = options;
    let scope = name_scope(name, "MatMul")?;
    if let Some(side) = (0..2).find(|&side| transpose[side] && adjoint[side]) {
        let side = ["a", "b"][side];
        bail!(
            Value,
            "Only one of `transpose_{side}` and `adjoint_{side}` can be True. Received `transpose_{side}`=True, \
             `adjoint_{side}`=True."
        );
    }
    let mut a = a.tensor_beside(b, "a")?;
    let mut b = b.tensor_like(a.dtype(), "b")?;
    for (factor, adjoint) in [(&mut a, adjoint[0]), (&mut b, adjoint[1])] {
        if adjoint {
            *factor = conjugate(factor)?;
        }
    }
    let is_batched = !sparse && [&a, &b].iter().any(|factor| factor.rank().is_none_or(|rank| rank > 2));
    let converted = output_type.filter(|&dtype| dtype != a.dtype() || dtype != b.dtype());
    let multiply = |op: &'static Op<MatMul>, dtype: DType| {
        let attrs = MatMul {
            flips: [transpose[0] || adjoint[0], transpose[1] || adjoint[1]],
            is_batched: std::ptr::eq(op, &BATCH_MAT_MUL) || std::ptr::eq(op, &MIXED_MAT_MUL),
            converted: (dtype != a.dtype() || dtype != b.dtype()).then_some(dtype),
        };
        apply(op, &[&a, &b], attrs, &scope.name)
    };
    use DType::{BFloat16, Float32, Int8, UInt8};
    let goes_through_float32 = match (a.dtype(), b.dtype()) {
        (BFloat16, BFloat16) | (Float32, Float32) => sparse,
        (BFloat16, other) | (other, BFloat16) => !matches!(other, Int8 | UInt8),
        _ => false,
    };
    match converted {
        _ if goes_through_float32 && !is_batched => {
            let dtype = if a.dtype() == b.dtype() { a.dtype() } else { Float32 };
            term(&multiply(&SPARSE_MAT_MUL, Float32)?).cast(dtype).tensor()
        }
        Some(dtype) => {
            check_dtype_attr(&MIXED_MAT_MUL, &OUTPUT_TYPES, dtype)?;
            multiply(&MIXED_MAT_MUL, dtype)
        }
        None => multiply(if is_batched { &BATCH_MAT_MUL } else { &MAT_MUL }, a.dtype()),
    }
}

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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "matmul",
            &[
                ("[[1, 2], [3, 4]], [[5], [6]]", "int32 [[17], [39]]"),
                ("[[[1, 2]], [[3, 4]]], [[1, 1]], False, True", "int32 [[[3]], [[7]]]"),
                ("[[1.0, 0.0]], [[2.0], [3.0]], False, False, False, False, True", "float32 [[2.0]]"),
                ("[[1, 2]], [[1, 2]]", "InvalidArgumentError: Matrix size-incompatible"),
                (
                    "[[1]], [[1]], False, False, False, False, False, False, 'int64'",
                    "NotFoundError: BatchMatMulV3",
                ),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred(
            "matmul",
            &[
                ("[None, 2]", "[[1.0], [2.0]]", "(None, 1)"),
                ("[2, 3]", "[[1.0], [2.0]]", "ValueError: Dimensions must be equal"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("matmul", "[[1.0, 2.0], [3.0, 6.0]], [[0.5, 1.0]], True, True");
        check_gradient("matmul", "[[[1.0, 2.0]], [[3.0, 4.0]]], [[0.5], [1.0]]");
    }
}
