//! Products of matrices, vectors and tensors.

use super::{Grouped, group_axes, with_shape};
use crate::api::prelude::*;
use crate::families::linalg::matmul::{
    BATCH_MAT_MUL, MAT_MUL, MIXED_MAT_MUL, MatMul, OUTPUT_TYPES, SPARSE_MAT_MUL,
};
use crate::families::math::old::complex::conjugate;
use crate::families::tensors::reshape::RESHAPE;
use crate::format::formatted;
use crate::runtime::check_dtype_attr;
use crate::tensor::PartialShape;
use crate::tensor::shape::{MAX_RANK, resolve_axis};

pub static FUNCTIONS: &[Function] = &[
    define(
        "matmul|linalg.matmul(a, b, transpose_a: bool = False, transpose_b: bool = False, \
         adjoint_a: bool = False, adjoint_b: bool = False, a_is_sparse: bool = False, \
         b_is_sparse: bool = False, output_type: dtype = None, grad_a: bool = False, \
         grad_b: bool = False, name=None)",
        "The matrix product. Axes before the last two are a batch, and broadcast.",
        |args| {
            let options = Options {
                transpose: [args[2].flag(), args[3].flag()],
                adjoint: [args[4].flag(), args[5].flag()],
                sparse: args[6].flag() || args[7].flag(),
                output_type: args[8].optional_dtype()?,
            };
            Ok(matmul(&args[0], &args[1], options, args[11].name()?)?.into())
        },
    ),
    define(
        "linalg.matvec(a, b, transpose_a: bool = False, adjoint_a: bool = False, \
         a_is_sparse: bool = False, b_is_sparse: bool = False, name=None)",
        "A matrix times a vector.",
        matvec,
    ),
    define(
        "tensordot|linalg.tensordot(a, b, axes: indices, name=None)",
        "Sums products over pairs of axes: a count of a's last and b's first, or a list for each.",
        tensordot,
    ),
];

#[derive(Clone, Copy, Default)]
pub struct Options {
    transpose: [bool; 2],
    adjoint: [bool; 2],
    sparse: bool,
    output_type: Option<DType>,
}

pub fn matmul(a: &Value, b: &Value, options: Options, name: &str) -> Result<Tensor> {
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

fn matvec(args: &Args) -> Result<Value> {
    let [a, b, transpose, adjoint, a_is_sparse, b_is_sparse, name] = args.take();
    let _scope = name_scope(name.name()?, "MatVec")?;
    let options = Options {
        transpose: [transpose.flag(), false],
        adjoint: [adjoint.flag(), false],
        sparse: a_is_sparse.flag() || b_is_sparse.flag(),
        output_type: None,
    };
    let column = term(&b.tensor_beside(a, "")?).expand_dims(-1).tensor()?;
    Ok(term(&matmul(a, &column.into(), options, "")?).squeeze(&[-1]).tensor()?.into())
}

/// The axes of `a` and of `b` that `tensordot` sums over.
fn paired_axes(a: &Tensor, axes: &Value) -> Result<[Value; 2]> {
    if let (Some(count), false) = (axes.as_int(), axes.is_tensor()) {
        let rank = a.rank().unwrap_or(MAX_RANK);
        if count < 0 {
            bail!(Value, "`axes` must be at least 0. Received: {count}.");
        } else if count > rank as i64 {
            return Err(error!(
                Value,
                "`axes` must not be larger than the number of dimensions of tensor {}.  Received {count}, vs tensor \
                 dimensions {rank}.",
                formatted(a)
            )
            .at(Fault::Axis { shape: a.shape(), axis: -count }));
        }
        return Ok([-count..0, 0..count].map(Value::list));
    }
    let [left, right] = match axes.items() {
        Some([left, right]) => [left, right],
        Some(_) => bail!(Value, "`axes` must be an integer or have length 2. Received {}.", axes.str()),
        None => {
            let axes = term(&axes.tensor_as(DType::Int32, "axes")?);
            return Ok([axes.clone().at(0).tensor()?.into(), axes.at(1).tensor()?.into()]);
        }
    };
    match (left.items().map(<[Value]>::len), right.items().map(<[Value]>::len)) {
        (Some(left), Some(right)) if left != right => {
            bail!(Value, "Different number of contraction axes `a` and `b`, {left} != {right}.")
        }
        _ => match (left.as_int(), right.as_int()) {
            (Some(left), Some(right)) => Ok([left, right].map(|axis| Value::list([axis]))),
            (None, None) => Ok([left.clone(), right.clone()]),
            _ => bail!(Type, "object of type 'int' has no len()"),
        },
    }
}

fn grouped(tensor: &Tensor, axes: &Value, first: bool) -> Result<Grouped> {
    if let (Some(rank), Some(_)) = (tensor.rank(), axes.items()) {
        let mut seen = Vec::new();
        for axis in axes.ints("axes")? {
            let resolved = resolve_axis(axis, rank);
            let error = match resolved {
                None if resolve_axis(axis, 2 * rank).is_none() || axis >= 0 => {
                    error!(Index, "list index out of range")
                }
                Some(_) if !seen.contains(&resolved) => {
                    seen.push(resolved);
                    continue;
                }
                _ => error!(
                    Value,
                    "operands could not be broadcast together with shapes ({rank},) ({},)",
                    rank + 1
                ),
            };
            let fault = Fault::Axis { shape: tensor.shape(), axis };
            return Err(error
                .at(fault)
                .hint("Each of `axes` must be an axis of its tensor, and be named once."));
        }
    }
    group_axes(tensor, &axes.tensor_as(DType::Int32, "axes")?, first)
}

fn tensordot(args: &Args) -> Result<Value> {
    let [a, b, axes, name] = args.take();
    let scope = name_scope(name.name()?, "Tensordot")?;
    let (a, b) = (a.tensor_beside(b, "a")?, b.tensor_beside(a, "b")?);
    let [a_axes, b_axes] = paired_axes(&a, axes)?;
    let (left, right) = (grouped(&a, &a_axes, false)?, grouped(&b, &b_axes, true)?);
    let factor =
        |side: &Grouped| side.transposed.clone().reshape(side.matrix.clone()).tensor().map(Value::from);
    let product = matmul(&factor(&left)?, &factor(&right)?, Options::default(), "")?;
    let shape = match (left.free_shape.dims(), right.free_shape.dims()) {
        (Some(left), Some(right)) => [left, right].concat().into(),
        _ => PartialShape::UNKNOWN_RANK,
    };
    if shape.full().is_some() && shape == product.shape() && !axes.is_tensor() {
        return Ok(product.into());
    }
    let dims = left.free_dims.concat(&[right.free_dims], 0);
    with_shape(term(&product).apply_as(&scope.name, &RESHAPE, &[dims], ()), &shape)
}
