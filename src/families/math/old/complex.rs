//! Making complex numbers, and taking them apart.

use crate::api::prelude::*;
use crate::families::math::complex::{COMPLEX, CONJ, IMAG, REAL};
use crate::families::tensors::fill::ZEROS_LIKE;

pub static FUNCTIONS: &[Function] = &[
    define("complex|dtypes.complex(real, imag, name=None)", "Complex numbers from their two parts.", complex),
    define("math.real|compat.v1.real(input, name=None)", "The real part of each element.", |args| {
        part(&REAL, args, |input| match input.dtype() {
            dtype if dtype.is_numeric() => Ok(input),
            dtype => {
                bail!(Type, "input must be a numeric tensor, but got tensor with dtype <dtype: '{dtype}'>")
            }
        })
    }),
    define("math.imag|compat.v1.imag(input, name=None)", "The imaginary part of each element.", |args| {
        part(&IMAG, args, |input| apply(&ZEROS_LIKE, &[&input], (), "zeros_like"))
    }),
    define("math.conj|compat.v1.conj(x, name=None)", "The complex conjugate of each element.", |args| {
        if matches!(&args[0], Value::Tensor(x) if x.dtype().is_floating() || x.dtype().is_integer()) {
            return Ok(args[0].clone());
        }
        part(&CONJ, args, |x| conjugate(&x))
    }),
];

/// The conjugate of any tensor of numbers.
pub fn conjugate(x: &Tensor) -> Result<Tensor> {
    match x.dtype() {
        dtype if dtype.is_numeric() && !dtype.is_quantized() => term(x).conj().tensor(),
        dtype => bail!(Type, "Expected numeric or variant tensor, got dtype tf.{dtype}."),
    }
}

fn complex(args: &Args) -> Result<Value> {
    let [real, imag, name] = args.take();
    let (real, imag) = (real.tensor_beside(imag, "real")?, imag.tensor_beside(real, "imag")?);
    let (expected, actual) = (real.dtype(), imag.dtype());
    let allowed = COMPLEX.inputs[0].1;
    if expected != actual || !allowed.allows(actual) {
        let error = error!(
            Type,
            "The `real` and `imag` components have incorrect types: {expected} {actual}. They must be \
             consistent, and one of [tf.float32, tf.float64]"
        );
        return Err(error.at(if expected == actual {
            Fault::DTypeRefused { actual, allowed: allowed.usable() }
        } else {
            Fault::DTypeMismatch { expected, actual }
        }));
    }
    Ok(apply(&COMPLEX, &[&real, &imag], (), name.name()?)?.into())
}

/// Applies `op` to a complex argument, and `otherwise` to any other.
fn part(op: &'static Op, args: &Args, otherwise: fn(Tensor) -> Result<Tensor>) -> Result<Value> {
    let scope = name_scope(args[1].name()?, op.name)?;
    let input = args[0].tensor(if std::ptr::eq(op, &CONJ) { "x" } else { "input" })?;
    Ok(if input.dtype().is_complex() { apply(op, &[&input], (), &scope.name) } else { otherwise(input) }?
        .into())
}
