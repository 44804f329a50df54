//! Keeping values within bounds.

use super::arithmetic::MUL;
use super::complex::{COMPLEX, IMAG};
use super::extremes::{MAXIMUM, MINIMUM};
use super::over::Over;
use super::reduce::SUM;
use crate::api::prelude::*;
use crate::families::tensors::cast::cast_source;
use crate::families::tensors::cast::{CAST, Cast};
use crate::families::tensors::shape_checks::require_compatible;
use crate::op::{IndexedSlices, Term};
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::Scalar;

pub static FUNCTIONS: Functions = functions![Arithmetic: clip_by_value, clip_by_norm, saturate_cast];

/// Moves each element that lies outside two bounds to the nearer one.
///
/// ```python
/// tf.clip_by_value([-1, 3, 9], 0, 6)  # [0, 3, 6]
/// ```
#[function(returns = Type::TENSOR)]
fn clip_by_value(
    t: TensorLike,
    #[start("0.0")] clip_value_min: TensorLike,
    #[start("6.0")] clip_value_max: TensorLike,
    name: Name,
) -> Result<Value> {
    of_dense_or_rows(&t, &|values| {
        let scope = name_scope(&name, "clip_by_value")?;
        let capped = bounded(&MINIMUM, &values.tensor("t")?, &clip_value_max, "")?;
        bounded(&MAXIMUM, &capped, &clip_value_min, &scope.name)
    })
}

/// Scales a tensor down until its Euclidean norm is at most clip_norm.
///
/// ```python
/// tf.clip_by_norm([6.0, 8.0], 5.0)  # [3.0, 4.0]
/// ```
#[function(returns = Type::TENSOR)]
fn clip_by_norm(
    t: TensorLike,
    #[start("6.0")] clip_norm: TensorLike,
    axes: Option<Indices>,
    name: Name,
) -> Result<Value> {
    of_dense_or_rows(&t, &|values| scaled_down(values, &clip_norm, Over::new(axes, true), &name))
}

/// Casts, and gives the dtype's least or greatest value for what lies beyond it.
///
/// ```python
/// tf.saturate_cast([-5.0, 100.0, 300.0], tf.uint8)  # [0, 100, 255]
/// ```
#[function("saturate_cast", "dtypes.saturate_cast", nature = Nature::Casts)]
pub fn saturate_cast(value: TensorLike, dtype: DType, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "saturate_cast")?;
    let value = term(&cast_source(&value, "value")?);
    let mut within = clamped(value.clone().real(), dtype.real())?;
    if value.is_complex() && dtype.is_complex() {
        within = within.binary(&COMPLEX, clamped(value.unary(&IMAG), dtype.real())?);
    }
    if within.get()?.dtype() != dtype {
        within = within.apply_as(&scope.name, &CAST, &[], Cast { dtype });
    }
    within.tensor()
}

/// Clips `t`. A sparse gradient stays one.
fn of_dense_or_rows(t: &Value, clip: &dyn Fn(&Value) -> Result<Tensor>) -> Result<Value> {
    let Some(rows) = t.as_object::<IndexedSlices>() else {
        return Ok(clip(t)?.into());
    };
    let values = clip(&rows.values.clone().into())?;
    let (indices, dense_shape) = (rows.indices.clone(), rows.dense_shape.clone());
    Ok(Value::of_object(IndexedSlices { values, indices, dense_shape }))
}

/// Applies an op to `values` and a bound, which must not stretch them.
fn bounded(op: &'static Op, values: &Tensor, bound: &Value, name: &str) -> Result<Tensor> {
    let result = call_op(op, &[&values.clone().into(), bound], (), name)?;
    require_compatible(&values.shape(), &result.shape(), &result.shape().into())?;
    Ok(result)
}

pub fn scaled_down(values: &Value, limit: &Value, over: Over, name: &str) -> Result<Tensor> {
    let scope = name_scope(name, "clip_by_norm")?;
    let values = values.tensor("t")?;
    let limit = match limit.as_float().filter(|_| !limit.is_tensor()) {
        Some(number) if number < 0.0 => Value::Int(0),
        Some(_) => limit.clone(),
        None => {
            let limit = term(&limit.tensor("")?);
            limit.clone().maximum(limit.scalar(0.0)).cast(values.dtype()).tensor()?.into()
        }
    };
    let squares = over.of_term(&SUM, term(&values) * term(&values));
    // The root of zero is never taken, since its gradient is infinite.
    let is_positive = squares.clone().greater(squares.scalar(0.0));
    let root = is_positive.clone().select(squares.clone(), squares.scalar(1.0)).sqrt();
    let norm = is_positive.select(root, squares).tensor()?;
    let scaled = term(&bounded(&MUL, &values, &limit, "")?);
    let clipped = scaled / term(&call_op(&MAXIMUM, &[&norm.into(), &limit], (), "")?);
    clipped.apply_as(&scope.name, &IDENTITY, &[], ()).tensor()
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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "clip_by_value",
            &[
                ("[-1, 3, 9], 0, 6", "int32 [0, 3, 6]"),
                ("[1, 2], [[0], [0]], 6", "ValueError: are incompatible"),
            ],
        );
        check("clip_by_norm", &[("[0.0, 8.0], 2.0", "float32 [0.0, 2.0]")]);
        check("saturate_cast", &[("[-5.0, 300.0], 'uint8'", "uint8 [0, 255]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("clip_by_norm", &[("[None, 2]", "1.0", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("clip_by_value", "[-1.0, 3.0, 9.0], 0.0, 6.0");
        check_gradient("clip_by_norm", "[6.0, 8.0], 5.0");
    }
}
