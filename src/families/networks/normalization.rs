//! Measuring a batch's mean and variance, and normalizing by them.

use crate::api::prelude::*;
use crate::families::math::arithmetic::{ADD, MUL, SQUARED_DIFFERENCE, SUB};
use crate::families::math::over::Over;
use crate::families::math::powers::RSQRT;
use crate::families::math::reduce::MEAN;
use crate::families::math::signs::NEG;
use crate::families::math::two_operands::following;
use crate::runtime::builtin::identity::STOP_GRADIENT;

pub static FUNCTIONS: Functions = functions![Networks: moments, batch_normalization];

/// The mean and the variance over some axes.
///
/// ```python
/// tf.nn.moments(tf.constant([[1.0, 2.0], [3.0, 6.0]]), [0])  # [[2.0, 4.0], [1.0, 4.0]]
/// ```
#[function("nn.moments", returns = Type::Tuple(vec![Type::TENSOR, Type::TENSOR]))]
fn moments(
    x: TensorLike,
    #[start("[0]")]
    #[required]
    axes: Option<Indices>,
    _shift: Option<TensorLike>,
    #[default(false)] keepdims: bool,
    name: Name,
) -> Result<Value> {
    let _scope = name_scope(&name, "moments")?;
    let (x, over) = (x.tensor("")?, Over::new(axes, true));
    let precise = if x.dtype() == DType::Float16 { term(&x).cast(DType::Float32) } else { term(&x) };
    let mean = over.reduce(&MEAN, &precise.clone().tensor()?.into(), "mean")?;
    let squares = precise.binary(&SQUARED_DIFFERENCE, term(&mean).unary(&STOP_GRADIENT));
    let variance = over.reduce(&MEAN, &squares.tensor()?.into(), "variance")?;
    let mut moments = [term(&mean), term(&variance)];
    if !keepdims {
        let axes = match axes {
            None => Vec::new(),
            Some(axes) => axes.as_int().map_or_else(|| axes.ints("axis"), |axis| Ok(vec![axis]))?,
        };
        moments = moments.map(|moment| moment.squeeze(&axes));
    }
    let [mean, variance] = moments.map(|moment| moment.cast(x.dtype()).tensor());
    Ok(Value::Tuple(vec![mean?.into(), variance?.into()]))
}

/// scale * (x - mean) / sqrt(variance + variance_epsilon) + offset.
///
/// ```python
/// tf.nn.batch_normalization(tf.constant([1.0, 5.0]), 3.0, 4.0, None, None, 0.0)  # [-1.0, 1.0]
/// ```
#[function("nn.batch_normalization")]
fn batch_normalization(
    x: TensorLike,
    #[start("2.0")] mean: TensorLike,
    #[start("4.0")] variance: TensorLike,
    #[start("0.0")]
    #[required]
    offset: Option<TensorLike>,
    #[start("1.0")]
    #[required]
    scale: Option<TensorLike>,
    #[start("0.001")] variance_epsilon: TensorLike,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "batchnorm")?;
    let x = x.tensor("x")?;
    let spread = match (variance.as_float(), variance_epsilon.as_float()) {
        (Some(variance_number), Some(epsilon)) if !variance.is_tensor() && !variance_epsilon.is_tensor() => {
            (variance_number + epsilon).into()
        }
        _ => operator(&ADD, "add", &variance, &variance_epsilon)?,
    };
    let mut factor = Value::from(call_op(&RSQRT, &[&spread], (), "")?);
    if let Some(scale) = scale {
        factor = operator(&MUL, "mul", &factor, &scale)?;
    }
    let like_x = |value: &Value| term(&value.tensor("")?).cast(x.dtype()).tensor().map(Value::from);
    let scaled = operator(&MUL, "mul", &x.clone().into(), &like_x(&factor)?)?;
    let shift = match offset {
        Some(offset) => operator(&SUB, "sub", &offset, &operator(&MUL, "mul", &mean, &factor)?)?,
        None => {
            let negated = call_op(&NEG, &[&following(&mean, &factor, "x")?], (), "")?;
            operator(&MUL, "mul", &negated.into(), &factor)?
        }
    };
    operator(&ADD, "add", &scaled, &like_x(&shift)?)?.tensor("")
}

/// One of Python's operators, of whose operands either may be plain numbers.
fn operator(op: &'static Op, name: &str, left: &Value, right: &Value) -> Result<Value> {
    Ok(call_op(op, &[&following(left, right, "x")?, right], (), name)?.into())
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("nn.moments", &[("[[1.0, 5.0]], 1", "float32 [3.0]; float32 [4.0]")]);
        check("nn.batch_normalization", &[("[1.0, 5.0], 3.0, 3.0, 1.0, 2.0, 1.0", "float32 [-1.0, 3.0]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.moments", &[("[None, 3]", "[0], None, True", "(1, 3); (1, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("nn.moments", "[[1.0, 2.0], [4.0, 0.5]], [0]");
        check_gradient("nn.batch_normalization", "[1.0, 5.0], [3.0], [2.0], [1.0], [0.5], 0.1");
    }
}
