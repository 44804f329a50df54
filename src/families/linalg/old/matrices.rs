//! Functions of one stack of matrices: its diagonals, its transpose and its inverse.

use super::group_axes;
use crate::api::prelude::*;
use crate::families::linalg::diagonals::{Align, BAND_PART, DIAG, DIAG_PART, Diagonals};
use crate::families::linalg::square::{Adjoint, DETERMINANT, INVERSE, SOLVE};
use crate::families::math::reduce::{Reduce, SUM};
use crate::format::formatted;

pub static FUNCTIONS: &[Function] = &[
    define(
        "linalg.diag|compat.v1.matrix_diag(diagonal, name='diag', k: indices = 0, num_rows: indices = -1, \
         num_cols: indices = -1, padding_value=0, align: text = 'RIGHT_LEFT')",
        "Matrices with the given values on a diagonal, or on a band of them.",
        |args| {
            let [diagonal, name, k, rows, columns, padding, align] = args.take();
            let inputs = [diagonal, k, rows, columns, &padding_for(diagonal, padding)];
            Ok(call_op(&DIAG, &inputs, alignment(&DIAG, align)?, name.name()?)?.into())
        },
    ),
    define(
        "linalg.diag_part|compat.v1.matrix_diag_part(input, name='diag_part', k: indices = 0, padding_value=0, \
         align: text = 'RIGHT_LEFT')",
        "A diagonal of each matrix, or a band of them.",
        |args| {
            let [input, name, k, padding, align] = args.take();
            Ok(diag_part(input, k, padding, alignment(&DIAG_PART, align)?, name.name()?)?.into())
        },
    ),
    define("linalg.trace|compat.v1.trace(x, name=None)", "The sum of each matrix's main diagonal.", trace),
    define(
        "linalg.band_part|compat.v1.matrix_band_part(input, num_lower: indices, num_upper: indices, name=None)",
        "Keeps so many diagonals below and above the main one, or all for -1, and zeroes the rest.",
        |args| Ok(call_op(&BAND_PART, &[&args[0], &args[1], &args[2]], (), args[3].name()?)?.into()),
    ),
    define(
        "linalg.matrix_transpose|compat.v1.matrix_transpose(a, name='matrix_transpose', conjugate: bool = False)",
        "Swaps the last two axes.",
        matrix_transpose,
    ),
    define(
        "linalg.det|compat.v1.matrix_determinant(input, name=None)",
        "Each square matrix's determinant.",
        |args| Ok(call_op(&DETERMINANT, &[&args[0]], (), args[1].name()?)?.into()),
    ),
    define(
        "linalg.inv|compat.v1.matrix_inverse(input, adjoint: bool = False, name=None)",
        "Each square matrix's inverse.",
        |args| {
            Ok(call_op(&INVERSE, &[&args[0]], Adjoint { adjoint: args[1].flag() }, args[2].name()?)?.into())
        },
    ),
    define(
        "linalg.solve|compat.v1.matrix_solve(matrix, rhs, adjoint: bool = False, name=None)",
        "The x for which matrix @ x equals rhs.",
        |args| {
            let [matrix, rhs, adjoint, name] = args.take();
            Ok(call_op(&SOLVE, &[matrix, rhs], Adjoint { adjoint: adjoint.flag() }, name.name()?)?.into())
        },
    ),
];

fn alignment(op: &Op<Diagonals>, align: &Value) -> Result<Diagonals> {
    Ok(Diagonals { align: align.choice(op.name, "align", Align::RightLeft)? })
}

/// Booleans are padded with a number's truth.
fn padding_for(input: &Value, padding: &Value) -> Value {
    let dtype = input.tensor_dtype().or_else(|| input.as_array().map(Array::dtype));
    if dtype == Some(DType::Bool) { padding.flag().into() } else { padding.clone() }
}

fn diag_part(input: &Value, k: &Value, padding: &Value, align: Diagonals, name: &str) -> Result<Tensor> {
    call_op(&DIAG_PART, &[input, k, &padding_for(input, padding)], align, name)
}

fn trace(args: &Args) -> Result<Value> {
    let scope = name_scope(args[1].name()?, "Trace")?;
    let diagonal = term(&diag_part(
        &args[0].tensor("x")?.into(),
        &Value::Int(0),
        &Value::Int(0),
        Diagonals { align: Align::RightLeft },
        "diag_part",
    )?);
    let last = diagonal.ints(&[-1]);
    Ok(diagonal.apply_as(&scope.name, &SUM, &[last], Reduce { keep_dims: false }).tensor()?.into())
}

fn matrix_transpose(args: &Args) -> Result<Value> {
    let [a, name, conjugate] = args.take();
    let _scope = name_scope(name.name()?, "matrix_transpose")?;
    let a = a.tensor("a")?;
    a.shape().require_rank(2, None).map_err(|error| {
        error.reworded(error!(
            Value,
            "Argument `a` should be a (batch) matrix with rank >= 2.  Received `a` = {} with shape: {}",
            formatted(&a),
            a.shape().python()
        ))
    })?;
    let a = if conjugate.flag() { term(&a).conj() } else { term(&a) };
    Ok(group_axes(a.get()?, a.ints(&[-1, -2]).get()?, false)?.transposed.tensor()?.into())
}
