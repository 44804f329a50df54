//! Converting between dtypes.

use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions =
    functions![Dtypes: cast, to_float, to_double, to_int32, to_int64, to_bfloat16];

/// Converts to another dtype, rounding, truncating or wrapping as needed.
///
/// ```python
/// tf.cast([1.8, -1.8], tf.int32)  # [1, -1]
/// ```
#[function("cast", "dtypes.cast", nature = Nature::Casts, step = "converted")]
fn cast(x: TensorLike, dtype: DType, name: Name) -> Result<Tensor> {
    if let Value::Tensor(tensor) = x.0
        && tensor.dtype() == dtype
    {
        return Ok(tensor.clone());
    }
    let scope = name_scope(&name, "Cast")?;
    let x = cast_source(&x, "x")?;
    if x.dtype() == dtype {
        return Ok(x);
    }
    apply(&CAST, &[&x], Cast { dtype }, &scope.name)
}

/// Casts to float32.
///
/// ```python
/// tf.compat.v1.to_float([1.5, 2.0]).dtype  # "float32"
/// ```
#[function("compat.v1.to_float", nature = Nature::Casts)]
fn to_float(x: TensorLike, #[default("ToFloat")] name: Name) -> Result<Tensor> {
    cast(x, DType::Float32, name)
}

/// Casts to float64.
///
/// ```python
/// tf.compat.v1.to_double([1.5, 2.0]).dtype  # "float64"
/// ```
#[function("compat.v1.to_double", nature = Nature::Casts)]
fn to_double(x: TensorLike, #[default("ToDouble")] name: Name) -> Result<Tensor> {
    cast(x, DType::Float64, name)
}

/// Casts to int32.
///
/// ```python
/// tf.compat.v1.to_int32([1.5, 2.0]).dtype  # "int32"
/// ```
#[function("compat.v1.to_int32", nature = Nature::Casts)]
fn to_int32(x: TensorLike, #[default("ToInt32")] name: Name) -> Result<Tensor> {
    cast(x, DType::Int32, name)
}

/// Casts to int64.
///
/// ```python
/// tf.compat.v1.to_int64([1.5, 2.0]).dtype  # "int64"
/// ```
#[function("compat.v1.to_int64", nature = Nature::Casts)]
fn to_int64(x: TensorLike, #[default("ToInt64")] name: Name) -> Result<Tensor> {
    cast(x, DType::Int64, name)
}

/// Casts to bfloat16.
///
/// ```python
/// tf.compat.v1.to_bfloat16([1.5, 2.0]).dtype  # "bfloat16"
/// ```
#[function("compat.v1.to_bfloat16", nature = Nature::Casts)]
fn to_bfloat16(x: TensorLike, #[default("ToBFloat16")] name: Name) -> Result<Tensor> {
    cast(x, DType::BFloat16, name)
}

/// JavaScript's numbers are doubles, and nothing of them is lost before a cast.
pub fn cast_source(x: &Value, name: &str) -> Result<Tensor> {
    x.convert(if x.has_plain_numbers() { Want::Preferably(DType::Float64) } else { Want::Any }, name)
}

attributes! { Cast { dtype as "DstT": DType } }

pub static CAST: Op<Cast> = Op {
    name: "Cast",
    inputs: &[("x", &Types::any("SrcT"))],
    compute: Compute::One { infer: |call| Ok(Spec::new(call.attrs.dtype, call.shape(0))), kernel },
    effect: Effect::Moves,
    gradient: Gradient::Each(|backward, _| backward.grad().cast_like(&backward.input(0))),
};

fn kernel(call: &Call<Cast>) -> Result<Array> {
    let (from, to) = (call.dtype(0), call.attrs.dtype);
    let castable = |dtype: &DType| !matches!(dtype, DType::String | DType::Resource);
    if let Some(actual) = [from, to].into_iter().find(|dtype| from != to && !castable(dtype)) {
        let allowed = DType::ALL.into_iter().filter(castable).collect::<Vec<_>>();
        return Err(error!(
            Unimplemented,
            "Cast {} to {} is not supported",
            from.kernel_name(),
            to.kernel_name()
        )
        .at(Fault::DTypeRefused { actual, allowed })
        .hint("Between strings and numbers, use the tf.strings functions."));
    }
    call.array(0).cast(to)
}

impl Term {
    pub fn cast(self, dtype: DType) -> Term {
        match self.get() {
            Ok(tensor) if tensor.dtype() == dtype => self,
            _ => self.apply(&CAST, &[], Cast { dtype }),
        }
    }

    /// Casts to the dtype of `other`.
    pub fn cast_like(self, other: &Term) -> Term {
        other.get().map_or_else(|_| other.clone(), |other| self.cast(other.dtype()))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn truncates_and_wraps() {
        check(
            "cast",
            &[
                ("[1.8, -1.8], 'int8'", "int8 [1, -1]"),
                ("[257, -1], 'uint8'", "uint8 [1, 255]"),
                ("'1', 'int32'", "UnimplementedError: Cast string to int32 is not supported"),
            ],
        );
    }

    #[test]
    fn the_shape_is_kept() {
        check_inferred("cast", &[("[None, 3]", "'int32'", "(None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("cast", "[1.5, 2.5], 'float64'");
    }
}
