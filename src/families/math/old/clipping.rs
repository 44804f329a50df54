//! Keeping values within bounds.

use super::over::Over;
use crate::api::prelude::*;
use crate::families::math::arithmetic::{MAXIMUM, MINIMUM, MUL};
use crate::families::math::complex::{COMPLEX, IMAG};
use crate::families::math::reduce::SUM;
use crate::families::tensors::cast::{CAST, Cast};
use crate::families::tensors::old::tensor_shape::require_compatible;
use crate::op::{IndexedSlices, Term};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Scalar;

pub static FUNCTIONS: &[Function] = &[
    define(
        "clip_by_value(t, clip_value_min, clip_value_max, name=None)",
        "Moves each element that lies outside two bounds to the nearer one.",
        |args| of_dense_or_rows(args, clip_by_value),
    ),
    define(
        "clip_by_norm(t, clip_norm, axes: indices = None, name=None)",
        "Scales a tensor down until its Euclidean norm is at most clip_norm.",
        |args| of_dense_or_rows(args, clip_by_norm),
    ),
    define(
        "saturate_cast|dtypes.saturate_cast(value, dtype: dtype, name=None)",
        "Casts, and gives the dtype's least or greatest value for what lies beyond it.",
        saturate_cast,
    ),
];

/// Clips the first argument. A sparse gradient stays one.
fn of_dense_or_rows(args: &Args, clip: fn(&Value, &Args) -> Result<Tensor>) -> Result<Value> {
    let Some(rows) = args[0].as_object::<IndexedSlices>() else {
        return Ok(clip(&args[0], args)?.into());
    };
    let values = clip(&rows.values.clone().into(), args)?;
    let (indices, dense_shape) = (rows.indices.clone(), rows.dense_shape.clone());
    Ok(Value::of_object(IndexedSlices { values, indices, dense_shape }))
}

/// Applies an op to `values` and a bound, which must not stretch them.
fn bounded(op: &'static Op, values: &Tensor, bound: &Value, name: &str) -> Result<Tensor> {
    let result = call_op(op, &[&values.clone().into(), bound], (), name)?;
    require_compatible(&values.shape(), &result.shape(), &result.shape().into())?;
    Ok(result)
}

fn clip_by_value(values: &Value, args: &Args) -> Result<Tensor> {
    let [_, least, greatest, name] = args.take();
    let scope = name_scope(name.name()?, "clip_by_value")?;
    let capped = bounded(&MINIMUM, &values.tensor("t")?, greatest, "")?;
    bounded(&MAXIMUM, &capped, least, &scope.name)
}

fn clip_by_norm(values: &Value, args: &Args) -> Result<Tensor> {
    let [_, limit, axis, name] = args.take();
    let scope = name_scope(name.name()?, "clip_by_norm")?;
    let values = values.tensor("t")?;
    let limit = match limit.as_float().filter(|_| !limit.is_tensor()) {
        Some(number) if number < 0.0 => Value::Int(0),
        Some(_) => limit.clone(),
        None => {
            let limit = term(&limit.tensor("")?);
            limit.clone().maximum(limit.scalar(0.0)).cast(values.dtype()).tensor()?.into()
        }
    };
    let squares = Over { axis, keeps: true }.of_term(&SUM, term(&values) * term(&values));
    // The root of zero is never taken, since its gradient is infinite.
    let is_positive = squares.clone().greater(squares.scalar(0.0));
    let root = is_positive.clone().select(squares.clone(), squares.scalar(1.0)).sqrt();
    let norm = is_positive.select(root, squares).tensor()?;
    let scaled = term(&bounded(&MUL, &values, &limit, "")?);
    let clipped = scaled / term(&call_op(&MAXIMUM, &[&norm.into(), &limit], (), "")?);
    clipped.apply_as(&scope.name, &IDENTITY, &[], ()).tensor()
}

fn saturate_cast(args: &Args) -> Result<Value> {
    let [value, dtype, name] = args.take();
    let scope = name_scope(name.name()?, "saturate_cast")?;
    let (value, dtype) =
        (term(&crate::families::tensors::old::casts::cast_source(value, "value")?), dtype.dtype()?);
    let mut within = clamped(value.clone().real(), dtype.real())?;
    if value.is_complex() && dtype.is_complex() {
        within = within.binary(&COMPLEX, clamped(value.unary(&IMAG), dtype.real())?);
    }
    if within.get()?.dtype() != dtype {
        within = within.apply_as(&scope.name, &CAST, &[], Cast { dtype });
    }
    Ok(within.tensor()?.into())
}

/// The least and greatest finite value, rounded.
fn limits(dtype: DType) -> Result<[f64; 2]> {
    let Some((least, greatest)) = dtype.limits() else {
        bail!(Type, "Cannot find minimum value of <dtype: '{dtype}'> with type <dtype: '{dtype}'>.");
    };
    Ok([least, greatest].map(|limit| match limit {
        Scalar::Int(limit) => limit as f64,
        Scalar::UInt(limit) => limit as f64,
        Scalar::Float(limit) => limit,
        _ => 0.0,
    }))
}

/// Clamps real values to the finite ones that both their dtype and `target` hold.
fn clamped(values: Term, target: DType) -> Result<Term> {
    let dtype = values.get()?.dtype();
    let (own, wanted) = (limits(dtype)?, limits(target)?);
    let bound = |side: usize| {
        if own[side].abs() <= wanted[side].abs() {
            return Array::number(dtype, own[side]);
        }
        let mut bound = Array::number(dtype, wanted[side])?;
        let excess = bound.floats()?[0].abs() - wanted[side].abs();
        // As a float64, a 64-bit integer's greatest value is already one too great.
        let is_rounded_up = side == 1 && target.is_integer() && target.width() == 8;
        if let (true, Some(bytes)) = (excess > 0.0 || is_rounded_up, bound.bytes_mut()) {
            step_towards_zero(bytes);
        }
        Ok(bound)
    };
    Ok(values.clone().minimum(values.constant(bound(1))).apply_as(
        "clamp",
        &MAXIMUM,
        &[values.constant(bound(0))],
        (),
    ))
}

/// Subtracts one from the little-endian bits of a float, or of a positive integer.
fn step_towards_zero(bytes: &mut [u8]) {
    for byte in bytes {
        let borrows;
        (*byte, borrows) = byte.overflowing_sub(1);
        if !borrows {
            return;
        }
    }
}
