//! Reading the same bytes as another dtype.

use crate::api::prelude::*;
use crate::op::{Call, Gradient, Types, attributes};
use crate::runtime::check_dtype_attr;
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Dtypes: bitcast];

/// Reads the same bytes as another dtype.
///
/// ```python
/// tf.bitcast(tf.constant(258, tf.int16), tf.uint8)  # [2, 1]
/// ```
#[function]
fn bitcast(input: TensorLike, r#type: DType, name: Name) -> Result<Tensor> {
    static TARGETS: Types = Types::of("type", BITCAST_DTYPES);
    check_dtype_attr(&BITCAST, &TARGETS, r#type)?;
    call_op(&BITCAST, &[&input], Bitcast { dtype: r#type }, &name)
}

attributes! { Bitcast { dtype as "type": DType } }

const BITCAST_DTYPES: &str = "bfloat16, half, float, double, int64, int32, uint8, uint16, uint32, uint64, \
                                  int8, int16, complex64, complex128, qint8, quint8, qint16, quint16, qint32";

pub static BITCAST: Op<Bitcast> =
    Op::<Bitcast>::pure("Bitcast", &[("input", &Types::of("T", BITCAST_DTYPES))], infer, |call| {
        let spec = infer(call).map_err(|error| {
            let (from, to) = (call.dtype(0) as u8, call.attrs.dtype as u8);
            error.reworded(error!(InvalidArgument, "Cannot bitcast from {from} to {to}")).hint(LAST_AXIS)
        })?;
        Ok(call.array(0).reinterpreted(spec.dtype, spec.shape.0.unwrap_or_default()))
    })
    .gradient(Gradient::Unregistered);

const LAST_AXIS: &str = "To bitcast to a wider dtype, the last axis must hold exactly one of its elements.";

/// A narrower dtype adds a last axis, and a wider one uses it up.
fn infer(call: &Call<Bitcast>) -> Result<Spec> {
    let (from, to, mut shape) = (call.dtype(0), call.attrs.dtype, call.shape(0));
    shape.require_rank(usize::from(from.width() < to.width()), None)?;
    match &mut shape.0 {
        Some(dims) if from.width() > to.width() => dims.push((from.width() / to.width()) as i64),
        Some(dims) if from.width() < to.width() => {
            let (last, needed) = (dims.pop().unwrap_or(UNKNOWN), (to.width() / from.width()) as i64);
            if last != UNKNOWN && last != needed {
                let (from, to) = (from as u8, to as u8);
                bail!(
                    Value,
                    "Cannot bitcast from {from} to {to} due to shape. {last} does not match {needed}"
                );
            }
        }
        _ => {}
    }
    Ok(Spec::new(to, shape))
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn a_wider_dtype_uses_up_the_last_axis() {
        check(
            "bitcast",
            &[
                ("1.0, 'int32'", "int32 1065353216"),
                ("[1, 1], 'int64'", "int64 4294967297"),
                ("[1, 2, 3], 'int64'", "InvalidArgumentError: Cannot bitcast"),
            ],
        );
    }

    #[test]
    fn a_narrower_dtype_adds_an_axis() {
        check_inferred("bitcast", &[("[None]", "'uint8'", "(None, 4)")]);
    }
}
