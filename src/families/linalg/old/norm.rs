//! Norms of vectors and of matrices.

use super::group_axes;
use crate::api::prelude::*;
use crate::families::linalg::square::SVD_INPUT;
use crate::families::math::arithmetic::POW;
use crate::families::math::old::complex::conjugate;
use crate::families::math::old::over::Over;
use crate::families::math::old::unary::abs;
use crate::families::math::reduce::{MAX, Reduce, SUM};
use crate::op::Term;

pub static FUNCTIONS: &[Function] = &[define(
    "norm|linalg.norm(tensor, ord: any = 'euclidean', axis: ints = None, keepdims: bool = None, name=None)",
    "The length of all elements or along one axis, or the norm of the matrices in two axes.",
    norm,
)];

/// Each squaring doubles the power. After these, the largest singular value is within 1e-10 however
/// near the next one is.
const SQUARINGS: usize = 32;

/// The axes, of which there are none for all elements, and two for matrices.
fn axes_of(axis: &Value) -> Result<Vec<i64>> {
    match (axis, axis.items()) {
        (Value::None, _) => Ok(Vec::new()),
        (&Value::Int(axis), _) => Ok(vec![axis]),
        (_, Some(&[Value::Int(rows), Value::Int(columns)])) if rows != columns => Ok(vec![rows, columns]),
        (_, items) => {
            let pair = items.filter(|items| items.len() == 2).map(|pair| Value::Tuple(pair.to_vec()));
            let axis = pair.as_ref().unwrap_or(axis).str();
            bail!(Value, "'axis' must be None, an integer, or a tuple of 2 unique integers, got {axis}")
        }
    }
}

/// The order as a number. None for the root of the sum of squares.
fn order_of(ord: &Value, is_matrix: bool) -> Result<Option<f64>> {
    match (ord.as_text(), ord.as_float(), is_matrix) {
        (Some("euclidean"), ..) | (Some("fro"), _, true) | (_, Some(2.0), false) => Ok(None),
        (_, Some(order @ (1.0 | 2.0 | f64::INFINITY)), _) => Ok(Some(order)),
        (_, Some(order), false) if order > 0.0 => Ok(Some(order)),
        (.., true) => {
            bail!(
                Value,
                "'ord' must be a supported matrix norm in ['euclidean', 'fro', 1, 2, inf], got {}",
                ord.str()
            )
        }
        (None, None, _) => {
            bail!(Type, "'<=' not supported between instances of '{}' and 'int'", ord.type_name())
        }
        _ => bail!(Value, "'ord' must be a supported vector norm, got {}", ord.str()),
    }
}

fn norm(args: &Args) -> Result<Value> {
    let [tensor, ord, axis, keepdims, name] = args.take();
    let axes = axes_of(axis)?;
    let order = order_of(ord, axes.len() == 2)?;
    let _scope = name_scope(name.name()?, "norm")?;
    let tensor = tensor.tensor("")?;
    let x = term(&tensor);
    let magnitudes = || abs(&tensor.clone().into(), "").map(|magnitudes| term(&magnitudes));
    let kept = match (order, &axes[..]) {
        (None, _) => reduce(&SUM, x * term(&conjugate(&tensor)?), &axes).sqrt(),
        (Some(2.0), _) => {
            let grouped = group_axes(&tensor, x.ints(&axes).get()?, false)?;
            largest_singular_value(grouped.transposed)?.transpose(grouped.inverse)
        }
        (Some(1.0), &[rows, columns]) | (Some(f64::INFINITY), &[columns, rows]) => {
            reduce(&MAX, reduce(&SUM, magnitudes()?, &[rows]), &[columns])
        }
        (Some(1.0), _) => reduce(&SUM, magnitudes()?, &axes),
        (Some(f64::INFINITY), _) => reduce(&MAX, magnitudes()?, &axes),
        (Some(order), _) => {
            let power =
                |base: Term, exponent: &Value| call_op(&POW, &[&base.tensor()?.into(), exponent], (), "");
            term(&power(reduce(&SUM, term(&power(magnitudes()?, ord)?), &axes), &(1.0 / order).into())?)
        }
    };
    Ok(if keepdims.flag() { kept } else { kept.squeeze(&axes) }.tensor()?.into())
}

/// Reduces these axes to ones, or all for none.
fn reduce(op: &'static Op<Reduce>, input: Term, axes: &[i64]) -> Term {
    let axis = if axes.is_empty() { Value::None } else { Value::list(axes.iter().copied()) };
    Over { axis: &axis, keeps: true }.of_term(op, input)
}

/// A high power of AᴴA projects on the direction that A stretches most. Being made of ops, this has
/// gradients, and it spares the package a singular value decomposition.
fn largest_singular_value(matrices: Term) -> Result<Term> {
    let matrices = matrices.unary(&SVD_INPUT);
    let dtype = matrices.get()?.dtype();
    let wide = matrices.cast(if dtype.is_complex() { DType::Complex128 } else { DType::Float64 });
    let largest = |x: &Term| reduce(&MAX, x.clone().abs(), &[-2, -1]);
    let scaled = |x: &Term| x.clone().div_no_nan(largest(x).cast_like(x));
    let length = |x: Term| reduce(&SUM, x.abs().square(), &[-2, -1]).sqrt();
    let unit = scaled(&wide);
    let mut projection = unit.clone();
    for _ in 0..SQUARINGS {
        projection = scaled(&projection.clone().matmul(projection, [true, false]));
    }
    let stretch = length(unit.matmul(projection.clone(), [false; 2])).div_no_nan(length(projection));
    // The stretch is at least 1, except for a matrix that is zero or empty.
    Ok((largest(&wide) * stretch.clone().maximum(stretch.scalar(0.5))).cast(dtype.real()))
}
